#include "src/analysis/incidents/grouping.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/parts.h"
#include "src/base/disjoint_sets.h"

/* A part, or what a rule took out of one. */
struct group {
    enum cause cause;
    struct port_ref subject;
    uint32_t size, incident;
};

struct grouping {
    struct result *result;
    ARRAY(struct group) groups; /* the parts go first. A finding's `incident` is its group */
    uint32_t *sets;
    ARRAY(struct finding *) faults; /* all findings but moved LIDs, which can far outnumber them */
};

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

static uint64_t connector_key(const struct result *result, struct port_ref ref)
{
    ref = result_as_before(result, ref);
    return port_ref_key(
        (struct port_ref){ref.side, site_connector(result_site(result, ref.side), ref.port)});
}

/* The other planes of a cable that lacks one can stay in Initialize, which is no fault of the
 * subnet manager. */
static void adopt_waiting_planes(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    struct index_map by_connector = {0};
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        const struct finding *finding = *fault;
        if ((finding->class == CLASS_LINK_LOST || finding->class == CLASS_PLANE_MISSING) &&
            grouping->groups.items[finding->incident].cause == CAUSE_CABLES &&
            site_plane(result_site(result, finding->witness.side), finding->witness.port))
            index_map_claim(&by_connector, connector_key(result, finding->ports[0]),
                            finding->incident);
    }
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        struct finding *finding = *fault;
        for (unsigned i = 0; finding->class == CLASS_PORT_NOT_ACTIVE && i < finding->port_count;
             i++) {
            uint32_t group = index_map_get(&by_connector, connector_key(result, finding->ports[i]));
            finding->incident = group == NONE ? finding->incident : group;
        }
    }
    index_map_release(&by_connector);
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

/* Groups of this cause are one if two of their findings have the same thing. */
static const struct rule {
    enum cause cause;
    bool (*find_thing)(const struct result *result, const struct group *group,
                       const struct finding *finding, uint64_t *key);
} rules[] = {
    {CAUSE_SWITCH_OFF, box_of_chip},   {CAUSE_SILENT, box_of_subject},
    {CAUSE_EXCHANGED, box_of_subject}, {CAUSE_REBOOTED, box_of_subject},
    {CAUSE_CABLES, box_of_subject},    {CAUSE_CABLES, cable_of_link},
    {CAUSE_RECABLED, cable_of_link},
};

static void apply(struct grouping *grouping, const struct rule *rule)
{
    struct index_map by_thing = {0};
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        const struct finding *finding = *fault;
        const struct group *group = &grouping->groups.items[finding->incident];
        uint64_t key = 0;
        if (group->cause == rule->cause && rule->find_thing(grouping->result, group, finding, &key))
            sets_join(grouping->sets, finding->incident,
                      index_map_claim(&by_thing, key, finding->incident));
    }
    index_map_release(&by_thing);
}

/* The largest group of a set lends the incident its subject. */
static void make_incidents(struct grouping *grouping)
{
    struct result *result = grouping->result;
    struct group *groups = grouping->groups.items;
    uint32_t *largest = allocate(grouping->groups.count, sizeof *largest);
    for (uint32_t index = 0; index < grouping->groups.count; index++) {
        struct group *group = &groups[index];
        uint32_t first = sets_find(grouping->sets, index);
        if (!group->size)
            continue;
        group->incident = first == index ? result->incidents.count : groups[first].incident;
        if (first == index)
            *ARRAY_PUSH(result->incidents) =
                (struct incident){.result = result, .cause = group->cause};
        struct incident *incident = &result->incidents.items[group->incident];
        incident->part = first == index && index < result->parts.count ? index : NONE;
        if (group->size > largest[first])
            incident->subject = group->subject;
        largest[first] = MAX(largest[first], group->size);
    }
    free(largest);
}

static void name_incident(struct result *result, struct incident *incident)
{
    if (incident->part != NONE) {
        incident->id = result->parts.items[incident->part].id;
        incident->real_id = result->parts.items[incident->part].real_id;
        return;
    }
    struct port_ref subject = incident->subject;
    if (cause_info(incident->cause)->id_form == ID_PORT)
        subject.port = site_connector(result_site(result, subject.side), subject.port);
    else
        subject = result_box(result, subject);
    incident->id = incident_id(result, incident->cause, subject, "box-", NULL);
    incident->real_id =
        incident_id(result, incident->cause, subject, "box-", result_fabric(result, 0)->real_names);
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
    split_off_internal_links(&grouping);
    adopt_waiting_planes(&grouping);

    grouping.sets = sets_create(grouping.groups.count);
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        apply(&grouping, &rules[i]);
    ARRAY_EACH (const struct finding, finding, result->findings)
        grouping.groups.items[finding->incident].size++;
    make_incidents(&grouping);
    ARRAY_EACH (struct finding, finding, result->findings) {
        finding->incident = grouping.groups.items[finding->incident].incident;
        /* A part's id must not come to waive more than that part. */
        if (result->incidents.items[finding->incident].part != finding->part)
            result->incidents.items[finding->incident].part = NONE;
    }
    ARRAY_EACH (struct incident, incident, result->incidents)
        name_incident(result, incident);
    free(grouping.groups.items);
    free(grouping.faults.items);
    free(grouping.sets);
}
