/* Pairs each link's "down" with its "up". */
#include "src/timeline/timeline.h"

/* Both ends of a link report that it went down, a moment apart. */
#define ECHO (2 * SECOND)

static struct link_down *last_at(const struct timeline *timeline, struct place end)
{
    uint32_t index = index_map_get(&timeline->last_link_down_at, place_key(end));
    return index == NONE ? NULL : &timeline->link_downs.items[index];
}

static struct link_down *last_link_down(const struct timeline *timeline, const struct place ends[2])
{
    struct link_down *near = last_at(timeline, ends[0]);
    struct link_down *far = ends[1].guid ? last_at(timeline, ends[1]) : NULL;
    /* The planes of an adapter that no scan has share its key, and are still other links. */
    if (!far ||
        (ends[1].is_adapter && far->ends[1].guid && place_key(far->ends[0]) != place_key(ends[0])))
        return near;
    return near && near > far ? near : far;
}

/* UFM learns of a lost link from the subnet manager, so the two report it some seconds apart. */
static bool repeats(const struct timeline *timeline, const struct link_down *link_down,
                    const struct event *event)
{
    const struct event *first = timeline->events.items[link_down->event];
    int64_t since = event->time - link_down->start;
    if (first->from_opensm != event->from_opensm)
        return since <= SAME_MOMENT && (link_down->outcome == OUTCOME_NEVER || !event->from_opensm);
    if (first->meaning == MEANS_RETRAINED)
        return since <= ECHO;
    return link_down->outcome == OUTCOME_NEVER &&
           (since <= ECHO || (event->from_opensm && since <= SAME_MOMENT));
}

static struct link_down *link_went_down(struct timeline *timeline, uint32_t index,
                                        const struct place ends[2])
{
    const struct event *event = timeline_event(timeline, index);
    struct link_down *previous = last_link_down(timeline, ends);
    if (previous && repeats(timeline, previous, event))
        return previous;
    /* A syslog that forwards only warnings has no "up" events at all. */
    if (previous && previous->outcome == OUTCOME_NEVER)
        previous->outcome = OUTCOME_BACK_UNDATED;
    struct link_down *added = ARRAY_PUSH(timeline->link_downs);
    *added = (struct link_down){{ends[0], ends[1]}, event->time,  TIME_UNKNOWN, index, NONE,
                                {NONE, NONE},       OUTCOME_NEVER};
    if (event->meaning == MEANS_RETRAINED)
        added->outcome = OUTCOME_BACK_UNDATED;
    for (int end = 0; end < 2 && ends[end].guid; end++) {
        uint64_t key = place_key(ends[end]);
        added->earlier[end] = index_map_get(&timeline->last_link_down_at, key);
        index_map_set(&timeline->last_link_down_at, key, timeline->link_downs.count - 1);
    }
    return added;
}

static struct link_down *link_came_up(struct link_down *link_down, const struct event *event)
{
    if (link_down && link_down->outcome == OUTCOME_NEVER) {
        link_down->end = event->time;
        link_down->outcome = OUTCOME_CAME_BACK;
    }
    return link_down && event->time - link_down->end <= SAME_MOMENT ? link_down : NULL;
}

static void check_against_scans(const struct timeline *timeline, struct link_down *link_down)
{
    ARRAY_EACH (const struct dated_graph, graph, timeline->places.graphs) {
        uint32_t port = link_down->outcome == OUTCOME_NEVER && graph->time > link_down->start
                            ? place_find_port(graph->site->fabric, link_down->ends[0])
                            : NONE;
        if (port != NONE && fabric_port(graph->site->fabric, port)->peer != NONE)
            link_down->outcome = OUTCOME_BACK_UNDATED;
    }
}

/* A list whose times are all equal does not show that it is newest first, and so can put a link's
 * "up" before its "down". */
static void order_equal_times(struct timeline *timeline, uint32_t index)
{
    struct event **pair = &timeline->events.items[index];
    if (index + 1 == timeline->events.count || pair[0]->has_id || pair[0]->kind != EVENT_LINK_UP ||
        pair[1]->kind != EVENT_LINK_DOWN || pair[0]->time != pair[1]->time)
        return;
    struct place ends[2];
    places_of_event(&timeline->places, pair[0], ends);
    const struct link_down *link_down = last_link_down(timeline, ends);
    if (!link_down || link_down->outcome != OUTCOME_NEVER) {
        struct event *up = pair[0];
        pair[0] = pair[1];
        pair[1] = up;
    }
}

/* Sets the missing far end of a link if a fabric knows it. Then a switch comes before an adapter,
 * and else the lower GUID first. */
static void complete_link(const struct places *places, struct place ends[2])
{
    for (uint32_t i = 0; !ends[1].guid && i < places->graphs.count; i++) {
        const struct fabric *fabric = places->graphs.items[i].site->fabric;
        uint32_t port = place_find_port(fabric, ends[0]);
        if (port != NONE && fabric_port(fabric, port)->peer != NONE)
            ends[1] = place_of_port(fabric, fabric_port(fabric, port)->peer);
    }
    struct place far = ends[1];
    if (far.guid &&
        (ends[0].is_adapter != far.is_adapter ? ends[0].is_adapter : ends[0].guid > far.guid)) {
        ends[1] = ends[0];
        ends[0] = far;
    }
}

uint32_t *timeline_find_link_downs(struct timeline *timeline)
{
    uint32_t *link_down_of = allocate_indexes(timeline->events.count);
    for (uint32_t index = 0; index < timeline->events.count; index++) {
        order_equal_times(timeline, index);
        const struct event *event = timeline->events.items[index];
        struct place ends[2];
        if (event->kind < EVENT_LINK_DOWN || event->kind > EVENT_PORT_FOUND)
            continue;
        places_of_event(&timeline->places, event, ends);
        if (!ends[0].guid ||
            (event->kind >= EVENT_PORT_GONE && place_is_switch(&timeline->places, ends[0])))
            continue;
        complete_link(&timeline->places, ends);
        bool went_down = event->kind == EVENT_LINK_DOWN || event->kind == EVENT_PORT_GONE;
        const struct link_down *found = went_down
                                            ? link_went_down(timeline, index, ends)
                                            : link_came_up(last_link_down(timeline, ends), event);
        link_down_of[index] = found ? (uint32_t)(found - timeline->link_downs.items) : NONE;
    }
    ARRAY_EACH (struct link_down, link_down, timeline->link_downs)
        check_against_scans(timeline, link_down);
    return link_down_of;
}
