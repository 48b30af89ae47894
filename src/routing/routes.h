/* Follows the routes between all pairs of hosts' ports. */
#ifndef IBTRIAGE_ROUTING_ROUTES_H
#define IBTRIAGE_ROUTING_ROUTES_H

#include "src/routing/tables.h"

/* A place where routes break, with one of them. */
struct route_break {
    struct route_step step;
    uint64_t pairs;
    uint32_t source, destination; /* ports */
    uint16_t lid;
    index_array destinations; /* all ports that it hides */
    index_array leaves;       /* the switches of those who try */
};

/* Zeroed where there are no tables that fit. A pair is ordered, and is broken if the route to any
 * LID of its second port is. */
struct routes {
    uint64_t pairs, broken_pairs, unknown_pairs;
    ARRAY(struct route_break) breaks;
    index_array credit_loop; /* the exit ports of one short cycle, in order; or none */
    uint32_t *load;          /* for each port, the pairs whose first LID is routed out of it */
    bool *is_used;           /* and whether any route is */
};

/* `is_member` has a flag for each port, and narrows it to those; it may be NULL. */
void routes_check(struct routes *routes, const struct tables *tables, const bool *is_member);
void routes_release(struct routes *routes);

/* Both ways over the link at `port`. */
uint64_t routes_pairs_on_link(const struct routes *routes, const struct fabric *fabric,
                              uint32_t port);

typedef ARRAY(struct route_step) route_trace;
/* The steps of one packet from a switch on. The last says how it ends. The caller frees them. */
route_trace routes_trace(const struct tables *tables, uint32_t node, unsigned lid);

/* Which buffers wait for which: a packet that leaves by one port needs credit at the next exit. For
 * one port, this has a bit for each port number of the switch that it leads to. */
struct waits {
    uint64_t bits[(PORT_NUMBER_MAX + 1) / 64];
};

/* The ports of one short cycle, in order; none if there is no cycle. The caller frees the items. */
index_array credit_loop_find(const struct fabric *fabric, const struct waits *of_port);

#endif
