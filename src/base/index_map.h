/* A hash from 64-bit keys, usually GUIDs, to array indexes. A zeroed map is empty. */
#ifndef IBTRIAGE_BASE_INDEX_MAP_H
#define IBTRIAGE_BASE_INDEX_MAP_H

#include "src/base/span.h"

#define AMBIGUOUS (NONE - 1)

struct index_map {
    struct index_slot *slots;
    uint32_t count, capacity;
};

/* The index stored for `key`, or NONE. */
uint32_t index_map_get(const struct index_map *map, uint64_t key);
/* The index stored for `key`; when there is none, stores and returns `index`. */
uint32_t index_map_claim(struct index_map *map, uint64_t key, uint32_t index);
void index_map_set(struct index_map *map, uint64_t key, uint32_t index);
/* Like index_map_claim, but a key that two indexes claim gets AMBIGUOUS. */
void index_map_claim_uniquely(struct index_map *map, uint64_t key, uint32_t index);
/* For a map that is a set, and numbers its keys as they come. Returns whether `key` is new. */
bool index_map_add(struct index_map *map, uint64_t key);
bool index_map_has(const struct index_map *map, uint64_t key);
/* For a map that holds counts, where a key that it lacks has 0. Both return the key's count. */
uint32_t index_map_count_up(struct index_map *map, uint64_t key, uint32_t amount);
uint32_t index_map_count(const struct index_map *map, uint64_t key);
/* Says that `key` will soon be looked up. */
void index_map_prefetch(const struct index_map *map, uint64_t key);
/* Makes room for `count` keys at once. */
void index_map_reserve(struct index_map *map, size_t count);
struct index_map index_map_copy(const struct index_map *map);
void index_map_release(struct index_map *map);

/* Folds `value` into `hash`, to make one key out of several facts. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9U + value;
    hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 31);
}

uint64_t hash_span(struct span text);
/* NULL hashes like the empty string. */
uint64_t hash_text(const char *text);

#endif
