/* A switch that is off is in no scan. It shows as a group whose members all reach fewer switches
 * than their kind does elsewhere, and as free ports where its cables ended. */
#include "src/analysis/pattern/pattern.h"
#include "src/base/needles.h"

struct gap {
    const struct vote *vote;
    const struct group *group, *full;
    struct absent_switches facts;
    index_array spines;               /* above the switches that the group still reaches */
    uint8_t numbers[PORT_NUMBER_MAX]; /* of ports free on most of those, below the last leaf's */
};

static bool has_named_host(const struct fabric *fabric, uint32_t leaf)
{
    NODE_EACH_PORT (fabric, fabric_node(fabric, leaf), port) {
        if (fabric_neighbour(fabric, port) && fabric_neighbour(fabric, port)->host)
            return true;
    }
    return false;
}

/* Sets `spines` to those above the group's leaves. Returns the most uplinks that a leaf has. */
static uint32_t list_spines(const struct site *site, const struct group *group, index_array *spines)
{
    uint32_t most = 0;
    spines->count = 0;
    ARRAY_EACH (const struct bundle, bundle, group->model) {
        const struct node *leaf = fabric_node(site->fabric, bundle->far);
        uint32_t earlier = spines->count;
        NODE_EACH_PORT (site->fabric, leaf, port) {
            uint32_t far = far_end_of_cable(site, port);
            if (far != NONE && fabric_node(site->fabric, far)->tier > leaf->tier)
                *ARRAY_PUSH(*spines) = far;
        }
        most = MAX(most, spines->count - earlier);
    }
    indexes_sort(spines);
    return most;
}

/* Where each rail has spines of its own, those of a full group beside it that reach none of the
 * group's leaves are the ones. Returns the uplinks of one leaf. */
static uint32_t find_spines(struct gap *gap)
{
    const struct site *site = gap->vote->health->site;
    SCOPED(index_map) own = {0};
    AUTO_FREE index_array others = {0};
    uint32_t uplinks = list_spines(site, gap->group, &gap->spines);
    ARRAY_EACH (const uint32_t, spine, gap->spines)
        index_map_add(&own, *spine);
    ARRAY_EACH (const struct group, full, gap->vote->groups) {
        if (full->cables != gap->full->cables)
            continue;
        list_spines(site, full, &others);
        uint32_t shared = 0;
        ARRAY_EACH (const uint32_t, spine, others)
            shared += index_map_has(&own, *spine);
        if (!shared)
            continue;
        gap->spines.count = shared < others.count ? 0 : gap->spines.count;
        ARRAY_EACH (const uint32_t, spine, others) {
            if (!index_map_has(&own, *spine))
                *ARRAY_PUSH(gap->spines) = *spine;
        }
        break;
    }
    return uplinks;
}

/* A group with half of the leaves, or fewer, may be half built. That takes a gap among the spines'
 * ports. So does a leaf without named hosts, which may be the one. */
static bool do_spines_agree(struct gap *gap)
{
    const struct site *site = gap->vote->health->site;
    uint32_t uplinks = find_spines(gap) * gap->facts.count;
    uint32_t spines = gap->spines.count;
    uint32_t free_on[PORT_NUMBER_MAX + 1] = {0};
    uint32_t to_leaf_on[PORT_NUMBER_MAX + 1] = {0};
    uint32_t all_free = 0;
    bool has_empty_leaf = false;
    ARRAY_EACH (const uint32_t, spine, gap->spines) {
        NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, *spine), index) {
            const struct port *port = fabric_port(site->fabric, index);
            uint32_t far = far_end_of_cable(site, index);
            bool is_leaf = far != NONE && fabric_node(site->fabric, far)->tier == 1;
            to_leaf_on[port->number] += is_leaf;
            has_empty_leaf |= is_leaf && !has_named_host(site->fabric, far);
            free_on[port->number] += far == NONE && port_is_unlinked(port);
            all_free += far == NONE && port_is_unlinked(port);
        }
    }
    unsigned last = PORT_NUMBER_MAX;
    while (last && to_leaf_on[last] * 2 <= spines)
        last--;
    uint32_t count = 0;
    for (unsigned number = 1; number < last; number++) {
        if (free_on[number] * 4 >= spines * 3)
            gap->numbers[count++] = (uint8_t)number;
    }
    uint32_t expected = spines ? MAX((uplinks + spines / 2) / spines, 1U) : 1;
    gap->facts.free_number_count = count == expected ? count : 0;
    struct majority of_kind = tally_majority(&gap->vote->cables, gap->group->typical->kind);
    bool is_built = gap->facts.count < gap->group->model.count ||
                    (gap->facts.count == 1 && majority_is_clear(of_kind, 3, 75));
    return spines && all_free * 2 >= uplinks &&
           (count >= expected || (is_built && !has_empty_leaf));
}

/* The rails of a full host that no member has. None unless they add up. */
static void name_rails(struct gap *gap)
{
    const struct site *site = gap->vote->health->site;
    SCOPED(index_map) present = {0};
    AUTO_FREE text_array rails = {0};
    POINTER_EACH (const struct voter, member, gap->group->members) {
        THING_EACH_MEMBER (site, THING_HOST, site_thing(site, THING_HOST, member->node), adapter)
            index_map_add(&present, hash_text(fabric_node(site->fabric, *adapter)->device));
    }
    uint32_t full_host = site_thing(site, THING_HOST, gap->full->typical->node);
    THING_EACH_MEMBER (site, THING_HOST, full_host, adapter) {
        const char *rail = site_rail_of_adapter(site, *adapter);
        if (rail && !index_map_has(&present, hash_text(rail)))
            *ARRAY_PUSH(rails) = rail;
    }
    gap->facts.rail_count =
        rails.count == gap->facts.usual_cables - gap->facts.cables ? rails.count : 0;
    gap->facts.rails = arena_copy(&gap->vote->health->result->arena, rails.items,
                                  rails.count * sizeof *rails.items);
}

static int compare_names(const void *left, const void *right, void *result)
{
    return strverscmp(result_node(result, *(const struct port_ref *)left)->name,
                      result_node(result, *(const struct port_ref *)right)->name);
}

/* Its ports are one of each member: the absent switches have none to name. */
static void report(struct gap *gap)
{
    struct health *health = gap->vote->health;
    struct arena *arena = &health->result->arena;
    struct absent_switches *facts = &gap->facts;
    uint32_t count = gap->group->members.count;
    AUTO_FREE struct port_ref *ports = allocate(count, sizeof *ports);
    uint32_t *siblings = arena_allocate(arena, gap->group->model.count * sizeof *siblings);
    for (uint32_t i = 0; i < count; i++) {
        struct voter *member = gap->group->members.items[i];
        member->explained = facts->usual_cables - facts->cables;
        ports[i] =
            (struct port_ref){health->side, fabric_node(health->fabric, member->node)->first_port};
    }
    qsort_r(ports, count, sizeof *ports, compare_names, health->result);
    ARRAY_EACH (const struct bundle, bundle, gap->group->model)
        siblings[facts->sibling_count++] = bundle->far;
    facts->siblings = siblings;
    facts->spine_count = gap->spines.count;
    facts->spines = arena_copy(arena, gap->spines.items, facts->spine_count * sizeof(uint32_t));
    facts->free_numbers = arena_copy(arena, gap->numbers, facts->free_number_count);
    struct finding finding = finding_of_ports(health->result, CLASS_SWITCH_ABSENT, ports, count);
    finding.is_guess = true;
    finding.facts.absent = arena_copy(arena, facts, sizeof *facts);
    health_add(health, finding, result_port(health->result, ports[0])->origin);
}

/* The switches of a group that lacks one serve no full group too. */
static bool has_switch_to_itself(const struct group *group, const struct index_map *of_full_groups)
{
    ARRAY_EACH (const struct bundle, bundle, group->model) {
        if (!index_map_has(of_full_groups, bundle->far))
            return true;
    }
    return false;
}

/* A group can be most of its kind, so the measure is the best that a quarter of the kind has. */
static void find_full_groups(const struct vote *vote, struct index_map *by_kind)
{
    for (uint32_t index = 0; index < vote->groups.count; index++) {
        const struct group *group = &vote->groups.items[index];
        uint64_t kind = group->typical->kind;
        if (group->model.count > 1 &&
            tally_votes(&vote->cables, kind, group->cables) * 4 >=
                tally_majority(&vote->cables, kind).members &&
            vote->groups.items[index_map_claim(by_kind, kind, index)].cables < group->cables)
            index_map_set(by_kind, kind, index);
    }
}

/* The full group of its kind, if all its members have less than that; else NULL. */
static const struct group *fuller_group(const struct vote *vote, const struct group *group,
                                        const struct index_map *full_by_kind)
{
    uint32_t index = index_map_get(full_by_kind, group->typical->kind);
    const struct group *full = index == NONE ? group : &vote->groups.items[index];
    bool is_short = group->cables && group->model.count < full->model.count;
    POINTER_EACH (const struct voter, member, group->members)
        is_short &= member->cables < full->cables;
    return is_short ? full : NULL;
}

void find_absent_switches(const struct vote *vote)
{
    SCOPED(index_map) full_by_kind = {0};
    SCOPED(index_map) of_full_groups = {0};
    find_full_groups(vote, &full_by_kind);
    ARRAY_EACH (const struct group, group, vote->groups) {
        bool is_full = !fuller_group(vote, group, &full_by_kind);
        for (uint32_t i = 0; is_full && i < group->model.count; i++)
            index_map_add(&of_full_groups, group->model.items[i].far);
    }
    ARRAY_EACH (const struct group, group, vote->groups) {
        const struct group *full = fuller_group(vote, group, &full_by_kind);
        if (!full || !has_switch_to_itself(group, &of_full_groups))
            continue;
        struct gap gap = {vote, group, full,
                          .facts = {full->model.count - group->model.count, .cables = group->cables,
                                    .usual_cables = full->cables}};
        if (vote->direction == FROM_HOSTS && do_spines_agree(&gap)) {
            name_rails(&gap);
            report(&gap);
        }
        /* Of spines, only a few: a smaller pod can have fewer. */
        if (vote->direction == UPWARD && gap.facts.count * 4 <= full->model.count &&
            !voter_is_thin_by_design(vote, group->typical, full->cables))
            report(&gap);
        free(gap.spines.items);
    }
}
