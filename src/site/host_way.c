#include "src/site/host_way.h"

#include "src/base/hostlist.h"
#include "src/fabric/subjects.h"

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
    AUTO_FREE text_array missing = {0};
    ARRAY_EACH (const char *const, name, set->names) {
        if (!is_found[host_set_find(set, span_of(*name))])
            *ARRAY_PUSH(missing) = *name;
    }
    const char *list = hostlist_format(arena, &missing);
    return list || !missing.count ? list : missing.items[0];
}

void host_way_add_link(struct host_way *way, uint32_t port)
{
    const uint32_t ends[] = {port, fabric_port(way->fabric, port)->peer};
    for (size_t i = 0; i < COUNT_OF(ends) && ends[i] != NONE; i++)
        way->has_port[ends[i]] = way->has_node[fabric_port(way->fabric, ends[i])->node] = true;
}

/* A search from each leaf would take seconds on a large fabric. So one search starts from many
 * leaves, and each of them is a bit in a mask. */
enum { LEAVES_AT_ONCE = 64 };

/* A link between switches that is on a shortest path from each of `leaves`. */
struct step {
    uint32_t port, from, to;
    uint64_t leaves;
};

typedef ARRAY(struct step) step_array;

/* Breadth first. The steps come in the order of their distance from their leaves. */
static void search_outward(step_array *steps, const struct fabric *fabric, const uint32_t *leaves,
                           uint32_t count)
{
    AUTO_FREE uint64_t *seen = allocate(fabric->nodes.count, sizeof *seen);
    AUTO_FREE uint32_t *reached_in = allocate(fabric->nodes.count, sizeof *reached_in);
    AUTO_FREE index_array front = {0};
    for (uint32_t i = 0; i < count; i++) {
        seen[leaves[i]] = UINT64_C(1) << i;
        *ARRAY_PUSH(front) = leaves[i];
    }
    for (uint32_t level = 1, taken = 0; front.count; level++) {
        ARRAY_EACH (const uint32_t, node, front) {
            NODE_EACH_PORT (fabric, fabric_node(fabric, *node), index) {
                const struct port *port = fabric_port(fabric, index);
                uint64_t fresh =
                    port->peer_kind == KIND_SWITCH ? seen[*node] & ~seen[port->peer_node] : 0;
                if (fresh)
                    *ARRAY_PUSH(*steps) = (struct step){index, *node, port->peer_node, fresh};
            }
        }
        for (front.count = 0; taken < steps->count; taken++) {
            const struct step *step = &steps->items[taken];
            if (reached_in[step->to] != level)
                *ARRAY_PUSH(front) = step->to;
            reached_in[step->to] = level;
            seen[step->to] |= step->leaves;
        }
    }
}

/* Walks the steps back, and adds those that lead on to one of the hosts' leaves. */
static void add_paths_between(struct host_way *way, const index_array *leaves)
{
    AUTO_FREE step_array steps = {0};
    for (uint32_t first = 0; first < leaves->count; first += LEAVES_AT_ONCE) {
        AUTO_FREE uint64_t *passing = allocate(way->fabric->nodes.count, sizeof *passing);
        ARRAY_EACH (const uint32_t, leaf, *leaves)
            passing[*leaf] = UINT64_MAX;
        search_outward(&steps, way->fabric, leaves->items + first,
                       MIN(leaves->count - first, (uint32_t)LEAVES_AT_ONCE));
        while (steps.count) {
            const struct step *step = &steps.items[--steps.count];
            uint64_t onward = step->leaves & passing[step->to];
            if (onward && !way->has_port[step->port])
                host_way_add_link(way, step->port);
            passing[step->from] |= onward;
        }
    }
}

void host_way_find(struct host_way *way, const struct fabric *fabric, const struct host_set *set)
{
    *way = (struct host_way){fabric, allocate(fabric->ports.count, sizeof(bool)),
                             allocate(fabric->ports.count, sizeof(bool)),
                             .has_node = allocate(fabric->nodes.count, sizeof(bool))};
    AUTO_FREE index_array adapters = {0};
    AUTO_FREE index_array leaves = {0};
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
    if (has_several)
        add_paths_between(way, &leaves);
    way->distance = hops_from_nodes(fabric, adapters.items, adapters.count);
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

uint32_t *hops_from_nodes(const struct fabric *fabric, const uint32_t *starts, uint32_t count)
{
    uint32_t *hops = allocate_indexes(fabric->nodes.count);
    AUTO_FREE index_array queue = {0};
    for (uint32_t i = 0; i < count; i++) {
        hops[starts[i]] = 0;
        *ARRAY_PUSH(queue) = starts[i];
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        uint32_t node = queue.items[next];
        NODE_EACH_PORT (fabric, fabric_node(fabric, node), index) {
            const struct port *port = fabric_port(fabric, index);
            if (port->peer == NONE || hops[port->peer_node] != NONE)
                continue;
            hops[port->peer_node] = hops[node] + 1;
            if (port->peer_kind == KIND_SWITCH)
                *ARRAY_PUSH(queue) = port->peer_node;
        }
    }
    return hops;
}
