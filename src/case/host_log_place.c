/* Finds the subnet, the port and the host of each line of a host's log. */
#include "src/case/case.h"
#include "src/fabric/subjects.h"

enum fit { FITS_NOTHING, FITS_MAIN, FITS_HOST, FITS_HOST_IN_MAIN, FITS_PORT };

struct hosts {
    struct index_map adapter_of[2]; /* by node_host_key */
};

/* NULL for BEFORE where the subnet has one snapshot. */
static const struct fabric *fabric_of(const struct subnet *subnet, enum side side)
{
    return side == AFTER || subnet->snapshot_count == 2
               ? &subnet->snapshots[side == AFTER ? subnet->snapshot_count - 1 : 0].fabric
               : NULL;
}

static void index_hosts(struct hosts *hosts, const struct subnet *subnet)
{
    for (enum side side = BEFORE; side <= AFTER; side++) {
        const struct fabric *fabric = fabric_of(subnet, side);
        for (uint32_t index = 0; fabric && index < fabric->nodes.count; index++) {
            const struct node *node = fabric_node(fabric, index);
            if (node->kind == KIND_ADAPTER && !node->is_ethernet &&
                (node->host || (node->is_pasted && node->device)))
                index_map_claim(&hosts->adapter_of[side], node_host_key(node), index);
        }
    }
}

static uint32_t find_port(const struct fabric *fabric, uint64_t guid)
{
    uint32_t index = fabric ? fabric_find_node(fabric, guid) : NONE;
    if (index == NONE)
        return NONE;
    uint32_t port = fabric_find_port(fabric, fabric_node(fabric, index), guid, 0, NULL);
    return port == NONE ? fabric_node(fabric, index)->first_port : port;
}

static enum fit try_subnet(const struct subnet *subnet, const struct hosts *hosts,
                           struct host_entry *entry)
{
    enum fit fit = subnet->is_main ? FITS_MAIN : FITS_NOTHING;
    entry->subnet = subnet;
    for (unsigned side = 0; side < 2; side++) {
        const struct fabric *fabric = fabric_of(subnet, side);
        uint32_t port = find_port(fabric, entry->guid);
        entry->place.port[side] = port;
        entry->place.adapter[side] = port == NONE
                                         ? index_map_get(&hosts->adapter_of[side], entry->host_key)
                                         : fabric_port(fabric, port)->node;
        entry->peer_adapter[side] =
            entry->peer ? index_map_get(&hosts->adapter_of[side], host_key_of(span_of(entry->peer)))
                        : NONE;
        if (port != NONE)
            fit = FITS_PORT;
        else if (entry->place.adapter[side] != NONE)
            fit = MAX(fit, subnet->is_main ? FITS_HOST_IN_MAIN : FITS_HOST);
        if (port != NONE && !fabric_owner(fabric, port)->is_pasted)
            entry->link_layer = LINK_LAYER_INFINIBAND;
    }
    return fit;
}

void host_log_place(struct host_log *log, const struct case_file *case_file)
{
    uint8_t *best = allocate(log->entries.count, sizeof *best);
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        struct hosts hosts = {0};
        index_hosts(&hosts, subnet);
        for (uint32_t index = 0; index < log->entries.count; index++) {
            struct host_entry entry = log->entries.items[index];
            enum fit fit = try_subnet(subnet, &hosts, &entry);
            if (fit > best[index]) {
                best[index] = (uint8_t)fit;
                log->entries.items[index] = entry;
            }
        }
        index_map_release(&hosts.adapter_of[0]);
        index_map_release(&hosts.adapter_of[1]);
    }
    free(best);
}
