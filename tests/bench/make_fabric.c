/* Prints a three-tier fat tree for the benchmark. 4 pods make 4,417 nodes, and 40 make 44,545.
 *
 *     make_fabric PODS LAYOUT [changed] [half] [third] [no-lids] [one-name] */
#include <stdio.h>

#include "tests/bench/print_tables.h"
#include "tests/support/model_print.h"
#include "tests/support/model_reports.h"

enum { RADIX = 32, PODS_MAX = 40, FAULTS = 40, ADAPTERS_OF_HOST = 8, FIRST_CORE = 1 };

static uint32_t add_pod(struct model *model, unsigned pod, unsigned cores_of_spine)
{
    uint32_t first_spine = model->nodes.count;
    for (unsigned spine = 0; spine < RADIX; spine++) {
        uint32_t node =
            model_add(model, KIND_SWITCH, 65, "MF0;p%02u-spine%02u:MQM9700/U1", pod, spine);
        for (unsigned up = 0; up < RADIX; up++)
            model_link(model, node, RADIX + 1 + up,
                       FIRST_CORE + spine * cores_of_spine + up % cores_of_spine,
                       1 + (pod * RADIX + up) / cores_of_spine);
    }
    for (unsigned leaf = 0; leaf < RADIX; leaf++) {
        uint32_t node =
            model_add(model, KIND_SWITCH, 65, "MF0;p%02u-leaf%02u:MQM9700/U1", pod, leaf);
        unsigned first_host = (pod * RADIX + leaf) / ADAPTERS_OF_HOST * RADIX;
        for (unsigned port = 1; port <= RADIX; port++) {
            model_link(model, node, RADIX + port, first_spine + port - 1, leaf + 1);
            model_link(model, node, port,
                       model_add(model, KIND_ADAPTER, 1, "gpu%05u mlx5_%u", first_host + port,
                                 leaf % ADAPTERS_OF_HOST),
                       1);
        }
    }
    return first_spine;
}

/* Returns the first node of the second half of the pods. */
static uint32_t build(struct model *model, unsigned pods)
{
    unsigned cores_of_spine = 1;
    while (pods * RADIX / cores_of_spine > 2 * RADIX)
        cores_of_spine *= 2;
    uint32_t scanner = model_add(model, KIND_ADAPTER, 1, "ufm01 mlx5_0");
    for (unsigned core = 0; core < RADIX * cores_of_spine; core++)
        model_add(model, KIND_SWITCH, 65, "MF0;core-%04u:MQM9700/U1", core);
    uint32_t middle = 0;
    for (unsigned pod = 0; pod < pods; pod++) {
        uint32_t first_spine = add_pod(model, pod, cores_of_spine);
        middle = pod == pods / 2 ? first_spine : middle;
        if (pod == 0)
            model_link(model, scanner, 1, first_spine + RADIX, 65);
    }
    return middle;
}

/* Every LID moves, and some links are lost or narrow. */
static void change(struct model *model, uint64_t *seed)
{
    model_shuffle_lids(model, seed);
    for (unsigned faults = 0; faults < FAULTS;) {
        uint32_t node = random_below(seed, model->nodes.count);
        unsigned port = 1 + random_below(seed, 2 * RADIX);
        if (model->nodes.items[node].kind != KIND_SWITCH ||
            model->nodes.items[node].ports[port].peer_node == NONE)
            continue;
        if (faults++ % 2)
            model_unlink(model, node, port);
        else
            model_set_rate(model, node, port, (struct rate){2, SPEED_HDR});
    }
}

static bool is_given(char **words, const char *wanted)
{
    while (*words && strcmp(*words, wanted) != 0)
        words++;
    return *words != NULL;
}

int main(int argc, char **argv)
{
    enum { SUBNET_LIST = LAYOUT_COUNT, TABLES, ALL_LAYOUTS };
    static const char *const layouts[ALL_LAYOUTS] = {
        "ibnetdiscover", "ports",        "ibdiagnet.ibnetdiscover",
        "iblinkinfo",    "iblinkinfo-l", "ibdiagnet.iblinkinfo",
        "cache",         "lst",          "fdbs"};
    uint64_t pods = 0;
    unsigned layout = 0;
    while (argc > 2 && layout < ALL_LAYOUTS && strcmp(argv[2], layouts[layout]) != 0)
        layout++;
    if (argc < 3 || layout == ALL_LAYOUTS || !span_to_decimal(span_of(argv[1]), PODS_MAX, &pods) ||
        pods < 2) {
        fputs("usage: make_fabric PODS LAYOUT [changed] [half] [third] [no-lids] [one-name]\n",
              stderr);
        return 2;
    }

    struct model model = {0};
    uint64_t seed = 1;
    uint32_t middle = build(&model, (unsigned)pods);
    model_shuffle_lids(&model, &seed);
    if (is_given(argv, "changed"))
        change(&model, &seed);
    for (uint32_t node = middle; is_given(argv, "half") && node < model.nodes.count; node++)
        model_power_off(&model, node);
    for (uint32_t node = 1; is_given(argv, "third") && node < model.nodes.count; node += 3) {
        if (model.nodes.items[node].kind == KIND_ADAPTER)
            model_unlink(&model, node, 1);
    }
    ARRAY_EACH (struct model_node, node, model.nodes) {
        node->lid = is_given(argv, "no-lids") ? 0 : node->lid;
        if (is_given(argv, "one-name"))
            snprintf(node->name, sizeof node->name, "node01 mlx5_0");
    }

    struct arena arena = {0};
    if (layout == TABLES) {
        print_tables(stdout, &model);
    } else {
        struct span bytes = layout == SUBNET_LIST
                                ? model_print_subnet_list(&model, &arena)
                                : model_print(&model, (enum layout)layout, &arena);
        fwrite(bytes.start, 1, span_length(bytes), stdout);
    }
    arena_release(&arena);
    model_release(&model);
    return fflush(stdout) != 0 || ferror(stdout);
}
