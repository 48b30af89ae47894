#include "src/wording/details.h"

#include "src/analysis/detectors.h"
#include "src/site/node_readings.h"
#include "src/wording/detail_writers.h"
#include "src/wording/history.h"
#include "src/wording/routes.h"
#include "src/wording/signal/signal.h"

static const char *detail_port(const struct detail *detail, uint32_t port)
{
    return phrase_port(detail->result, detail->arena,
                       (struct port_ref){detail->finding->witness.side, port});
}

const char *detail_connector(const struct detail *detail, uint32_t port)
{
    return phrase_connector(detail->result, detail->arena,
                            (struct port_ref){detail->finding->witness.side, port});
}

static const char *phrase_claim(const struct detail *detail, const struct port *claim)
{
    switch (detail->facts->conflict->kind) {
    case CONFLICT_RATE:
        return rate_text(detail->arena, claim->rate);
    case CONFLICT_STATE:
        return logical_state_name(claim->logical);
    case CONFLICT_LID:
        return lid_is_valid(claim->lid) ? arena_format(detail->arena, "LID %u", claim->lid)
                                        : "no LID";
    default:
        if (claim->peer != NONE)
            return arena_format(detail->arena, "a link to %s", detail_port(detail, claim->peer));
        return claim->presence == PORT_NO_PEER ? "no link"
                                               : phrase_port_state(detail->arena, claim);
    }
}

static const char *phrase_conflict(const struct detail *detail, const struct conflict *conflict)
{
    const struct capture *capture = result_capture(detail->result, detail->finding->witness.side);
    struct arena *arena = detail->arena;
    if (!conflict)
        return arena_format(
            arena,
            "was %s, now %s, and so on for every link above QDR: the second scan was made by a "
            "tool too old for these speeds, or the whole fabric is slow",
            rate_text(arena, detail->witness->rate), rate_text(arena, detail->twin->rate));
    return arena_format(
        arena, "%s says %s, but %s says %s", capture_place(capture, arena, conflict->first),
        phrase_claim(detail, detail->witness), capture_place(capture, arena, conflict->second),
        phrase_claim(detail, &conflict->rival));
}

static const char *phrase_missing_planes(const struct detail *detail)
{
    const char *planes = phrase_planes(detail->arena, detail->facts->planes.missing);
    unsigned count = (unsigned)__builtin_popcount(detail->facts->planes.missing);
    if (detail->facts->planes.lead_elsewhere)
        return arena_format(detail->arena, "is crossed with another cable on %s", planes);
    if (detail->facts->planes.are_crossed)
        return arena_format(detail->arena, "is crossed: the far end has other numbers for %s",
                            planes);
    const struct site *site = result_site(detail->result, detail->finding->witness.side);
    unsigned up = site->connector_of ? site_cable_links(site, detail->finding->witness.port)
                                     : PLANES_MAX - count;
    return inflect(detail->arena, up, "# of %u planes {is|are} up, and %s %s not",
                   detail->facts->planes.expected, planes, phrase_agree(count, "is", "are"));
}

static const char *phrase_slow_link(struct arena *arena, const union finding_facts *facts,
                                    struct rate rate)
{
    static const char *const reasons[] = {
        [SLOW_FOR_PLAN] = "; the plan has $",
        [SLOW_FOR_POLICY] = "; the policy expects $",
        [SLOW_FOR_PORTS] = "; both ends could do $",
        [SLOW_FOR_MODELS] = "; the models at both ends can do $",
        [SLOW_ON_ONE_LANE] = ": on one lane only",
        [SLOW_FOR_PARALLELS] = (", but the cables beside it run at $" GUESS),
        [SLOW_FOR_SIBLINGS] = (", but links like it run at $" GUESS)};
    const char *expected = rate_text(arena, facts->slow.expected);
    if (facts->slow.reason == SLOW_FOR_MODELS)
        expected = speed_name(facts->slow.expected.speed);
    else if (facts->slow.megabits)
        expected = arena_format(arena, "%u Gb/s", facts->slow.megabits / 1000);
    return arena_format(arena, "runs at %s%s", rate_text(arena, rate),
                        fill_in(arena, reasons[facts->slow.reason], 0, expected));
}

static const char *phrase_high_counters(const struct detail *detail)
{
    uint32_t port = detail->finding->witness.port;
    const struct placed_reading *uptime =
        reading_of_node(detail->fabric, fabric_owner(detail->fabric, port), READING_UPTIME);
    const char *counters =
        phrase_nonzero_counters(detail->arena, detail->fabric, port, LINK_COUNTERS);
    if (!uptime)
        return counters;
    return arena_format(detail->arena, "%s; %.0f an hour over its uptime of %s", counters,
                        (double)detail->finding->harm, phrase_reading(detail->arena, uptime));
}

static const char *phrase_planned_link(const struct detail *detail)
{
    const union finding_facts *facts = detail->facts;
    struct arena *arena = detail->arena;
    const char *is =
        detail->witness->peer == NONE
            ? arena_format(arena, "is %s", phrase_port_state(arena, detail->witness))
            : arena_format(arena, "goes to %s", detail_connector(detail, detail->witness->peer));
    const char *planned =
        facts->plan.far_port == NONE
            ? phrase_planned_end(arena, &facts->plan.link->ends[facts->plan.far_end])
            : detail_connector(detail, facts->plan.far_port);
    const char *age = "";
    if (detail->result->is_diff && detail->finding->witness.side == AFTER &&
        !detail->result->options.history)
        age = facts->plan.was_open ? "; still open" : "; newly broken";
    return arena_format(arena, "%s; the plan has %s here%s%s%s", is, planned,
                        facts->plan.far_name_is_unknown ? ", but the scan has no such node" : "",
                        age, facts->plan.rival ? ". The plan contradicts itself" : "");
}

static const char *phrase_broken_route(const struct detail *detail, const struct route_break *route)
{
    const struct fabric *fabric = result_fabric(detail->result, AFTER);
    return inflect(detail->arena, route->pairs, "%s: # route{s}, such as %s to %s (LID %u)",
                   phrase_fate(route->step.fate),
                   node_short_name(detail->arena, fabric_owner(fabric, route->source)),
                   node_short_name(detail->arena, fabric_owner(fabric, route->destination)),
                   route->lid);
}

/* What one capture can show. */
static const char *detail_of_fault(const struct detail *detail)
{
    const union finding_facts *facts = detail->facts;
    const struct placed_reading *readings = detail->fabric->readings.items;
    struct arena *arena = detail->arena;
    uint32_t side = detail->finding->witness.side;
    const struct port *other;
    switch (detail->class) {
    case CLASS_PORT_NOT_ACTIVE:
        return arena_format(arena, "%s %s/LinkUp", side == AFTER ? "now" : "is in",
                            logical_state_name(detail->witness->logical));
    case CLASS_LID_UNASSIGNED:
        return facts->lid ? arena_format(arena, "had LID %u, and now has none", facts->lid)
                          : "has no LID";
    case CLASS_SOURCE_CONFLICT:
        return phrase_conflict(detail, facts->conflict);
    case CLASS_GUID_DUPLICATE:
        if (!facts->conflict)
            return "two nodes have this port GUID";
        return arena_format(arena, "this GUID answers at both %s and %s",
                            detail_port(detail, detail->witness->peer),
                            detail_port(detail, facts->conflict->rival.peer));
    case CLASS_LID_DUPLICATE:
        other = result_port_on(detail->result, detail->finding->ports[1], side);
        return arena_format(
            arena, "both answer to LID %u%s", facts->lid,
            other && other->lid != detail->witness->lid ? ", as their LMC ranges overlap" : "");
    case CLASS_PLANE_MISSING:
        return phrase_missing_planes(detail);
    case CLASS_LINK_SLOW:
        return phrase_slow_link(arena, facts, detail->witness->rate);
    case CLASS_ERRORS_HIGH:
        return phrase_high_counters(detail);
    case CLASS_HARDWARE_ALARM:
    case CLASS_TOOL_WARNING:
        return facts->readings.now->value.text;
    case CLASS_LINK_WORSENING:
        return phrase_trend(arena, facts->trend);
    case CLASS_FIRMWARE_MIXED:
        return arena_format(arena, "runs %s; %u of %u nodes of its model run %s",
                            readings[facts->majority.own].value.text, facts->majority.votes,
                            facts->majority.members, readings[facts->majority.usual].value.text);
    case CLASS_ROUTE_BROKEN:
        return phrase_broken_route(detail, facts->route);
    default:
        break;
    }
    if (class_has(detail->class, TRAIT_OF_PLAN))
        return phrase_planned_link(detail);
    if (!class_has(detail->class, TRAIT_OF_SIGNAL))
        return NULL;
    struct port_phy end;
    port_phy_read(detail->fabric, detail->finding->witness.port, &end);
    return phrase_signal(arena, facts->signal, &end.phy);
}

/* NULL for a class that has no words. */
static const char *phrase_facts(const struct detail *detail)
{
    static detail_writer *const by_witness[] = {[SEEN_AT_ONE_END] = detail_of_end,
                                                [SEEN_IN_HOST_LOG] = detail_of_log,
                                                [SEEN_BY_JOB] = detail_of_timeout};
    static const char *const always[CLASS_COUNT] = {
        [CLASS_LINK_UNPLANNED] = "is not in the plan",
        [CLASS_MANAGER_MISSING] = "ibdiagnet finds no master subnet manager in this fabric",
        [CLASS_MANAGER_DOWN] = "sminfo gets no answer, although the fabric could be scanned",
        [CLASS_MANAGER_DUPLICATE] = "both act as the master subnet manager",
        [CLASS_CREDIT_LOOP] =
            "each of these output ports waits for the next, and the last for the first",
        [CLASS_LINK_IDLE] = "up, and on no route between hosts",
        [CLASS_PORT_DISABLED] = "Down/Disabled",
        [CLASS_OUTAGE] = "went down together, and came back",
        [CLASS_SUBNET_UNOBSERVED] = "only the first capture has a scan of it"};
    if (detail->finding->seen_by)
        return by_witness[detail->finding->seen_by](detail);
    if (detail->finding->is_from_events)
        return detail_of_events(detail);
    const char *text = always[detail->class];
    text = text ? text : detail_of_change(detail);
    text = text ? text : detail_of_guess(detail);
    return text ? text : detail_of_fault(detail);
}

const char *finding_detail(const struct result *result, struct arena *arena,
                           const struct finding *finding)
{
    bool is_repaired = finding->class == CLASS_FAULT_REPAIRED;
    enum finding_class class = is_repaired ? finding->repaired_class : finding->class;
    struct port_ref witness = finding->witness;
    const struct fabric *fabric = result_fabric(result, witness.side);
    const struct port *port = fabric_port(fabric, witness.port);
    const struct port *twin = match_twin_port(&result->match, witness.side, witness.port);
    struct detail detail = {result, finding, class, &finding->facts, arena, fabric, port, twin};
    const char *text = phrase_facts(&detail);
    text = text ? text : class_info(class)->tag;
    uint64_t pairs = 0;
    if (finding_routed_pairs(result, finding, &pairs) && (pairs || class != CLASS_LINK_IDLE))
        text = inflect(arena, pairs, "%s; # route{s} used it", text);
    if (is_repaired)
        return arena_format(arena, "is in order again. Before: %s", text);
    return finding->was_disabled ? arena_format(arena, "%s; UFM or an operator disabled it", text)
                                 : text;
}
