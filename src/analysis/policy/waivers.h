/* Applies the policy's waivers to findings, and to what follows from those. */
#ifndef IBTRIAGE_ANALYSIS_POLICY_WAIVERS_H
#define IBTRIAGE_ANALYSIS_POLICY_WAIVERS_H

#include "src/analysis/result.h"

/* The findings must be grouped. It adds to `matches`, which has a count for each waiver. */
void waivers_apply(struct result *result, uint32_t *matches);
/* Whether every port of `side` that is up with a silent peer has a waived finding. */
bool waivers_cover_blind_ports(const struct result *result, uint32_t side);

#endif
