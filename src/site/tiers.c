/* Leaves, spines and cores. Tiers are derived from the cabling, and serve only for grouping. */
#include "src/site/stages.h"

static uint32_t count_adapters(const struct fabric *fabric, const struct node *node)
{
    uint32_t count = 0;
    NODE_EACH_PORT (fabric, node, port)
        count += fabric_port(fabric, port)->peer_kind == KIND_ADAPTER;
    return count;
}

/* The switch at the port's far end, or NULL. The chips of an XDR box are one switch. */
static inline const struct node *next_switch(const struct site *site, uint32_t port)
{
    bool leads_to_switch = fabric_port(site->fabric, port)->peer_kind == KIND_SWITCH;
    const struct node *far = fabric_neighbour(site->fabric, port);
    return leads_to_switch && !(site->connector_of && far->plane && site_is_internal(site, port))
               ? far
               : NULL;
}

/* A spine may carry a few management hosts, but most of its neighbours carry many more. */
static bool is_leaf(const struct site *site, uint32_t index, const uint32_t *adapters)
{
    const struct fabric *fabric = site->fabric;
    uint32_t switch_links = 0;
    uint32_t to_busier = 0;
    NODE_EACH_PORT (fabric, fabric_node(fabric, index), port) {
        const struct node *neighbour = next_switch(site, port);
        if (neighbour) {
            switch_links++;
            to_busier += adapters[neighbour - fabric->nodes.items] >= 2 * adapters[index];
        }
    }
    return to_busier * 2 <= switch_links || switch_links < 2 * adapters[index];
}

/* A chip that has lost its hosts is still part of a leaf. */
static void list_tiers(struct site *site, struct fabric *fabric)
{
    struct index_map by_number = {0};
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        struct node *node = &fabric->nodes.items[index];
        if (node->plane) {
            THING_EACH_MEMBER (site, THING_CHASSIS, site_thing(site, THING_CHASSIS, index), chip) {
                uint8_t tier = fabric_node(fabric, *chip)->tier;
                node->tier = tier && (!node->tier || tier < node->tier) ? tier : node->tier;
            }
        }
        if (node->tier)
            site_join(site, THING_TIER, &by_number, node->tier, index);
    }
    site_list_members(site, THING_TIER);
    index_map_release(&by_number);
}

void site_find_tiers(struct site *site, struct fabric *fabric)
{
    uint32_t *adapters = allocate(fabric->nodes.count, sizeof *adapters);
    index_array queue = {0};
    for (uint32_t i = 0; i < fabric->nodes.count; i++) {
        if (node_is_switch(fabric_node(fabric, i)))
            adapters[i] = count_adapters(fabric, fabric_node(fabric, i));
    }
    for (uint32_t i = 0; i < fabric->nodes.count; i++) {
        if (adapters[i] && is_leaf(site, i, adapters)) {
            fabric->nodes.items[i].tier = 1;
            *ARRAY_PUSH(queue) = i;
        }
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        const struct node *node = fabric_node(fabric, queue.items[next]);
        NODE_EACH_PORT (fabric, node, port) {
            const struct node *neighbour = next_switch(site, port);
            if (neighbour && !neighbour->tier) {
                uint32_t index = (uint32_t)(neighbour - fabric->nodes.items);
                fabric->nodes.items[index].tier = (uint8_t)MIN(node->tier + 1, UINT8_MAX);
                *ARRAY_PUSH(queue) = index;
            }
        }
    }
    free(queue.items);
    free(adapters);
    list_tiers(site, fabric);
}

bool site_is_uplink(const struct site *site, uint32_t port)
{
    const struct node *node = fabric_owner(site->fabric, port);
    const struct node *neighbour = next_switch(site, port);
    if (!node_is_switch(node) || !neighbour || neighbour == node)
        return false;
    return neighbour->tier > node->tier || (node->tier == 1 && neighbour->tier == 1);
}
