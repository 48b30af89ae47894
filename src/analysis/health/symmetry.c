/* Fabrics are built from repeated parts, so the odd one out is suspect. It is no more than that. */
#include "src/analysis/health/health.h"
#include "src/base/majority.h"

static void mark_guess(struct finding *finding, uint32_t own, uint32_t usual,
                       struct majority majority)
{
    finding->is_guess = true;
    finding->facts.majority = (struct majority_facts){own, usual, majority.votes, majority.members};
}

/* A leaf's peers are of its model, and carry mostly its family of hosts. */
static uint64_t peers_of_leaf(const struct fabric *fabric, const struct node *leaf)
{
    uint64_t family = 0;
    uint32_t lead = 0;
    NODE_EACH_PORT (fabric, leaf, port) {
        const struct node *far = fabric_neighbour(fabric, port);
        if (far && far->kind == KIND_ADAPTER) {
            family = lead ? family : far->family;
            lead = far->family == family ? lead + 1 : lead - 1;
        }
    }
    return hash_mix(family, leaf->device_id);
}

static uint32_t count_uplinks(const struct site *site, const struct node *leaf)
{
    uint32_t uplinks = 0;
    NODE_EACH_PORT (site->fabric, leaf, port) {
        uint32_t planes[PLANES_MAX];
        bool is_uplink = false;
        for (unsigned count = site_planes_of_connector(site, port, planes); count-- > 0;) {
            const struct node *far = fabric_neighbour(site->fabric, planes[count]);
            is_uplink |= far && far->tier > leaf->tier;
        }
        uplinks += is_uplink;
    }
    return uplinks;
}

static void check_uplinks(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct tally tally = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t index = 0; index < fabric->nodes.count; index++) {
            const struct node *node = fabric_node(fabric, index);
            if (node->tier != 1 || site_box(health->site, index) != index)
                continue;
            uint32_t uplinks = count_uplinks(health->site, node);
            uint64_t group = peers_of_leaf(fabric, node);
            struct majority usual = tally_majority(&tally, group);
            if (pass == 0 && uplinks)
                tally_add(&tally, group, uplinks);
            /* Half as many, or fewer, is another design and not a few dead cables. */
            else if (pass == 1 && uplinks < usual.value && uplinks * 2 > usual.value &&
                     majority_is_clear(usual, 2, 66))
                mark_guess(health_add_node(health, CLASS_UPLINKS_FEWER, index), uplinks,
                           (uint32_t)usual.value, usual);
        }
    }
    tally_release(&tally);
}

static void check_adapters(struct health *health)
{
    const struct site *site = health->site;
    struct tally tally = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t host = 0; host < site->things[THING_HOST].count; host++) {
            uint32_t adapter = *site_members(site, THING_HOST, host);
            uint32_t family = fabric_node(health->fabric, adapter)->family;
            uint32_t cables = site_cables_of_host(site, host);
            struct majority usual = tally_majority(&tally, family);
            if (pass == 0 && cables)
                tally_add(&tally, family, cables);
            if (pass == 0 || !cables || cables >= usual.value || cables * 2 < usual.value ||
                !majority_is_clear(usual, 3, 75))
                continue;
            struct finding *finding = health_add_node(health, CLASS_ADAPTERS_FEWER, adapter);
            finding->subject = (struct subject){.kind = SUBJECT_THING, .thing_kind = THING_HOST};
            mark_guess(finding, cables, (uint32_t)usual.value, usual);
        }
    }
    tally_release(&tally);
}

/* An adapter of a host that has several. */
struct railed_adapter {
    uint32_t node, port, family, cables;
    uint64_t rail, group; /* the group is its family's adapters on its leaf */
};

struct rails {
    ARRAY(struct railed_adapter) adapters;
    struct tally by_group, host_sizes;
    struct index_map examples; /* a node for each rail that is usual on some leaf */
};

static void gather_rails(struct rails *rails, const struct site *site)
{
    const struct fabric *fabric = site->fabric;
    for (uint32_t host = 0; host < site->things[THING_HOST].count; host++) {
        uint32_t cables = site_cables_of_host(site, host);
        THING_EACH_MEMBER (site, THING_HOST, host, member) {
            const struct node *node = fabric_node(fabric, *member);
            const char *rail = site_rail_of_adapter(site, *member);
            if (!rail || !node_is_switch(fabric_neighbour(fabric, node->first_port)))
                continue;
            uint32_t leaf = site_box(site, fabric_port(fabric, node->first_port)->peer_node);
            struct railed_adapter adapter = {*member,         node->first_port,
                                             node->family,    cables,
                                             hash_text(rail), hash_mix(node->family, leaf)};
            *ARRAY_PUSH(rails->adapters) = adapter;
            tally_add(&rails->by_group, adapter.group, adapter.rail);
            tally_add(&rails->host_sizes, adapter.family, adapter.cables);
        }
    }
}

/* Adapters are numbered as they are found, so a host with one more or one fewer names them
 * differently. Only a host with its peers' number, on a rail that its peers use, is compared. */
static void check_rails(struct health *health)
{
    struct rails rails = {0};
    index_array odd_ones = {0};
    gather_rails(&rails, health->site);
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
        mark_guess(health_add_link(health, CLASS_RAIL_MISMATCH, adapter->port), adapter->node,
                   example, usual);
    }
    free(odd_ones.items);
    free(rails.adapters.items);
    tally_release(&rails.by_group);
    tally_release(&rails.host_sizes);
    index_map_release(&rails.examples);
}

void check_symmetry(struct health *health)
{
    check_uplinks(health);
    check_adapters(health);
    check_rails(health);
}
