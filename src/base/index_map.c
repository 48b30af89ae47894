#include "src/base/index_map.h"

/* Marks an empty slot: no array has this index. NONE would not do, as it can be stored. */
#define FREE 0xfefefefeU

/* Packed, since the time of a lookup is that of its cache miss. */
struct __attribute__((packed)) index_slot {
    uint64_t key;
    uint32_t index; /* or FREE */
};

static uint32_t home_of(const struct index_map *map, uint64_t key)
{
    return (uint32_t)hash_mix(0, key) & (map->capacity - 1);
}

static struct index_slot *find_slot(const struct index_map *map, uint64_t key)
{
    uint32_t at = home_of(map, key);
    while (map->slots[at].key != key && map->slots[at].index != FREE)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static bool has_room(const struct index_map *map, size_t count)
{
    return count * 4 <= (size_t)map->capacity * 3;
}

void index_map_reserve(struct index_map *map, size_t count)
{
    if (map->slots && has_room(map, count))
        return;
    struct index_map larger = {.count = map->count, .capacity = 16};
    while (!has_room(&larger, count) && larger.capacity < NONE / 2)
        larger.capacity *= 2;
    larger.slots = allocate_filled(larger.capacity, sizeof *larger.slots, FREE & 0xff);
    for (uint32_t i = 0; map->slots && i < map->capacity; i++) {
        if (map->slots[i].index != FREE)
            *find_slot(&larger, map->slots[i].key) = map->slots[i];
    }
    free(map->slots);
    *map = larger;
}

void index_map_prefetch(const struct index_map *map, uint64_t key)
{
    if (map->slots)
        __builtin_prefetch(&map->slots[home_of(map, key)]);
}

uint32_t index_map_get(const struct index_map *map, uint64_t key)
{
    uint32_t index = map->count ? find_slot(map, key)->index : FREE;
    return index == FREE ? NONE : index;
}

static struct index_slot *claim_slot(struct index_map *map, uint64_t key, uint32_t index)
{
    if (!map->slots || !has_room(map, map->count + (size_t)1))
        index_map_reserve(map, map->count + (size_t)1);
    struct index_slot *slot = find_slot(map, key);
    if (slot->index == FREE) {
        *slot = (struct index_slot){key, index};
        map->count++;
    }
    return slot;
}

uint32_t index_map_claim(struct index_map *map, uint64_t key, uint32_t index)
{
    return claim_slot(map, key, index)->index;
}

void index_map_set(struct index_map *map, uint64_t key, uint32_t index)
{
    claim_slot(map, key, index)->index = index;
}

void index_map_claim_uniquely(struct index_map *map, uint64_t key, uint32_t index)
{
    struct index_slot *slot = claim_slot(map, key, index);
    slot->index = slot->index == index ? index : AMBIGUOUS;
}

bool index_map_add(struct index_map *map, uint64_t key)
{
    uint32_t count = map->count;
    claim_slot(map, key, count);
    return map->count > count;
}

bool index_map_has(const struct index_map *map, uint64_t key)
{
    return index_map_get(map, key) != NONE;
}

uint32_t index_map_count_up(struct index_map *map, uint64_t key, uint32_t amount)
{
    return claim_slot(map, key, 0)->index += amount;
}

uint32_t index_map_count(const struct index_map *map, uint64_t key)
{
    uint32_t count = index_map_get(map, key);
    return count == NONE ? 0 : count;
}

struct index_map index_map_copy(const struct index_map *map)
{
    struct index_map copy = *map;
    if (map->slots)
        copy.slots = memcpy(reallocate(NULL, map->capacity, sizeof *map->slots), map->slots,
                            map->capacity * sizeof *map->slots);
    return copy;
}

void index_map_release(struct index_map *map)
{
    free(map->slots);
    *map = (struct index_map){0};
}

uint64_t hash_span(struct span text)
{
    uint64_t hash = span_length(text);
    uint64_t word;
    for (; span_length(text) >= sizeof word; text.start += sizeof word) {
        memcpy(&word, text.start, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; text.start < text.end; text.start++)
        word = word << 8 | (uint8_t)*text.start;
    return hash_mix(hash, word);
}

uint64_t hash_text(const char *text)
{
    return hash_span(span_of(text ? text : ""));
}
