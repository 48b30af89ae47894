/* The details of findings that compare two captures. */

#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/wording/detail_writers.h"
#include "src/wording/phrases.h"

static const char *state_of(const struct detail *detail, const struct port *port)
{
    return phrase_port_state(detail->arena, port);
}

const char *detail_link_lost(const struct detail *detail)
{
    const struct result *result = detail->result;
    const struct port *far =
        result_port_on(result, (struct port_ref){BEFORE, detail->witness->peer}, AFTER);
    bool ends_differ = far && far->presence == PORT_DOWN && far->physical != detail->twin->physical;
    return arena_format(
        detail->arena, "was %s, now %s%s%s", state_of(detail, detail->witness),
        state_of(detail, detail->twin), ends_differ ? " at " : "",
        ends_differ ? phrase_connector(result, detail->arena, detail->finding->witness) : "");
}

const char *detail_link_unobserved(const struct detail *detail)
{
    static const char *const reasons[] = {
        [UNOBSERVED_NOT_SHOWN] = "not seen",
        [UNOBSERVED_DISPUTED] = "the sources disagree",
        [UNOBSERVED_UNMATCHED] = "a label or GUID that cannot be matched",
        [UNOBSERVED_OTHER_CABLE] = "its port holds another cable"};
    enum unobserved_reason reason = detail->facts->unobserved;
    return arena_format(
        detail->arena,
        detail->finding->witness.side == BEFORE ? "was %s; now: %s" : "is %s; before: %s",
        state_of(detail, detail->witness),
        reason == UNOBSERVED_NOT_SHOWN && detail->twin ? state_of(detail, detail->twin)
                                                       : reasons[reason]);
}

const char *detail_link_moved(const struct detail *detail)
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

const char *detail_link_added(const struct detail *detail)
{
    return arena_format(detail->arena, "new, %s", state_of(detail, detail->witness));
}

const char *detail_rate_changed(const struct detail *detail)
{
    const struct port *now = detail->twin;
    return arena_format(
        detail->arena, "was %s, now %s%s", rate_text(detail->arena, detail->witness->rate),
        now->peer == NONE ? rate_text(detail->arena, now->rate) : state_of(detail, now),
        now->logical == LOGICAL_ACTIVE ? " Active/LinkUp" : "");
}

const char *detail_node_missing(const struct detail *detail)
{
    return detail->facts->neighbour_is_gone_too ? "off or cut off" : "gone";
}

const char *detail_node_unobserved(const struct detail *detail)
{
    return detail->finding->witness.side == BEFORE
               ? "the second capture does not list it, but cannot show that it is gone"
               : "the first capture does not list it, but cannot show that it was absent";
}

static const struct node *node_now(const struct detail *detail)
{
    return match_twin_node(&detail->result->match, BEFORE, detail->witness->node);
}

const char *detail_node_replaced(const struct detail *detail)
{
    const struct node *new = node_now(detail);
    if (names_agree(result_node(detail->result, detail->finding->witness), new))
        return arena_format(detail->arena, "its GUID is now " GUID_FORMAT, new->guid);
    return arena_format(detail->arena, "its GUID is now " GUID_FORMAT ", and its name \"%s\"",
                        new->guid, new->name);
}

const char *detail_node_added(const struct detail *detail)
{
    return arena_format(
        detail->arena, "a new %s",
        node_kind_name(result_node(detail->result, detail->finding->witness)->kind));
}

const char *detail_node_renamed(const struct detail *detail)
{
    return arena_format(detail->arena, "now \"%s\"", node_now(detail)->name);
}

const char *detail_lid_changed(const struct detail *detail)
{
    return arena_format(detail->arena, "LID %u is now %u", detail->witness->lid, detail->twin->lid);
}

const char *detail_aggregation_node_lost(const struct detail *detail)
{
    return arena_format(
        detail->arena, "gone from %s",
        node_title(detail->arena, result_node(detail->result, detail->finding->witness)));
}

const char *detail_link_downs(const struct detail *detail)
{
    const struct timeline *timeline = detail->result->timeline;
    struct arena *arena = detail->arena;
    if (detail->finding->link_down == NONE)
        return arena_format(arena, "is up, but broke %u times since the first capture",
                            detail->finding->amount);
    const struct link_down *first = &timeline->link_downs.items[detail->finding->link_down];
    bool is_undated = detail->facts->link_downs.is_undated;
    int64_t downtime = detail->facts->link_downs.downtime;
    const char *when =
        detail->finding->amount == 1
            ? arena_format(arena, "once at %s", time_to_second(arena, first->start))
            : arena_format(
                  arena, "%u times from %s to %s", detail->finding->amount,
                  time_to_second(arena, first->start),
                  time_to_second(arena,
                                 timeline->link_downs.items[detail->facts->link_downs.last].start));
    return arena_format(arena, "went down %s UTC%s; down for %s", when,
                        phrase_time_caveat(detail->result, timeline_event(timeline, first->event)),
                        is_undated && !downtime
                            ? "an unknown time"
                            : arena_format(arena, "%s%s in all", is_undated ? "at least " : "",
                                           time_duration_text(arena, downtime)));
}

const char *detail_reboot_suspected(const struct detail *detail)
{
    const struct interruption *interruption = detail->facts->interruption;
    return arena_format(detail->arena,
                        "events show it down at %s UTC%s; only its uptime can confirm a reboot",
                        time_to_second(detail->arena, interruption->start),
                        phrase_time_caveat(detail->result, timeline_event(detail->result->timeline,
                                                                          interruption->event)));
}

const char *detail_uptime(const struct detail *detail)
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

const char *detail_firmware_changed(const struct detail *detail)
{
    return arena_format(detail->arena, "firmware was %s, now %s",
                        detail->facts->readings.was->value.text,
                        detail->facts->readings.now->value.text);
}

const char *detail_manager_moved(const struct detail *detail)
{
    return arena_format(detail->arena, "the master is now %s",
                        phrase_port(detail->result, detail->arena,
                                    (struct port_ref){AFTER, detail->facts->readings.now->port}));
}

const char *detail_cable_serial(const struct detail *detail)
{
    const char *now = detail->facts->readings.now->value.text;
    if (detail->finding->class == CLASS_CABLE_REPLACED)
        return arena_format(detail->arena, "S/N was %s, now %s",
                            detail->facts->readings.was->value.text, now);
    return arena_format(detail->arena,
                        "went down and is back with the same cable, S/N %s: it may have been "
                        "reseated, but was not replaced",
                        now);
}
