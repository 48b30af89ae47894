/* Everything that is wrong with one cable follows one finding into its incident. */
#include "src/analysis/incidents/grouping.h"

struct survey {
    struct grouping *grouping;
    struct index_map leader_at; /* by connector_key */
};

/* Whether the finding tells of one cable's health, and is no fault of the link itself. */
static bool is_symptom(const struct result *result, const struct finding *finding)
{
    return cause_has(class_info(finding->class)->cause, CAUSE_MAY_BE_OF_CABLE) &&
           finding->port_count && finding->subject.kind >= SUBJECT_LINK &&
           !fabric_is_switch_itself(result_fabric(result, finding->ports[0].side),
                                    finding->ports[0].port);
}

static struct finding *find_leader(const struct survey *survey, const struct finding *finding)
{
    const struct result *result = survey->grouping->result;
    for (unsigned i = 0; i < finding->port_count; i++) {
        uint32_t index =
            index_map_get(&survey->leader_at, result_connector_key(result, finding->ports[i]));
        if (index != NONE)
            return &result->findings.items[index];
    }
    return NULL;
}

static void lead(struct survey *survey, const struct finding *finding)
{
    const struct result *result = survey->grouping->result;
    for (unsigned end = 0; end < 2; end++) {
        if (finding_end(result, finding, end).port != NONE)
            index_map_claim(&survey->leader_at,
                            result_connector_key(result, finding_end(result, finding, end)),
                            (uint32_t)(finding - result->findings.items));
    }
}

static void follow(const struct survey *survey, const struct finding *finding,
                   const struct finding *leader)
{
    const struct finding *findings = survey->grouping->result->findings.items;
    survey->grouping->leader_of[finding - findings] = (uint32_t)(leader - findings);
}

static void choose_link_faults(struct survey *survey, bool are_losses)
{
    ARRAY_EACH (const struct finding, finding, survey->grouping->result->findings) {
        bool is_open = finding_is_open(survey->grouping, finding);
        if (!finding_is_link_fault(finding) || finding_takes_links(finding) != are_losses ||
            (!is_open && finding->fate != CAUSE_EXCHANGED))
            continue;
        if (is_open && find_leader(survey, finding))
            follow(survey, finding, find_leader(survey, finding));
        else
            lead(survey, finding);
    }
}

/* Symptoms of two kinds make a faulty cable even where its link is in order. */
static void choose_symptoms(struct survey *survey, bool are_harmless)
{
    const struct result *result = survey->grouping->result;
    POINTER_EACH (const struct finding, finding, survey->grouping->open) {
        if (!is_symptom(result, finding) || (finding->severity < SEVERITY_WARNING) != are_harmless)
            continue;
        struct finding *leader = find_leader(survey, finding);
        if (leader)
            follow(survey, finding, leader);
        else if (!are_harmless && result_thing(result, THING_CABLE, finding->ports[0]) != NONE)
            lead(survey, finding);
        if (leader && leader->class != finding->class)
            leader->has_other_symptom = true;
    }
}

/* An adapter vanishes with its cable. The other planes of a cable that lacks one can stay in
 * Initialize, which is no fault of the subnet manager. */
static bool is_effect(const struct result *result, const struct finding *finding,
                      const struct finding *loss)
{
    if (finding->class == CLASS_PORT_NOT_ACTIVE)
        return site_plane(result_site(result, loss->witness.side), loss->witness.port);
    return class_has(finding->class, TRAIT_ABSENCE) && finding->subject.kind == SUBJECT_NODE;
}

void follow_cables(struct grouping *grouping)
{
    struct survey survey = {grouping, {0}};
    choose_link_faults(&survey, true);
    choose_link_faults(&survey, false);
    choose_symptoms(&survey, false);
    choose_symptoms(&survey, true);
    POINTER_EACH (struct finding, finding, grouping->open) {
        const struct finding *leader = find_leader(&survey, finding);
        if (leader && finding_takes_links(leader) && is_effect(grouping->result, finding, leader))
            follow(&survey, finding, leader);
    }
    index_map_release(&survey.leader_at);
}
