/* What readings add to an incident: cables, neighbours' counters, and hosts' own words. */
#ifndef IBTRIAGE_ANALYSIS_CORROBORATION_H
#define IBTRIAGE_ANALYSIS_CORROBORATION_H

#include "src/analysis/result.h"

void corroborate_incident(struct result *result, struct incident *incident);

#endif
