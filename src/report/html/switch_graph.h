/* The switches of one subnet as the pictures show them: both captures in one, and an XDR switch's
 * chips as one switch. It is built once, so that a picture costs only as much as it shows. */
#ifndef IBTRIAGE_REPORT_HTML_SWITCH_GRAPH_H
#define IBTRIAGE_REPORT_HTML_SWITCH_GRAPH_H

#include "src/analysis/result.h"

enum { TIERS = 5 };

struct graph_switch {
    struct port_ref ref;
    const char *name; /* no other switch has it */
    unsigned tier;    /* from 0, for a leaf */
    uint32_t host_cables;
    index_array neighbours; /* the switch at the far end of each of its other cables */
};

struct switch_graph {
    const struct result *result;
    ARRAY(struct graph_switch) switches;
    uint32_t *switch_of[2]; /* for each node of each side */
    index_array tiers[TIERS];
    uint32_t cables_between[TIERS][TIERS]; /* the lower tier first */
};

/* The names live in `arena`. */
void switch_graph_build(struct switch_graph *graph, const struct result *result,
                        struct arena *arena);
void switch_graph_release(struct switch_graph *graph);

/* The switch that has this port; NONE for an adapter's port, and for no port. */
uint32_t switch_graph_at(const struct switch_graph *graph, struct port_ref ref);

#endif
