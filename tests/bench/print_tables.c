#include "tests/bench/print_tables.h"

#include <assert.h>

static bool is_switch(const struct model *model, uint32_t node)
{
    return node != NONE && model->nodes.items[node].kind == KIND_SWITCH;
}

/* From one switch to each other. The caller frees it. */
static uint32_t *count_hops(const struct model *model, uint32_t start)
{
    uint32_t *hops = allocate_indexes(model->nodes.count);
    index_array queue = {0};
    hops[start] = 0;
    *ARRAY_PUSH(queue) = start;
    for (uint32_t next = 0; next < queue.count; next++) {
        const struct model_node *node = &model->nodes.items[queue.items[next]];
        for (unsigned port = 1; port <= node->port_count; port++) {
            uint32_t peer = node->ports[port].peer_node;
            if (is_switch(model, peer) && hops[peer] == NONE) {
                hops[peer] = hops[queue.items[next]] + 1;
                *ARRAY_PUSH(queue) = peer;
            }
        }
    }
    free(queue.items);
    return hops;
}

/* One of the ports that lead nearer, spread by the LID and the switch. */
static unsigned choose_exit(const struct model_node *node, const uint32_t *hops, uint32_t own,
                            unsigned lid)
{
    unsigned ports[PORT_NUMBER_MAX];
    unsigned count = 0;
    for (unsigned port = 1; port <= node->port_count; port++) {
        if (node->ports[port].peer_node != NONE &&
            hops[node->ports[port].peer_node] == hops[own] - 1)
            ports[count++] = port;
    }
    return count ? ports[(lid + lid / count * own) % count] : PORT_NUMBER_MAX;
}

static void print_table(FILE *out, const struct model *model, uint32_t own,
                        const index_array *by_lid, uint32_t *const *hops_to)
{
    const struct model_node *node = &model->nodes.items[own];
    fprintf(out, "dump_ucast_routes: Switch 0x%016" PRIx64 "\nLID    : Port : Hops : Optimal\n",
            node->guid);
    for (unsigned lid = 1; lid < by_lid->count; lid++) {
        uint32_t target = by_lid->items[lid];
        if (target == NONE) {
            fprintf(out, "0x%04X : UNREACHABLE\n", lid);
            continue;
        }
        const struct model_port *cable =
            is_switch(model, target) ? NULL : &model->nodes.items[target].ports[1];
        uint32_t last = cable ? cable->peer_node : target;
        unsigned last_exit = cable ? cable->peer_port : 0;
        assert(hops_to[last]); /* every adapter hangs on a switch */
        fprintf(out, "0x%04X : %03u  : %02u   : yes\n", lid,
                last == own ? last_exit : choose_exit(node, hops_to[last], own, lid),
                hops_to[last][own] + (cable != NULL));
    }
}

void print_tables(FILE *out, const struct model *model)
{
    uint32_t **hops_to = allocate(model->nodes.count, sizeof *hops_to);
    index_array by_lid = {0};
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        while (by_lid.count <= model->nodes.items[node].lid)
            *ARRAY_PUSH(by_lid) = NONE;
        by_lid.items[model->nodes.items[node].lid] = node;
        hops_to[node] = is_switch(model, node) ? count_hops(model, node) : NULL;
    }
    for (uint32_t node = 0; node < model->nodes.count; node++) {
        if (is_switch(model, node))
            print_table(out, model, node, &by_lid, hops_to);
    }
    for (uint32_t node = 0; node < model->nodes.count; node++)
        free(hops_to[node]);
    free((void *)hops_to);
    free(by_lid.items);
}
