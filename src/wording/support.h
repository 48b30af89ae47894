/* What readings add to an incident: cables, neighbours' counters, and hosts' own words. */
#ifndef IBTRIAGE_WORDING_SUPPORT_H
#define IBTRIAGE_WORDING_SUPPORT_H

#include "src/analysis/result.h"

void corroborate_incident(struct result *result, struct incident *incident);

#endif
