#include "src/fabric/build.h"

static uint64_t port_guid_for(const struct observations *observations, uint64_t guid)
{
    for (uint32_t i = 0; i < observations_scans_to_ask(observations); i++) {
        const struct scan *scan = observations->scans.items[i];
        uint32_t node = index_map_get(&scan->by_node_guid, guid);
        if (node != NONE && !index_map_has(&scan->by_port_guid, guid))
            return scan->nodes.items[node].port_guid;
    }
    return 0;
}

static void resolve_scan(struct scan *scan, const struct observations *own,
                         const struct observations *other)
{
    for (uint32_t index = 0; index < scan->nodes.count; index++) {
        struct scan_node *node = &scan->nodes.items[index];
        uint64_t guid = node->kind == KIND_SWITCH ? 0 : port_guid_for(own, node->port_guid);
        guid = guid || node->kind == KIND_SWITCH ? guid : port_guid_for(other, node->port_guid);
        if (guid) {
            node->port_guid = guid;
            index_map_claim(&scan->by_port_guid, guid, index);
        }
    }
    ARRAY_EACH (struct row, row, scan->rows) {
        if (row->peer.node != NONE)
            row->peer.guid = scan->nodes.items[row->peer.node].port_guid;
    }
}

void neighbour_guids_resolve(const scan_array *scans, const struct observations *own,
                             const struct observations *other)
{
    POINTER_EACH (struct scan, scan, *scans) {
        if (scan->format->omits_adapters)
            resolve_scan(scan, own, other);
    }
}
