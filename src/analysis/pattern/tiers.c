/* Whether the switches are a tree, and the cables that stay within one of its tiers. */
#include "src/analysis/pattern/pattern.h"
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

/* How much the switches look like a tree. */
struct tree {
    index_array level_ports; /* one for each cable within a tier */
    uint32_t *sets;          /* of the switches that cables between tiers join */
    uint32_t upward_cables, most_down;
    int32_t *level_surplus; /* by switch, its cables within its tier less those to other tiers */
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
        bool is_of_host = fabric_port(fabric, port)->peer_kind == KIND_ADAPTER;
        uint32_t end = is_of_host ? NONE : far_end_of_cable(site, port);
        unsigned tier = end == NONE ? 0 : fabric_node(fabric, end)->tier;
        has_level_cable |= tier == node->tier;
        tree->level_surplus[box] += tier == node->tier ? 1 : tier ? -1 : 0;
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
    return !(tree->with_level_cables[tier] > 2 &&
             tree->with_level_cables[tier] * 2 > tree->switches[tier]) &&
           sets_find(tree->sets, ends[0]) == sets_find(tree->sets, ends[1]) &&
           !site_is_internal(site, port) && tree->level_surplus[ends[0]] <= 0 &&
           tree->level_surplus[ends[1]] <= 0;
}

bool check_tiers(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    struct tree tree = {.sets = sets_create(fabric->nodes.count),
                        .level_surplus = allocate(fabric->nodes.count, sizeof(int32_t))};
    ARRAY_EACH (const uint32_t, node, health->site->switches) {
        if (fabric_node(fabric, *node)->tier && site_box(health->site, *node) == *node)
            survey_switch(&tree, health->site, *node);
    }
    ARRAY_EACH (const uint32_t, port, tree.level_ports) {
        if (is_tree(&tree) && is_misplaced(&tree, health->site, *port))
            health_add_link(health, CLASS_TIER_MISMATCH, *port)->is_guess = true;
    }
    free(tree.level_ports.items);
    free(tree.sets);
    free(tree.level_surplus);
    return is_tree(&tree);
}
