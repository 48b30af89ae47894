/* Missing switches go to the largest thing that they fill, with all that was behind them. */
#include "src/analysis/finding.h"
#include "src/analysis/incidents/groups.h"
#include "src/analysis/incidents/switch_sets.h"
#include "src/site/shared_names.h"

struct survey {
    struct grouping *grouping;
    struct dead_switches dead;
    uint32_t *old_group, *new_group; /* for each node of BEFORE */
};

static struct port_ref switch_at(const struct survey *survey, uint32_t node)
{
    return (struct port_ref){BEFORE, fabric_node(survey->dead.site->fabric, node)->first_port};
}

static void find_missing(struct survey *survey)
{
    struct dead_switches *dead = &survey->dead;
    const struct result *result = dead->result;
    /* In a partial scan, a switch that is not seen may well be running. */
    for (uint32_t node = 0; node < dead->site->fabric->nodes.count; node++) {
        if (result->match.node_twin[BEFORE][node] == NONE &&
            !fabric_is_partial(result_fabric(result, AFTER)))
            dead->roles[node] = NAME_IGNORED;
    }
    ARRAY_EACH (struct finding *const, fault, survey->grouping->faults) {
        const struct finding *finding = *fault;
        if (group_of(survey->grouping, finding)->cause != CAUSE_SWITCH_OFF)
            continue;
        for (unsigned i = 0; i < finding->port_count && finding->ports[i].side == BEFORE; i++) {
            uint32_t node = result_port(result, finding->ports[i])->node;
            dead->times[node] = MAX(dead->times[node], loss_time(result, finding));
            if (!finding_is_missing_switch(result, finding))
                continue;
            *ARRAY_PUSH(dead->missing) = node;
            dead->roles[node] = NAME_CHOSEN;
            survey->old_group[node] = finding->incident;
        }
    }
    ARRAY_EACH (const struct interruption, down, result->timeline->interruptions) {
        uint32_t node = down->cause == INTERRUPTION_SWITCH && down->outcome == OUTCOME_NEVER &&
                                result_spans(result, down->start)
                            ? fabric_find_node(dead->site->fabric, down->subject.guid)
                            : NONE;
        if (node != NONE)
            dead->times[node] = down->start;
    }
}

/* Those of `nodes` that no set has taken yet. */
static loss_array find_free(const struct survey *survey, const index_array *nodes)
{
    loss_array losses = {0};
    ARRAY_EACH (const uint32_t, node, *nodes) {
        if (survey->new_group[*node] == NONE)
            *ARRAY_PUSH(losses) = (struct loss){survey->dead.times[*node], *node};
    }
    return losses;
}

static void take(struct survey *survey, const struct wave *wave, struct extent extent)
{
    uint32_t group = group_add(survey->grouping, CAUSE_SWITCH_OFF,
                               switch_at(survey, wave->items[0].item), extent);
    for (uint32_t i = 0; i < wave->count; i++)
        survey->new_group[wave->items[i].item] = group;
}

/* Missing chips are their whole chassis, whole cards, or just chips. */
static void take_chips(struct survey *survey, const struct wave *wave, struct extent extent,
                       bool are_all)
{
    const struct site *site = survey->dead.site;
    uint32_t chassis = site_thing(site, THING_CHASSIS, wave->items[0].item);
    struct index_map cards = {0};
    uint32_t on_cards = 0;
    for (uint32_t i = 0; i < wave->count; i++) {
        uint32_t card = site_thing(site, THING_CARD, wave->items[i].item);
        if (card != NONE && index_map_claim(&cards, card, i) == i)
            on_cards += site_size(site, THING_CARD, card);
    }
    index_map_release(&cards);
    THING_EACH_MEMBER (site, THING_CHASSIS, chassis, chip)
        are_all &= survey->dead.result->match.node_twin[BEFORE][*chip] == NONE;
    extent.members = site_size(site, THING_CHASSIS, chassis);
    extent.faulty = are_all ? extent.members : wave->count;
    extent.kind = !are_all && on_cards == wave->count ? EXTENT_CARD : EXTENT_CHASSIS;
    take(survey, wave, extent);
}

static void take_set(struct survey *survey, const struct switch_set *set)
{
    loss_array losses = find_free(survey, &set->nodes);
    wave_array waves = waves_find(&losses, SAME_CAUSE);
    ARRAY_EACH (const struct wave, wave, waves) {
        struct extent extent = set->extent;
        index_array nodes = {0};
        for (uint32_t i = 0; i < wave->count; i++)
            *ARRAY_PUSH(nodes) = wave->items[i].item;
        extent.faulty = count_boxes(survey->dead.site, nodes.items, nodes.count);
        free(nodes.items);
        bool is_stated = extent.kind == EXTENT_RACK || extent.kind == EXTENT_MOMENT;
        if (extent.kind == EXTENT_CHASSIS)
            take_chips(survey, wave, extent, wave->count * 2 > set->nodes.count);
        else if (extent.faulty >= set->fewest && (is_stated || extent.faulty * 2 > extent.members))
            take(survey, wave, extent);
    }
    free(waves.items);
    free(losses.items);
}

/* Switches that were cabled together stay so, unless they fell hours apart. */
static void take_rest(struct survey *survey)
{
    uint32_t count = survey->grouping->result->parts.count;
    index_array *of_group = allocate(count, sizeof *of_group);
    ARRAY_EACH (const uint32_t, node, survey->dead.missing)
        *ARRAY_PUSH(of_group[survey->old_group[*node]]) = *node;
    for (uint32_t group = 0; group < count; group++) {
        loss_array losses = find_free(survey, &of_group[group]);
        wave_array waves = waves_find(&losses, SAME_CAUSE);
        bool is_whole = waves.count && waves.items[0].count == of_group[group].count;
        for (uint32_t i = 0; i < waves.count && !is_whole; i++)
            take(survey, &waves.items[i], (struct extent){0});
        for (uint32_t i = 0; i < losses.count && is_whole; i++)
            survey->new_group[losses.items[i].item] = group;
        free(waves.items);
        free(losses.items);
        free(of_group[group].items);
    }
    free(of_group);
}

/* What is out of sight goes with the nearest missing switch. */
static void take_nodes_behind(struct survey *survey)
{
    const struct fabric *fabric = survey->dead.site->fabric;
    index_array *queue = &survey->dead.missing;
    for (uint32_t next = 0; next < queue->count; next++) {
        uint32_t near = queue->items[next];
        NODE_EACH_PORT (fabric, fabric_node(fabric, near), index) {
            const struct port *port = fabric_port(fabric, index);
            if (port->peer == NONE || survey->new_group[port->peer_node] != NONE ||
                survey->dead.result->match.node_twin[BEFORE][port->peer_node] != NONE)
                continue;
            survey->new_group[port->peer_node] = survey->new_group[near];
            survey->dead.times[port->peer_node] = survey->dead.times[near];
            if (port->peer_kind == KIND_SWITCH)
                *ARRAY_PUSH(*queue) = port->peer_node;
        }
    }
}

/* A link goes with the switch that fell first, and an adapter's link with its switch. */
static void move_finding(const struct survey *survey, struct finding *finding)
{
    const struct dead_switches *dead = &survey->dead;
    uint32_t best = NONE;
    for (unsigned i = 0; i < finding->port_count && finding->ports[i].side == BEFORE; i++) {
        const struct port *port = result_port(dead->result, finding->ports[i]);
        if (survey->new_group[port->node] != NONE &&
            (best == NONE ||
             (dead->roles[port->node] == NAME_CHOSEN &&
              (dead->roles[best] != NAME_CHOSEN || dead->times[port->node] < dead->times[best]))))
            best = port->node;
    }
    if (best != NONE)
        finding->incident = survey->new_group[best];
}

void group_dead_switches(struct grouping *grouping)
{
    struct result *result = grouping->result;
    bool has_any = false;
    ARRAY_EACH (const struct part, part, result->parts)
        has_any |= part->cause == CAUSE_SWITCH_OFF;
    if (!has_any)
        return;
    uint32_t nodes = result_fabric(result, BEFORE)->nodes.count;
    struct survey survey = {grouping,
                            {result,
                             result_site(result, BEFORE),
                             allocate(nodes, 1),
                             allocate(nodes, sizeof(int64_t)),
                             {0}},
                            allocate_indexes(nodes),
                            allocate_indexes(nodes)};
    find_missing(&survey);
    switch_set_array sets = switch_sets_find(&survey.dead);
    ARRAY_EACH (struct switch_set, set, sets) {
        take_set(&survey, set);
        free(set->nodes.items);
    }
    take_rest(&survey);
    take_nodes_behind(&survey);
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        if (group_of(grouping, *fault)->cause == CAUSE_SWITCH_OFF)
            move_finding(&survey, *fault);
    }
    free(sets.items);
    free(survey.dead.roles);
    free(survey.dead.times);
    free(survey.dead.missing.items);
    free(survey.old_group);
    free(survey.new_group);
}
