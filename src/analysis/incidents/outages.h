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

#endif
