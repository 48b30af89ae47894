/* What the hosts on a leaf make of it. In a fabric for GPUs, the leaves of a rail carry the same
 * adapter of many hosts, and a host has one adapter on each leaf of its group. */
#include "src/base/disjoint_sets.h"
#include "src/base/majority.h"
#include "src/site/stages.h"

enum { RAIL_ADAPTERS_MIN = 2, RAIL_PERCENT = 80 };

/* The value that more than half of the ballots have, if any does. It takes the ballots. On a large
 * fabric, these two passes are faster than a tally. */
static struct majority count_votes(index_array *ballots)
{
    struct majority most = {.members = ballots->count};
    int lead = 0;
    ARRAY_EACH (const uint32_t, ballot, *ballots) {
        most.value = lead ? most.value : *ballot;
        lead += *ballot == most.value ? 1 : -1;
    }
    while (ballots->count)
        most.votes += ballots->items[--ballots->count] == most.value;
    return most;
}

const char *site_rail_of_adapter(const struct site *site, uint32_t adapter)
{
    const struct node *node = fabric_node(site->fabric, adapter);
    uint32_t host = site_thing(site, THING_HOST, adapter);
    if (host == NONE || site_size(site, THING_HOST, host) < 2 || node->mapped_name ||
        site_cables_of_node(site, adapter) != 1 || !node->device || !*node->device)
        return NULL;
    /* Hosts of one model give different HCA numbers to the adapter in the same slot. */
    return span_starts_with(span_of(node->device), "HCA-") ? NULL : node->device;
}

void site_find_rails(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    SCOPED(index_map) examples = {0}; /* a device's name, to one adapter that has it */
    AUTO_FREE index_array ballots = {0};
    ARRAY_EACH (const uint32_t, leaf, site->switches) {
        if (fabric_node(fabric, *leaf)->tier != 1)
            continue;
        fabric_prefetch_adapters(fabric, fabric_node(fabric, *leaf));
        NODE_EACH_PORT (fabric, fabric_node(fabric, *leaf), index) {
            const struct port *port = fabric_port(fabric, index);
            const char *rail = port->peer_kind == KIND_ADAPTER
                                   ? site_rail_of_adapter(site, port->peer_node)
                                   : NULL;
            if (rail)
                *ARRAY_PUSH(ballots) = index_map_claim(&examples, hash_text(rail), port->peer_node);
        }
        struct majority most = count_votes(&ballots);
        if (majority_is_clear(most, RAIL_ADAPTERS_MIN, RAIL_PERCENT) &&
            site_join(site, THING_RAIL, most.value, *leaf))
            site_add_name(site, THING_RAIL, span_of(fabric->nodes.items[most.value].device));
    }
    site_list_members(site, THING_RAIL);
}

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

/* Joins each leaf to the first leaf of most of its hosts. A stray management host joins no two
 * groups. */
static void join_leaves(const struct site *site, uint32_t *sets)
{
    const struct fabric *fabric = site->fabric;
    AUTO_FREE uint32_t *first_leaf =
        allocate_indexes(fabric->nodes.count + site->things[THING_HOST].count);
    AUTO_FREE index_array ballots = {0};
    ARRAY_EACH (const uint32_t, leaf, site->switches) {
        if (fabric_node(fabric, *leaf)->tier != 1)
            continue;
        NODE_EACH_PORT (fabric, fabric_node(fabric, *leaf), port) {
            uint32_t host = host_at(site, port);
            if (host != NONE)
                *ARRAY_PUSH(ballots) = first_leaf[host] = MIN(first_leaf[host], *leaf);
        }
        struct majority most = count_votes(&ballots);
        if (most.votes * 2 > most.members)
            sets_join(sets, *leaf, (uint32_t)most.value);
        sets_join(sets, *leaf, site_box(site, *leaf));
    }
}

void site_find_leaf_groups(struct site *site)
{
    AUTO_FREE uint32_t *sets = sets_create(site->fabric->nodes.count);
    AUTO_FREE bool *has_several = allocate(site->fabric->nodes.count, sizeof *has_several);
    join_leaves(site, sets);
    ARRAY_EACH (const uint32_t, chip, site->switches) {
        uint32_t set = sets_find(sets, *chip);
        has_several[set] |=
            site_thing(site, THING_CHASSIS, set) != site_thing(site, THING_CHASSIS, *chip);
    }
    ARRAY_EACH (const uint32_t, chip, site->switches) {
        if (has_several[sets_find(sets, *chip)])
            site_join(site, THING_LEAF_GROUP, sets_find(sets, *chip), *chip);
    }
    site_list_members(site, THING_LEAF_GROUP);
}
