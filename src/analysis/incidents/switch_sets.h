/* The things that missing switches may fill. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_SWITCH_SETS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_SWITCH_SETS_H

#include "src/analysis/incidents/waves.h"

struct switch_set {
    struct extent extent; /* `faulty` counts its switches, as people do */
    index_array nodes;    /* the missing ones, of BEFORE */
    uint32_t fewest;      /* switches that must be left of it, once larger sets have taken theirs */
    uint32_t order;
};
typedef ARRAY(struct switch_set) switch_set_array;

/* What AFTER says of BEFORE's switches. */
struct dead_switches {
    struct result *result;
    const struct site *site;
    uint8_t *roles; /* enum name_role, for each node. The missing ones are chosen */
    int64_t *times; /* when each fell, or TIME_UNKNOWN */
    index_array missing;
};

/* The largest first; they may overlap. The caller frees the items, and the nodes of each. */
switch_set_array switch_sets_find(const struct dead_switches *dead);
/* The switches among `nodes`, with the chips of one box counted once. */
uint32_t count_boxes(const struct site *site, const uint32_t *nodes, uint32_t count);

#endif
