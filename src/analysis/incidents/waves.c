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
    if (a->key != b->key || !a->time != !b->time)
        return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(!b->time, !a->time);
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->item, b->item);
}

static int compare_waves(const void *left, const void *right)
{
    const struct wave *a = left;
    const struct wave *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(a->items, b->items);
}

/* `losses` are sorted, and of one key. */
static void add_waves(wave_array *waves, struct arena *arena, const struct loss *losses,
                      uint32_t count, int64_t pause)
{
    uint32_t *items = arena_allocate(arena, count * sizeof *items);
    uint32_t first = waves->count;
    uint32_t undated = 0;
    while (undated < count && !losses[undated].time)
        undated++;
    ARRAY_PUSH(*waves)->items = items + undated;
    for (uint32_t i = 0; i < count; i++) {
        items[i] = losses[i].item;
        if (i > undated && losses[i].time - losses[i - 1].time > pause)
            ARRAY_PUSH(*waves)->items = items + i;
        waves->items[waves->count - 1].count += i >= undated;
    }
    struct wave *largest = &waves->items[first];
    qsort(largest, waves->count - first, sizeof *largest, compare_waves);
    uint32_t *joined = arena_copy(arena, items, count * sizeof *items);
    memcpy(joined + undated, largest->items, largest->count * sizeof *items);
    *largest = (struct wave){joined, .count = undated + largest->count};
    for (uint32_t i = first; i < waves->count; i++)
        waves->items[i].is_parted = waves->count > first + 1;
}

wave_array waves_find(struct result *result, loss_array *losses, int64_t pause)
{
    wave_array waves = {0};
    ARRAY_SORT(*losses, compare_losses);
    for (uint32_t first = 0, end = 1; end <= losses->count; end++) {
        if (end == losses->count || losses->items[end].key != losses->items[first].key) {
            add_waves(&waves, &result->arena, losses->items + first, end - first, pause);
            first = end;
        }
    }
    return waves;
}
