#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/analysis/hosts/hosts.h"

/* With fewer links than this at one old speed, a real fault is likelier than an old tool. */
enum { MISREAD_LINKS_MIN = 4 };

/* The rate of a port's link as each of its sources has it: the same twice, unless they disagree. */
static void claimed_rates(const struct result *result, enum side side, uint32_t port,
                          struct rate rates[2])
{
    const struct fabric *fabric = result_fabric(result, side);
    const struct conflict *conflict = port_is_disputed(fabric_port(fabric, port), CONFLICT_RATE)
                                          ? fabric_conflict(fabric, CONFLICT_RATE, port)
                                          : NULL;
    rates[0] = fabric_port(fabric, port)->rate;
    rates[1] = conflict ? conflict->rival.rate : rates[0];
    for (int i = 0; i < 2; i++) {
        rates[i].width = result->options.checks & CHECK_WIDTH ? rates[i].width : 0;
        rates[i].speed = result->options.checks & CHECK_SPEED ? rates[i].speed : 0;
    }
}

struct rate_outcomes {
    int worst, best;
    bool claims_are_unchanged;
};

static struct rate_outcomes compare_rates(const struct result *result, uint32_t port)
{
    struct rate was[2];
    struct rate now[2];
    claimed_rates(result, BEFORE, port, was);
    claimed_rates(result, AFTER, result->match.port_twin[BEFORE][port], now);
    int changes[4];
    struct rate_outcomes outcomes = {1, -1, false};
    for (int i = 0; i < 4; i++) {
        changes[i] = rate_change(was[i / 2], now[i % 2]);
        outcomes.worst = MIN(outcomes.worst, changes[i]);
        outcomes.best = MAX(outcomes.best, changes[i]);
    }
    outcomes.claims_are_unchanged = (!changes[0] && !changes[3]) || (!changes[1] && !changes[2]);
    return outcomes;
}

bool rate_drop_is_in_doubt(const struct result *result, uint32_t port)
{
    struct rate_outcomes outcomes = compare_rates(result, port);
    return outcomes.worst < 0 && outcomes.best >= 0 && !outcomes.claims_are_unchanged;
}

/* A scan of switches only names no adapter's GUID, but a rate is still the old cable's when the
 * peer's name and port are the same. */
static bool has_same_unidentified_peer(const struct result *result, uint32_t port)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    const struct peer_hint *hint =
        fabric_peer_hint(result_fabric(result, AFTER), result->match.port_twin[BEFORE][port]);
    const struct port *far = fabric_port(before, fabric_port(before, port)->peer);
    return hint && hint->number == far->number &&
           strcmp(hint->name, fabric_node(before, far->node)->name) == 0;
}

/* The end of a BEFORE link through which AFTER shows the same link, or NONE. */
static uint32_t comparable_end(const struct result *result, uint32_t link)
{
    const struct match *match = &result->match;
    uint32_t ends[] = {link, fabric_port(match->fabric[BEFORE], link)->peer};
    for (int i = 0; i < 2; i++) {
        const struct port *now = match_twin_port(match, BEFORE, ends[i]);
        if (now && now->peer != NONE && now->peer == match->port_twin[BEFORE][ends[!i]])
            return ends[i];
        if (now && now->presence == PORT_PEER_UNKNOWN &&
            has_same_unidentified_peer(result, ends[i]))
            return ends[i];
    }
    return NONE;
}

/* A tool that predates FDR prints an old speed for every newer link. So AFTER then knows no newer
 * speed at all, where BEFORE has several links with one. */
static bool suspects_old_tool(const struct match *match)
{
    ARRAY_EACH (const struct port, port, match->fabric[AFTER]->ports) {
        if (port->rate.speed > SPEED_QDR_OR_FDR10)
            return false;
    }
    const struct fabric *before = match->fabric[BEFORE];
    unsigned newer_links = 0;
    for (uint32_t port = 0; port < before->ports.count; port++) {
        const struct port *twin = match_twin_port(match, BEFORE, port);
        newer_links += fabric_leads_link(before, port) &&
                       fabric_port(before, port)->rate.speed >= SPEED_FDR && twin &&
                       twin->rate.speed;
    }
    return newer_links >= MISREAD_LINKS_MIN;
}

static void diff_rates(struct result *result)
{
    bool misreads = result->options.checks & CHECK_SPEED && suspects_old_tool(&result->match);
    bool has_told = false;
    ARRAY_EACH (const uint32_t, link, result->match.changed_links) {
        struct port_ref end = {BEFORE, comparable_end(result, *link)};
        if (end.port == NONE)
            continue;
        const struct port *was = result_port(result, end);
        const struct port *now = result_port_on(result, end, AFTER);
        if (rates_equal(was->rate, now->rate))
            continue;
        struct rate_outcomes outcomes = compare_rates(result, end.port);
        bool is_misread = misreads && was->rate.speed >= SPEED_FDR && now->rate.speed &&
                          now->rate.width >= was->rate.width;
        if (is_misread && !has_told) {
            struct finding *finding = finding_add_change(result, CLASS_SOURCE_CONFLICT, end);
            finding->severity = SEVERITY_UNKNOWN;
            finding->qualifier = "speeds";
            has_told = true;
        } else if (!is_misread && (outcomes.best < 0 || outcomes.worst > 0)) {
            finding_add_change(result,
                               outcomes.best < 0 ? CLASS_LINK_DEGRADED : CLASS_LINK_IMPROVED, end);
        }
    }
}

static bool is_known_at_one_end(const struct result *result, uint32_t port, uint32_t twin)
{
    return is_lone_end(result_fabric(result, BEFORE), port) ||
           (fabric_owner(result_fabric(result, AFTER), twin)->is_pasted &&
            is_lone_end(result_fabric(result, AFTER), twin));
}

/* A host gives its rate in Gb/s, which tells no width from a speed. */
static void diff_rates_of_ends(struct result *result)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    const struct fabric *after = result_fabric(result, AFTER);
    if (!fabric_has_lone_ends(before) && !fabric_has_lone_ends(after))
        return;
    for (uint32_t port = 0; port < before->ports.count; port++) {
        uint32_t twin = result->match.port_twin[BEFORE][port];
        if (twin == NONE || !is_known_at_one_end(result, port, twin) ||
            match_doubts_link(&result->match, BEFORE, port))
            continue;
        struct port_end was = port_end_of(before, port);
        struct port_end now = port_end_of(after, twin);
        if (megabits_are_a_rate(now.megabits) && now.megabits < was.megabits &&
            (!was.peer_name || !now.peer_name || strcmp(was.peer_name, now.peer_name) == 0))
            findings_add(&result->findings, finding_of_changed_end(result, CLASS_LINK_DEGRADED,
                                                                   (struct port_ref){BEFORE, port},
                                                                   SLOWER_THAN_BEFORE));
    }
}

static bool is_waiting(const struct port *port)
{
    return port && logical_is_waiting(port->logical);
}

static void diff_logical_states(struct result *result)
{
    const struct fabric *after = result_fabric(result, AFTER);
    const struct match *match = &result->match;
    for (uint32_t index = 0; index < after->ports.count; index++) {
        const struct port *port = fabric_port(after, index);
        if (!port_awaits_manager(after, index) || port->node >= after->scanned_count)
            continue;
        const struct port *was = match_twin_port(match, AFTER, index);
        struct port_ref old_end = {BEFORE, match->port_twin[AFTER][index]};
        if (is_waiting(was) ||
            (was && was->peer != NONE && is_waiting(fabric_port(match->fabric[BEFORE], was->peer))))
            continue;
        struct port_ref end = {AFTER, index};
        if (port->peer != NONE)
            finding_add_change(result, CLASS_PORT_NOT_ACTIVE, end);
        else if (was && was->peer != NONE &&
                 comparable_end(result, MIN(old_end.port, was->peer)) == old_end.port)
            finding_add_change(result, CLASS_PORT_NOT_ACTIVE, old_end)->witness = end;
    }
}

void diff_link_quality(struct result *result)
{
    if (result->options.checks & (CHECK_WIDTH | CHECK_SPEED))
        diff_rates(result);
    if ((result->options.checks & (CHECK_WIDTH | CHECK_SPEED)) == (CHECK_WIDTH | CHECK_SPEED))
        diff_rates_of_ends(result);
    if (result->is_diff && result_has_both_scans(result) && result->options.checks & CHECK_STATE &&
        result_fabric(result, AFTER)->counts.waiting_ports)
        diff_logical_states(result);
}
