#include "src/analysis/analyse.h"

#include "src/analysis/detectors.h"
#include "src/analysis/diff/uptime.h"
#include "src/analysis/events/events.h"
#include "src/analysis/finding.h"
#include "src/analysis/host_filter.h"
#include "src/analysis/hosts/hosts.h"
#include "src/analysis/incidents/incidents.h"
#include "src/analysis/plan/plan_check.h"
#include "src/analysis/route_findings.h"
#include "src/analysis/signal/signal.h"
#include "src/analysis/verdict.h"

/* Where a side has no scan, only what both say of the same ports can be compared. */
static void compare_without_scan(struct result *result)
{
    diff_port_ends(result);
    judge_health(result);
    if (result->options.checks == CHECK_ALL)
        diff_counters(result);
    if (result->subnet->is_main)
        judge_events(result);
}

static void compare(struct result *result)
{
    match_build(&result->match, result_fabric(result, BEFORE), result_fabric(result, AFTER));
    if (result_is_loose(result, BEFORE) || result_is_loose(result, AFTER)) {
        compare_without_scan(result);
        return;
    }
    for (enum side side = BEFORE; side <= AFTER; side++)
        result->has_unlike_graphs |=
            site_has_planes_of(result_site(result, side), result_site(result, other_side(side)));
    if (!result->match.shared_nodes || result->has_unlike_graphs)
        return;
    diff_cabling(result);
    diff_link_quality(result);
    diff_port_ends(result);
    diff_nodes(result);
    judge_health(result);
    if (result->options.checks == CHECK_ALL) {
        diff_uptimes(result);
        diff_counters(result);
        diff_inventory(result);
    }
    judge_events(result);
    find_conflicts(result, BEFORE);
    find_conflicts(result, AFTER);
}

/* Its id names the subnet by its lowest GUID. */
static void report_unobserved_subnet(struct result *result)
{
    struct finding finding =
        finding_of_fabric(finding_of_node(result, CLASS_SUBNET_UNOBSERVED, 0, 0));
    finding_cite(result, &finding, 0, fabric_node(result_fabric(result, 0), 0)->origin);
    findings_add(&result->findings, finding);
}

static void judge_alone(struct result *result, const unsigned *subnet_of_link)
{
    if (result->options.plan)
        check_plan(result, subnet_of_link);
    judge_health(result);
    if (!result_is_beside_scans(result))
        judge_events(result);
    find_conflicts(result, 0);
    /* In a diff, a guess from symmetry is no fault. */
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding->is_guess && result->case_file->side_count == 2)
            finding->severity = SEVERITY_INFO;
    }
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
                           uint32_t *waiver_matches, struct index_map *adopted)
{
    if (result_is_beside_scans(result) ||
        (result->case_file->subnets.count > 1 && !is_planned(result, subnet_of_link)))
        result->options.plan = NULL;
    host_filter_prepare(result);
    if (result->snapshot_count == 2)
        compare(result);
    else if (result_is_unobserved(result))
        report_unobserved_subnet(result);
    else
        judge_alone(result, subnet_of_link);
    adopt_down_ports(result, adopted);
    if (result->options.checks == CHECK_ALL && !result_is_unobserved(result)) {
        judge_host_log(result);
        judge_routes(result);
    }
    ARRAY_EACH (struct finding, finding, result->findings)
        finding->severity =
            policy_severity(result->options.policy, finding->class, finding->severity);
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
    struct index_map adopted = {0};
    /* Incidents point at their result, so none may move. */
    ARRAY_RESERVE(assessment->results, case_file->subnets.count + 1);
    for (uint32_t i = 0; i < case_file->subnets.count + (case_file->loose.snapshot_count > 0);
         i++) {
        const struct subnet *subnet =
            i < case_file->subnets.count ? &case_file->subnets.items[i] : &case_file->loose;
        struct result *result = ARRAY_PUSH(assessment->results);
        result_init(result, case_file, subnet, options);
        analyse_subnet(result, subnet_of_link, assessment->waiver_matches, &adopted);
        assessment->main = subnet->is_main ? result : assessment->main;
        assessment->finding_count += result->findings.count;
        assessment->standing_count += result->standing_count;
    }
    free(subnet_of_link);
    index_map_release(&adopted);
    assessment->unknown_hosts = host_filter_missing(assessment);
    incidents_rank(assessment);
    limits_gather(assessment);
    bool has_failing = false;
    ARRAY_EACH (struct incident *const, incident, assessment->incidents)
        has_failing |= incident_fails((*incident)->result, *incident);
    assessment->verdict = verdict_of(has_failing, &assessment->limits);
}
