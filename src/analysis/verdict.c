#include "src/analysis/verdict.h"

#include "src/analysis/finding.h"
#include "src/analysis/policy/waivers.h"
#include "src/fabric/readings.h"

enum { COUNTED_PERCENT_MIN = 95 };

static bool is_seen_or_waived(const struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    return fabric_is_fully_seen(fabric) ||
           (!fabric->gap && waivers_cover_blind_ports(result, side));
}

static bool is_unknown(const struct finding *finding, unsigned version)
{
    return finding->severity == SEVERITY_UNKNOWN && !finding->waiver &&
           finding_since(finding) <= version;
}

static struct doubt doubt_of_subnet(const struct result *result, unsigned version)
{
    bool is_beside = result_is_beside_scans(result);
    for (uint32_t side = result->snapshot_count; !is_beside && side-- > 0;) {
        if (result_is_loose(result, side))
            return (struct doubt){DOUBT_NO_SCAN, result, .side = side};
    }
    if (result->has_unlike_graphs)
        return (struct doubt){DOUBT_PLANES_FOLDED, .result = result};
    if (!is_beside && result->snapshot_count == 2 && !result->match.shared_nodes)
        return (struct doubt){DOUBT_NO_COMMON_GUID, .result = result};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (is_unknown(finding, version))
            return (struct doubt){DOUBT_UNKNOWN_FINDING, result,
                                  .incident = &result->incidents.items[finding->incident]};
    }
    if (is_beside)
        return (struct doubt){.kind = DOUBT_NONE};
    for (uint32_t side = 0; side < result->snapshot_count && !result_is_unobserved(result);
         side++) {
        if (!is_seen_or_waived(result, side))
            return (struct doubt){DOUBT_PARTIAL_SCAN, result, .side = side};
        if (result_capture(result, side)->has_unread_part)
            return (struct doubt){DOUBT_UNREAD_PART, result, .side = side};
    }
    if (result->plan.unplaced.count)
        return (struct doubt){DOUBT_PLAN_UNPLACED, .result = result};
    if (result->options.checks == CHECK_LID && snapshot_is_timeless(result->snapshots))
        return (struct doubt){DOUBT_BASELINE_LACKS_LIDS, .result = result};
    return (struct doubt){.kind = DOUBT_NONE};
}

struct doubt verdict_doubt(const struct assessment *assessment, unsigned version)
{
    if (assessment->unknown_hosts)
        return (struct doubt){.kind = DOUBT_UNKNOWN_HOSTS};
    ARRAY_EACH (const struct result, result, assessment->results) {
        struct doubt doubt = doubt_of_subnet(result, version);
        if (doubt.kind)
            return doubt;
    }
    if (assessment->case_file->has_too_many_subnets)
        return (struct doubt){.kind = DOUBT_TOO_MANY_SUBNETS};
    bool lacks_required = assessment->options.required & assessment->missing_evidence;
    return (struct doubt){.kind = lacks_required ? DOUBT_REQUIRED_EVIDENCE : DOUBT_NONE};
}

enum verdict verdict_reach(const struct assessment *assessment, unsigned version)
{
    ARRAY_EACH (const struct result, result, assessment->results) {
        ARRAY_EACH (const struct finding, finding, result->findings) {
            if (finding_fails(result, finding) && finding_since(finding) <= version)
                return VERDICT_FAULTS;
        }
    }
    return verdict_doubt(assessment, version).kind ? VERDICT_INCONCLUSIVE : VERDICT_CLEAN;
}

static bool has_events(const struct result *result)
{
    if (result->snapshot_count == 2 && snapshot_is_timeless(result->snapshots))
        return false;
    ARRAY_EACH (const struct coverage, coverage, result->timeline->coverage) {
        if (coverage->is_history && is_of_subnet(coverage->subnet, result->subnet->number) &&
            coverage->first <= result->window[AFTER] && coverage->until >= result->window[BEFORE])
            return true;
    }
    return false;
}

static struct counter_coverage find_counter_coverage(const struct result *result)
{
    struct counter_coverage coverage = {0};
    const struct fabric *first = result_fabric(result, 0);
    const struct fabric *last = result_fabric(result, result_last_side(result));
    bool is_diff = result->snapshot_count == 2;
    for (uint32_t port = 0; first->has_counters && last->has_counters && port < last->ports.count;
         port++) {
        const struct node *far = fabric_neighbour(last, port);
        if (!far || far->is_built_in || fabric_owner(last, port)->is_built_in ||
            (is_diff && !match_keeps_link(&result->match, AFTER, port)))
            continue;
        coverage.ports++;
        coverage.read +=
            reading_has_counters(last, port, LINK_COUNTERS) &&
            (!is_diff ||
             reading_has_counters(first, result->match.port_twin[AFTER][port], LINK_COUNTERS));
    }
    return coverage;
}

unsigned find_missing_evidence(struct result *result)
{
    struct counter_coverage coverage = find_counter_coverage(result);
    bool has_counters = coverage.read && coverage.read * UINT64_C(100) >=
                                             (uint64_t)coverage.ports * COUNTED_PERCENT_MIN;
    result->counter_coverage = coverage;
    return (result_fabric(result, result_last_side(result))->shows_state ? 0 : EVIDENCE_STATE) |
           (has_counters ? 0 : EVIDENCE_COUNTERS) | (has_events(result) ? 0 : EVIDENCE_EVENTS);
}
