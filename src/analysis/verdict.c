/* The limits of the evidence, and the verdict. */
#include "src/analysis/assessment.h"
#include "src/analysis/finding.h"
#include "src/analysis/policy/waivers.h"
#include "src/fabric/readings.h"

enum { COUNTED_PERCENT_MIN = 95 };

static bool has_events(const struct result *result)
{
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
    const struct fabric *first = result_fabric(result, result_first_side(result));
    const struct fabric *last = result_fabric(result, AFTER);
    bool is_diff = result->is_diff;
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

/* What the subnet's sources cannot show, as bits of enum evidence_kind. */
static unsigned find_missing_evidence(struct result *result)
{
    const struct fabric *last = result_fabric(result, AFTER);
    struct counter_coverage coverage = result->counter_coverage = find_counter_coverage(result);
    bool has_counters = coverage.read && coverage.read * UINT64_C(100) >=
                                             (uint64_t)coverage.ports * COUNTED_PERCENT_MIN;
    bool has_speeds = true;
    for (uint32_t side = result_first_side(result); side <= AFTER; side++) {
        const struct fabric_counts *counts = &result_fabric(result, side)->counts;
        has_speeds &= counts->links_with_speed || !counts->links;
    }
    return (last->shows_state ? 0 : EVIDENCE_STATE) | (has_counters ? 0 : EVIDENCE_COUNTERS) |
           (has_events(result) ? 0 : EVIDENCE_EVENTS) | (has_speeds ? 0 : EVIDENCE_SPEEDS);
}

/* Keeps them by kind, and otherwise as they were found. */
static void add_limit(struct assessment *assessment, bool holds, struct limit limit)
{
    if (!holds)
        return;
    struct limit *place = ARRAY_PUSH(assessment->limits);
    for (; place > assessment->limits.items && place[-1].kind > limit.kind; place--)
        *place = place[-1];
    *place = limit;
}

static void add_limits_of_graph(struct assessment *assessment, const struct result *result,
                                uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    struct limit scope = {LIMIT_BLIND_PORTS, .result = result,
                          .side = result->snapshots[side]->side};
    ARRAY_EACH (const struct limit, limit, fabric->limits)
        add_limit(assessment, true,
                  (struct limit){limit->kind, limit->cause, limit->origin, result, scope.side, 0});
    if (!fabric->counts.blind_ports || waivers_cover_blind_ports(result, side))
        return;
    while (!port_is_blind(fabric_port(fabric, scope.item)))
        scope.item++;
    scope.origin = fabric_port(fabric, scope.item)->origin;
    add_limit(assessment, true, scope);
}

/* Counters of a switch that no scan has are of a subnet that was not scanned. */
static void add_unscanned_switch(struct assessment *assessment, const struct result *result)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    for (uint32_t index = fabric->scanned_count; fabric->has_scan && index < fabric->nodes.count;
         index++) {
        const struct node *node = fabric_node(fabric, index);
        if (node_is_switch(node) && !guid_is_stand_in(node->guid) &&
            !fabric_has_scanned(result_fabric(result, BEFORE), node->guid)) {
            add_limit(assessment, true,
                      (struct limit){LIMIT_UNSCANNED_SWITCH, NULL, node->origin, result,
                                     result->snapshots[AFTER]->side, index});
            return;
        }
    }
}

static void add_limits_of_subnet(struct assessment *assessment, struct result *result)
{
    uint32_t last = result->case_file->side_count - 1;
    const bool holds[LIMIT_KIND_COUNT] = {
        [LIMIT_UNLIKE_GRAPHS] = result->has_unlike_graphs,
        [LIMIT_NO_COMMON_GUID] =
            result->is_diff && result_has_both_scans(result) && !result->match.shared_nodes,
        [LIMIT_NEW_SUBNET] = last && !result->is_diff,
        [LIMIT_PLAN_UNPLACED] = result->plan.unplaced.count,
        [LIMIT_NO_LIDS] =
            result->options.checks == CHECK_LID && snapshot_is_timeless(result->snapshots[BEFORE])};
    for (enum limit_kind kind = 0; kind < LIMIT_KIND_COUNT; kind++)
        add_limit(assessment, holds[kind], (struct limit){kind, .result = result, .side = last});
    for (uint32_t side = AFTER + 1; side-- > result_first_side(result);)
        add_limits_of_graph(assessment, result, side);
    add_unscanned_switch(assessment, result);
    assessment->missing_evidence |= result->missing_evidence = find_missing_evidence(result);
}

static bool has_unknown_finding(const struct incident *incident)
{
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->severity == SEVERITY_UNKNOWN && !finding->waiver)
            return true;
    }
    return false;
}

void limits_gather(struct assessment *assessment)
{
    const struct case_file *case_file = assessment->case_file;
    uint32_t last = case_file->side_count - 1;
    ARRAY_EACH (struct result, result, assessment->results) {
        if (!result_is_unobserved(result))
            add_limits_of_subnet(assessment, result);
    }
    POINTER_EACH (struct incident, incident, assessment->incidents)
        add_limit(assessment, has_unknown_finding(incident),
                  (struct limit){LIMIT_UNKNOWN_FINDING, .result = incident->result, .side = last,
                                 .item = incident->rank});
    for (uint32_t side = case_capture(case_file, 0) == case_capture(case_file, last) ? last : 0;
         side <= last; side++) {
        ARRAY_EACH (const struct limit, limit, case_capture(case_file, side)->limits)
            add_limit(assessment, true, (struct limit){limit->kind, limit->cause, .side = side});
    }
    add_limit(assessment, assessment->unknown_hosts,
              (struct limit){LIMIT_UNKNOWN_HOSTS, .side = last});
    add_limit(assessment, assessment->options.required & assessment->missing_evidence,
              (struct limit){LIMIT_REQUIRED_EVIDENCE, .side = last});
}

const char *limit_kind_name(enum limit_kind kind)
{
    static const char *const names[LIMIT_KIND_COUNT] = {
        [LIMIT_UNKNOWN_HOSTS] = "unknown-hosts",
        [LIMIT_NO_SCAN] = "no-scan",
        [LIMIT_UNLIKE_GRAPHS] = "unlike-graphs",
        [LIMIT_NO_COMMON_GUID] = "no-common-guid",
        [LIMIT_UNKNOWN_FINDING] = "unknown-finding",
        [LIMIT_PARTIAL_SCAN] = "partial-scan",
        [LIMIT_BLIND_PORTS] = "blind-ports",
        [LIMIT_UNREAD] = "unread",
        [LIMIT_NEW_SUBNET] = "new-subnet",
        [LIMIT_UNSCANNED_SWITCH] = "unscanned-switch",
        [LIMIT_PLAN_UNPLACED] = "plan-unplaced",
        [LIMIT_NO_LIDS] = "no-lids",
        [LIMIT_REQUIRED_EVIDENCE] = "required-evidence",
        [LIMIT_CAPTURE_LEFT_OUT] = "capture-left-out",
        [LIMIT_ORDER] = "order",
        [LIMIT_OLD_SUBNET] = "old-subnet"};
    return names[kind];
}
