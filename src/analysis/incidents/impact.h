/* Who an incident affects: its hosts, and the uplinks that its switches have left. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_IMPACT_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_IMPACT_H

#include "src/analysis/result.h"

void impact_assess(struct result *result, struct incident *incident);

/* Adds the names of the hosts that are cabled to the switch that owns `port`. */
void impact_add_hosts_behind(const struct result *result, struct arena *arena, struct port_ref port,
                             text_array *hosts);

#endif
