/* The forwarding tables of one run, and where they send a packet. */
#ifndef IBTRIAGE_ROUTING_TABLES_H
#define IBTRIAGE_ROUTING_TABLES_H

#include "src/fabric/fabric.h"
#include "src/model/reading.h"

enum table_fit { TABLES_NONE, TABLES_OF_OTHER_LIDS, TABLES_FIT };

struct switch_table {
    const struct forwarding_table *table; /* NULL where the switch has none */
    struct origin origin;
};

/* Zeroed where the run has none. */
struct tables {
    const struct fabric *fabric;
    enum table_fit fit;
    struct switch_table *of_node;
    struct origin origin; /* of the first table, or of the first row that does not fit */
    uint32_t missing;     /* the switches without one */
    bool are_planned;     /* OpenSM wrote them, and did not read them from the switches */
    bool are_old;         /* and it did so well before the scan */
};

/* Takes those of one format: of the ones that fit the scan, the most complete. */
void tables_choose(struct tables *tables, const struct fabric *fabric, const scan_array *scans);
void tables_release(struct tables *tables);

enum route_fate {
    ROUTE_GOES_ON,
    ROUTE_ARRIVES,
    ROUTE_UNKNOWN, /* a table, a row or a link is not in the capture */
    ROUTE_NO_ENTRY,
    ROUTE_DEAD_PORT,
    ROUTE_INACTIVE_PORT,
    ROUTE_WRONG_NODE,
    ROUTE_LOOP,
};

struct route_step {
    enum route_fate fate;
    uint32_t port; /* the exit; the switch's port 0 where there is none */
};

static inline bool fate_is_broken(enum route_fate fate)
{
    return fate > ROUTE_UNKNOWN;
}

/* What one switch does with a packet. It never says ROUTE_LOOP. */
struct route_step tables_step(const struct tables *tables, uint32_t node, unsigned lid);

#endif
