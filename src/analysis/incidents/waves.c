#include "src/analysis/incidents/waves.h"

int64_t loss_time(const struct result *result, const struct finding *finding)
{
    return finding->class == CLASS_LINK_LOST && finding->link_down != NONE
               ? result->timeline->link_downs.items[finding->link_down].start
               : TIME_UNKNOWN;
}

static int compare_losses(const void *left, const void *right)
{
    const struct loss *a = left;
    const struct loss *b = right;
    if (!a->time != !b->time)
        return a->time ? 1 : -1;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->item, b->item);
}

static int compare_waves(const void *left, const void *right)
{
    const struct wave *a = left;
    const struct wave *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(a->items, b->items);
}

wave_array waves_find(loss_array *losses, int64_t pause)
{
    wave_array waves = {0};
    if (!losses->count)
        return waves;
    ARRAY_SORT(*losses, compare_losses);
    struct loss *sorted = reallocate(NULL, losses->count, sizeof *sorted);
    memcpy(sorted, losses->items, losses->count * sizeof *sorted);
    uint32_t undated = 0;
    for (uint32_t i = 0; i < losses->count; i++) {
        if (!sorted[i].time) {
            undated++;
            continue;
        }
        if (!waves.count || sorted[i].time - sorted[i - 1].time > pause)
            ARRAY_PUSH(waves)->items = &sorted[i];
        waves.items[waves.count - 1].count++;
    }
    if (!waves.count)
        ARRAY_PUSH(waves)->items = sorted;
    ARRAY_SORT(waves, compare_waves);
    struct loss *next = losses->items + undated;
    ARRAY_EACH (struct wave, wave, waves) {
        memcpy(next, wave->items, wave->count * sizeof *next);
        wave->items = next;
        next += wave->count;
    }
    waves.items[0] = (struct wave){losses->items, undated + waves.items[0].count};
    free(sorted);
    return waves;
}
