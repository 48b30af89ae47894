/* Losses by their time: those of one time share a cause, and those hours apart do not. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_WAVES_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_WAVES_H

#include "src/analysis/result.h"

/* One cause can take this long to reach its next victim, as heat or a draining battery does. */
#define SAME_CAUSE HOUR

struct loss {
    int64_t time;  /* TIME_UNKNOWN unless events date it */
    uint32_t item; /* what was lost, in the caller's terms */
};
typedef ARRAY(struct loss) loss_array;

/* Losses with no long pause between them. */
struct wave {
    const struct loss *items;
    uint32_t count;
};
typedef ARRAY(struct wave) wave_array;

/* When the link of a `link-lost` went down; else TIME_UNKNOWN. */
int64_t loss_time(const struct result *result, const struct finding *finding);
/* Reorders `losses`, and cuts them at each pause longer than `pause`. The largest wave goes first,
 * and takes the undated losses too. The caller frees the items. */
wave_array waves_find(loss_array *losses, int64_t pause);

#endif
