/* What one command printed, as observations: nodes, and a row for each port it spoke of. */
#ifndef IBTRIAGE_MODEL_SCAN_H
#define IBTRIAGE_MODEL_SCAN_H

#include "src/base/index_map.h"
#include "src/base/infiniband.h"
#include "src/base/timestamp.h"
#include "src/model/reading.h"

/* What a format can say, and so what its silence means. */
struct format_traits {
    const char *name;
    bool has_topology;
    bool shows_state;        /* prints logical and physical port states */
    bool omits_unlinked;     /* a port that a whole record leaves out has no peer */
    bool omits_adapters;     /* adapters only ever appear as peers */
    bool ends_at_start_node; /* the node that the scan started from is printed last */
    bool names_ports_by_lid;
    bool is_port_view;     /* it is judged also for a port that the scan beside it lacks */
    bool yields_to_db_csv; /* it repeats a part of that, and is not read beside one */
    bool folds_planes;     /* an XDR box is one node, and a cable one link */
    bool is_baseline;      /* it counts only alone, and has a time only if it states one */
};

enum presence {
    PORT_UNSEEN,
    PORT_LINKED,
    PORT_DOWN,         /* a source shows its state */
    PORT_NO_PEER,      /* listed without a peer, or left out: down, or the peer kept silent */
    PORT_SILENT,       /* up, and the peer does not answer */
    PORT_PEER_UNKNOWN, /* up, and the source does not let the peer be identified */
};

struct row_end {
    uint64_t guid; /* the port GUID; 0 where only the node has it */
    const char *label;
    uint32_t node; /* in the scan's nodes */
    uint16_t lid;
    uint8_t number, lmc;
};

struct row {
    struct row_end local, peer; /* peer.node is NONE unless the port is linked */
    const char *peer_name;      /* all that may be known of an unidentified peer */
    uint32_t line;
    struct rate rate;
    struct rate supported_rate; /* what both ends have enabled, where the source says */
    uint8_t presence, logical, physical;
    bool is_unanswered; /* the peer's own record does not have this link */
};

struct scan_node {
    uint64_t node_guid, port_guid, system_guid;
    uint64_t described_ports[(PORT_NUMBER_MAX + 1) / 64];
    const char *name;
    const char *alias; /* a name map gives one node two names in one file */
    uint64_t name_hash;
    uint32_t line;
    uint16_t lid, device_id;
    uint8_t kind, lmc;
    uint8_t port_count;   /* where the format states it */
    uint8_t highest_port; /* that any row names */
    bool is_described;    /* it has a record of its own, and is not just named as a peer */
    bool is_incomplete;   /* lines of its record are, or may be, missing */
    bool is_open_ended;   /* only in a whole file is its record known to have ended */
    bool name_may_be_cut;
};

enum { ROUTE_HOPS_MAX = 64 };

/* A query that got no answer, with the exit port of each hop on its way. */
struct timeout {
    uint32_t line;
    uint8_t hops[ROUTE_HOPS_MAX], hop_count;
    bool has_route;
    bool asked_for_port; /* the node at the route's end did not describe `port` */
    uint8_t port;
};

struct scan {
    const struct format_traits *format;
    const char *format_name;
    uint32_t source, first_line;
    bool from_ibdiagnet;
    struct timestamp time; /* from a header */

    uint64_t start_guid;  /* the port from which the fabric was scanned */
    const char *partial;  /* why it is; NULL for a whole scan */
    uint32_t holes;       /* places where the parser saw that lines are missing */
    bool has_bare_labels; /* some ports have a label and no number yet */

    ARRAY(struct scan_node) nodes;
    ARRAY(struct row) rows;
    ARRAY(struct timeout) timeouts;
    ARRAY(struct reading) readings;
    struct index_map by_node_guid, by_port_guid;
};

typedef ARRAY(struct scan *) scan_array;

/* These find a node, or add it. */
uint32_t scan_node_by_node_guid(struct scan *scan, uint64_t guid, uint32_t line);
uint32_t scan_node_by_port_guid(struct scan *scan, uint64_t guid, uint32_t line);

/* The node with this node GUID if it is `near` or beside it; else NONE. Tools print nodes in much
 * the order in which they first named them, so this spares most look-ups their cache miss. */
static inline uint32_t scan_node_near(const struct scan *scan, uint32_t near, uint64_t guid)
{
    for (uint32_t node = near ? near - 1 : 0; node <= near + 1 && node < scan->nodes.count;
         node++) {
        if (scan->nodes.items[node].node_guid == guid)
            return node;
    }
    return NONE;
}

/* Enters a node that was filled in directly under its GUIDs. */
void scan_index_node(struct scan *scan, uint32_t node);

/* `is_own` says that the name is from the node's own record, and not from a peer's. */
void scan_name_node(struct scan *scan, struct arena *arena, uint32_t node, struct span name,
                    bool is_own);
void scan_add_row(struct scan *scan, const struct row *row);
bool scan_describes_port(const struct scan_node *node, unsigned number);

/* Takes back the rows that `is_dropped` marks. Their nodes' records are then incomplete. */
void scan_drop_rows(struct scan *scan, const bool *is_dropped);
/* Moves the nodes and rows to a new scan, which the caller destroys. */
struct scan *scan_take_topology(struct scan *scan);
/* The first reason given is kept. */
void scan_mark_partial(struct scan *scan, const char *reason);
/* Marks the scan partial unless it describes everything that it names. Returns the line that shows
 * the gap; 0 if no line does, or if the scan was partial already. */
uint32_t scan_check_coverage(struct scan *scan);
void scan_destroy(struct scan *scan);

/* Whether the row links an XDR chip and a host's adapter, whose planes share a GUID and a label. */
bool scan_row_is_plane_of_adapter(const struct scan *scan, const struct row *row);
/* The port GUID of a row's end, be it on the row or on the node. */
uint64_t scan_end_guid(const struct scan *scan, const struct row_end *end);

#endif
