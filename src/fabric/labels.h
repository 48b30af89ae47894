/* Turns panel labels into port numbers, for scans that print only the label. */
#ifndef IBTRIAGE_FABRIC_LABELS_H
#define IBTRIAGE_FABRIC_LABELS_H

#include "src/model/observations.h"
#include "src/model/scan.h"

/* Learns from the run's own scans first, then from `other`, which may be NULL. */
void labels_resolve(const scan_array *scans, const struct observations *other, struct arena *arena);

#endif
