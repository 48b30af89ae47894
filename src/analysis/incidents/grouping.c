#include "src/analysis/incidents/grouping.h"

#include "src/analysis/incidents/incident_ids.h"
#include "src/analysis/incidents/parts.h"
#include "src/base/disjoint_sets.h"
#include "src/site/names.h"

/* A link inside a box is no cable, so nobody can reseat it. */
static void split_off_internal_links(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    struct index_map by_chassis = {0};
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        struct finding *finding = *fault;
        if (!finding_is_link_fault(finding) ||
            grouping->groups.items[finding->incident].cause != CAUSE_CABLES ||
            !site_is_internal(result_site(result, finding->witness.side), finding->witness.port))
            continue;
        struct port_ref chip = result_first_port(result, finding->ports[0]);
        uint32_t chassis = result_thing(result, THING_CHASSIS, chip);
        if (chassis == NONE)
            continue;
        const struct site *site = result_site(result, chip.side);
        chip.port =
            fabric_node(site->fabric, *site_members(site, THING_CHASSIS, chassis))->first_port;
        finding->incident =
            index_map_claim(&by_chassis, port_ref_key(chip), grouping->groups.count);
        if (finding->incident == grouping->groups.count)
            *ARRAY_PUSH(grouping->groups) =
                (struct group){.cause = CAUSE_INTERNAL, .subject = chip};
    }
    /* What went with those links, such as a reboot, follows them unless a cable is left. */
    uint32_t *goes_to = allocate_indexes(result->parts.count);
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        const struct finding *finding = *fault;
        if (finding_is_link_fault(finding))
            goes_to[finding->part] = MIN(goes_to[finding->part], finding->incident);
    }
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        struct finding *finding = *fault;
        if (!finding_is_link_fault(finding) && goes_to[finding->part] != NONE)
            finding->incident = goes_to[finding->part];
    }
    free(goes_to);
    index_map_release(&by_chassis);
}

/* Events call a dead chip, which the scan lacks, by the name of its box. */
static void join_events_of_absent_chips(struct grouping *grouping)
{
    struct result *result = grouping->result;
    struct index_map by_name = {0};
    for (uint32_t index = 0; index < grouping->groups.count; index++) {
        const struct group *group = &grouping->groups.items[index];
        if (group->cause == CAUSE_CHIP_ABSENT)
            index_map_claim(&by_name, hash_span(node_system(result_node(result, group->subject))),
                            index);
    }
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        struct finding *finding = *fault;
        bool has_stayed_down = cause_has(group_of(grouping, finding)->cause, CAUSE_HAS_STAYED_DOWN);
        for (unsigned i = 0; has_stayed_down && i < finding->absent_count; i++) {
            uint32_t box = index_map_get(&by_name, hash_span(span_of(finding->absent[i].node)));
            if (box == NONE)
                continue;
            finding->incident = box;
            grouping->groups.items[box].is_joined = true;
        }
    }
    index_map_release(&by_name);
}

/* What one capture's events show lost at different times has different causes. */
static void part_what_stayed_down(struct grouping *grouping)
{
    static const enum cause causes[] = {CAUSE_SWITCH_STAYED_DOWN, CAUSE_LINKS_STAYED_DOWN};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        loss_array losses = {0};
        for (uint32_t fault = 0; fault < grouping->faults.count; fault++) {
            const struct finding *finding = grouping->faults.items[fault];
            if (group_of(grouping, finding)->cause == causes[i])
                *ARRAY_PUSH(losses) = (struct loss){finding->facts.events.first->time, fault};
        }
        wave_array waves = waves_find(&losses, SAME_CAUSE);
        for (uint32_t wave = 0; waves.count > 1 && wave < waves.count; wave++)
            group_wave(grouping, &waves.items[wave], causes[i], (struct port_ref){0, NONE},
                       (struct extent){.is_parted = true});
        free(waves.items);
        free(losses.items);
    }
}

/* The router in an XDR chip is exchanged with its switch. */
static struct port_ref subject_of_part(const struct result *result, const struct part *part)
{
    if (part->cause != CAUSE_EXCHANGED || !result_node(result, part->subject)->is_built_in)
        return part->subject;
    struct port_ref chip = {part->subject.side, result_port(result, part->subject)->peer};
    bool is_exchanged =
        chip.port != NONE && result->match.is_exchanged[chip.side][result_port(result, chip)->node];
    return is_exchanged && result_node(result, chip)->plane ? result_first_port(result, chip)
                                                            : part->subject;
}

static bool box_of_subject(const struct result *result, const struct group *group,
                           const struct finding *finding, uint64_t *key)
{
    (void)finding;
    *key = port_ref_key(result_box(result, group->subject));
    return result_node(result, group->subject)->plane;
}

static bool box_of_chip(const struct result *result, const struct group *group,
                        const struct finding *finding, uint64_t *key)
{
    (void)group;
    *key = port_ref_key(result_box(result, finding->ports[0]));
    return finding->subject.kind == SUBJECT_NODE && result_node(result, finding->ports[0])->plane;
}

static bool cable_of_link(const struct result *result, const struct group *group,
                          const struct finding *finding, uint64_t *key)
{
    (void)group;
    uint32_t cable =
        finding_is_link(finding) ? result_thing(result, THING_CABLE, finding->witness) : NONE;
    *key = port_ref_key((struct port_ref){finding->witness.side, cable});
    return cable != NONE &&
           site_plane(result_site(result, finding->witness.side), finding->witness.port);
}

/* A rule either regroups findings itself, or joins the groups of one cause in which two findings
 * have the same thing. */
static const struct rule {
    grouping_rule *regroup;
    enum cause cause;
    bool (*find_thing)(const struct result *result, const struct group *group,
                       const struct finding *finding, uint64_t *key);
} rules[] = {
    /* First, what people take for one switch or one cable becomes one. */
    {.regroup = split_off_internal_links},
    {NULL, CAUSE_SWITCH_OFF, box_of_chip},
    {NULL, CAUSE_SILENT, box_of_subject},
    {NULL, CAUSE_EXCHANGED, box_of_subject},
    {NULL, CAUSE_REBOOTED, box_of_subject},
    {NULL, CAUSE_CABLES, box_of_subject},
    {NULL, CAUSE_CABLES, cable_of_link},
    {NULL, CAUSE_RECABLED, cable_of_link},
    {.regroup = join_events_of_absent_chips},
    {.regroup = gather_each_cable},
    {.regroup = group_by_suspect},
    /* Then the things, from the largest to the smallest. */
    {.regroup = group_dead_switches}, /* a rail, a rack, a group's leaves, a chassis, a card */
    {.regroup = group_restarts},
    {.regroup = group_dead_hosts},
    {.regroup = group_alike_hosts},
    {.regroup = group_cables_of_host},
    {.regroup = group_cables_by_time},
    {.regroup = part_what_stayed_down},
    {.regroup = name_modules_and_cables},
};

/* The largest group of a set lends it its subject. */
static void merge_sets(struct grouping *grouping, uint32_t *sets)
{
    struct group *groups = grouping->groups.items;
    uint32_t *sizes = allocate(grouping->groups.count, sizeof *sizes);
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        sizes[(*fault)->incident]++;
        (*fault)->incident = sets_find(sets, (*fault)->incident);
    }
    for (uint32_t index = 0; index < grouping->groups.count; index++) {
        uint32_t first = sets_find(sets, index);
        if (first == index)
            continue;
        groups[first].is_joined = true;
        if (sizes[index] > sizes[first])
            groups[first].subject = groups[index].subject;
        sizes[first] = MAX(sizes[first], sizes[index]);
    }
    free(sizes);
}

static void join_by_thing(struct grouping *grouping, const struct rule *rule)
{
    struct index_map by_thing = {0};
    uint32_t *sets = sets_create(grouping->groups.count);
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        const struct finding *finding = *fault;
        const struct group *group = group_of(grouping, finding);
        uint64_t key = 0;
        if (group->cause == rule->cause && rule->find_thing(grouping->result, group, finding, &key))
            sets_join(sets, finding->incident, index_map_claim(&by_thing, key, finding->incident));
    }
    if (by_thing.count)
        merge_sets(grouping, sets);
    free(sets);
    index_map_release(&by_thing);
}

/* An alarm may follow a finding that is a follower itself. */
static void move_followers(struct grouping *grouping)
{
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const struct follower, follower, grouping->followers)
            follower->finding->incident = follower->leader->incident;
    }
}

/* An incident keeps the id of a part only if it holds nothing else, since that id must not come to
 * waive more. */
static void make_incidents(struct grouping *grouping)
{
    struct result *result = grouping->result;
    uint32_t *part_sizes = allocate(result->parts.count, sizeof *part_sizes);
    uint32_t *only_part = allocate(grouping->groups.count, sizeof *only_part);
    ARRAY_EACH (const struct finding, finding, result->findings) {
        bool is_first = !group_of(grouping, finding)->size++;
        only_part[finding->incident] =
            is_first || only_part[finding->incident] == finding->part ? finding->part : NONE;
        part_sizes[finding->part]++;
    }
    for (uint32_t index = 0; index < grouping->groups.count; index++) {
        struct group *group = &grouping->groups.items[index];
        uint32_t part = only_part[index];
        if (!group->size)
            continue;
        bool is_part = group->is_regrouped ? part != NONE && part_sizes[part] == group->size
                                           : part == index && !group->is_joined;
        group->incident = result->incidents.count;
        *ARRAY_PUSH(result->incidents) = (struct incident){.result = result,
                                                           .cause = group->cause,
                                                           .subject = group->subject,
                                                           .extent = group->extent,
                                                           .part = is_part ? part : NONE};
    }
    free(only_part);
    free(part_sizes);
}

void group_findings(struct result *result)
{
    struct grouping grouping = {.result = result};
    parts_find(result);

    ARRAY_EACH (const struct part, part, result->parts)
        *ARRAY_PUSH(grouping.groups) =
            (struct group){.cause = part->cause, .subject = subject_of_part(result, part)};
    if (!grouping.groups.items)
        return;
    ARRAY_EACH (struct finding, finding, result->findings) {
        finding->incident = finding->part;
        if (!class_has(finding->class, TRAIT_CHURN))
            *ARRAY_PUSH(grouping.faults) = finding;
    }
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].regroup)
            rules[i].regroup(&grouping);
        else
            join_by_thing(&grouping, &rules[i]);
    }
    move_followers(&grouping);
    make_incidents(&grouping);
    name_incidents(&grouping);
    ARRAY_EACH (struct finding, finding, result->findings)
        finding->incident = group_of(&grouping, finding)->incident;
    free(grouping.groups.items);
    free(grouping.faults.items);
    free(grouping.followers.items);
}
