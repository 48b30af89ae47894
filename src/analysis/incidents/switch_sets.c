#include "src/analysis/incidents/switch_sets.h"

#include "src/site/shared_names.h"

/* Two switches can look like a set by chance. */
enum { BEYOND_CHANCE = 3 };

struct search {
    const struct dead_switches *dead;
    const struct site *site;
    uint8_t *roles; /* a chip is chosen only where nothing of its chassis is seen */
    switch_set_array sets;
};

uint32_t count_boxes(const struct site *site, const uint32_t *nodes, uint32_t count)
{
    SCOPED(index_map) boxes = {0};
    for (uint32_t i = 0; i < count; i++)
        index_map_add(&boxes, site_thing(site, THING_CHASSIS, nodes[i]));
    return boxes.count;
}

/* Takes over `nodes`. */
static void propose(struct search *search, struct extent extent, index_array nodes, uint32_t fewest)
{
    extent.faulty = count_boxes(search->site, nodes.items, nodes.count);
    extent.members = MAX(extent.members, extent.faulty);
    if (extent.faulty < fewest) {
        free(nodes.items);
        return;
    }
    uint32_t order = search->sets.count;
    *ARRAY_PUSH(search->sets) = (struct switch_set){extent, nodes, fewest, order};
}

static index_array chosen_members(const struct site *site, const uint8_t *roles,
                                  enum thing_kind kind, uint32_t thing)
{
    index_array nodes = {0};
    THING_EACH_MEMBER (site, kind, thing, node) {
        if (roles[*node] == NAME_CHOSEN)
            *ARRAY_PUSH(nodes) = *node;
    }
    return nodes;
}

static bool has_survivor(const struct search *search, enum thing_kind kind, uint32_t thing)
{
    THING_EACH_MEMBER (search->site, kind, thing, node) {
        if (search->roles[*node] == NAME_EXCLUDED)
            return true;
    }
    return false;
}

static void propose_filled(struct search *search, enum thing_kind kind, enum extent_kind extent)
{
    for (uint32_t thing = 0; thing < search->site->things[kind].count; thing++) {
        if (!has_survivor(search, kind, thing))
            propose(search,
                    (struct extent){.kind = extent, .name = site_name(search->site, kind, thing)},
                    chosen_members(search->site, search->roles, kind, thing), 2);
    }
}

/* Whether the switches are one leaf of each group of hosts, apart from far smaller groups such as
 * pairs for storage, and their adapters' names do not speak against one rail. */
static bool is_rail(const struct site *site, const index_array *nodes, const char **name)
{
    struct index_map box_of_group = {0};
    uint32_t smallest = NONE;
    uint32_t rail = NONE;
    bool fits = true;
    for (uint32_t i = 0; fits && i < nodes->count; i++) {
        uint32_t group = site_thing(site, THING_LEAF_GROUP, nodes->items[i]);
        uint32_t box = site_thing(site, THING_CHASSIS, nodes->items[i]);
        uint32_t own = site_thing(site, THING_RAIL, nodes->items[i]);
        rail = rail == NONE ? own : rail;
        fits = group != NONE && index_map_claim(&box_of_group, group, box) == box &&
               (own == NONE || own == rail);
        smallest = fits ? MIN(smallest, site_size(site, THING_LEAF_GROUP, group)) : smallest;
    }
    for (uint32_t group = 0; fits && group < site->things[THING_LEAF_GROUP].count; group++)
        fits = index_map_has(&box_of_group, group) ||
               site_size(site, THING_LEAF_GROUP, group) <= smallest / 2;
    index_map_release(&box_of_group);
    *name = fits ? site_name(site, THING_RAIL, rail) : NULL;
    return fits;
}

static void find_rails(struct search *search)
{
    struct extent extent = {.kind = EXTENT_RAIL};
    index_array leaves = {0};
    propose_filled(search, THING_RAIL, EXTENT_RAIL);
    ARRAY_EACH (const uint32_t, node, search->dead->missing) {
        if (search->roles[*node] == NAME_CHOSEN &&
            site_thing(search->site, THING_LEAF_GROUP, *node) != NONE)
            *ARRAY_PUSH(leaves) = *node;
    }
    if (is_rail(search->site, &leaves, &extent.name))
        propose(search, extent, leaves, BEYOND_CHANCE);
    else
        free(leaves.items);
}

/* The policy states that they share a rack, so they need not fill it. */
static void find_racks(struct search *search)
{
    const struct site *site = search->site;
    for (uint32_t rack = 0; rack < site->things[THING_RACK].count; rack++) {
        AUTO_FREE index_array switches = {0};
        THING_EACH_MEMBER (site, THING_RACK, rack, node) {
            if (node_is_switch(fabric_node(site->fabric, *node)))
                *ARRAY_PUSH(switches) = *node;
        }
        propose(search,
                (struct extent){.kind = EXTENT_RACK,
                                .name = site_name(site, THING_RACK, rack),
                                .members = count_boxes(site, switches.items, switches.count)},
                chosen_members(site, search->roles, THING_RACK, rack), 2);
    }
}

static void find_leaf_groups(struct search *search)
{
    propose_filled(search, THING_LEAF_GROUP, EXTENT_LEAF_GROUP);
}

static void find_shared_names(struct search *search)
{
    shared_name_array names =
        shared_names_find(search->site, &search->dead->result->arena, search->roles);
    ARRAY_EACH (struct shared_name, name, names) {
        struct extent extent = {.shared_name = name->text};
        bool has_rack = false;
        ARRAY_EACH (const uint32_t, node, name->nodes)
            has_rack |= site_thing(search->site, THING_RACK, *node) != NONE;
        extent.kind =
            is_rail(search->site, &name->nodes, &extent.name) ? EXTENT_RAIL : EXTENT_SHARED_NAME;
        if (has_rack && extent.kind != EXTENT_RAIL)
            continue;
        propose(search, extent, name->nodes,
                name->is_like_place || extent.kind == EXTENT_RAIL ? 2 : BEYOND_CHANCE);
        name->nodes = (index_array){0};
    }
    shared_names_release(&names);
}

static void find_moments(struct search *search)
{
    AUTO_FREE loss_array losses = {0};
    ARRAY_EACH (const uint32_t, node, search->dead->missing) {
        if (search->dead->times[*node])
            *ARRAY_PUSH(losses) = (struct loss){search->dead->times[*node], .item = *node};
    }
    AUTO_FREE wave_array waves = waves_find(search->dead->result, &losses, SAME_MOMENT);
    ARRAY_EACH (const struct wave, wave, waves) {
        index_array nodes = {0};
        for (uint32_t i = 0; i < wave->count; i++)
            *ARRAY_PUSH(nodes) = wave->items[i];
        propose(search, (struct extent){.kind = EXTENT_MOMENT}, nodes, 2);
    }
}

/* The chips of an XDR switch are planes, and not cards. */
static void find_chassis(struct search *search)
{
    const struct site *site = search->site;
    for (uint32_t box = 0; box < site->things[THING_CHASSIS].count; box++) {
        if (site_size(site, THING_CHASSIS, box) > 1 &&
            !fabric_node(site->fabric, *site_members(site, THING_CHASSIS, box))->plane)
            propose(search,
                    (struct extent){.kind = EXTENT_CHASSIS,
                                    .name = site_name(site, THING_CHASSIS, box)},
                    chosen_members(site, search->dead->roles, THING_CHASSIS, box), 1);
    }
}

/* Of two sets with as many switches, the earlier one here names them. */
static void (*const finders[])(struct search *) = {
    find_rails, find_racks, find_leaf_groups, find_shared_names, find_moments, find_chassis};

/* A set that cabling or the policy has found may have a shared name as well. */
static void lend_names(switch_set_array *sets)
{
    SCOPED(index_map) by_nodes = {0};
    ARRAY_EACH (const struct switch_set, set, *sets) {
        uint64_t key = 0;
        ARRAY_EACH (const uint32_t, node, set->nodes)
            key += hash_mix(1, *node);
        struct extent *first = &sets->items[index_map_claim(&by_nodes, key, set->order)].extent;
        first->shared_name = first->shared_name ? first->shared_name : set->extent.shared_name;
    }
}

static int compare_sets(const void *left, const void *right)
{
    const struct switch_set *a = left;
    const struct switch_set *b = right;
    return a->extent.faulty != b->extent.faulty ? COMPARE(b->extent.faulty, a->extent.faulty)
                                                : COMPARE(a->order, b->order);
}

switch_set_array switch_sets_find(const struct dead_switches *dead)
{
    const struct site *site = dead->site;
    struct search search = {dead, site, allocate(site->fabric->nodes.count, 1), {0}};
    for (uint32_t box = 0; box < site->things[THING_CHASSIS].count; box++) {
        bool is_seen = false;
        THING_EACH_MEMBER (site, THING_CHASSIS, box, chip)
            is_seen |= dead->result->match.node_twin[BEFORE][*chip] != NONE;
        THING_EACH_MEMBER (site, THING_CHASSIS, box, chip)
            search.roles[*chip] = is_seen ? NAME_EXCLUDED : dead->roles[*chip];
    }
    for (size_t i = 0; i < COUNT_OF(finders); i++)
        finders[i](&search);
    lend_names(&search.sets);
    ARRAY_SORT(search.sets, compare_sets);
    free(search.roles);
    return search.sets;
}
