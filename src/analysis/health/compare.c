/* Runs the checks, and over two snapshots tells what is new, stands in both, or was repaired. */
#include "src/analysis/detectors.h"
#include "src/analysis/health/health.h"
#include "src/analysis/host_filter.h"
#include "src/analysis/hosts/hosts.h"
#include "src/analysis/pattern/pattern.h"
#include "src/analysis/signal/signal.h"
#include "src/fabric/readings.h"

struct finding *health_add(struct health *health, struct finding finding, struct origin origin)
{
    finding_cite(health->result, &finding, health->side, origin);
    return findings_add(&health->findings, finding);
}

struct finding *health_add_ports(struct health *health, enum finding_class class, uint32_t first,
                                 uint32_t second, struct origin origin)
{
    struct port_ref ports[] = {{health->side, first}, {health->side, second}};
    return health_add(
        health, finding_of_ports(health->result, class, ports, second == NONE ? 1 : 2), origin);
}

struct finding *health_add_link(struct health *health, enum finding_class class, uint32_t port)
{
    struct finding finding =
        finding_of_link(health->result, class, (struct port_ref){health->side, port});
    return health_add(health, finding, fabric_port(health->fabric, port)->origin);
}

/* The caller frees the findings' items. */
static struct health health_of(struct result *result, uint32_t side)
{
    struct health health = {
        result, side, result_site(result, side), result_fabric(result, side), {0}};
    if (health.fabric->has_scan) {
        check_addresses(&health);
        check_rates(&health);
        check_planes(&health);
        check_disabled_ports(&health);
    }
    check_firmware(&health);
    check_tool_warnings(&health);
    check_signal(&health);
    check_port_ends(&health);
    return health;
}

struct comparison {
    struct result *result;
    struct index_map changes; /* a port or cable, with a class, that the diff has a finding of */
    bool is_recabled, has_grown;
};

/* Whether it is a warning of ibdiagnet, which on that side skipped the check that gives it. */
static bool was_skipped(const struct result *result, enum side side, const struct finding *warning)
{
    if (warning->class != CLASS_TOOL_WARNING)
        return false;
    const struct fabric *fabric = result_fabric(result, side);
    struct span text = span_of(warning->facts.readings.now->value.text);
    struct span name = span_take_field(&text, ':');
    const struct placed_reading *skipped = reading_of_guid(fabric, 0, READING_SKIPPED_CHECK);
    while (skipped && !check_gives_warning(skipped->value.number, name))
        skipped = reading_next(fabric, skipped);
    return skipped;
}

/* Equal for the same fault in both captures. */
static uint64_t fault_key(const struct result *result, const struct finding *finding)
{
    uint64_t ports = 0;
    for (unsigned i = 0; i < finding->port_count; i++)
        ports += hash_mix(0, result_port_key(result, finding_sure_port(result, finding, i)));
    /* A weak reading in BEFORE must not turn a sure one in AFTER into a standing fault. */
    bool says_little = finding_has_signal(finding) && finding->facts.signal->says_little;
    return hash_mix(hash_mix(ports + says_little, finding->class), hash_text(finding->qualifier));
}

/* Equal for all planes of a port. */
static uint64_t change_key(const struct result *result, struct port_ref ref,
                           enum finding_class class)
{
    return hash_mix(result_connector_key(result, ref), class);
}

static void index_changes(struct comparison *comparison)
{
    const struct result *result = comparison->result;
    ARRAY_EACH (const struct finding, finding, result->findings) {
        comparison->is_recabled |= class_has(finding->class, TRAIT_RECABLING);
        comparison->has_grown |= finding->class == CLASS_LINK_ADDED;
        bool is_change = class_has(finding->class, TRAIT_CHANGE);
        for (unsigned i = 0; is_change && i < finding->port_count + finding->now_count; i++) {
            struct port_ref port = finding_port(finding, i);
            struct port_ref node = {port.side, result_node(result, port)->first_port};
            index_map_add(&comparison->changes, change_key(result, port, finding->class));
            index_map_add(&comparison->changes, change_key(result, node, finding->class));
        }
    }
}

/* A guess of check_pattern, which only a cable can repair. */
static bool is_of_cabling(const struct finding *finding)
{
    return finding->is_guess && !class_has(finding->class, TRAIT_OF_RATE);
}

static bool is_explained(const struct comparison *comparison, const struct finding *finding)
{
    unsigned explained_by = fault_rule(finding->class)->explained_by;
    /* A lost or moved cable is reported already, and upsets the symmetry of all old parts. */
    if (is_of_cabling(finding) && comparison->is_recabled)
        return !guess_is_of_new_part(comparison->result, finding);
    for (enum finding_class change = 0; change < CLASS_COUNT; change++) {
        bool would_explain = change == finding->class || class_has_any(change, explained_by);
        for (unsigned i = 0; would_explain && i < finding->port_count; i++) {
            uint64_t key = change_key(comparison->result, finding->ports[i], change);
            if (index_map_has(&comparison->changes, key))
                return true;
        }
    }
    return false;
}

/* What lies in a gap of BEFORE may have stood there all along. The gap is reported instead. */
static bool lies_in_gap(const struct result *result, const struct finding *finding)
{
    if (!result_has_both_scans(result) || result_node(result, finding->witness)->is_pasted ||
        fabric_is_fully_seen(result_fabric(result, BEFORE)))
        return false;
    for (unsigned i = 0; i < finding->port_count; i++) {
        const struct port *was = result_port_on(result, finding->ports[i], BEFORE);
        if (was && port_is_unlinked(was))
            return false;
        if (!was ||
            !result_node(result, result_as_before(result, finding->ports[i]))->is_described ||
            (finding_is_link(finding) && was->peer == NONE))
            return true;
    }
    return false;
}

static bool is_checked(const struct result *result, const struct finding *finding)
{
    unsigned needed = fault_rule(finding->class)->checks;
    return needed ? result->options.checks & needed : result->options.checks == CHECK_ALL;
}

/* A fault that only BEFORE has is repaired only if AFTER would have shown it. A guess can also
 * vanish as its peers change. */
static void weigh_old_fault(struct result *result, struct finding finding)
{
    const struct fault_rule *rule = fault_rule(finding.class);
    uint32_t port = result_port_index_on(result, finding.ports[0], AFTER);
    if ((port != NONE || !finding.port_count) && finding.severity >= SEVERITY_WARNING &&
        !rule->ends_by_change && fabric_shows(result_fabric(result, AFTER), port, rule->aspect) &&
        !was_skipped(result, AFTER, &finding) &&
        (!is_of_cabling(&finding) || guess_is_made_good(result, &finding)))
        findings_add(&result->findings, finding_as_repaired(result, finding));
}

static void weigh_present_fault(const struct comparison *comparison, struct finding finding,
                                bool was_there)
{
    struct result *result = comparison->result;
    bool stood =
        was_there || fault_stood_unseen(result, &finding) || fault_is_known(result, &finding);
    if (stood && !finding.never_stands) {
        findings_add(&result->standing, finding);
        result->standing_count += finding_touches_hosts(result, &finding) &&
                                  policy_severity(result->options.policy, finding.class,
                                                  finding.severity) >= SEVERITY_WARNING;
        return;
    }
    if (was_skipped(result, BEFORE, &finding)) {
        result->unchecked_before++;
        return;
    }
    for (unsigned i = 0; i < finding.id_port_count; i++)
        finding.ports[i] = result_as_before(result, finding.ports[i]);
    /* On the same cables, a new guess comes only from new names. A port that was turned off is told
     * as a change of its link. */
    bool is_news =
        (!is_of_cabling(&finding) || comparison->has_grown) && finding.class != CLASS_PORT_DISABLED;
    if (finding.class == CLASS_FIRMWARE_MIXED)
        is_news = result_fabric(result, BEFORE)->readings.count;
    if (is_news && !lies_in_gap(result, &finding))
        findings_add(&result->findings, finding);
}

static bool allows_guesses(const struct result *result)
{
    return !result->options.plan && fabric_is_fully_seen(result_fabric(result, BEFORE)) &&
           fabric_is_fully_seen(result_fabric(result, AFTER));
}

static void compare_health(const struct comparison *comparison)
{
    struct result *result = comparison->result;
    struct health healths[2];
    struct index_map faults[2] = {{0}};
    for (enum side side = BEFORE; side <= AFTER; side++) {
        bool needs_guesses = !comparison->is_recabled || (side == AFTER && comparison->has_grown);
        healths[side] = health_of(result, side);
        if (allows_guesses(result) && needs_guesses)
            check_pattern(&healths[side]);
        ARRAY_EACH (const struct finding, finding, healths[side].findings)
            index_map_add(&faults[side], fault_key(result, finding));
    }
    for (enum side side = BEFORE; side <= AFTER; side++) {
        ARRAY_EACH (const struct finding, finding, healths[side].findings) {
            bool is_in_both = index_map_has(&faults[other_side(side)], fault_key(result, finding));
            if (!is_checked(result, finding) || is_explained(comparison, finding))
                continue;
            if (side == AFTER)
                weigh_present_fault(comparison, *finding, is_in_both);
            else if (!is_in_both)
                weigh_old_fault(result, *finding);
        }
        free(healths[side].findings.items);
    }
    index_map_release(&faults[BEFORE]);
    index_map_release(&faults[AFTER]);
}

/* Guesses are made of the fabric as it was expected, so what a log explains is no guess too. */
static void judge_alone(const struct comparison *comparison)
{
    struct result *result = comparison->result;
    struct health health = health_of(result, AFTER);
    struct health expected = {
        result, BEFORE, result_site(result, BEFORE), result_fabric(result, BEFORE), {0}};
    find_rising_counters(result, &health.findings);
    check_high_counters(&health);
    if (allows_guesses(result))
        check_pattern(&expected);
    ARRAY_EACH (const struct finding, finding, health.findings) {
        if (is_checked(result, finding) &&
            !(finding->class != CLASS_TOOL_WARNING && is_explained(comparison, finding)))
            findings_add(&result->findings, *finding);
    }
    ARRAY_EACH (const struct finding, guess, expected.findings)
        findings_add(&result->findings, *guess);
    free(health.findings.items);
    free(expected.findings.items);
}

void judge_health(struct result *result)
{
    struct comparison comparison = {.result = result};
    index_changes(&comparison);
    (result->is_diff ? compare_health : judge_alone)(&comparison);
    index_map_release(&comparison.changes);
    tie_down_ports_to_guesses(result);
}
