#include "src/analysis/path.h"

#include "src/site/host_way.h"

static void find_shortest(struct path *path, const struct fabric *fabric, uint32_t first,
                          uint32_t last)
{
    AUTO_FREE uint32_t *hops = hops_from_nodes(fabric, &last, 1);
    AUTO_FREE double *ways = allocate(fabric->nodes.count, sizeof *ways);
    AUTO_FREE index_array queue = {0};
    ways[first] = hops[first] != NONE;
    *ARRAY_PUSH(queue) = first;
    for (uint32_t next = 0; hops[first] != NONE && next < queue.count; next++) {
        uint32_t node = queue.items[next];
        NODE_EACH_PORT (fabric, fabric_node(fabric, node), index) {
            const struct port *port = fabric_port(fabric, index);
            if (port->peer_kind != KIND_SWITCH || hops[port->peer_node] + 1 != hops[node])
                continue;
            *ARRAY_PUSH(path->shortest) = (struct likely_hop){index, hops[first] - hops[node] + 1};
            if (!(ways[port->peer_node] > 0))
                *ARRAY_PUSH(queue) = port->peer_node;
            ways[port->peer_node] += ways[node];
        }
    }
    path->shortest_count = ways[last];
    if (hops[first] != NONE && !fabric_is_switch_itself(fabric, path->to))
        *ARRAY_PUSH(path->shortest) =
            (struct likely_hop){fabric_port(fabric, path->to)->peer, hops[first] + 1};
}

/* The switch that the port is, or is cabled to; else NONE. */
static uint32_t switch_at(const struct fabric *fabric, uint32_t index)
{
    const struct port *port = fabric_port(fabric, index);
    if (fabric_is_switch_itself(fabric, index))
        return port->node;
    return port->peer_kind == KIND_SWITCH ? port->peer_node : NONE;
}

void path_follow(struct path *path)
{
    const struct snapshot *snapshot = path->result->snapshots[AFTER];
    const struct fabric *fabric = &snapshot->fabric;
    uint32_t first = switch_at(fabric, path->from);
    uint32_t last = switch_at(fabric, path->to);
    const struct port *from = fabric_port(fabric, path->from);
    path->has_tables = snapshot->tables.fit == TABLES_FIT;
    path->fate = ROUTE_UNKNOWN;
    if (path->from == path->to || from->peer == path->to) {
        path->fate = ROUTE_ARRIVES;
    } else if (logical_is_waiting(from->logical) ||
               logical_is_waiting(fabric_port(fabric, path->to)->logical)) {
        path->fate = ROUTE_INACTIVE_PORT;
    } else if (path->has_tables && first != NONE && lid_is_valid(path->lid)) {
        path->steps = routes_trace(&snapshot->tables, first, path->lid);
        path->fate = path->steps.items[path->steps.count - 1].fate;
        return;
    }
    if (first != NONE && last != NONE && path->fate != ROUTE_ARRIVES)
        find_shortest(path, fabric, first, last);
    if (path->fate == ROUTE_UNKNOWN && !(path->shortest_count > 0) && fabric_is_fully_seen(fabric))
        path->fate = ROUTE_DEAD_PORT;
}

void path_release(struct path *path)
{
    free(path->steps.items);
    free(path->shortest.items);
}
