/* Which hosts have no link left, and which have less bandwidth, over all subnets. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_HOST_IMPACT_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_HOST_IMPACT_H

#include "src/analysis/assessment.h"

/* How many hosts, or adapters without a host, one incident harms. */
struct reach {
    uint32_t hosts[HOST_LOSS_COUNT];
    uint32_t sharing; /* below the uplinks that it thins, unless a worse incident counts them */
};

/* Fills in the assessment's impact. Returns a reach for each incident, by its present rank. The
 * caller frees them. */
struct reach *host_impact_assess(struct assessment *assessment);

#endif
