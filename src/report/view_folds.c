#include "src/report/view_folds.h"

#include "src/analysis/finding.h"

typedef bool fold_rule(const struct result *result, const struct incident *incident,
                       const struct finding *finding);

static bool folds_unseen_node(const struct result *result, const struct incident *incident,
                              const struct finding *finding)
{
    (void)result;
    return incident->severity > SEVERITY_UNKNOWN || finding_is_told_by_others(incident, finding);
}

/* The links to a silent peer show where it is, and those behind it do not. */
static bool folds_unseen_link(const struct result *result, const struct incident *incident,
                              const struct finding *finding)
{
    if (incident->cause != CAUSE_SILENT)
        return incident->severity > SEVERITY_UNKNOWN;
    return !result_port_on(result, finding->ports[0], AFTER) &&
           !result_port_on(result, finding->ports[1], AFTER);
}

/* With its links waived, a missing switch is all that is left to tell. */
static bool folds_missing_node(const struct result *result, const struct incident *incident,
                               const struct finding *finding)
{
    bool is_left_alone = node_is_switch(result_node(result, finding->ports[0])) &&
                         incident->waived_count && !finding->waiver;
    return !is_left_alone && finding_is_told_by_others(incident, finding);
}

/* Where it dates another fault, the line "began" tells of it. */
static bool folds_suspected_reboot(const struct result *result, const struct incident *incident,
                                   const struct finding *finding)
{
    (void)result;
    return finding_is_told_by_others(incident, finding) ||
           (incident->cause != CAUSE_REBOOTED && incident->onset.time);
}

static bool folds_replaced_node(const struct result *result, const struct incident *incident,
                                const struct finding *finding)
{
    return result_node(result, finding->ports[0])->is_built_in &&
           incident->tally[finding->class] > 1;
}

/* For the classes of which `told_by` in their table does not say it all. */
static fold_rule *const rules[CLASS_COUNT] = {
    [CLASS_LINK_UNOBSERVED] = folds_unseen_link,       [CLASS_NODE_UNOBSERVED] = folds_unseen_node,
    [CLASS_NODE_MISSING] = folds_missing_node,         [CLASS_NODE_REPLACED] = folds_replaced_node,
    [CLASS_REBOOT_SUSPECTED] = folds_suspected_reboot,
};

bool finding_is_folded(const struct result *result, const struct incident *incident,
                       const struct finding *finding)
{
    if (finding->is_from_events && finding->subject.kind == SUBJECT_NODE)
        return false;
    fold_rule *rule = rules[finding->class];
    return rule ? rule(result, incident, finding) : finding_is_told_by_others(incident, finding);
}
