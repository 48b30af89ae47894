/* Missing switches go to the largest thing that they fill, with all that was behind them. */
#include "src/analysis/incidents/grouping.h"
#include "src/analysis/incidents/switch_sets.h"
#include "src/base/disjoint_sets.h"
#include "src/site/shared_names.h"

/* The arrays are by the nodes of BEFORE. */
struct survey {
    struct grouping *grouping;
    struct dead_switches dead;
    const struct fabric *before;
    uint32_t *incident_of;
    uint32_t *behind; /* the missing or silent node that hides it, which may be itself */
};

static bool has_vanished(const struct survey *survey, uint32_t node)
{
    return node < survey->before->scanned_count &&
           survey->dead.result->match.node_twin[BEFORE][node] == NONE;
}

static void find_missing(struct survey *survey)
{
    struct dead_switches *dead = &survey->dead;
    const struct result *result = dead->result;
    /* In a partial scan, a switch that is not seen may well be running. */
    for (uint32_t node = 0;
         !fabric_is_partial(result_fabric(result, AFTER)) && node < survey->before->nodes.count;
         node++)
        dead->roles[node] = has_vanished(survey, node) ? NAME_IGNORED : NAME_EXCLUDED;
    POINTER_EACH (const struct finding, finding, survey->grouping->open) {
        for (unsigned end = 0; finding->class == CLASS_LINK_LOST && end < 2; end++) {
            uint32_t node = result_port(result, finding_end(result, finding, end))->node;
            dead->times[node] = MAX(dead->times[node], loss_time(result, finding));
        }
        if (finding_is_missing_switch(result, finding))
            dead->roles[*ARRAY_PUSH(dead->missing) = result_port(result, finding->ports[0])->node] =
                NAME_CHOSEN;
    }
    ARRAY_EACH (const struct interruption, down, result->timeline->interruptions) {
        uint32_t node = down->cause == INTERRUPTION_SWITCH && down->outcome == OUTCOME_NEVER &&
                                result_spans(result, down->start)
                            ? fabric_find_node(survey->before, down->subject.guid)
                            : NONE;
        if (node != NONE)
            dead->times[node] = down->start;
    }
}

static bool is_whole_chassis_gone(const struct survey *survey, uint32_t chip)
{
    const struct site *site = survey->dead.site;
    THING_EACH_MEMBER (site, THING_CHASSIS, site_thing(site, THING_CHASSIS, chip), member) {
        if (!has_vanished(survey, *member))
            return false;
    }
    return true;
}

/* A box that is gone as a whole is one thing, and its first chip stands for it. */
static uint32_t thing_of(const struct survey *survey, uint32_t chip)
{
    const struct site *site = survey->dead.site;
    return is_whole_chassis_gone(survey, chip)
               ? *site_members(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, chip))
               : chip;
}

static void take(struct survey *survey, const struct wave *wave, struct extent extent)
{
    struct result *result = survey->grouping->result;
    uint32_t first = thing_of(survey, wave->items[0]);
    uint32_t index = incident_of_set(survey->grouping, CAUSE_SWITCH_OFF,
                                     result_node_ref(survey->dead.result, BEFORE, first), extent);
    struct incident *incident = &result->incidents.items[index];
    bool are_planes = true;
    bool are_running = true;
    incident->is_set = false;
    for (uint32_t i = 0; i < wave->count; i++) {
        uint32_t node = wave->items[i];
        survey->incident_of[node] = index;
        survey->behind[node] = thing_of(survey, node);
        incident->is_set |= survey->behind[node] != first;
        are_planes &=
            fabric_node(survey->before, node)->plane && !is_whole_chassis_gone(survey, node);
        /* AFTER may have scanned them from the far side, as a subnet of their own. */
        incident->other_subnet = case_find_in_other_subnet(result->case_file, result->subnet,
                                                           fabric_node(survey->before, node)->guid);
        are_running &= incident->other_subnet != NULL;
    }
    incident->cause = are_running ? CAUSE_SPLIT : CAUSE_SWITCH_OFF;
    incident->extent.kind = are_planes ? EXTENT_PLANES : extent.kind;
    /* A log may name only some of a chip's links. The cables' other planes show the rest. */
    if (are_planes)
        index_map_claim(&survey->grouping->by_thing,
                        hash_mix(CAUSE_CHIP_ABSENT, box_key(result, incident->subject)), index);
}

/* Missing chips are their whole chassis, whole cards, or just chips. */
static void take_chips(struct survey *survey, const struct wave *wave, struct extent extent,
                       bool are_most)
{
    const struct site *site = survey->dead.site;
    bool are_all = are_most && is_whole_chassis_gone(survey, wave->items[0]);
    struct index_map cards = {0};
    uint32_t on_cards = 0;
    for (uint32_t i = 0; i < wave->count; i++) {
        uint32_t card = site_thing(site, THING_CARD, wave->items[i]);
        if (card != NONE && index_map_add(&cards, card))
            on_cards += site_size(site, THING_CARD, card);
    }
    index_map_release(&cards);
    extent.members =
        site_size(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, wave->items[0]));
    extent.faulty = are_all ? extent.members : wave->count;
    extent.kind = !are_all && on_cards == wave->count ? EXTENT_CARD : EXTENT_CHASSIS;
    take(survey, wave, extent);
}

static void take_set(struct survey *survey, const struct switch_set *set)
{
    AUTO_FREE loss_array losses = {0};
    ARRAY_EACH (const uint32_t, node, set->nodes) {
        if (survey->incident_of[*node] == NONE) /* no larger thing has taken it */
            *ARRAY_PUSH(losses) = (struct loss){survey->dead.times[*node], .item = *node};
    }
    AUTO_FREE wave_array waves = waves_find(survey->dead.result, &losses, SAME_CAUSE);
    ARRAY_EACH (const struct wave, wave, waves) {
        struct extent extent = set->extent;
        extent.faulty = count_boxes(survey->dead.site, wave->items, wave->count);
        bool is_stated = extent.kind == EXTENT_RACK || extent.kind == EXTENT_MOMENT;
        if (extent.kind == EXTENT_CHASSIS)
            take_chips(survey, wave, extent, wave->count * 2 > set->nodes.count);
        else if (!extent.kind || (extent.faulty >= set->fewest &&
                                  (is_stated || extent.faulty * 2 > extent.members)))
            take(survey, wave, extent);
    }
}

/* Adds a set for the switches that were cabled together, or are chips of one XDR box. */
static void add_regions(const struct survey *survey, switch_set_array *sets)
{
    AUTO_FREE uint32_t *regions = sets_create(survey->before->nodes.count);
    SCOPED(index_map) set_of_region = {0};
    ARRAY_EACH (const uint32_t, node, survey->dead.site->switches) {
        if (!has_vanished(survey, *node))
            continue;
        NODE_EACH_PORT (survey->before, fabric_node(survey->before, *node), index) {
            const struct port *port = fabric_port(survey->before, index);
            if (port->peer_kind == KIND_SWITCH && has_vanished(survey, port->peer_node))
                sets_join(regions, *node, port->peer_node);
        }
        sets_join(regions, *node,
                  index_map_claim(&set_of_region, hash_mix(1, site_box(survey->dead.site, *node)),
                                  *node));
    }
    ARRAY_EACH (const uint32_t, node, survey->dead.missing) {
        uint32_t set = index_map_claim(&set_of_region, sets_find(regions, *node), sets->count);
        if (set == sets->count)
            (void)ARRAY_PUSH(*sets);
        *ARRAY_PUSH(sets->items[set].nodes) = *node;
    }
}

/* Most of the fabric does not fail at once; far more likely, the scan lost its way into it. */
static bool scanner_is_cut_off(const struct survey *survey)
{
    uint32_t nodes = 0;
    uint32_t switches = 0;
    for (uint32_t node = 0; node < survey->before->scanned_count; node++) {
        nodes += has_vanished(survey, node);
        switches += has_vanished(survey, node) && node_is_switch(fabric_node(survey->before, node));
    }
    return !fabric_is_partial(result_fabric(survey->dead.result, AFTER)) &&
           nodes * 2 > survey->before->scanned_count &&
           switches * 2 > survey->before->counts.switches;
}

static void take_missing(struct survey *survey)
{
    if (scanner_is_cut_off(survey)) {
        ARRAY_EACH (const uint32_t, node, survey->dead.missing) {
            survey->incident_of[*node] =
                incident_of_thing(survey->grouping, CAUSE_CUT_OFF, 0,
                                  result_node_ref(survey->dead.result, BEFORE, *node));
            survey->behind[*node] = survey->dead.missing.items[0];
        }
        return;
    }
    AUTO_FREE switch_set_array sets = switch_sets_find(&survey->dead);
    add_regions(survey, &sets);
    ARRAY_EACH (struct switch_set, set, sets) {
        take_set(survey, set);
        free(set->nodes.items);
    }
}

/* What is out of sight goes with the nearest of the queue's switches, from `next` on. */
static void take_nodes_behind(struct survey *survey, index_array *queue, uint32_t next)
{
    for (; next < queue->count; next++) {
        uint32_t near = queue->items[next];
        NODE_EACH_PORT (survey->before, fabric_node(survey->before, near), index) {
            const struct port *port = fabric_port(survey->before, index);
            if (port->peer == NONE || survey->incident_of[port->peer_node] != NONE ||
                !has_vanished(survey, port->peer_node))
                continue;
            survey->incident_of[port->peer_node] = survey->incident_of[near];
            survey->behind[port->peer_node] = survey->behind[near];
            survey->dead.times[port->peer_node] = survey->dead.times[near];
            if (port->peer_kind == KIND_SWITCH)
                *ARRAY_PUSH(*queue) = port->peer_node;
        }
    }
}

static void take_silent(struct survey *survey, index_array *queue)
{
    const struct result *result = survey->dead.result;
    for (uint32_t index = 0;
         result_fabric(result, AFTER)->counts.blind_ports && index < survey->before->ports.count;
         index++) {
        const struct port *port = fabric_port(survey->before, index);
        const struct port *far =
            port->peer == NONE ? NULL : match_twin_port(&result->match, BEFORE, port->peer);
        if (!far || far->presence != PORT_SILENT || !has_vanished(survey, port->node) ||
            survey->incident_of[port->node] != NONE)
            continue;
        struct port_ref node = result_node_ref(survey->dead.result, BEFORE, port->node);
        survey->incident_of[port->node] =
            incident_of_thing(survey->grouping, CAUSE_SILENT, box_key(result, node), node);
        survey->behind[port->node] =
            result_port(result, result->incidents.items[survey->incident_of[port->node]].subject)
                ->node;
        *ARRAY_PUSH(*queue) = port->node;
        take_nodes_behind(survey, queue,
                          queue->count - node_is_switch(fabric_node(survey->before, port->node)));
    }
}

/* A link goes with the switch that fell first, and an adapter's link with its switch. */
static void claim(const struct survey *survey, struct finding *finding)
{
    const struct dead_switches *dead = &survey->dead;
    uint32_t best = NONE;
    for (unsigned end = 0; end < (finding->subject.kind == SUBJECT_LINK ? 2U : 1U); end++) {
        struct port_ref ref = finding_end(dead->result, finding, end);
        uint32_t node =
            ref.side == BEFORE && ref.port != NONE ? result_port(dead->result, ref)->node : NONE;
        if (node != NONE && survey->incident_of[node] != NONE &&
            (best == NONE ||
             (dead->roles[node] == NAME_CHOSEN &&
              (dead->roles[best] != NAME_CHOSEN || dead->times[node] < dead->times[best]))))
            best = node;
    }
    if (best == NONE)
        return;
    claim_for_thing(survey->grouping, finding, survey->incident_of[best]);
    finding->fate = finding->fate == CAUSE_SPLIT ? CAUSE_SWITCH_OFF : finding->fate;
    finding->thing_guid = fabric_node(survey->before, survey->behind[best])->guid;
}

void group_gone_switches(struct grouping *grouping)
{
    struct result *result = grouping->result;
    const struct fabric *before = result_fabric(result, BEFORE);
    uint32_t nodes = before->nodes.count;
    if (!result_has_expectation(result) || !result_has_both_scans(result))
        return;
    AUTO_FREE uint8_t *roles = allocate(nodes, 1);
    AUTO_FREE int64_t *times = allocate(nodes, sizeof *times);
    AUTO_FREE uint32_t *incident_of = allocate_indexes(nodes);
    AUTO_FREE uint32_t *behind = allocate_indexes(nodes);
    struct survey survey = {grouping,
                            {result, result_site(result, BEFORE), roles, times, {0}},
                            before,
                            incident_of,
                            behind};
    find_missing(&survey);
    if (survey.dead.missing.count)
        take_missing(&survey);
    take_nodes_behind(&survey, &survey.dead.missing, 0);
    take_silent(&survey, &survey.dead.missing);
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (class_has(finding->class, TRAIT_ABSENCE) && finding->port_count)
            claim(&survey, finding);
    }
    free(survey.dead.missing.items);
}
