/* A switch that is off is in no scan. It shows as a group whose members all reach fewer switches
 * than their kind does elsewhere, and as free ports where its cables ended. */
#include "src/analysis/pattern/vote.h"

struct gap {
    struct vote *vote;
    const struct group *group, *full;
    struct absent_switches facts;
    index_array spines;     /* above the switches that the group still reaches */
    ARRAY(uint8_t) numbers; /* of ports that are free on most of those, below the last leaf's */
};

static bool has_named_host(const struct fabric *fabric, uint32_t leaf)
{
    NODE_EACH_PORT (fabric, fabric_node(fabric, leaf), port) {
        if (fabric_neighbour(fabric, port) && fabric_neighbour(fabric, port)->host)
            return true;
    }
    return false;
}

/* Adds the spines that `seen` lacks. Returns the most uplinks that one of the leaves has. */
static uint32_t add_spines(const struct site *site, const struct group *group,
                           struct index_map *seen, index_array *spines)
{
    uint32_t most = 0;
    ARRAY_EACH (const struct bundle, bundle, group->model) {
        const struct node *leaf = fabric_node(site->fabric, bundle->far);
        uint32_t uplinks = 0;
        NODE_EACH_PORT (site->fabric, leaf, port) {
            uint32_t far = far_end_of_cable(site, port);
            uint32_t count = seen->count;
            bool is_above = far != NONE && fabric_node(site->fabric, far)->tier > leaf->tier;
            uplinks += is_above;
            if (is_above && index_map_claim(seen, far, count) == count)
                *ARRAY_PUSH(*spines) = far;
        }
        most = MAX(most, uplinks);
    }
    return most;
}

/* Where each rail has spines of its own, those of a full group beside it that reach none of the
 * group's leaves are the ones. Returns the uplinks of one leaf. */
static uint32_t find_spines(struct gap *gap)
{
    const struct site *site = gap->vote->health->site;
    struct index_map seen = {0};
    index_array others = {0};
    uint32_t uplinks = add_spines(site, gap->group, &seen, &gap->spines);
    ARRAY_EACH (const struct group, full, gap->vote->groups) {
        struct index_map own = {0};
        uint32_t kept = 0;
        if (full->cables != gap->full->cables)
            continue;
        others.count = 0;
        add_spines(site, full, &own, &others);
        index_map_release(&own);
        ARRAY_EACH (const uint32_t, spine, others) {
            if (index_map_get(&seen, *spine) == NONE)
                others.items[kept++] = *spine;
        }
        if (kept == others.count)
            continue;
        gap->spines.count = kept ? 0 : gap->spines.count;
        for (uint32_t i = 0; i < kept; i++)
            *ARRAY_PUSH(gap->spines) = others.items[i];
        break;
    }
    index_map_release(&seen);
    free(others.items);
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
    for (unsigned number = 1; number < last; number++) {
        if (free_on[number] * 4 >= spines * 3)
            *ARRAY_PUSH(gap->numbers) = (uint8_t)number;
    }
    uint32_t expected = spines ? MAX((uplinks + spines / 2) / spines, 1U) : 1;
    bool has_gap = gap->numbers.count >= expected;
    gap->numbers.count = gap->numbers.count == expected ? expected : 0;
    return spines && all_free * 2 >= uplinks &&
           (has_gap ||
            (!has_empty_leaf &&
             (gap->facts.count < gap->group->model.count ||
              (gap->facts.count == 1 &&
               majority_is_clear(
                   tally_majority(&gap->vote->cables, vote_member(gap->vote, gap->group, 0)->kind),
                   3, 75)))));
}

/* The rails of a full host that no member has. None unless they add up. */
static void name_rails(struct gap *gap)
{
    const struct site *site = gap->vote->health->site;
    struct index_map present = {0};
    text_array rails = {0};
    for (uint32_t i = 0; i < gap->group->members.count; i++) {
        THING_EACH_MEMBER (
            site, THING_HOST,
            site_thing(site, THING_HOST, vote_member(gap->vote, gap->group, i)->node), adapter)
            index_map_claim(&present, hash_text(fabric_node(site->fabric, *adapter)->device), 0);
    }
    THING_EACH_MEMBER (site, THING_HOST,
                       site_thing(site, THING_HOST, vote_member(gap->vote, gap->full, 0)->node),
                       adapter) {
        const char *rail = site_rail_of_adapter(site, *adapter);
        if (rail && index_map_get(&present, hash_text(rail)) == NONE)
            *ARRAY_PUSH(rails) = rail;
    }
    gap->facts.rail_count =
        rails.count == gap->facts.usual_cables - gap->facts.cables ? rails.count : 0;
    gap->facts.rails = arena_copy(&gap->vote->health->result->arena, rails.items,
                                  rails.count * sizeof *rails.items);
    free(rails.items);
    index_map_release(&present);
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
    struct port_ref *ports = allocate(count, sizeof *ports);
    uint32_t *siblings = arena_allocate(arena, gap->group->model.count * sizeof *siblings);
    for (uint32_t i = 0; i < count; i++) {
        struct voter *member = vote_member(gap->vote, gap->group, i);
        member->explained = facts->usual_cables - facts->cables;
        ports[i] =
            (struct port_ref){health->side, fabric_node(health->fabric, member->node)->first_port};
    }
    qsort_r(ports, count, sizeof *ports, compare_names, health->result);
    ARRAY_EACH (const struct bundle, bundle, gap->group->model)
        siblings[facts->sibling_count++] = bundle->far;
    facts->siblings = siblings;
    facts->spines = arena_copy(arena, gap->spines.items,
                               (facts->spine_count = gap->spines.count) * sizeof(uint32_t));
    facts->free_numbers =
        arena_copy(arena, gap->numbers.items, facts->free_number_count = gap->numbers.count);
    struct finding finding = finding_of_ports(health->result, CLASS_SWITCH_ABSENT, ports, count);
    finding.is_guess = true;
    finding.facts.absent = arena_copy(arena, facts, sizeof *facts);
    health_add(health, finding, result_port(health->result, ports[0])->origin);
    free(ports);
}

/* The switches of a group that lacks one serve no full group too. */
static bool has_switch_to_itself(const struct group *group, const struct index_map *of_full_groups)
{
    ARRAY_EACH (const struct bundle, bundle, group->model) {
        if (index_map_get(of_full_groups, bundle->far) == NONE)
            return true;
    }
    return false;
}

/* A group can be most of its kind, so the measure is the best that a quarter of the kind has. */
static void find_full_groups(const struct vote *vote, struct index_map *by_kind)
{
    for (uint32_t index = 0; index < vote->groups.count; index++) {
        const struct group *group = &vote->groups.items[index];
        uint64_t kind = vote_member(vote, group, 0)->kind;
        if (group->model.count > 1 &&
            tally_votes(&vote->cables, kind, group->cables) * 4 >=
                tally_majority(&vote->cables, kind).members &&
            vote->groups.items[index_map_claim(by_kind, kind, index)].cables < group->cables)
            index_map_set(by_kind, kind, index);
    }
}

static uint32_t most_cables(const struct vote *vote, const struct group *group)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < group->members.count; i++)
        most = MAX(most, vote_member(vote, group, i)->cables);
    return most;
}

void find_absent_switches(struct vote *vote)
{
    struct index_map full_by_kind = {0};
    struct index_map of_full_groups = {0};
    find_full_groups(vote, &full_by_kind);
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const struct group, group, vote->groups) {
            uint32_t index = index_map_get(&full_by_kind, vote_member(vote, group, 0)->kind);
            const struct group *full = index == NONE ? group : &vote->groups.items[index];
            bool is_short = group->cables && most_cables(vote, group) < full->cables &&
                            group->model.count < full->model.count;
            for (uint32_t i = 0; !pass && !is_short && i < group->model.count; i++)
                index_map_set(&of_full_groups, group->model.items[i].far, 0);
            if (!pass || !is_short || !has_switch_to_itself(group, &of_full_groups))
                continue;
            struct gap gap = {vote, group, full,
                              .facts = {full->model.count - group->model.count,
                                        .cables = group->cables, .usual_cables = full->cables}};
            bool are_hosts = vote->direction == FROM_HOSTS;
            /* Of spines, only a few: a smaller pod can have fewer. */
            bool is_absent =
                are_hosts
                    ? do_spines_agree(&gap)
                    : gap.facts.count * 4 <= full->model.count &&
                          !voter_is_thin_by_design(vote, vote_member(vote, group, 0), full->cables);
            if (is_absent && are_hosts)
                name_rails(&gap);
            if (is_absent)
                report(&gap);
            free(gap.spines.items);
            free(gap.numbers.items);
        }
    }
    index_map_release(&full_by_kind);
    index_map_release(&of_full_groups);
}
