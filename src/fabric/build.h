/* Builds the fabric of one run. */
#ifndef IBTRIAGE_FABRIC_BUILD_H
#define IBTRIAGE_FABRIC_BUILD_H

#include "src/fabric/fabric.h"
#include "src/model/observations.h"

/* `other`, which may be NULL, lends the node types that the run's own formats lack. */
void fabric_build(struct fabric *fabric, const scan_array *scans, const struct observations *other);

#endif
