/* A copy of the scan into which nodes and links are put back. */
#ifndef IBTRIAGE_ANALYSIS_EXPECTED_RESTORING_H
#define IBTRIAGE_ANALYSIS_EXPECTED_RESTORING_H

#include "src/analysis/result.h"
#include "src/fabric/edit.h"

struct restoring {
    struct result *result;
    const struct site *site; /* the scan's */
    struct fabric_edit edit;
    struct index_map node_by_guid, port_by_key; /* of what was added */
    struct index_map box_by_name;
    struct index_map has_high_port; /* GUIDs that lost a link at a port that no adapter has */
    bool has_changed;
};

void restoring_begin(struct restoring *restoring, struct result *result);
/* Makes it the result's BEFORE, if anything was put back. */
void restoring_finish(struct restoring *restoring);

static inline struct port *restoring_port(const struct restoring *restoring, uint32_t port)
{
    return &restoring->edit.ports.items[port];
}

static inline struct node *restoring_owner(const struct restoring *restoring, uint32_t port)
{
    return &restoring->edit.nodes.items[restoring_port(restoring, port)->node];
}

/* The node that the scan has, or that was put back; or NONE. */
uint32_t restoring_find_node(const struct restoring *restoring, uint64_t guid);
/* The same, but it puts the node back where there is none, named as the events name it. */
uint32_t restore_node(struct restoring *restoring, struct place place, struct origin origin);
/* Likewise for a port. A switch's without a number is a new one each time, and so is an adapter's
 * that has a link already, since that is another plane. */
uint32_t restore_port(struct restoring *restoring, struct place place, struct origin origin);
void restore_link(struct restoring *restoring, uint32_t near, uint32_t far, struct origin origin);

/* For a link of which only `near` is known. If other planes of its cable are up, they tell the far
 * end. */
void restore_link_to_unknown(struct restoring *restoring, uint32_t near, struct origin origin);

#endif
