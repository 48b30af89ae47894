/* Fabrics are built from repeated parts, so the odd one out is suspect. It is no more than that. */
#include "src/analysis/finding.h"
#include "src/analysis/health/health.h"
#include "src/base/majority.h"
#include "src/site/names.h"

#define GUESS " (a guess from symmetry)"

static struct finding *report_guess(struct result *result, enum finding_class class, uint32_t side,
                                    const struct node *node)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct finding *finding =
        finding_add_node(result, class, side, (uint32_t)(node - fabric->nodes.items));
    finding_cite(result, finding, side, node->origin);
    finding->is_guess = true;
    return finding;
}

/* A leaf's peers are of its model, and carry mostly its family of hosts. */
static uint64_t count_uplinks(const struct fabric *fabric, const struct node *leaf,
                              uint32_t *uplinks)
{
    uint64_t family = 0;
    uint32_t lead = 0;
    *uplinks = 0;
    NODE_EACH_PORT (fabric, leaf, port) {
        const struct node *far = fabric_neighbour(fabric, port);
        *uplinks += far && far->tier > leaf->tier;
        if (far && far->kind == KIND_ADAPTER) {
            family = lead ? family : far->family;
            lead = far->family == family ? lead + 1 : lead - 1;
        }
    }
    return hash_mix(family, leaf->device_id);
}

static void check_uplinks(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct tally tally = {0};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const struct node, node, fabric->nodes) {
            uint32_t uplinks = 0;
            uint64_t group = node->tier == 1 ? count_uplinks(fabric, node, &uplinks) : 0;
            struct majority usual = tally_majority(&tally, group);
            if (pass == 0 && uplinks)
                tally_add(&tally, group, uplinks);
            /* Half as many, or fewer, is another design and not a few dead cables. */
            else if (pass == 1 && uplinks < usual.value && uplinks * 2 > usual.value &&
                     majority_is_clear(usual, 2, 66))
                finding_describe(result, report_guess(result, CLASS_UPLINKS_FEWER, side, node),
                                 "has %u uplinks; %u of %u leaves like it have %" PRIu64 GUESS,
                                 uplinks, usual.votes, usual.members, usual.value);
        }
    }
    tally_release(&tally);
}

/* Counts each host's cables, at the index of its first adapter. */
static uint32_t *count_cables_of_hosts(const struct fabric *fabric, uint32_t *first_adapter)
{
    struct index_map by_host = {0};
    uint32_t *cables = allocate(fabric->nodes.count, sizeof *cables);
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        fabric_prefetch_name(fabric, index + LOOKAHEAD);
        first_adapter[index] =
            node->host_length ? index_map_claim(&by_host, hash_span(node_host(node)), index) : NONE;
        if (node->host_length)
            cables[first_adapter[index]] += node_count_cables(fabric, node);
    }
    index_map_release(&by_host);
    return cables;
}

static void check_adapters(struct result *result, uint32_t side, const uint32_t *cables)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct tally tally = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t index = 0; index < fabric->nodes.count; index++) {
            const struct node *node = fabric_node(fabric, index);
            struct majority usual =
                cables[index] ? tally_majority(&tally, node->family) : (struct majority){0};
            if (pass == 0 && cables[index])
                tally_add(&tally, node->family, cables[index]);
            else if (pass == 1 && cables[index] < usual.value && cables[index] * 2 >= usual.value &&
                     majority_is_clear(usual, 3, 75))
                finding_describe(result, report_guess(result, CLASS_ADAPTERS_FEWER, side, node),
                                 "its host has %s; %u of %u hosts like it have %" PRIu64 GUESS,
                                 counted(&result->arena, cables[index], "link"), usual.votes,
                                 usual.members, usual.value);
        }
    }
    tally_release(&tally);
}

/* "mlx5_3" in "gpu017 mlx5_3", of an adapter on a switch; empty for any other node. */
static struct span rail_of(const struct fabric *fabric, const struct node *node)
{
    bool has_rail = node->host_length && node->port_count == 1 && !node->mapped_name &&
                    node_is_switch(fabric_neighbour(fabric, node->first_port));
    return has_rail ? node_device(node) : span_of("");
}

/* An adapter of a host that has several. */
struct railed_adapter {
    uint32_t node, family, cables;
    uint64_t rail, group; /* the group is its family's adapters on its leaf */
};

struct rails {
    ARRAY(struct railed_adapter) adapters;
    struct tally by_group, host_sizes;
    struct index_map examples; /* a node for each rail that is usual on some leaf */
};

static void gather_rails(struct rails *rails, const struct fabric *fabric,
                         const uint32_t *first_adapter, const uint32_t *cables)
{
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        fabric_prefetch_name(fabric, index + LOOKAHEAD);
        struct span rail = node->host_length && cables[first_adapter[index]] > 1
                               ? rail_of(fabric, node)
                               : span_of("");
        if (span_is_empty(rail))
            continue;
        struct railed_adapter adapter = {
            index, node->family, cables[first_adapter[index]], hash_span(rail),
            hash_mix(node->family, fabric_neighbour(fabric, node->first_port)->guid)};
        *ARRAY_PUSH(rails->adapters) = adapter;
        tally_add(&rails->by_group, adapter.group, adapter.rail);
        tally_add(&rails->host_sizes, adapter.family, adapter.cables);
    }
}

/* Adapters are numbered as they are found, so a host with one more or one fewer names them
 * differently. Only a host with its peers' number, on a rail that its peers use, is compared. */
static void check_rails(struct result *result, uint32_t side, const uint32_t *first_adapter,
                        const uint32_t *cables)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct rails rails = {0};
    index_array odd_ones = {0};
    gather_rails(&rails, fabric, first_adapter, cables);
    for (uint32_t i = 0; i < rails.adapters.count; i++) {
        const struct railed_adapter *adapter = &rails.adapters.items[i];
        struct majority usual = tally_majority(&rails.by_group, adapter->group);
        if (majority_is_clear(usual, 4, 80) && adapter->rail == usual.value)
            index_map_claim(&rails.examples, hash_mix(adapter->family, adapter->rail),
                            adapter->node);
        else if (majority_is_clear(usual, 4, 80))
            *ARRAY_PUSH(odd_ones) = i;
    }
    ARRAY_EACH (const uint32_t, odd, odd_ones) {
        const struct railed_adapter *adapter = &rails.adapters.items[*odd];
        if (index_map_get(&rails.examples, hash_mix(adapter->family, adapter->rail)) == NONE ||
            tally_majority(&rails.host_sizes, adapter->family).value != adapter->cables)
            continue;
        struct majority usual = tally_majority(&rails.by_group, adapter->group);
        uint32_t example = index_map_get(&rails.examples, hash_mix(adapter->family, usual.value));
        struct port_ref port = {side, fabric_node(fabric, adapter->node)->first_port};
        struct finding *finding = finding_add_link(result, CLASS_RAIL_MISMATCH, port);
        finding_cite_own(result, finding, port);
        finding->is_guess = true;
        finding_describe(result, finding, "%u of %u hosts on this leaf use their %.*s" GUESS,
                         usual.votes, usual.members,
                         SPAN_ARGUMENTS(rail_of(fabric, fabric_node(fabric, example))));
    }
    free(odd_ones.items);
    free(rails.adapters.items);
    tally_release(&rails.by_group);
    tally_release(&rails.host_sizes);
    index_map_release(&rails.examples);
}

void check_symmetry(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    uint32_t *first_adapter = allocate_indexes(fabric->nodes.count);
    uint32_t *cables = count_cables_of_hosts(fabric, first_adapter);
    check_uplinks(result, side);
    check_adapters(result, side, cables);
    check_rails(result, side, first_adapter, cables);
    free(first_adapter);
    free(cables);
}
