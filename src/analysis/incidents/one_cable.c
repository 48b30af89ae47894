/* Everything that is wrong with one cable goes into one incident. */
#include "src/analysis/incidents/groups.h"

struct survey {
    struct grouping *grouping;
    struct index_map by_connector; /* to the fault that leads there */
    struct finding **leaders;      /* of each fault; NULL where it follows none */
};

static uint64_t connector_key(const struct result *result, struct port_ref ref)
{
    ref = result_as_before(result, ref);
    return port_ref_key(
        (struct port_ref){ref.side, site_connector(result_site(result, ref.side), ref.port)});
}

/* Whether the finding tells of one cable's health, and is no fault of the link itself. */
static bool is_symptom(const struct result *result, const struct finding *finding)
{
    return cause_has(class_info(finding->class)->cause, CAUSE_MAY_BE_OF_CABLE) &&
           !finding->seen_by && finding->port_count && finding->subject.kind >= SUBJECT_LINK &&
           !fabric_is_switch_itself(result_fabric(result, finding->ports[0].side),
                                    finding->ports[0].port);
}

static struct finding *leader_at(const struct survey *survey, const struct finding *finding)
{
    for (unsigned i = 0; i < finding->port_count; i++) {
        uint32_t index = index_map_get(&survey->by_connector,
                                       connector_key(survey->grouping->result, finding->ports[i]));
        if (index != NONE)
            return survey->grouping->faults.items[index];
    }
    return NULL;
}

static void lead(struct survey *survey, uint32_t index)
{
    const struct result *result = survey->grouping->result;
    const struct finding *finding = survey->grouping->faults.items[index];
    struct port_ref near = finding->ports[0];
    struct port_ref far = finding_is_link(finding)
                              ? finding->ports[1]
                              : (struct port_ref){near.side, result_port(result, near)->peer};
    index_map_claim(&survey->by_connector, connector_key(result, near), index);
    if (far.port != NONE)
        index_map_claim(&survey->by_connector, connector_key(result, far), index);
}

static bool is_loss(const struct finding *finding)
{
    return class_has(finding->class, TRAIT_TAKES_LINKS);
}

static void choose_link_faults(struct survey *survey, bool are_losses)
{
    for (uint32_t index = 0; index < survey->grouping->faults.count; index++) {
        const struct finding *finding = survey->grouping->faults.items[index];
        enum cause cause = group_of(survey->grouping, finding)->cause;
        if (!finding_is_link_fault(finding) || is_loss(finding) != are_losses ||
            !cause_has(cause, CAUSE_HOLDS_LINK_FAULTS))
            continue;
        survey->leaders[index] = cause == CAUSE_CABLES ? leader_at(survey, finding) : NULL;
        if (!survey->leaders[index])
            lead(survey, index);
    }
}

/* Symptoms of two kinds make a faulty cable even where its link is in order. */
static void choose_symptoms(struct survey *survey, bool are_harmless)
{
    struct grouping *grouping = survey->grouping;
    const struct result *result = grouping->result;
    for (uint32_t index = 0; index < grouping->faults.count; index++) {
        const struct finding *finding = grouping->faults.items[index];
        if (!is_symptom(result, finding) || finding->explains != NONE ||
            (finding->severity < SEVERITY_WARNING) != are_harmless)
            continue;
        struct finding *leader = survey->leaders[index] = leader_at(survey, finding);
        if (!leader && !are_harmless &&
            result_thing(result, THING_CABLE, finding->ports[0]) != NONE)
            lead(survey, index);
        if (leader && leader->class != finding->class &&
            cause_has(group_of(grouping, leader)->cause, CAUSE_MAY_BE_OF_CABLE))
            leader->incident =
                group_add(grouping, CAUSE_CABLES, result_first_port(result, leader->ports[0]),
                          (struct extent){0});
    }
}

/* An adapter vanishes with its cable. The other planes of a cable that lacks one can stay in
 * Initialize, which is no fault of the subnet manager. */
static struct finding *find_cause(const struct survey *survey, const struct finding *finding)
{
    const struct result *result = survey->grouping->result;
    if (finding->explains != NONE)
        return &result->findings.items[finding->explains];
    struct finding *leader = leader_at(survey, finding);
    if (!leader || !is_loss(leader) || group_of(survey->grouping, leader)->cause != CAUSE_CABLES)
        return NULL;
    if (finding->class == CLASS_PORT_NOT_ACTIVE)
        return site_plane(result_site(result, leader->witness.side), leader->witness.port) ? leader
                                                                                           : NULL;
    return class_has(finding->class, TRAIT_ABSENCE) && finding->subject.kind == SUBJECT_NODE &&
                   group_of(survey->grouping, finding)->cause == CAUSE_CABLES
               ? leader
               : NULL;
}

void gather_each_cable(struct grouping *grouping)
{
    struct survey survey = {
        grouping, {0}, allocate(grouping->faults.count, sizeof(struct finding *))};
    choose_link_faults(&survey, true);
    choose_link_faults(&survey, false);
    choose_symptoms(&survey, false);
    choose_symptoms(&survey, true);
    for (uint32_t index = 0; index < grouping->faults.count; index++) {
        if (!survey.leaders[index])
            survey.leaders[index] = find_cause(&survey, grouping->faults.items[index]);
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < grouping->faults.count; index++) {
        struct finding *finding = grouping->faults.items[index];
        if (survey.leaders[index]) {
            *ARRAY_PUSH(grouping->followers) = (struct follower){finding, survey.leaders[index]};
            continue;
        }
        grouping->faults.items[kept++] = finding;
        group_of(grouping, finding)->is_of_switch |= finding->subject.kind == SUBJECT_NODE;
    }
    grouping->faults.count = kept;
    free(survey.leaders);
    index_map_release(&survey.by_connector);
}
