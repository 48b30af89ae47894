/* The findings that forwarding tables give. */
#ifndef IBTRIAGE_ANALYSIS_ROUTE_FINDINGS_H
#define IBTRIAGE_ANALYSIS_ROUTE_FINDINGS_H

#include "src/analysis/finding.h"

/* After the detectors of links, whose findings may explain a broken route. */
void judge_routes(struct result *result);
/* The pairs of hosts that were routed over a lost or slow link. Fails without whole tables. */
bool finding_routed_pairs(const struct result *result, const struct finding *finding,
                          uint64_t *pairs);

#endif
