/* A host whose cables are crossed among its own leaves has the usual neighbours. Only its adapters'
 * names tell. */
#include "src/analysis/pattern/pattern.h"

/* An adapter of a host that has several. */
struct railed_adapter {
    uint32_t node, port, family, cables;
    uint64_t rail, group; /* the group is its family's adapters on its leaf */
};

struct rails {
    ARRAY(struct railed_adapter) adapters;
    struct tally by_group, slots, host_sizes;
    struct index_map examples; /* a node for each rail that is usual on some leaf */
};

/* "B59D0F0/0/0/1", or "ibB3D0F0HCA1p1". */
static bool is_pci_address(const char *label)
{
    struct span rest = span_of(label ? label : "");
    span_take(&rest, "ib");
    return span_take(&rest, "B") && is_digit(span_peek(rest));
}

static void gather_rails(struct rails *rails, const struct site *site)
{
    const struct fabric *fabric = site->fabric;
    for (uint32_t host = 0; host < site->things[THING_HOST].count; host++) {
        uint32_t cables = site_cables_of_host(site, host);
        THING_EACH_MEMBER (site, THING_HOST, host, member) {
            const struct node *node = fabric_node(fabric, *member);
            const char *rail = site_rail_of_adapter(site, *member);
            if (!rail || fabric_port(fabric, node->first_port)->is_assumed ||
                !node_is_switch(fabric_neighbour(fabric, node->first_port)))
                continue;
            uint32_t leaf = site_box(site, fabric_port(fabric, node->first_port)->peer_node);
            struct railed_adapter adapter = {*member,         node->first_port,
                                             node->family,    cables,
                                             hash_text(rail), hash_mix(node->family, leaf)};
            *ARRAY_PUSH(rails->adapters) = adapter;
            tally_add(&rails->by_group, adapter.group, adapter.rail);
            const char *label = fabric_port(fabric, adapter.port)->label;
            if (is_pci_address(label))
                tally_add(&rails->slots, adapter.group, hash_text(label));
            tally_add(&rails->host_sizes, adapter.family, adapter.cables);
        }
    }
}

/* Whether the adapter has the PCI address that others of its family on its leaf have. Another
 * address would prove nothing. */
static bool is_in_usual_slot(const struct rails *rails, const struct fabric *fabric,
                             const struct railed_adapter *adapter)
{
    const char *label = fabric_port(fabric, adapter->port)->label;
    struct majority usual = tally_majority(&rails->slots, adapter->group);
    return is_pci_address(label) && usual.value == hash_text(label) &&
           majority_is_clear(usual, 2, 51);
}

/* Adapters are numbered as they are found, so a host with one more or one fewer names them
 * differently. Only a host with its peers' number, on a rail that its peers use, is compared. */
void check_rails(struct health *health)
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
            tally_majority(&rails.host_sizes, adapter->family).value != adapter->cables ||
            is_in_usual_slot(&rails, health->fabric, adapter))
            continue;
        struct majority usual = tally_majority(&rails.by_group, adapter->group);
        uint32_t example = index_map_get(&rails.examples, hash_mix(adapter->family, usual.value));
        struct finding *finding = health_add_link(health, CLASS_RAIL_MISMATCH, adapter->port);
        finding->is_guess = true;
        finding->facts.majority = (struct majority_facts){adapter->node, example, usual.votes,
                                                          usual.members, NULL,    false};
    }
    free(odd_ones.items);
    free(rails.adapters.items);
    tally_release(&rails.by_group);
    tally_release(&rails.slots);
    tally_release(&rails.host_sizes);
    index_map_release(&rails.examples);
}
