/* Union-find over the numbers below a count. Release it with free(). */
#ifndef IBTRIAGE_BASE_DISJOINT_SETS_H
#define IBTRIAGE_BASE_DISJOINT_SETS_H

#include "src/base/memory.h"

static inline uint32_t *sets_create(uint32_t count)
{
    uint32_t *parent = allocate(count, sizeof *parent);
    for (uint32_t i = 0; i < count; i++)
        parent[i] = i;
    return parent;
}

/* The lowest member of the set that holds `member`. */
static inline uint32_t sets_find(uint32_t *parent, uint32_t member)
{
    while (parent[member] != member) {
        parent[member] = parent[parent[member]];
        member = parent[member];
    }
    return member;
}

static inline void sets_join(uint32_t *parent, uint32_t a, uint32_t b)
{
    a = sets_find(parent, a);
    b = sets_find(parent, b);
    parent[MAX(a, b)] = MIN(a, b);
}

#endif
