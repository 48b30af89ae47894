/* Turns findings into ordered incidents. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENTS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENTS_H

#include "src/analysis/assessment.h"

/* Groups, waives and weighs the findings of one subnet. It adds to the count of each waiver. */
void incidents_build(struct result *result, uint32_t *waiver_matches);
/* Finds what the incidents of all subnets do to the hosts, and puts them into one order by that. */
void incidents_rank(struct assessment *assessment);

#endif
