#include "src/analysis/analyse.h"

#include "src/analysis/detectors.h"
#include "src/analysis/diff/uptime.h"
#include "src/analysis/health/health.h"
#include "src/analysis/incidents/incidents.h"
#include "src/analysis/verdict.h"
#include "src/wording/notes.h"

static void build_timeline(struct result *result)
{
    struct timeline *timeline = &result->timeline;
    timeline->workload = result->options.workload;
    for (unsigned side = 0; side < result->snapshot_count; side++) {
        bool is_read_later = side + 1 < result->snapshot_count &&
                             result->snapshots[side].input == result->snapshots[side + 1].input;
        *ARRAY_PUSH(timeline->inputs) = is_read_later ? NULL : result->snapshots[side].input;
    }
    timeline_build(timeline, result->snapshots, result->snapshot_count);
}

static void compare(struct result *result)
{
    match_build(&result->match, result_fabric(result, BEFORE), result_fabric(result, AFTER));
    if (!result->match.shared_nodes)
        return;
    diff_cabling(result);
    diff_link_quality(result);
    diff_nodes(result);
    check_health(result);
    if (result->options.checks == CHECK_ALL) {
        diff_uptimes(result);
        diff_counters(result);
        diff_inventory(result);
    }
    diff_events(result);
    find_conflicts(result, BEFORE);
    find_conflicts(result, AFTER);
}

void analyse(struct result *result, const struct snapshot *snapshots, unsigned count,
             const struct analysis_options *options)
{
    result_init(result, snapshots, count, options);
    build_timeline(result);
    if (count == 2) {
        compare(result);
    } else {
        if (options->plan)
            check_plan(result);
        check_health(result);
        find_conflicts(result, 0);
    }
    ARRAY_EACH (struct finding, finding, result->findings)
        finding->severity = policy_severity(options->policy, finding->class, finding->severity);
    incidents_build(result);
    caveats_collect(result);
    verdict_reach(result);
}
