#include "src/wording/details.h"

#include "src/analysis/route_findings.h"
#include "src/wording/detail_writers.h"
#include "src/wording/guesses.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/phrases.h"
#include "src/wording/routes.h"
#include "src/wording/signal/signal.h"
#include "src/wording/trends.h"

static const char *port_beside_witness(const struct detail *detail, uint32_t port)
{
    return phrase_port(detail->result, detail->arena,
                       (struct port_ref){detail->finding->witness.side, port});
}

static const struct fabric *fabric_of_witness(const struct detail *detail)
{
    return result_fabric(detail->result, detail->finding->witness.side);
}

static const char *detail_not_active(const struct detail *detail)
{
    return arena_format(detail->arena, "%s %s/LinkUp",
                        detail->finding->witness.side == AFTER ? "now" : "is in",
                        logical_state_name(detail->witness->logical));
}

static const char *detail_lid_unassigned(const struct detail *detail)
{
    return detail->facts->lid
               ? arena_format(detail->arena, "had LID %u, and now has none", detail->facts->lid)
               : "has no LID";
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
    case CONFLICT_LINK:
        break;
    }
    if (claim->peer != NONE)
        return arena_format(detail->arena, "a link to %s",
                            port_beside_witness(detail, claim->peer));
    return claim->presence == PORT_NO_PEER ? "no link" : phrase_port_state(detail->arena, claim);
}

static const char *detail_conflict(const struct detail *detail)
{
    const struct conflict *conflict = detail->facts->conflict;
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

static const char *detail_guid_duplicate(const struct detail *detail)
{
    if (!detail->facts->conflict)
        return "two nodes have this port GUID";
    return arena_format(detail->arena, "this GUID answers at both %s and %s",
                        port_beside_witness(detail, detail->witness->peer),
                        port_beside_witness(detail, detail->facts->conflict->rival.peer));
}

static const char *detail_lid_duplicate(const struct detail *detail)
{
    const struct port *other =
        result_port_on(detail->result, detail->finding->ports[1], detail->finding->witness.side);
    return arena_format(
        detail->arena, "both answer to LID %u%s", detail->facts->lid,
        other && other->lid != detail->witness->lid ? ", as their LMC ranges overlap" : "");
}

static const char *detail_plane_missing(const struct detail *detail)
{
    unsigned missing = detail->facts->planes.missing;
    if (detail->facts->planes.lead_elsewhere)
        return arena_format(detail->arena, "is crossed with another cable on %s",
                            phrase_planes(detail->arena, missing));
    if (detail->facts->planes.are_crossed)
        return arena_format(detail->arena, "is crossed: the far end has other numbers for %s",
                            phrase_planes(detail->arena, missing));
    const struct site *site = result_site(detail->result, detail->finding->witness.side);
    unsigned up = site->connector_of ? site_cable_links(site, detail->finding->witness.port)
                                     : PLANES_MAX - (unsigned)__builtin_popcount(missing);
    return arena_format(detail->arena, "%u of %u planes %s up, and %s %s not", up,
                        detail->facts->planes.expected, phrase_agree(up, "is", "are"),
                        phrase_planes(detail->arena, missing),
                        phrase_agree((unsigned)__builtin_popcount(missing), "is", "are"));
}

static const char *detail_link_slow(const struct detail *detail)
{
    struct arena *arena = detail->arena;
    const char *rate = rate_text(arena, detail->facts->slow.rate);
    const char *expected = detail->facts->slow.megabits
                               ? arena_format(arena, "%u Gb/s", detail->facts->slow.megabits / 1000)
                               : rate_text(arena, detail->facts->slow.expected);
    switch (detail->facts->slow.reason) {
    case SLOW_FOR_PLAN:
        return arena_format(arena, "runs at %s; the plan has %s", rate, expected);
    case SLOW_FOR_POLICY:
        return arena_format(arena, "runs at %s; the policy expects %s", rate, expected);
    case SLOW_FOR_PORTS:
        return arena_format(arena, "runs at %s; both ends could do %s", rate, expected);
    case SLOW_FOR_MODELS:
        return arena_format(arena, "runs at %s; the models at both ends can do %s", rate,
                            speed_name(detail->facts->slow.expected.speed));
    case SLOW_ON_ONE_LANE:
        return arena_format(arena, "runs at %s: on one lane only", rate);
    case SLOW_FOR_PARALLELS:
    case SLOW_FOR_SIBLINGS:
        break;
    }
    return arena_format(arena, "runs at %s, but %s run at %s" GUESS, rate,
                        detail->facts->slow.reason == SLOW_FOR_PARALLELS ? "the cables beside it"
                                                                         : "links like it",
                        expected);
}

static const char *detail_firmware_mixed(const struct detail *detail)
{
    const struct majority_facts *facts = &detail->facts->majority;
    const struct placed_reading *readings = fabric_of_witness(detail)->readings.items;
    return arena_format(detail->arena, "runs %s; %u of %u nodes of its model run %s",
                        readings[facts->own].value.text, facts->votes, facts->members,
                        readings[facts->usual].value.text);
}

static const char *detail_tool_warning(const struct detail *detail)
{
    return detail->facts->readings.now->value.text;
}

static const char *detail_planned_link(const struct detail *detail)
{
    const struct planned_link *link = detail->facts->plan.link;
    const struct planned_link *rival = detail->facts->plan.rival;
    uint32_t side = detail->finding->witness.side;
    uint32_t far = detail->facts->plan.far_port;
    struct strbuf text = {0};
    if (detail->witness->peer == NONE)
        strbuf_format(&text, "is %s", phrase_port_state(detail->arena, detail->witness));
    else
        strbuf_format(&text, "goes to %s",
                      phrase_connector(detail->result, detail->arena,
                                       (struct port_ref){side, detail->witness->peer}));
    strbuf_format(
        &text, "; the plan has %s here%s",
        far == NONE ? phrase_planned_end(detail->arena, &link->ends[detail->facts->plan.far_end])
                    : phrase_connector(detail->result, detail->arena, (struct port_ref){side, far}),
        detail->facts->plan.far_name_is_unknown ? ", but the scan has no such node" : "");
    if (detail->result->is_diff && side == AFTER && !detail->result->options.history)
        strbuf_add(&text, detail->facts->plan.was_open ? "; still open" : "; newly broken");
    strbuf_add(&text, rival ? ". The plan contradicts itself" : "");
    return strbuf_finish(&text, detail->arena);
}

static const char *detail_trend(const struct detail *detail)
{
    return phrase_trend(detail->arena, detail->facts->trend);
}

/* A class has a writer, or always the same words. */
static const struct {
    detail_writer *write;
    const char *words;
} details[CLASS_COUNT] = {
    [CLASS_LINK_LOST] = {.write = detail_link_lost},
    [CLASS_LINK_UNOBSERVED] = {.write = detail_link_unobserved},
    [CLASS_LINK_MOVED] = {.write = detail_link_moved},
    [CLASS_LINK_ADDED] = {.write = detail_link_added},
    [CLASS_LINK_DEGRADED] = {.write = detail_rate_changed},
    [CLASS_LINK_IMPROVED] = {.write = detail_rate_changed},
    [CLASS_PORT_NOT_ACTIVE] = {.write = detail_not_active},
    [CLASS_NODE_MISSING] = {.write = detail_node_missing},
    [CLASS_NODE_UNOBSERVED] = {.write = detail_node_unobserved},
    [CLASS_NODE_REPLACED] = {.write = detail_node_replaced},
    [CLASS_NODE_ADDED] = {.write = detail_node_added},
    [CLASS_NODE_RENAMED] = {.write = detail_node_renamed},
    [CLASS_LID_CHANGED] = {.write = detail_lid_changed},
    [CLASS_LID_UNASSIGNED] = {.write = detail_lid_unassigned},
    [CLASS_AGGREGATION_NODE_LOST] = {.write = detail_aggregation_node_lost},
    [CLASS_SOURCE_CONFLICT] = {.write = detail_conflict},
    [CLASS_LINK_FLAPPED] = {.write = detail_link_downs},
    [CLASS_LINK_BOUNCED] = {.write = detail_link_downs},
    [CLASS_REBOOT_SUSPECTED] = {.write = detail_reboot_suspected},
    [CLASS_SWITCH_REBOOTED] = {.write = detail_uptime},
    [CLASS_ADAPTER_RESTARTED] = {.write = detail_uptime},
    [CLASS_ERRORS_RISING] = {.write = detail_counters},
    [CLASS_DROPS_RISING] = {.write = detail_counters},
    [CLASS_ERRORS_HIGH] = {.write = detail_high_counters},
    [CLASS_FIRMWARE_CHANGED] = {.write = detail_firmware_changed},
    [CLASS_MANAGER_MOVED] = {.write = detail_manager_moved},
    [CLASS_CABLE_REPLACED] = {.write = detail_cable_serial},
    [CLASS_CABLE_RESEATED] = {.write = detail_cable_serial},
    [CLASS_GUID_DUPLICATE] = {.write = detail_guid_duplicate},
    [CLASS_LID_DUPLICATE] = {.write = detail_lid_duplicate},
    [CLASS_PLANE_MISSING] = {.write = detail_plane_missing},
    [CLASS_LINK_SLOW] = {.write = detail_link_slow},
    [CLASS_MODULE_FAULT] = {.write = detail_signal},
    [CLASS_LIGHT_LOW] = {.write = detail_signal},
    [CLASS_LIGHT_HIGH] = {.write = detail_signal},
    [CLASS_HARDWARE_ALARM] = {.write = detail_tool_warning},
    [CLASS_LINK_WORSENING] = {.write = detail_trend},
    [CLASS_BER_HIGH] = {.write = detail_signal},
    [CLASS_SWITCH_ABSENT] = {.write = detail_switch_absent},
    [CLASS_TIER_MISMATCH] = {.write = detail_tier_mismatch},
    [CLASS_UPLINKS_FEWER] = {.write = detail_missing_cable},
    [CLASS_ADAPTERS_FEWER] = {.write = detail_missing_cable},
    [CLASS_LINK_CROSSED] = {.write = detail_crossed},
    [CLASS_RAIL_MISMATCH] = {.write = detail_rail_mismatch},
    [CLASS_FIRMWARE_MIXED] = {.write = detail_firmware_mixed},
    [CLASS_ROUTE_BROKEN] = {.write = detail_route_broken},
    [CLASS_TOOL_WARNING] = {.write = detail_tool_warning},
    [CLASS_LINK_MISSING] = {.write = detail_planned_link},
    [CLASS_LINK_MISWIRED] = {.write = detail_planned_link},
    [CLASS_LINK_UNCONFIRMED] = {.write = detail_planned_link},
    [CLASS_LINK_UNPLANNED] = {.words = "is not in the plan"},

    [CLASS_MANAGER_MISSING] = {.words = "ibdiagnet finds no master subnet manager in this fabric"},
    [CLASS_MANAGER_DOWN] = {.words = "sminfo gets no answer, although the fabric could be scanned"},
    [CLASS_MANAGER_DUPLICATE] = {.words = "both act as the master subnet manager"},
    [CLASS_CREDIT_LOOP] =
        {.words = "each of these output ports waits for the next, and the last for the first"},
    [CLASS_LINK_IDLE] = {.words = "up, and on no route between hosts"},
    [CLASS_PORT_DISABLED] = {.words = "Down/Disabled"},
    [CLASS_OUTAGE] = {.words = "went down together, and came back"},
    [CLASS_SUBNET_UNOBSERVED] = {.words = "only the first capture has a scan of it"},
};

const char *finding_detail(const struct result *result, struct arena *arena,
                           const struct finding *finding)
{
    bool is_repaired = finding->class == CLASS_FAULT_REPAIRED;
    enum finding_class class = is_repaired ? finding->repaired_class : finding->class;
    struct detail detail = {
        result,
        finding,
        &finding->facts,
        arena,
        result_port(result, finding->witness),
        match_twin_port(&result->match, finding->witness.side, finding->witness.port)};
    static detail_writer *const by_witness[] = {[SEEN_AT_ONE_END] = detail_of_end,
                                                [SEEN_IN_HOST_LOG] = detail_of_log,
                                                [SEEN_BY_JOB] = detail_of_timeout};
    detail_writer *write = finding->is_from_events ? detail_events : details[class].write;
    write = finding->seen_by ? by_witness[finding->seen_by] : write;
    const char *text = write ? write(&detail) : details[class].words;
    text = text ? text : class_info(class)->tag;
    uint64_t pairs = 0;
    if (finding_routed_pairs(result, finding, &pairs) && (pairs || class != CLASS_LINK_IDLE))
        text = arena_format(arena, "%s; %s used it", text, counted(arena, pairs, "route"));
    if (is_repaired)
        return arena_format(arena, "is in order again. Before: %s", text);
    return finding->was_disabled ? arena_format(arena, "%s; UFM or an operator disabled it", text)
                                 : text;
}
