/* The details of findings that compare two captures. */
#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/wording/detail_writers.h"

static const char *state_of(const struct detail *detail, const struct port *port)
{
    return phrase_port_state(detail->arena, port);
}

static const char *phrase_loss(const struct detail *detail)
{
    const struct port *far =
        result_port_on(detail->result, (struct port_ref){BEFORE, detail->witness->peer}, AFTER);
    bool ends_differ = far && far->presence == PORT_DOWN && far->physical != detail->twin->physical;
    return arena_format(detail->arena, "was %s, now %s%s%s", state_of(detail, detail->witness),
                        state_of(detail, detail->twin), ends_differ ? " at " : "",
                        ends_differ ? detail_connector(detail, detail->finding->witness.port) : "");
}

static const char *phrase_unobserved(const struct detail *detail, enum unobserved_reason reason)
{
    static const char *const reasons[] = {
        [UNOBSERVED_NOT_SHOWN] = "not seen",
        [UNOBSERVED_DISPUTED] = "the sources disagree",
        [UNOBSERVED_UNMATCHED] = "a label or GUID that cannot be matched",
        [UNOBSERVED_OTHER_CABLE] = "its port holds another cable"};
    return arena_format(
        detail->arena,
        detail->finding->witness.side == BEFORE ? "was %s; now: %s" : "is %s; before: %s",
        state_of(detail, detail->witness),
        reason == UNOBSERVED_NOT_SHOWN && detail->twin ? state_of(detail, detail->twin)
                                                       : reasons[reason]);
}

static const char *phrase_move(const struct detail *detail)
{
    const struct result *result = detail->result;
    struct arena *arena = detail->arena;
    const struct port *now = detail->twin;
    struct port_ref kept = {AFTER, result->match.port_twin[BEFORE][detail->finding->witness.port]};
    const struct node *node = result_node(result, kept);
    const char *move =
        arena_format(arena, "%s now goes to %s",
                     node->port_count == 1 ? node_short_name(arena, node)
                                           : phrase_connector(result, arena, kept),
                     phrase_connector(result, arena, (struct port_ref){AFTER, now->peer}));
    return rate_change(detail->witness->rate, now->rate) == 0
               ? move
               : arena_format(arena, "%s, at %s instead of %s", move, rate_text(arena, now->rate),
                              rate_text(arena, detail->witness->rate));
}

static const char *phrase_link_downs(const struct detail *detail)
{
    const struct timeline *timeline = detail->result->timeline;
    const struct finding *finding = detail->finding;
    struct arena *arena = detail->arena;
    if (finding->link_down == NONE)
        return inflect(arena, finding->amount,
                       "is up, but broke {once|# times} since the first capture");
    const struct link_down *first = &timeline->link_downs.items[finding->link_down];
    const struct link_down *last = &timeline->link_downs.items[detail->facts->link_downs.last];
    bool is_undated = detail->facts->link_downs.is_undated;
    int64_t downtime = detail->facts->link_downs.downtime;
    return inflect(arena, finding->amount, "went down {once |}%s UTC%s; down for %s",
                   phrase_times(arena, finding->amount, first->start, last->start),
                   phrase_time_caveat(detail->result, timeline_event(timeline, first->event)),
                   is_undated && !downtime
                       ? "an unknown time"
                       : arena_format(arena, "%s%s in all", is_undated ? "at least " : "",
                                      time_duration_text(arena, downtime)));
}

static const char *phrase_growth(const struct detail *detail)
{
    struct strbuf text = {0};
    double hours = result_hours(detail->result);
    for (uint32_t i = 0; i < detail->facts->growth.count; i++) {
        const struct counter_growth *growth = &detail->facts->growth.items[i];
        strbuf_separate(&text, "; ");
        strbuf_format(
            &text, "%s at %s %s by %s%" PRIu64, reading_info(growth->counter)->name,
            phrase_port(detail->result, detail->arena, (struct port_ref){AFTER, growth->port}),
            growth->is_reset ? "was reset, and grew" : "grew",
            growth->is_reset || growth->is_at_ceiling ? "at least " : "", growth->amount);
        double hourly = hours > 0 ? (double)growth->amount / hours : 0;
        if (growth->is_delta)
            strbuf_add(&text, " while ibdiagnet ran");
        else if (hours > 0)
            strbuf_format(&text, ", %.*f an hour", hourly < 10 ? 1 : 0, hourly);
    }
    return strbuf_finish(&text, detail->arena);
}

static const char *phrase_uptime(const struct detail *detail)
{
    const struct placed_reading *was = detail->facts->readings.was;
    const struct placed_reading *now = detail->facts->readings.now;
    struct arena *arena = detail->arena;
    const char *boot = now->taken
                           ? arena_format(arena, "booted at %s%s: ",
                                          time_to_minute(arena, now->taken - reading_duration(now)),
                                          phrase_time_caveat(detail->result, NULL))
                           : "";
    return arena_format(arena, "%sup for %s%s%s", boot, phrase_reading(arena, now),
                        was ? "; in the first capture it had been up for " : "",
                        was ? phrase_reading(arena, was) : "");
}

static const char *detail_of_link(const struct detail *detail)
{
    const union finding_facts *facts = detail->facts;
    const struct port *now = detail->twin;
    struct arena *arena = detail->arena;
    switch (detail->class) {
    case CLASS_LINK_LOST:
        return phrase_loss(detail);
    case CLASS_LINK_UNOBSERVED:
        return phrase_unobserved(detail, facts->unobserved);
    case CLASS_LINK_MOVED:
        return phrase_move(detail);
    case CLASS_LINK_ADDED:
        return arena_format(arena, "new, %s", state_of(detail, detail->witness));
    case CLASS_LINK_DEGRADED:
    case CLASS_LINK_IMPROVED:
        return arena_format(arena, "was %s, now %s%s", rate_text(arena, detail->witness->rate),
                            now->peer == NONE ? rate_text(arena, now->rate) : state_of(detail, now),
                            now->logical == LOGICAL_ACTIVE ? " Active/LinkUp" : "");
    case CLASS_LINK_FLAPPED:
    case CLASS_LINK_BOUNCED:
        return phrase_link_downs(detail);
    case CLASS_ERRORS_RISING:
    case CLASS_DROPS_RISING:
        return phrase_growth(detail);
    case CLASS_CABLE_REPLACED:
        return arena_format(arena, "S/N was %s, now %s", facts->readings.was->value.text,
                            facts->readings.now->value.text);
    case CLASS_CABLE_RESEATED:
        return arena_format(arena,
                            "went down and is back with the same cable, S/N %s: it may have been "
                            "reseated, but was not replaced",
                            facts->readings.now->value.text);
    default:
        return NULL;
    }
}

const char *detail_of_change(const struct detail *detail)
{
    const struct result *result = detail->result;
    const union finding_facts *facts = detail->facts;
    const struct node *node = fabric_node(detail->fabric, detail->witness->node);
    const struct node *now =
        match_twin_node(&result->match, detail->finding->witness.side, detail->witness->node);
    struct arena *arena = detail->arena;
    switch (detail->class) {
    case CLASS_NODE_MISSING:
        return facts->neighbour_is_gone_too ? "off or cut off" : "gone";
    case CLASS_NODE_UNOBSERVED:
        return detail->finding->witness.side == BEFORE
                   ? "the second capture does not list it, but cannot show that it is gone"
                   : "the first capture does not list it, but cannot show that it was absent";
    case CLASS_NODE_REPLACED:
        if (names_agree(node, now))
            return arena_format(arena, "its GUID is now " GUID_FORMAT, now->guid);
        return arena_format(arena, "its GUID is now " GUID_FORMAT ", and its name \"%s\"",
                            now->guid, now->name);
    case CLASS_NODE_ADDED:
        return arena_format(arena, "a new %s", node_kind_name(node->kind));
    case CLASS_NODE_RENAMED:
        return arena_format(arena, "now \"%s\"", now->name);
    case CLASS_LID_CHANGED:
        return arena_format(arena, "LID %u is now %u", detail->witness->lid, detail->twin->lid);
    case CLASS_AGGREGATION_NODE_LOST:
        return arena_format(arena, "gone from %s", node_title(arena, node));
    case CLASS_REBOOT_SUSPECTED:
        return arena_format(arena,
                            "events show it down at %s UTC%s; only its uptime can confirm a reboot",
                            time_to_second(arena, facts->interruption->start),
                            phrase_time_caveat(result, timeline_event(result->timeline,
                                                                      facts->interruption->event)));
    case CLASS_SWITCH_REBOOTED:
    case CLASS_ADAPTER_RESTARTED:
        return phrase_uptime(detail);
    case CLASS_FIRMWARE_CHANGED:
        return arena_format(arena, "firmware was %s, now %s", facts->readings.was->value.text,
                            facts->readings.now->value.text);
    case CLASS_MANAGER_MOVED:
        return arena_format(
            arena, "the master is now %s",
            phrase_port(result, arena, (struct port_ref){AFTER, facts->readings.now->port}));
    default:
        return detail_of_link(detail);
    }
}
