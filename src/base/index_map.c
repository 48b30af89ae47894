#include "src/base/index_map.h"

struct index_slot {
    uint64_t key;
    uint32_t index;
    bool taken;
};

static struct index_slot *find_slot(const struct index_map *map, uint64_t key)
{
    uint32_t mask = map->capacity - 1;
    uint32_t at = (uint32_t)hash_mix(0, key) & mask;
    while (map->slots[at].taken && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

void index_map_reserve(struct index_map *map, size_t count)
{
    if (map->slots && count * 4 <= (size_t)map->capacity * 3)
        return;
    struct index_map larger = {.count = map->count, .capacity = 16};
    while (count * 4 > (size_t)larger.capacity * 3 && larger.capacity < NONE / 2)
        larger.capacity *= 2;
    larger.slots = allocate(larger.capacity, sizeof *larger.slots);
    for (uint32_t i = 0; map->slots && i < map->capacity; i++) {
        if (map->slots[i].taken)
            *find_slot(&larger, map->slots[i].key) = map->slots[i];
    }
    free(map->slots);
    *map = larger;
}

uint32_t index_map_get(const struct index_map *map, uint64_t key)
{
    const struct index_slot *slot = map->count ? find_slot(map, key) : NULL;
    return slot && slot->taken ? slot->index : NONE;
}

static struct index_slot *claim_slot(struct index_map *map, uint64_t key, uint32_t index)
{
    index_map_reserve(map, map->count + (size_t)1);
    struct index_slot *slot = find_slot(map, key);
    if (!slot->taken) {
        *slot = (struct index_slot){key, index, true};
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
