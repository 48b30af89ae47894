/* What most members of each of many groups have in common. A zeroed tally is empty. */
#ifndef IBTRIAGE_BASE_MAJORITY_H
#define IBTRIAGE_BASE_MAJORITY_H

#include "src/base/index_map.h"

struct tally {
    struct index_map votes, by_group;
    ARRAY(struct majority) groups;
};

struct majority {
    uint64_t value;
    uint32_t votes, members;
};

void tally_add(struct tally *tally, uint64_t group, uint64_t value);
/* The commonest value of a group; the greater where two tie. All zero for an unknown group. */
struct majority tally_majority(const struct tally *tally, uint64_t group);
/* How many members of a group have this value. */
uint32_t tally_votes(const struct tally *tally, uint64_t group, uint64_t value);
void tally_release(struct tally *tally);

/* Whether at least `fewest` members, and `percent` of all, share the value. */
static inline bool majority_is_clear(struct majority majority, uint32_t fewest, uint32_t percent)
{
    return majority.votes >= fewest &&
           majority.votes * UINT64_C(100) >= majority.members * (uint64_t)percent;
}

#endif
