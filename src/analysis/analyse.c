/* The whole analysis, from a case to a verdict. */
#include "src/analysis/assessment.h"
#include "src/analysis/detectors.h"
#include "src/analysis/events/events.h"
#include "src/analysis/finding.h"
#include "src/analysis/history/history.h"
#include "src/analysis/host_filter.h"
#include "src/analysis/hosts/hosts.h"
#include "src/analysis/incidents/incidents.h"
#include "src/analysis/plan/plan_check.h"
#include "src/analysis/signal/signal.h"

/* What is, against what was expected. */
static void judge(struct result *result, const unsigned *subnet_of_link)
{
    if (result_has_expectation(result)) {
        diff_cabling(result);
        diff_link_quality(result);
        diff_nodes(result);
    }
    if (result->options.plan)
        check_plan(result, subnet_of_link);
    judge_health(result);
    if (result->is_diff && result->options.checks == CHECK_ALL) {
        diff_uptimes(result);
        find_rising_counters(result, &result->findings);
        diff_inventory(result);
    }
    judge_events(result);
    if (result->options.history && result->is_diff) {
        history_find_recurring(result->options.history, result);
        history_find_trends(result->options.history, result);
    }
    for (uint32_t side = result_first_side(result); side <= AFTER; side++)
        find_conflicts(result, side);
    if (result->options.checks == CHECK_ALL) {
        judge_host_log(result);
        judge_routes(result);
    }
}

static bool are_comparable(struct result *result)
{
    if (!result->is_diff || !result_has_both_scans(result))
        return true;
    for (enum side side = BEFORE; side <= AFTER; side++)
        result->has_unlike_graphs |=
            site_has_planes_of(result_site(result, side), result_site(result, other_side(side)));
    return result->match.shared_nodes && !result->has_unlike_graphs;
}

/* Its id names the subnet by its lowest GUID. */
static void report_unobserved_subnet(struct result *result)
{
    struct finding finding =
        finding_of_fabric(finding_of_node(result, CLASS_SUBNET_UNOBSERVED, AFTER, 0));
    finding_cite(result, &finding, AFTER, fabric_node(result_fabric(result, AFTER), 0)->origin);
    findings_add(&result->findings, finding);
}

static bool is_planned(const struct result *result, const unsigned *subnet_of_link)
{
    for (uint32_t i = 0; subnet_of_link && i < result->options.plan->links.count; i++) {
        if (subnet_of_link[i] == result->subnet->number)
            return true;
    }
    return false;
}

static void analyse_subnet(struct result *result, const unsigned *subnet_of_link,
                           uint32_t *waiver_matches)
{
    if (result->case_file->subnets.count > 1 && !is_planned(result, subnet_of_link))
        result->options.plan = NULL;
    /* A plan says by itself which links should be there. */
    if (!result->is_diff && !result->options.plan && !result_is_unobserved(result) &&
        events_are_judged(result))
        expect_from_log(result);
    match_build(&result->match, result_fabric(result, BEFORE), result_fabric(result, AFTER));
    host_filter_prepare(result);
    if (result_is_unobserved(result))
        report_unobserved_subnet(result);
    else if (are_comparable(result))
        judge(result, subnet_of_link);
    ARRAY_EACH (struct finding, finding, result->findings) {
        /* In a diff, a guess is no fault. */
        if (finding->is_guess && result->case_file->side_count == 2)
            finding->severity = SEVERITY_INFO;
        finding->severity =
            policy_severity(result->options.policy, finding->class, finding->severity);
    }
    blame_cables(result);
    host_filter_apply(result);
    incidents_build(result, waiver_matches);
}

void analyse(struct assessment *assessment, const struct case_file *case_file,
             const struct analysis_options *options)
{
    *assessment = (struct assessment){
        .case_file = case_file,
        .options = *options,
        .waiver_matches = allocate(options->policy->waivers.count, sizeof(uint32_t))};
    unsigned *subnet_of_link = options->plan ? plan_assign_subnets(options->plan, case_file) : NULL;
    /* Incidents point at their result, so none may move. */
    ARRAY_RESERVE(assessment->results, case_file->subnets.count);
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        struct result *result = ARRAY_PUSH(assessment->results);
        result_init(result, case_file, subnet, options);
        analyse_subnet(result, subnet_of_link, assessment->waiver_matches);
        assessment->main = subnet->is_main ? result : assessment->main;
        assessment->finding_count += result->findings.count;
        assessment->standing_count += result->standing_count;
    }
    free(subnet_of_link);
    assessment->unknown_hosts = host_filter_missing(assessment);
    incidents_rank(assessment);
    limits_gather(assessment);
    bool has_failing = false;
    POINTER_EACH (struct incident, incident, assessment->incidents)
        has_failing |= incident_fails(incident);
    assessment->verdict = verdict_of(has_failing, &assessment->limits);
}
