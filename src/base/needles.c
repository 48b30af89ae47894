#include "src/base/needles.h"

void needles_add(struct needles *needles, struct span needle, uint32_t item)
{
    if (span_is_empty(needle)) {
        *ARRAY_PUSH(needles->always) = item;
        return;
    }
    uint32_t known = 0;
    while (known < needles->lengths.count && needles->lengths.items[known] != span_length(needle))
        known++;
    if (known == needles->lengths.count)
        *ARRAY_PUSH(needles->lengths) = (uint32_t)span_length(needle);
    uint64_t key = hash_span(needle);
    *ARRAY_PUSH(needles->entries) = (struct needle){item, index_map_get(&needles->last_entry, key)};
    index_map_set(&needles->last_entry, key, needles->entries.count - 1);
}

static void add_items(const struct needles *needles, struct span piece, index_array *items)
{
    for (uint32_t entry = index_map_get(&needles->last_entry, hash_span(piece)); entry != NONE;
         entry = needles->entries.items[entry].next)
        *ARRAY_PUSH(*items) = needles->entries.items[entry].item;
}

void needles_find_whole(const struct needles *needles, struct span text, index_array *items)
{
    ARRAY_EACH (const uint32_t, item, needles->always)
        *ARRAY_PUSH(*items) = *item;
    add_items(needles, text, items);
}

void needles_find(const struct needles *needles, struct span text, index_array *items)
{
    needles_find_whole(needles, text, items);
    ARRAY_EACH (const uint32_t, length, needles->lengths) {
        for (size_t start = 0; *length < span_length(text) && start + *length <= span_length(text);
             start++)
            add_items(needles, (struct span){text.start + start, text.start + start + *length},
                      items);
    }
}

void needles_release(struct needles *needles)
{
    free(needles->entries.items);
    free(needles->lengths.items);
    free(needles->always.items);
    index_map_release(&needles->last_entry);
    *needles = (struct needles){0};
}

static int compare_indexes(const void *left, const void *right)
{
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

void indexes_sort(index_array *indexes)
{
    uint32_t kept = 0;
    ARRAY_SORT(*indexes, compare_indexes);
    ARRAY_EACH (const uint32_t, index, *indexes) {
        if (!kept || indexes->items[kept - 1] != *index)
            indexes->items[kept++] = *index;
    }
    indexes->count = kept;
}
