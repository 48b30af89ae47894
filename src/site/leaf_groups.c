/* Leaf groups: a host with several adapters has one on each leaf of its group. */
#include "src/base/disjoint_sets.h"
#include "src/site/stages.h"

/* The host at the far end of a leaf's port. An adapter without a name stands for itself. */
static uint32_t host_at(const struct site *site, uint32_t index)
{
    const struct port *port = fabric_port(site->fabric, index);
    if (port->peer_kind != KIND_ADAPTER)
        return NONE;
    uint32_t host = site_thing(site, THING_HOST, port->peer_node);
    if (host != NONE)
        return site->fabric->nodes.count + host;
    return fabric_node(site->fabric, port->peer_node)->port_count > 1 ? port->peer_node : NONE;
}

/* The first leaf of most of the hosts on `leaf`. A stray management host joins no two groups. */
static uint32_t find_partner(const struct site *site, uint32_t leaf, uint32_t *first_leaf_of)
{
    const struct node *node = fabric_node(site->fabric, leaf);
    uint32_t partner = leaf;
    int lead = 0;
    NODE_EACH_PORT (site->fabric, node, port) {
        uint32_t host = host_at(site, port);
        if (host == NONE)
            continue;
        first_leaf_of[host] = MIN(first_leaf_of[host], leaf);
        partner = lead ? partner : first_leaf_of[host];
        lead += first_leaf_of[host] == partner ? 1 : -1;
    }
    lead = 0;
    NODE_EACH_PORT (site->fabric, node, port) {
        if (host_at(site, port) != NONE)
            lead += first_leaf_of[host_at(site, port)] == partner ? 1 : -1;
    }
    return lead > 0 ? partner : leaf;
}

void site_find_leaf_groups(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    uint32_t *first_leaf_of =
        allocate_indexes(fabric->nodes.count + site->things[THING_HOST].count);
    uint32_t *sets = sets_create(fabric->nodes.count);
    bool *has_several = allocate(fabric->nodes.count, sizeof *has_several);
    struct index_map by_set = {0};
    index_array leaves = {0};
    ARRAY_EACH (const uint32_t, index, site->switches) {
        if (fabric_node(fabric, *index)->tier != 1)
            continue;
        *ARRAY_PUSH(leaves) = *index;
        sets_join(sets, *index, site_box(site, *index));
        sets_join(sets, *index, find_partner(site, *index, first_leaf_of));
    }
    ARRAY_EACH (const uint32_t, leaf, leaves) {
        uint32_t set = sets_find(sets, *leaf);
        has_several[set] |=
            site_thing(site, THING_CHASSIS, set) != site_thing(site, THING_CHASSIS, *leaf);
    }
    ARRAY_EACH (const uint32_t, leaf, leaves) {
        if (has_several[sets_find(sets, *leaf)])
            site_join(site, THING_LEAF_GROUP, &by_set, sets_find(sets, *leaf), *leaf);
    }
    site_list_members(site, THING_LEAF_GROUP);
    index_map_release(&by_set);
    free(leaves.items);
    free(has_several);
    free(sets);
    free(first_leaf_of);
}
