/* The topology graph of one subnet at one time: flat arrays, with the origin of each fact. */
#ifndef IBTRIAGE_FABRIC_FABRIC_H
#define IBTRIAGE_FABRIC_FABRIC_H

#include "src/capture/capture.h"
#include "src/model/real_names.h"
#include "src/model/scan.h"

enum conflict_kind { CONFLICT_LINK, CONFLICT_RATE, CONFLICT_STATE, CONFLICT_LID };

struct port {
    uint64_t guid; /* all ports of a switch carry its port 0 GUID */
    const char *label;
    struct origin origin;
    uint32_t node, peer;
    uint32_t peer_node; /* the peer's node, which saves a cache miss; set only with a peer */
    uint16_t lid;       /* a switch has it on port 0 only */
    struct rate rate, supported_rate;
    uint8_t number;
    uint8_t lmc : 7;
    bool is_assumed : 1; /* a restored link ended somewhere here, but not surely at this port */
    uint8_t presence, logical, physical;
    uint8_t disputes : 4;  /* a bit for each conflict_kind */
    uint8_t peer_kind : 3; /* of the peer's node, likewise; KIND_UNKNOWN without a peer */
    bool is_described : 1; /* the origin is the port's own row, and not its peer's */
};

struct node {
    uint64_t guid; /* its lowest port GUID */
    uint64_t node_guid, system_guid;
    uint64_t host_key;       /* of a pasted node; ask node_host_key */
    const char *name;        /* never NULL; empty where no source gives one */
    const char *alias;       /* another source's name for it, or NULL */
    const char *mapped_name; /* from the user's name map, or NULL */
    struct origin origin;
    /* A switch has ports 0 to port_count - 1, then any that have only a label. An adapter has
     * the ports that some source names. */
    uint32_t first_port;
    uint16_t port_count, unnumbered_count;
    uint16_t device_id;
    uint8_t kind;
    uint8_t stated_ports; /* how many it has, linked or not; 0 where no source says */
    bool is_described, name_may_be_cut;
    bool guid_is_assumed; /* no source gives a port GUID, so `guid` is the node GUID */
    bool is_pasted;       /* no scan has it, so its ports have no peers; see pasted_ports.h */
    bool is_ethernet;     /* pasted, and never judged */
    bool is_unplaced;     /* pasted: it stands for readings that nothing ties to a port */
    bool is_restored;     /* only a log shows that it was there */
    bool all_ports_known; /* a source says how many ports the switch has */
    bool has_mixed_rates, has_one_lane_link;

    /* The rest is derived, by src/site/ alone. */
    uint8_t tier;       /* 1 for a leaf switch, 2 for a spine, and so on */
    uint8_t plane;      /* from 1, for a chip of an XDR switch; else 0 */
    bool is_built_in;   /* an aggregation node or a router inside a switch */
    uint32_t family;    /* equal for hosts whose names differ only in their numbers */
    const char *host;   /* NULL where the description names none */
    const char *device; /* what tells a host's adapters apart, such as "mlx5_0"; or NULL */
};

/* Two lines that cannot both be true. The fabric holds what the first says. */
struct conflict {
    enum conflict_kind kind;
    uint32_t port;
    struct origin first, second;
    struct port rival; /* the port as the second line has it */
};

/* All that a source says of a peer that it does not identify. */
struct peer_hint {
    const char *name;
    uint8_t number;
};

/* A reading, with its subject found. See readings.h. */
struct placed_reading {
    struct reading_value value;
    int64_t taken;
    struct origin origin;
    uint32_t port; /* a node's first for a whole node; NONE if the fabric lacks the subject */
    uint32_t next;
    uint32_t sibling; /* one of another kind about the same subject, or NONE */
    uint8_t kind;
    bool is_of_stand_in; /* its subject has only a name, which no scan has */
};

struct fabric_counts {
    uint32_t switches, adapters, aggregation_nodes, routers, links;
    uint32_t waiting_ports; /* in Initialize or Armed */
    uint32_t xdr_ports;
    uint32_t links_with_speed;
    uint8_t top_speed;
    uint32_t links_below_enabled; /* slower than both ends have enabled */
    uint32_t blind_ports;         /* up, with a peer that is silent or unidentified */
};

struct fabric {
    ARRAY(struct node) nodes; /* in the order of their GUIDs, the pasted ones after all others */
    uint32_t scanned_count;   /* of the nodes that are not pasted */
    ARRAY(struct port) ports;
    struct index_map by_port_guid, by_node_guid; /* to nodes */

    ARRAY(struct conflict) conflicts;
    struct index_map conflict_by_port;
    ARRAY(struct peer_hint) peer_hints;
    struct index_map peer_hint_by_port;

    ARRAY(struct placed_reading) readings;
    struct index_map reading_by_subject;
    uint64_t reading_kinds; /* a bit for each that it has */
    bool has_counters, has_phy, has_named_readings;

    struct fabric_counts counts;
    uint32_t start_node; /* the node that the scan started from, or NONE */
    bool start_node_is_assumed;
    bool shows_state;
    bool has_scan;
    limit_array limits;                  /* why it is only partly seen */
    const struct real_names *real_names; /* may be NULL */
};

#define NODE_EACH_PORT(fabric, node, index)                                                        \
    for (uint32_t index = (node)->first_port;                                                      \
         index < (node)->first_port + (node)->port_count + (node)->unnumbered_count; index++)

static inline const struct port *fabric_port(const struct fabric *fabric, uint32_t port)
{
    return &fabric->ports.items[port];
}

static inline const struct node *fabric_node(const struct fabric *fabric, uint32_t node)
{
    return &fabric->nodes.items[node];
}

static inline const struct node *fabric_owner(const struct fabric *fabric, uint32_t port)
{
    return fabric_node(fabric, fabric_port(fabric, port)->node);
}

/* Past the last port, where there is none. */
static inline uint32_t fabric_first_pasted_port(const struct fabric *fabric)
{
    return fabric->scanned_count < fabric->nodes.count
               ? fabric_node(fabric, fabric->scanned_count)->first_port
               : fabric->ports.count;
}

/* Names lie in memory in the order of reading, not of the nodes. `node` may be past the last. */
PREFETCHER fabric_prefetch_name(const struct fabric *fabric, uint32_t node)
{
    if (node < fabric->nodes.count)
        __builtin_prefetch(fabric_node(fabric, node)->name);
}

/* The node at the far end of a port's link, or NULL. */
static inline const struct node *fabric_neighbour(const struct fabric *fabric, uint32_t port)
{
    const struct port *own = fabric_port(fabric, port);
    return own->peer == NONE ? NULL : fabric_node(fabric, own->peer_node);
}

static inline bool node_is_switch(const struct node *node)
{
    return node && node->kind == KIND_SWITCH;
}

/* How many of its first ports can have a LID: a switch has one, on port 0. */
static inline unsigned node_addressed_ports(const struct node *node)
{
    return node_is_switch(node) ? 1 : node->port_count;
}

/* Whether it has more ports than any switch has whole ones: 64, port 0 and the aggregation port. */
static inline bool node_has_split_ports(const struct node *node)
{
    return node->port_count > 66;
}

/* Of a link's two nodes, the one with the lower rank is named first. */
static inline unsigned node_naming_rank(const struct node *node)
{
    return node_is_switch(node) ? node->tier : UINT8_MAX + 1;
}

static inline bool port_answers_to(const struct port *port, unsigned lid)
{
    return lid_is_valid(port->lid) && lid >= port->lid && lid < port->lid + (1U << port->lmc);
}

static inline bool port_is_unlinked(const struct port *port)
{
    return port->presence == PORT_DOWN || port->presence == PORT_NO_PEER;
}

static inline bool port_is_blind(const struct port *port)
{
    return port->presence == PORT_SILENT || port->presence == PORT_PEER_UNKNOWN;
}

static inline bool port_is_disputed(const struct port *port, enum conflict_kind kind)
{
    return port->disputes >> kind & 1;
}

/* The LID that the port answers to: on a switch, that of port 0. */
static inline uint16_t fabric_lid(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    return fabric_port(fabric, node_is_switch(node) ? node->first_port : port)->lid;
}

/* True for one end of each link, to visit links once. */
static inline bool fabric_leads_link(const struct fabric *fabric, uint32_t port)
{
    return fabric_port(fabric, port)->peer != NONE && port < fabric_port(fabric, port)->peer;
}

/* The node that has this port GUID, or else this node GUID; or NONE. */
uint32_t fabric_find_node(const struct fabric *fabric, uint64_t guid);
/* The port of `node` that has this GUID, number and label, any of which may be unknown; or NONE. */
uint32_t fabric_find_port(const struct fabric *fabric, const struct node *node, uint64_t guid,
                          uint8_t number, const char *label);
/* Fills an empty map with the node that has each LID, or AMBIGUOUS. */
void fabric_index_lids(const struct fabric *fabric, struct index_map *by_lid);
/* Whether the port shares its GUID with others, as on a switch and on XDR planes. */
bool fabric_port_needs_number(const struct fabric *fabric, uint32_t port);
/* Whether the port is a switch's port 0. */
bool fabric_is_switch_itself(const struct fabric *fabric, uint32_t port);

/* Whether the port is up but not Active, beyond dispute. True for only one end of a link. */
bool port_awaits_manager(const struct fabric *fabric, uint32_t port);

/* These names are part of ids and of baselines. */
const char *conflict_kind_name(enum conflict_kind kind);
/* Records a conflict at `port`, unless it has one of that kind. */
void fabric_dispute(struct fabric *fabric, enum conflict_kind kind, uint32_t port,
                    struct port rival);
/* The conflict at the port, or at its peer; else NULL. */
const struct conflict *fabric_conflict(const struct fabric *fabric, enum conflict_kind kind,
                                       uint32_t port);
const struct peer_hint *fabric_peer_hint(const struct fabric *fabric, uint32_t port);

/* Sets the counts, and what nodes and ports keep of their links. */
void fabric_summarise(struct fabric *fabric);
/* Whether one of its scans names the GUID. */
bool fabric_has_scanned(const struct fabric *fabric, uint64_t guid);
/* `cause` must outlive the fabric. */
void fabric_limit(struct fabric *fabric, enum limit_kind kind, const char *cause, uint32_t source);

static inline bool fabric_is_partial(const struct fabric *fabric)
{
    return fabric->limits.count;
}

/* Whether nothing is missing from the scan, and every port that is up has a known peer. */
bool fabric_is_fully_seen(const struct fabric *fabric);
void fabric_release(struct fabric *fabric);

PREFETCHER fabric_prefetch_adapters(const struct fabric *fabric, const struct node *leaf)
{
    NODE_EACH_PORT (fabric, leaf, port) {
        if (fabric_port(fabric, port)->peer_kind == KIND_ADAPTER)
            prefetch(fabric_neighbour(fabric, port), sizeof(struct node));
    }
}

#endif
