/* Which of BEFORE's nodes vanished together, and why. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_OUTAGES_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_OUTAGES_H

#include "src/analysis/result.h"

struct outage {
    enum cause cause; /* CAUSE_COUNT where no larger cause explains the node's absence */
    uint32_t centre;  /* the BEFORE node that stands for the outage */
};

/* One entry for each node of BEFORE. The caller frees it. */
struct outage *outages_find(const struct result *result);

/* Whether AFTER has this adapter of BEFORE, or its host's own word of it. */
bool outages_adapter_is_alive(const struct result *result, uint32_t adapter);
/* For each host of BEFORE, whether AFTER has any of its adapters. The caller frees it. */
bool *outages_find_living_hosts(const struct result *result);

#endif
