/* Builds the fabric of one run. */
#ifndef IBTRIAGE_FABRIC_BUILD_H
#define IBTRIAGE_FABRIC_BUILD_H

#include "src/case/runs.h"
#include "src/fabric/fabric.h"

/* `other`, which may be NULL, lends the node types that the run's own formats lack. */
void fabric_build(struct fabric *fabric, const struct run *run, const struct observations *other);

#endif
