#include "src/site/tiers.h"

static uint32_t count_adapters(const struct fabric *fabric, const struct node *node)
{
    uint32_t count = 0;
    NODE_EACH_PORT (fabric, node, port) {
        const struct node *neighbour = fabric_neighbour(fabric, port);
        count += neighbour && neighbour->kind == KIND_ADAPTER;
    }
    return count;
}

/* A spine may carry a few management hosts, but most of its neighbours carry many more. */
static bool is_leaf(const struct fabric *fabric, uint32_t index, const uint32_t *adapters)
{
    uint32_t switch_links = 0;
    uint32_t to_busier = 0;
    NODE_EACH_PORT (fabric, fabric_node(fabric, index), port) {
        const struct node *neighbour = fabric_neighbour(fabric, port);
        if (node_is_switch(neighbour)) {
            switch_links++;
            to_busier += adapters[neighbour - fabric->nodes.items] >= 2 * adapters[index];
        }
    }
    return to_busier * 2 <= switch_links || switch_links < 2 * adapters[index];
}

void tiers_assign(struct fabric *fabric)
{
    uint32_t *adapters = allocate(fabric->nodes.count, sizeof *adapters);
    index_array queue = {0};
    for (uint32_t i = 0; i < fabric->nodes.count; i++) {
        if (node_is_switch(fabric_node(fabric, i)))
            adapters[i] = count_adapters(fabric, fabric_node(fabric, i));
    }
    for (uint32_t i = 0; i < fabric->nodes.count; i++) {
        if (adapters[i] && is_leaf(fabric, i, adapters)) {
            fabric->nodes.items[i].tier = 1;
            *ARRAY_PUSH(queue) = i;
        }
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        const struct node *node = fabric_node(fabric, queue.items[next]);
        NODE_EACH_PORT (fabric, node, port) {
            const struct node *neighbour = fabric_neighbour(fabric, port);
            if (node_is_switch(neighbour) && !neighbour->tier) {
                uint32_t index = (uint32_t)(neighbour - fabric->nodes.items);
                fabric->nodes.items[index].tier = (uint8_t)MIN(node->tier + 1, UINT8_MAX);
                *ARRAY_PUSH(queue) = index;
            }
        }
    }
    free(queue.items);
    free(adapters);
}

bool tiers_is_uplink(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    const struct node *neighbour = fabric_neighbour(fabric, port);
    if (!node_is_switch(node) || !node_is_switch(neighbour) || neighbour == node)
        return false;
    return neighbour->tier > node->tier || (node->tier == 1 && neighbour->tier == 1);
}
