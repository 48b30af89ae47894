/* Losses by their time: those of one time share a cause, and those hours apart do not. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_WAVES_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_WAVES_H

#include "src/analysis/result.h"

/* One cause can take this long to reach its next victim, as heat or a draining battery does. */
#define SAME_CAUSE HOUR

struct loss {
    int64_t time;  /* TIME_UNKNOWN unless events date it */
    uint32_t item; /* what was lost, in the caller's terms */
    uint64_t key;  /* only losses with the same key can share a cause */
};
typedef ARRAY(struct loss) loss_array;

/* Losses of one key with no long pause between them. */
struct wave {
    const uint32_t *items;
    uint32_t count;
    bool is_parted; /* its key has other waves */
};
typedef ARRAY(struct wave) wave_array;

/* When the link of a `link-lost` went down; else TIME_UNKNOWN. */
int64_t loss_time(const struct result *result, const struct finding *finding);
/* Reorders `losses`, and cuts them at each pause longer than `pause`. A key's largest wave goes
 * first, and takes its undated losses too. The caller frees the array's items. */
wave_array waves_find(struct result *result, loss_array *losses, int64_t pause);

#endif
