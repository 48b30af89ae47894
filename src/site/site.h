/* The things that people think in, with their members. They are built once for each graph, and
 * nothing else derives them. */
#ifndef IBTRIAGE_SITE_SITE_H
#define IBTRIAGE_SITE_SITE_H

#include "src/fabric/panel.h"
#include "src/site/naming_rules.h"

enum thing_kind {
    /* The members of these two are ports. */
    THING_CABLE,  /* both ends of one link, or of its XDR planes. No link inside a box is one */
    THING_MODULE, /* the ports of a switch's cage, where a cage has several */
    /* The members of the rest are nodes. */
    THING_HOST,       /* adapters whose descriptions name one host */
    THING_CARD,       /* the chips of a director's line card or spine card */
    THING_CHASSIS,    /* the chips of one box. Every switch has one */
    THING_RACK,       /* by the policy */
    THING_RAIL,       /* the leaves that carry the same adapter of each host */
    THING_LEAF_GROUP, /* the leaves, two or more, that serve the same hosts */
    THING_TIER,
    THING_KIND_COUNT
};

/* All things of one kind, in the order of their first members. */
struct things {
    uint32_t count;
    uint32_t *of_member;        /* NONE for a port or node of none; NULL where there is no thing */
    uint32_t *members, *starts; /* thing n has those from starts[n] up to starts[n + 1] */
    text_array names;           /* empty for cables, modules, leaf groups and tiers */
    struct index_map by_key;    /* by what its members share; for a host, the hash of its name */
};

struct site {
    const struct fabric *fabric;
    struct things things[THING_KIND_COUNT];
    index_array switches;    /* few among the nodes, which lie too far apart for the cache */
    uint32_t *connector_of;  /* for each port; NULL where nothing has planes */
    uint32_t *switch_beyond; /* for each port of a switch, the next switch; or NONE */
    struct arena arena;
};

/* Also fills in what is derived of each node. `rules` may be NULL. Their patterns hold their last
 * match, so with rules, build one site at a time. */
void site_build(struct site *site, struct fabric *fabric, const struct naming_rules *rules);
void site_release(struct site *site);

/* The thing that has this port or node as a member, or NONE. */
static inline uint32_t site_thing(const struct site *site, enum thing_kind kind, uint32_t member)
{
    return site->things[kind].of_member ? site->things[kind].of_member[member] : NONE;
}

static inline uint32_t site_size(const struct site *site, enum thing_kind kind, uint32_t thing)
{
    return site->things[kind].starts[thing + 1] - site->things[kind].starts[thing];
}

/* In the order of their indexes. */
static inline const uint32_t *site_members(const struct site *site, enum thing_kind kind,
                                           uint32_t thing)
{
    return site->things[kind].members + site->things[kind].starts[thing];
}

#define THING_EACH_MEMBER(site, kind, thing, member)                                               \
    for (const uint32_t *member = site_members(site, kind, thing);                                 \
         member < site_members(site, kind, (thing) + 1); member++)

/* NULL for NONE, and for a thing without a name. */
static inline const char *site_name(const struct site *site, enum thing_kind kind, uint32_t thing)
{
    return thing < site->things[kind].names.count ? site->things[kind].names.items[thing] : NULL;
}

const char *thing_kind_name(enum thing_kind kind);

/* The port that stands for what a person plugs: the first of an XDR port's planes, and else the
 * port itself. */
static inline uint32_t site_connector(const struct site *site, uint32_t port)
{
    return site->connector_of ? site->connector_of[port] : port;
}

/* The node that stands for what a person calls one switch: the first chip of an XDR box, and else
 * the node itself. */
static inline uint32_t site_box(const struct site *site, uint32_t node)
{
    return fabric_node(site->fabric, node)->plane
               ? *site_members(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, node))
               : node;
}

/* The name of an XDR chip's box, and else the node's own title. */
const char *site_box_title(const struct site *site, struct arena *arena, const struct node *node);
/* The ports that share a connector with `port`, linked or not, and it too. Returns their number. */
unsigned site_planes_of_connector(const struct site *site, uint32_t port,
                                  uint32_t planes[PLANES_MAX]);
/* The plane, from 1, that the port's link is of its cable; 0 for any other link. */
unsigned site_plane(const struct site *site, uint32_t port);
/* The planes of the cable at `port` that meet another plane at the far end, as bits. */
unsigned site_crossed_planes(const struct site *site, uint32_t port);
/* Whether `folded` has as one node an XDR box of which `site` has the chips. */
bool site_has_planes_of(const struct site *site, const struct site *folded);
/* The links of the cable at `port`; 0 without a cable. */
unsigned site_cable_links(const struct site *site, uint32_t port);
/* True for one port of each cable, to visit cables once. */
bool site_leads_cable(const struct site *site, uint32_t port);
/* Whether the port's link joins two parts of one box. */
bool site_is_internal(const struct site *site, uint32_t port);
/* Whether the port leads from a switch to a higher tier, or from one leaf to another. */
bool site_is_uplink(const struct site *site, uint32_t port);
/* The number of the cage that holds a port of a module. */
unsigned site_cage_number(const struct site *site, uint32_t port);
/* NONE for a name that no host has. */
uint32_t site_find_host(const struct site *site, struct span name);
/* "mlx5_3" for one of a host's several adapters; NULL where its name tells no rail. */
const char *site_rail_of_adapter(const struct site *site, uint32_t adapter);
uint32_t site_cables_of_node(const struct site *site, uint32_t node);
uint32_t site_cables_of_host(const struct site *site, uint32_t host);

#endif
