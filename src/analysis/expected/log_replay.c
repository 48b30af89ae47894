/* Plays a capture's log backwards, to find the fabric as it was. */
#include "src/analysis/detectors.h"
#include "src/analysis/events/events.h"
#include "src/analysis/expected/restoring.h"

/* OpenSM names one end of a link: the port of a switch that it still reaches, or a node that it no
 * longer does. */
struct half {
    struct place place;
    struct origin origin;
};

typedef ARRAY(struct half) half_array;

/* What went down within moments of each other, and so belongs together. */
struct moment {
    half_array switch_ports, adapters;
    half_array switches; /* that went down, for good or not */
    bool is_second_round;
};

static const struct port *scanned_port(const struct restoring *restoring, struct place place)
{
    uint32_t port = place_find_port(restoring->site->fabric, place);
    return port == NONE ? NULL : restoring_port(restoring, port);
}

/* A port that has a cable again is in order, and a disabled one has a finding of its own. */
static bool is_free(const struct restoring *restoring, struct place place)
{
    const struct port *port = place.guid ? scanned_port(restoring, place) : NULL;
    return !port || (port->peer == NONE && port->physical != PHYSICAL_DISABLED);
}

static bool is_of_scan(const struct restoring *restoring, const struct event *event)
{
    return event->subnet == restoring->result->subnet->number;
}

/* A link that is not surely of this subnet waits until one of its nodes may have been put back. */
static bool is_in_round(const struct restoring *restoring, const struct link_down *link_down,
                        const struct moment *moment)
{
    const struct fabric *fabric = restoring->site->fabric;
    const struct place *ends = link_down->ends;
    if (is_of_scan(restoring, timeline_event(restoring->result->timeline, link_down->event)) ||
        fabric_find_node(fabric, ends[0].guid) != NONE ||
        fabric_find_node(fabric, ends[1].guid) != NONE)
        return !moment->is_second_round;
    return moment->is_second_round && (restoring_find_node(restoring, ends[0].guid) != NONE ||
                                       restoring_find_node(restoring, ends[1].guid) != NONE);
}

static void replay_link(struct restoring *restoring, const struct link_down *link_down,
                        struct moment *moment)
{
    const struct event *event = timeline_event(restoring->result->timeline, link_down->event);
    const struct place *ends = link_down->ends;
    if (link_down->outcome != OUTCOME_NEVER || !is_own_event(restoring->result, event, ends[0]) ||
        !is_free(restoring, ends[0]) || !is_free(restoring, ends[1]) ||
        !is_in_round(restoring, link_down, moment))
        return;
    if (ends[1].guid) {
        uint32_t near = restore_port(restoring, ends[0], event->origin);
        restore_link(restoring, near, restore_port(restoring, ends[1], event->origin),
                     event->origin);
    } else {
        half_array *halves =
            ends[0].number && !place_is_on_host(&restoring->result->timeline->places, ends[0])
                ? &moment->switch_ports
                : &moment->adapters;
        *ARRAY_PUSH(*halves) = (struct half){ends[0], event->origin};
    }
}

/* A port of the switch for a link whose port the log does not give; NONE if it has no free one. */
static uint32_t some_port_of(struct restoring *restoring, struct half owner, bool is_sure_of_switch)
{
    const struct fabric *fabric = restoring->site->fabric;
    uint32_t node = restore_node(restoring, owner.place, owner.origin);
    uint32_t found = NONE;
    if (node >= fabric->nodes.count) {
        found = restore_port(restoring, (struct place){.guid = owner.place.guid}, owner.origin);
        restoring_port(restoring, found)->is_assumed = !is_sure_of_switch;
        return found;
    }
    NODE_EACH_PORT (fabric, fabric_node(fabric, node), port) {
        if (found == NONE && port_is_unlinked(restoring_port(restoring, port)))
            restoring_port(restoring, found = port)->is_assumed = true;
    }
    return found;
}

static void link_to_switch(struct restoring *restoring, struct half half,
                           const half_array *switches, uint32_t turn)
{
    uint32_t near = restore_port(restoring, half.place, half.origin);
    uint32_t far =
        some_port_of(restoring, switches->items[turn % switches->count], switches->count == 1);
    if (far != NONE)
        restore_link(restoring, near, far, half.origin);
}

/* The planes of one cable fall together, and end at one adapter or at one other switch. */
static uint64_t cable_of(const struct restoring *restoring, struct half half)
{
    uint32_t port = place_find_port(restoring->site->fabric, half.place);
    return port == NONE ? place_key(half.place) : site_connector(restoring->site, port);
}

static uint32_t count_cables(const struct restoring *restoring, const half_array *ports,
                             struct index_map *numbers)
{
    ARRAY_EACH (const struct half, half, *ports)
        index_map_add(numbers, cable_of(restoring, *half));
    return numbers->count;
}

static void link_to_adapters(struct restoring *restoring, const struct moment *moment)
{
    SCOPED(index_map) numbers = {0};
    count_cables(restoring, &moment->switch_ports, &numbers);
    ARRAY_EACH (const struct half, half, moment->switch_ports) {
        const struct half *adapter =
            &moment->adapters.items[index_map_get(&numbers, cable_of(restoring, *half)) %
                                    moment->adapters.count];
        uint32_t near = restore_port(restoring, half->place, half->origin);
        uint32_t far = restore_port(restoring, adapter->place, adapter->origin);
        restoring_port(restoring, far)->is_assumed =
            moment->adapters.count > 1 || numbers.count > 1;
        restore_link(restoring, near, far, half->origin);
    }
}

/* Both ends of a cable between switches report it. An XDR adapter that keeps its other planes is
 * not dropped, so there the plane's port alone says it. */
static void link_to_each_other(struct restoring *restoring, const half_array *ports)
{
    SCOPED(index_map) numbers = {0};
    bool is_sure = count_cables(restoring, ports, &numbers) == 2;
    for (uint32_t i = 0; i < ports->count; i++) {
        struct half half = ports->items[i];
        uint32_t near = restore_port(restoring, half.place, half.origin);
        for (uint32_t j = i + 1;
             is_sure && j < ports->count && restoring_port(restoring, near)->peer == NONE; j++) {
            uint32_t far = restore_port(restoring, ports->items[j].place, ports->items[j].origin);
            if (restoring_port(restoring, far)->peer == NONE &&
                restoring_port(restoring, far)->node != restoring_port(restoring, near)->node &&
                restoring_owner(restoring, far)->plane == restoring_owner(restoring, near)->plane)
                restore_link(restoring, near, far, half.origin);
        }
        if (restoring_port(restoring, near)->peer == NONE)
            restore_link_to_unknown(restoring, near, half.origin);
    }
}

static void join_halves(struct restoring *restoring, const struct moment *moment)
{
    if (moment->switches.count) {
        for (uint32_t i = 0; i < moment->switch_ports.count; i++)
            link_to_switch(restoring, moment->switch_ports.items[i], &moment->switches, i);
        for (uint32_t i = 0; i < moment->adapters.count; i++)
            link_to_switch(restoring, moment->adapters.items[i], &moment->switches, i);
        return;
    }
    ARRAY_EACH (const struct half, adapter, moment->adapters)
        restore_node(restoring, adapter->place, adapter->origin);
    if (moment->adapters.count)
        link_to_adapters(restoring, moment);
    else
        link_to_each_other(restoring, &moment->switch_ports);
}

/* Without any of its links, a switch is put back only where a whole scan proves it gone. */
static void replay_switch(struct restoring *restoring, const struct event *event,
                          struct place place, uint32_t links)
{
    if (place.guid && !links && is_of_scan(restoring, event) &&
        fabric_is_fully_seen(restoring->site->fabric))
        restore_node(restoring, place, event->origin);
}

static void replay_moment(struct restoring *restoring, const struct interruption *first,
                          const struct interruption *end)
{
    const struct timeline *timeline = restoring->result->timeline;
    struct moment moment = {0};
    for (int round = 0; round < 2; round++, moment.is_second_round = true) {
        for (const struct interruption *down = first; down < end; down++) {
            struct link_down_walk walk = link_downs_of(down);
            for (const struct link_down *link_down; (link_down = link_down_next(timeline, &walk));)
                replay_link(restoring, link_down, &moment);
        }
    }
    for (const struct interruption *down = first; down < end; down++) {
        const struct event *event = timeline_event(timeline, down->event);
        if (down->cause != INTERRUPTION_SWITCH ||
            !is_own_event(restoring->result, event, down->subject))
            continue;
        *ARRAY_PUSH(moment.switches) = (struct half){down->subject, event->origin};
        if (down->outcome == OUTCOME_NEVER)
            replay_switch(restoring, event, down->subject, down->link_down_count);
    }
    join_halves(restoring, &moment);
    free(moment.switch_ports.items);
    free(moment.adapters.items);
    free(moment.switches.items);
}

void expect_from_log(struct result *result)
{
    const struct timeline *timeline = result->timeline;
    const struct interruption *all = timeline->interruptions.items;
    struct restoring restoring;
    if (!result_has_scan(result, AFTER))
        return;
    restoring_begin(&restoring, result);
    /* The last cable that a port had is the one that it lacks. */
    for (uint32_t end = timeline->interruptions.count, first = end;
         first-- > 0 && all[first].start >= result->window[BEFORE];) {
        if (!result_spans(result, all[first].start))
            end = first;
        else if (!first || all[first].start - all[first - 1].start > SAME_MOMENT ||
                 !result_spans(result, all[first - 1].start)) {
            replay_moment(&restoring, all + first, all + end);
            end = first;
        }
    }
    POINTER_EACH (struct event, event, timeline->events)
        replay_switch(&restoring, event, place_of_switch_alarm(timeline, event), 0);
    restoring_finish(&restoring);
}
