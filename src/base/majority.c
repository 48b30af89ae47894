#include "src/base/majority.h"

void tally_add(struct tally *tally, uint64_t group, uint64_t value)
{
    uint32_t index = index_map_claim(&tally->by_group, group, tally->groups.count);
    struct majority *majority =
        index < tally->groups.count ? &tally->groups.items[index] : ARRAY_PUSH(tally->groups);
    uint32_t votes = index_map_count_up(&tally->votes, hash_mix(group, value), 1);
    majority->members++;
    if (votes > majority->votes || (votes == majority->votes && value > majority->value))
        *majority = (struct majority){value, votes, majority->members};
}

struct majority tally_majority(const struct tally *tally, uint64_t group)
{
    uint32_t index = index_map_get(&tally->by_group, group);
    return index == NONE ? (struct majority){0} : tally->groups.items[index];
}

uint32_t tally_votes(const struct tally *tally, uint64_t group, uint64_t value)
{
    return index_map_count(&tally->votes, hash_mix(group, value));
}

void tally_release(struct tally *tally)
{
    index_map_release(&tally->votes);
    index_map_release(&tally->by_group);
    free(tally->groups.items);
}
