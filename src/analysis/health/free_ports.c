#include "src/analysis/health/free_ports.h"

/* Adds the spines above `leaves` that `seen` lacks, to both. */
static void add_spines(const struct site *site, struct leaf_list leaves, struct index_map *seen,
                       index_array *spines)
{
    for (uint32_t i = 0; i < leaves.count; i++) {
        const struct node *leaf = fabric_node(site->fabric, leaves.items[i]);
        NODE_EACH_PORT (site->fabric, leaf, port) {
            uint32_t far = far_end_of_cable(site, port);
            uint32_t count = seen->count;
            if (far != NONE && fabric_node(site->fabric, far)->tier > leaf->tier &&
                index_map_claim(seen, far, count) == count)
                *ARRAY_PUSH(*spines) = far;
        }
    }
}

static bool has_named_host(const struct site *site, uint32_t leaf)
{
    NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, leaf), port) {
        uint32_t far = far_end_of_cable(site, port);
        if (far != NONE && fabric_node(site->fabric, far)->host)
            return true;
    }
    return false;
}

static struct free_ports look_at(const struct site *site, index_array spines, uint32_t uplinks)
{
    const struct fabric *fabric = site->fabric;
    struct free_ports found = {.spines = spines};
    uint32_t free_on[PORT_NUMBER_MAX + 1] = {0};
    uint32_t all_free = 0;
    uint32_t to_leaf_on[PORT_NUMBER_MAX + 1] = {0};
    ARRAY_EACH (const uint32_t, spine, spines) {
        NODE_EACH_PORT (fabric, fabric_node(fabric, *spine), index) {
            const struct port *port = fabric_port(fabric, index);
            uint32_t far = far_end_of_cable(site, index);
            if (!port->number)
                continue;
            if (far != NONE && fabric_node(fabric, far)->tier == 1) {
                to_leaf_on[port->number]++;
                found.has_unclaimed_leaf |= !has_named_host(site, far);
            }
            free_on[port->number] += far == NONE && port_is_unlinked(port);
            all_free += far == NONE && port_is_unlinked(port);
        }
    }
    unsigned last_to_leaf = PORT_NUMBER_MAX;
    while (last_to_leaf && to_leaf_on[last_to_leaf] * 2 <= spines.count)
        last_to_leaf--;
    for (unsigned number = 1; number < last_to_leaf; number++) {
        if (free_on[number] * 4 >= spines.count * 3)
            *ARRAY_PUSH(found.numbers) = (uint8_t)number;
    }
    found.are_enough = spines.count && all_free * 2 >= uplinks;
    found.expected = spines.count ? MAX((uplinks + spines.count / 2) / spines.count, 1U) : 1;
    return found;
}

struct free_ports find_free_ports(const struct site *site, struct leaf_list siblings,
                                  struct leaf_list model, uint32_t absent)
{
    struct index_map seen = {0};
    index_array shared = {0};
    index_array of_lost_rail = {0};
    uint32_t uplinks = 0;
    for (uint32_t i = 0; i < siblings.count; i++)
        uplinks = MAX(uplinks, count_cables(site, siblings.items[i]).up);
    /* Where each rail has spines of its own, those that reach no sibling are the ones. */
    add_spines(site, siblings, &seen, &shared);
    add_spines(site, model, &seen, &of_lost_rail);
    index_map_release(&seen);
    free(of_lost_rail.count ? shared.items : of_lost_rail.items);
    return look_at(site, of_lost_rail.count ? of_lost_rail : shared, uplinks * absent);
}
