#include "src/site/host_way.h"

#include "src/base/hostlist.h"
#include "src/fabric/subjects.h"
#include "src/site/hops.h"

enum { HOSTS_MAX = 200000 };

bool host_set_read(struct host_set *set, struct arena *arena, const char *list)
{
    *set = (struct host_set){.list = list};
    if (!hostlist_is_valid(list) || !hostlist_expand(arena, list, HOSTS_MAX, &set->names))
        return false;
    for (uint32_t i = 0; i < set->names.count; i++)
        index_map_claim(&set->by_name, host_key_of(span_of(set->names.items[i])), i);
    return set->names.count;
}

void host_set_release(struct host_set *set)
{
    free(set->names.items);
    index_map_release(&set->by_name);
    *set = (struct host_set){0};
}

uint32_t host_set_find(const struct host_set *set, struct span host)
{
    return span_is_empty(host) ? NONE : index_map_get(&set->by_name, host_key_of(host));
}

static uint32_t find_host_of(const struct host_set *set, const struct node *node)
{
    return node->host ? host_set_find(set, span_of(node->host)) : NONE;
}

void host_set_mark_found(const struct host_set *set, const struct fabric *fabric, bool *is_found)
{
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        if (find_host_of(set, node) != NONE)
            is_found[find_host_of(set, node)] = true;
    }
}

const char *host_set_missing(const struct host_set *set, struct arena *arena, const bool *is_found)
{
    text_array missing = {0};
    ARRAY_EACH (const char *const, name, set->names) {
        if (!is_found[host_set_find(set, span_of(*name))])
            *ARRAY_PUSH(missing) = *name;
    }
    const char *list = hostlist_format(arena, &missing);
    list = list || !missing.count ? list : missing.items[0];
    free(missing.items);
    return list;
}

void host_way_add_link(struct host_way *way, uint32_t port)
{
    const uint32_t ends[] = {port, fabric_port(way->fabric, port)->peer};
    for (size_t i = 0; i < COUNT_OF(ends) && ends[i] != NONE; i++)
        way->has_port[ends[i]] = way->has_node[fabric_port(way->fabric, ends[i])->node] = true;
}

/* Walks back from all other leaves, over every link that leads one hop nearer to this one. */
static void add_paths_to(struct host_way *way, uint32_t leaf, const index_array *leaves)
{
    const struct fabric *fabric = way->fabric;
    uint32_t *hops = hops_from_nodes(fabric, &leaf, 1);
    bool *is_queued = allocate(fabric->nodes.count, sizeof *is_queued);
    index_array queue = {0};
    ARRAY_EACH (const uint32_t, other, *leaves) {
        is_queued[*other] = true;
        if (hops[*other] != NONE)
            *ARRAY_PUSH(queue) = *other;
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        uint32_t node = queue.items[next];
        NODE_EACH_PORT (fabric, fabric_node(fabric, node), index) {
            const struct port *port = fabric_port(fabric, index);
            if (port->peer_kind != KIND_SWITCH || hops[port->peer_node] + 1 != hops[node])
                continue;
            host_way_add_link(way, index);
            if (!is_queued[port->peer_node])
                *ARRAY_PUSH(queue) = port->peer_node;
            is_queued[port->peer_node] = true;
        }
    }
    free(queue.items);
    free(is_queued);
    free(hops);
}

void host_way_find(struct host_way *way, const struct fabric *fabric, const struct host_set *set)
{
    *way = (struct host_way){fabric, allocate(fabric->ports.count, sizeof(bool)),
                             allocate(fabric->ports.count, sizeof(bool)),
                             .has_node = allocate(fabric->nodes.count, sizeof(bool))};
    index_array adapters = {0};
    index_array leaves = {0};
    bool has_several = false;
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        if (find_host_of(set, node) == NONE)
            continue;
        *ARRAY_PUSH(adapters) = index;
        has_several |= strcmp(node->host, fabric_node(fabric, adapters.items[0])->host) != 0;
        NODE_EACH_PORT (fabric, node, own) {
            const struct port *port = fabric_port(fabric, own);
            if (port->peer_kind == KIND_SWITCH && !way->has_node[port->peer_node])
                *ARRAY_PUSH(leaves) = port->peer_node;
            way->is_own[own] = true;
            host_way_add_link(way, own);
        }
    }
    for (uint32_t i = 0; has_several && i < leaves.count; i++)
        add_paths_to(way, leaves.items[i], &leaves);
    way->distance = hops_from_nodes(fabric, adapters.items, adapters.count);
    free(adapters.items);
    free(leaves.items);
}

void host_way_release(struct host_way *way)
{
    free(way->is_own);
    free(way->has_port);
    free(way->has_node);
    free(way->distance);
    *way = (struct host_way){0};
}

bool host_way_has(const struct host_way *way, uint32_t port)
{
    const struct port *own = fabric_port(way->fabric, port);
    return way->has_port[port] || (own->peer == NONE && way->has_node[own->node]);
}
