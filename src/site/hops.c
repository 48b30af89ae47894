#include "src/site/host_way.h"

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
