/* The free ports that an absent leaf leaves on the spines above it. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_FREE_PORTS_H
#define IBTRIAGE_ANALYSIS_HEALTH_FREE_PORTS_H

#include "src/analysis/health/symmetry.h"

struct free_ports {
    index_array spines;      /* the caller frees its items */
    ARRAY(uint8_t) numbers;  /* free on most of them, below the last leaf's port; likewise */
    uint32_t expected;       /* how many such numbers the absent leaves account for */
    bool are_enough;         /* for at least half of the absent leaves' uplinks */
    bool has_unclaimed_leaf; /* they reach a leaf without any named host */
};

struct leaf_list {
    const uint32_t *items;
    uint32_t count;
};

/* Looks above the `siblings` of `absent` leaves. `model` has the leaves of a whole host that shares
 * a spine with them, and may be empty. */
struct free_ports find_free_ports(const struct site *site, struct leaf_list siblings,
                                  struct leaf_list model, uint32_t absent);

#endif
