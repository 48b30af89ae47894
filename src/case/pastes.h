/* Gives each port that no scan has to one of the case's subnets. */
#ifndef IBTRIAGE_CASE_PASTES_H
#define IBTRIAGE_CASE_PASTES_H

#include "src/case/case.h"

/* Between the two steps of building the snapshots. */
void case_add_pasted_ports(struct case_file *case_file, unsigned side,
                           const struct subjects *subjects, struct naming naming);

#endif
