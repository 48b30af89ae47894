/* Pairs the nodes and ports of two fabrics: by GUID, and by cabling where a node was exchanged. */
#ifndef IBTRIAGE_ANALYSIS_DIFF_MATCH_H
#define IBTRIAGE_ANALYSIS_DIFF_MATCH_H

#include "src/case/case.h"
#include "src/fabric/fabric.h"

/* Every array is indexed by side first. A twin is an index into the other side's fabric. */
struct match {
    const struct fabric *fabric[2];
    uint32_t *node_twin[2], *port_twin[2];
    bool *is_exchanged[2]; /* the node's twin has another GUID */
    bool *is_hidden[2];    /* it has no twin, and the other side cannot see as far */
    bool *is_spliced[2]; /* its record has rows that the other side shows to be another switch's */
    struct index_map stray_names[2]; /* of peers where the other side has another, or none */
    index_array changed_links;       /* of BEFORE, by leading port: gone, or at another rate */
    uint32_t shared_nodes;
    bool hides_switch_port; /* AFTER is partial, and does not show some port of a switch */
};

static inline enum side other_side(enum side side)
{
    return side == BEFORE ? AFTER : BEFORE;
}

void match_build(struct match *match, const struct fabric *before, const struct fabric *after);
void match_release(struct match *match);

/* The same port on the other side, or NULL. */
const struct port *match_twin_port(const struct match *match, enum side side, uint32_t port);
const struct node *match_twin_node(const struct match *match, enum side side, uint32_t node);
/* Whether the other side gives this name to the peer of another port, so that the node may have
 * been moved. */
bool match_names_elsewhere(const struct match *match, enum side side, const char *name);

/* Whether what this side says of its own port's link is disputed, or may be the work of damage. */
bool match_doubts_link(const struct match *match, enum side side, uint32_t port);
/* Whether the other side has the same link at this port. */
bool match_keeps_link(const struct match *match, enum side side, uint32_t port);
/* Whether the other side sees this port without a link, beyond dispute. */
bool match_is_seen_unlinked(const struct match *match, enum side side, uint32_t port);
/* Whether the other side has the port's node, but cannot say what the port leads to. */
bool match_is_out_of_sight(const struct match *match, enum side side, uint32_t port);
/* Whether the port may be one that the other side knows by another name: an unresolved label, or
 * a node GUID that stands in for a port GUID. */
bool match_is_vague(const struct match *match, enum side side, uint32_t port);

/* Whether a port's old and new far ends are on one node, and a label that was not resolved hides
 * whether they are one port. */
bool match_may_be_same_link(const struct match *match, uint32_t old_far, uint32_t new_far);

/* Fills in is_spliced and stray_names, once nodes and ports are paired by GUID. */
void damage_find(struct match *match, enum side side);

#endif
