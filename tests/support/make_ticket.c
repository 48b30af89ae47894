/* Prints a random fabric, or with a second argument the same after random faults.
 *
 *     make_ticket SEED [faults] */
#include <stdio.h>

#include "tests/support/model_print.h"

static void add_fault(struct model *model, uint64_t *seed)
{
    static const char *const victims[] = {"leaf1", "leaf2", "leaf3", "spine2", "host1", "host5"};
    uint32_t node = model_find(model, victims[random_below(seed, COUNT_OF(victims))]);
    unsigned port = 1 + random_below(seed, 2);
    port += model->nodes.items[node].kind == KIND_SWITCH && random_below(seed, 2) ? 32 : 0;
    port = MIN(port, model->nodes.items[node].port_count);
    uint32_t kind = random_below(seed, 5);
    if (model->nodes.items[node].ports[port].peer_node == NONE)
        return;
    if (kind == 0 || kind == 3)
        model_power_off(model, node);
    else if (kind == 1)
        model_set_rate(model, node, port, (struct rate){2, SPEED_HDR});
    else if (kind == 2)
        model_set_logical(model, node, port, LOGICAL_ARMED);
    else
        model_unlink(model, node, port);
}

int main(int count, char **arguments)
{
    uint64_t seed = count > 1 ? strtoull(arguments[1], NULL, 10) : 0;
    struct model model = {0};
    struct arena arena = {0};
    unsigned spines = 2 + random_below(&seed, 3);
    unsigned leaves = 3 + random_below(&seed, 4);
    model_fat_tree(&model, spines, leaves, 2 + random_below(&seed, 3), 2);
    for (unsigned faults = count > 2 ? random_below(&seed, 5) : 0; faults > 0; faults--)
        add_fault(&model, &seed);
    if (count > 2)
        model_shuffle_lids(&model, &seed);
    fputs(model_print(&model, LAYOUT_IBLINKINFO, &arena).start, stdout);
    model_release(&model);
    arena_release(&arena);
    return 0;
}
