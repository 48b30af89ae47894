/* The cables between switches: leaves with few uplinks, and links that stay within one tier. */
#include "src/analysis/health/symmetry.h"
#include "src/base/disjoint_sets.h"

enum { TREE_TIERS_MAX = 4 };

uint32_t far_end_of_cable(const struct site *site, uint32_t port)
{
    uint32_t planes[PLANES_MAX] = {port};
    unsigned count = site->connector_of ? site_planes_of_connector(site, port, planes) : 1;
    while (count-- > 0) {
        const struct port *plane = fabric_port(site->fabric, planes[count]);
        bool is_inside_box = site->connector_of && fabric_node(site->fabric, plane->node)->plane &&
                             site_is_internal(site, planes[count]);
        if (plane->peer != NONE && plane->peer_node != plane->node && !is_inside_box)
            return site_box(site, plane->peer_node);
    }
    return NONE;
}

struct cable_counts count_cables(const struct site *site, uint32_t box)
{
    const struct node *node = fabric_node(site->fabric, box);
    struct cable_counts counts = {0};
    NODE_EACH_PORT (site->fabric, node, port) {
        uint32_t end = far_end_of_cable(site, port);
        const struct node *far = end == NONE ? NULL : fabric_node(site->fabric, end);
        counts.to_adapters += far && far->kind == KIND_ADAPTER;
        if (node_is_switch(far)) {
            counts.down += far->tier < node->tier;
            counts.level += far->tier == node->tier;
            counts.up += far->tier > node->tier;
        }
    }
    return counts;
}

/* The family of most of its hosts; 0 where they have no names. */
static uint32_t family_of_leaf(const struct fabric *fabric, const struct node *leaf)
{
    uint32_t family = 0;
    uint32_t lead = 0;
    NODE_EACH_PORT (fabric, leaf, port) {
        const struct node *far = fabric_neighbour(fabric, port);
        if (far && far->kind == KIND_ADAPTER) {
            family = lead ? family : far->family;
            lead = far->family == family ? lead + 1 : lead - 1;
        }
    }
    return family;
}

/* A leaf's peers are of its model, and carry mostly its family of hosts. */
struct leaf {
    uint32_t node, family;
    uint64_t peers;
    struct cable_counts cables;
};

/* Half of the usual uplinks, or fewer, can be a design: for as few hosts, or for hosts of another
 * kind. If the hosts have no names, a second leaf with as many uplinks suggests a design. */
static bool is_thin_by_design(const struct leaf *leaf, const struct tally *uplinks,
                              const struct tally *adapters)
{
    uint64_t usual = tally_majority(uplinks, leaf->peers).value;
    if (!leaf->cables.up || leaf->cables.up * UINT64_C(2) > usual)
        return false;
    return leaf->cables.to_adapters * usual <=
               leaf->cables.up * tally_majority(adapters, leaf->peers).value ||
           (!leaf->family && tally_votes(uplinks, leaf->peers, leaf->cables.up) > 1);
}

void check_uplinks(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    ARRAY(struct leaf) leaves = {0};
    struct tally uplinks = {0};
    struct tally adapters = {0};
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        if (node->tier != 1 || site_box(health->site, index) != index)
            continue;
        struct leaf leaf = {.node = index,
                            .family = family_of_leaf(fabric, node),
                            .cables = count_cables(health->site, index)};
        leaf.peers = hash_mix(leaf.family, node->device_id);
        if (!leaf.cables.to_adapters)
            continue;
        *ARRAY_PUSH(leaves) = leaf;
        tally_add(&uplinks, leaf.peers, leaf.cables.up);
        tally_add(&adapters, leaf.peers, leaf.cables.to_adapters);
    }
    ARRAY_EACH (const struct leaf, leaf, leaves) {
        struct majority usual = tally_majority(&uplinks, leaf->peers);
        /* An uplink that ends on another leaf is misplaced, and not missing. */
        uint32_t own = leaf->cables.up + leaf->cables.level;
        uint32_t percent = own * UINT64_C(4) <= usual.value ? 50 : 66;
        if (!is_below_peers(&uplinks, leaf->peers, own, 2, percent) ||
            is_thin_by_design(leaf, &uplinks, &adapters))
            continue;
        struct finding *finding = health_add_node(health, CLASS_UPLINKS_FEWER, leaf->node);
        mark_guess(finding, leaf->cables.up, (uint32_t)usual.value, usual);
    }
    free(leaves.items);
    tally_release(&uplinks);
    tally_release(&adapters);
}

/* How much the switches look like a tree. */
struct tree {
    index_array level_ports; /* one for each cable within a tier */
    uint32_t *sets;          /* of the switches that cables between tiers join */
    uint32_t upward_cables, most_down;
    uint32_t all_switches, switches[UINT8_MAX + 1], with_level_cables[UINT8_MAX + 1];
    uint32_t too_high; /* switches in tiers that no tree has */
};

static void survey_switch(struct tree *tree, const struct site *site, uint32_t box)
{
    const struct fabric *fabric = site->fabric;
    const struct node *node = fabric_node(fabric, box);
    uint32_t down = 0;
    bool has_level_cable = false;
    NODE_EACH_PORT (fabric, node, port) {
        uint32_t end = fabric_port(fabric, port)->peer_kind == KIND_ADAPTER
                           ? NONE
                           : far_end_of_cable(site, port);
        unsigned tier = end == NONE ? 0 : fabric_node(fabric, end)->tier;
        has_level_cable |= tier == node->tier;
        if (tier == node->tier && box < end && fabric_port(fabric, port)->peer != NONE)
            *ARRAY_PUSH(tree->level_ports) = port;
        if (tier && tier < node->tier) {
            down++;
            sets_join(tree->sets, box, end);
        }
    }
    tree->upward_cables += down;
    tree->most_down = MAX(tree->most_down, down);
    tree->all_switches++;
    tree->too_high += node->tier > TREE_TIERS_MAX;
    tree->switches[node->tier]++;
    tree->with_level_cables[node->tier] += has_level_cable;
}

/* In a mesh or a torus most cables stay within a tier. With few hosts, tiers mean nothing. One
 * swap in a small tree makes two such cables. */
static bool is_tree(const struct tree *tree)
{
    uint32_t level = tree->level_ports.count;
    return tree->too_high * 20 <= tree->all_switches && tree->most_down >= 3 &&
           tree->switches[1] * 5 >= tree->all_switches &&
           level * (level <= 2 ? 3 : 8) <= tree->upward_cables;
}

static bool is_misplaced(struct tree *tree, const struct site *site, uint32_t port)
{
    uint32_t ends[] = {fabric_port(site->fabric, port)->node, far_end_of_cable(site, port)};
    unsigned tier = fabric_node(site->fabric, ends[0])->tier;
    /* What most switches of a tier have is a design. So is a cable that the fabric needs to hold
     * together, as between the groups of a dragonfly, and one inside a director. */
    if ((tree->with_level_cables[tier] > 2 &&
         tree->with_level_cables[tier] * 2 > tree->switches[tier]) ||
        sets_find(tree->sets, ends[0]) != sets_find(tree->sets, ends[1]) ||
        site_is_internal(site, port))
        return false;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct cable_counts cables = count_cables(site, ends[i]);
        if (cables.level > cables.down + cables.up)
            return false;
    }
    return true;
}

void check_tiers(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct tree tree = {.sets = sets_create(fabric->nodes.count)};
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        if (fabric_node(fabric, index)->tier && site_box(health->site, index) == index)
            survey_switch(&tree, health->site, index);
    }
    ARRAY_EACH (const uint32_t, port, tree.level_ports) {
        if (is_tree(&tree) && is_misplaced(&tree, health->site, *port))
            health_add_link(health, CLASS_TIER_MISMATCH, *port)->is_guess = true;
    }
    free(tree.level_ports.items);
    free(tree.sets);
}
