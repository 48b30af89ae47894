/* Turns panel labels into port numbers, for scans that print only the label. */
#ifndef IBTRIAGE_FABRIC_LABELS_H
#define IBTRIAGE_FABRIC_LABELS_H

#include "src/model/observations.h"
#include "src/model/scan.h"

enum { QUANTUM2_PORTS = 64 };

/* Learns from the run's own scans first, then from `other`, which may be NULL. */
void labels_resolve(const scan_array *scans, const struct observations *other, struct arena *arena);

/* The number of "1/cage/port" on an unsplit Quantum-2, or 0 for any other label. */
uint8_t label_number_on_quantum2(struct span label);

#endif
