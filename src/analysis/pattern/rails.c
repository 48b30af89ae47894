/* A host whose cables are crossed among its own leaves has the usual neighbours. Only its adapters'
 * names tell. */
#include "src/analysis/pattern/pattern.h"

/* An adapter of a host that has several. */
struct railed_adapter {
    uint32_t node, port, family, cables;
    uint64_t rail, group; /* the group is its family's adapters on its leaf */
    uint64_t slot;        /* its PCI address; or 0 */
};
typedef ARRAY(struct railed_adapter) railed_array;

/* Where the label is one, such as "B59D0F0/0/0/1" or "ibB3D0F0HCA1p1". */
static uint64_t hash_pci_address(const char *label)
{
    struct span rest = span_of(label ? label : "");
    span_take(&rest, "ib");
    return span_take(&rest, "B") && is_digit(span_peek(rest)) ? hash_text(label) : 0;
}

static void gather_rails(railed_array *adapters, const struct site *site, uint32_t host)
{
    uint32_t cables = site_cables_of_host(site, host);
    THING_EACH_MEMBER (site, THING_HOST, host, member) {
        const struct node *node = fabric_node(site->fabric, *member);
        const struct port *port = fabric_port(site->fabric, node->first_port);
        const char *rail = site_rail_of_adapter(site, *member);
        if (!rail || port->is_assumed || port->peer_kind != KIND_SWITCH)
            continue;
        uint64_t group = hash_mix(node->family, site_box(site, port->peer_node));
        uint64_t slot = hash_pci_address(port->label);
        *ARRAY_PUSH(*adapters) = (struct railed_adapter){
            *member, node->first_port, node->family, cables, hash_text(rail), group, slot};
    }
}

/* Adapters are numbered as they are found, so a host with one more or one fewer names them
 * differently. Only a host with its peers' number, on a rail that its peers use, is compared. */
void check_rails(struct health *health)
{
    AUTO_FREE railed_array adapters = {0};
    SCOPED(tally) by_group = {0};
    SCOPED(tally) slots = {0};
    SCOPED(tally) host_sizes = {0};
    SCOPED(index_map) examples = {0}; /* a node for each rail that is usual on some leaf */
    for (uint32_t host = 0; host < health->site->things[THING_HOST].count; host++)
        gather_rails(&adapters, health->site, host);
    ARRAY_EACH (const struct railed_adapter, adapter, adapters) {
        tally_add(&by_group, adapter->group, adapter->rail);
        tally_add(&host_sizes, adapter->family, adapter->cables);
        if (adapter->slot)
            tally_add(&slots, adapter->group, adapter->slot);
    }
    ARRAY_EACH (const struct railed_adapter, adapter, adapters) {
        struct majority usual = tally_majority(&by_group, adapter->group);
        if (majority_is_clear(usual, 4, 80) && adapter->rail == usual.value)
            index_map_claim(&examples, hash_mix(adapter->family, adapter->rail), adapter->node);
    }
    ARRAY_EACH (const struct railed_adapter, adapter, adapters) {
        struct majority usual = tally_majority(&by_group, adapter->group);
        /* Its peers' PCI address clears it. Another address would prove nothing. */
        struct majority slot = tally_majority(&slots, adapter->group);
        if (!majority_is_clear(usual, 4, 80) || adapter->rail == usual.value ||
            !index_map_has(&examples, hash_mix(adapter->family, adapter->rail)) ||
            tally_majority(&host_sizes, adapter->family).value != adapter->cables ||
            (slot.value == adapter->slot && majority_is_clear(slot, 2, 51)))
            continue;
        uint32_t example = index_map_get(&examples, hash_mix(adapter->family, usual.value));
        struct finding *finding = health_add_link(health, CLASS_RAIL_MISMATCH, adapter->port);
        finding->is_guess = true;
        finding->facts.majority =
            (struct majority_facts){adapter->node, example, usual.votes, .members = usual.members};
    }
}
