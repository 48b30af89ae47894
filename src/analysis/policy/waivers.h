/* Applies the policy's waivers to findings, and to what follows from those. */
#ifndef IBTRIAGE_ANALYSIS_POLICY_WAIVERS_H
#define IBTRIAGE_ANALYSIS_POLICY_WAIVERS_H

#include "src/analysis/result.h"

/* The incidents must have their findings and ids. Notes the expired and the unused waivers. */
void waivers_apply(struct result *result);

/* "used", "unused" or "expired". */
const char *waiver_state(const struct result *result, uint32_t waiver);
/* "ticket 4711 (site.policy:7, until 2027-01-31)" */
const char *waiver_describe(const struct result *result, struct arena *arena,
                            const struct waiver *waiver);

/* Whether every port of `side` that is up with a silent peer has a waived finding. */
bool waivers_cover_blind_ports(const struct result *result, uint32_t side);

#endif
