/* Some hosts that a user asks about, and what lies in their way in one fabric. */
#ifndef IBTRIAGE_SITE_HOST_WAY_H
#define IBTRIAGE_SITE_HOST_WAY_H

#include "src/fabric/fabric.h"

struct host_set {
    const char *list; /* as the user gave it */
    text_array names;
    struct index_map by_name;
};

/* Fails for what is no hostlist, or one of more hosts than a subnet can have. */
bool host_set_read(struct host_set *set, struct arena *arena, const char *list);
void host_set_release(struct host_set *set);
/* Its place in `names`, with a domain or without; else NONE. */
uint32_t host_set_find(const struct host_set *set, struct span host);
/* Sets the flag of each of `names` that the fabric has. */
void host_set_mark_found(const struct host_set *set, const struct fabric *fabric, bool *is_found);
/* Those whose flag is not set, as a hostlist; NULL if there is none. */
const char *host_set_missing(const struct host_set *set, struct arena *arena, const bool *is_found);

/* Their own links, and the links on the shortest paths between them. */
struct host_way {
    const struct fabric *fabric;
    bool *is_own;   /* for each port: it is one of the hosts' */
    bool *has_port; /* it is that, or its link is in their way */
    bool *has_node;
    uint32_t *distance; /* for each node, the links to the nearest of the hosts; or NONE */
};

void host_way_find(struct host_way *way, const struct fabric *fabric, const struct host_set *set);
/* Adds a link that their routes use, although it is on no shortest path. */
void host_way_add_link(struct host_way *way, uint32_t port);
void host_way_release(struct host_way *way);

/* Whether something at the port can touch the hosts. Nothing tells where a port without a link led,
 * so its switch decides. */
bool host_way_has(const struct host_way *way, uint32_t port);

/* For each node, the links between it and the nearest of `starts`, or NONE. Only switches forward.
 * Without forwarding tables, the shortest paths are the likely ones. The caller frees the array. */
uint32_t *hops_from_nodes(const struct fabric *fabric, const uint32_t *starts, uint32_t count);

#endif
