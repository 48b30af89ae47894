/* Folds events into interruptions: one cause, one interruption. */
#include "src/timeline/timeline.h"

/* Both maps lead to the latest interruption. */
struct folding {
    struct timeline *timeline;
    struct index_map by_switch, by_service; /* a GUID; a cause and a subnet */
    unsigned last_subnet;                   /* that `by_service` has */
};

static struct interruption *interruption_at(const struct timeline *timeline, uint32_t index)
{
    return index == NONE ? NULL : &timeline->interruptions.items[index];
}

uint32_t interruption_begin(struct timeline *timeline, enum interruption_cause cause,
                            struct place subject, uint32_t event)
{
    uint32_t serial = timeline->interruptions.count;
    *ARRAY_PUSH(timeline->interruptions) =
        (struct interruption){.cause = cause,
                              .outcome = OUTCOME_NEVER,
                              .start = timeline_event(timeline, event)->time,
                              .subject = subject,
                              .serial = serial,
                              .event = event,
                              .link_down = NONE};
    return serial;
}

static bool is_open(const struct interruption *interruption)
{
    return interruption && interruption->outcome == OUTCOME_NEVER;
}

/* Ends it at `time` if it is open. Returns whether it ended at about that time. */
static bool came_back(struct interruption *interruption, int64_t time)
{
    if (is_open(interruption)) {
        interruption->end = time;
        interruption->outcome = OUTCOME_CAME_BACK;
    }
    return interruption && time - interruption->end <= SAME_MOMENT;
}

/* Events in which UFM or OpenSM say outright that a switch went away, or came back. */
static uint32_t fold_switch_event(struct folding *folding, uint32_t index)
{
    struct timeline *timeline = folding->timeline;
    const struct event *event = timeline_event(timeline, index);
    struct place subject = place_of_event(&timeline->places, event);
    if (!subject.guid ||
        (event->kind <= EVENT_PORT_FOUND && !place_is_switch(&timeline->places, subject)))
        return NONE;
    bool is_back = event->kind != EVENT_PORT_GONE && event->kind != EVENT_SWITCH_DOWN;
    struct interruption *latest =
        interruption_at(timeline, index_map_get(&folding->by_switch, subject.guid));
    if (is_back ? came_back(latest, event->time)
                : is_open(latest) && event->time - latest->start <= SAME_MOMENT)
        return latest->serial;
    if (is_back && event->kind != EVENT_SWITCH_REBOOTED)
        return NONE; /* a lone "up" proves nothing */
    if (is_open(latest))
        latest->outcome = OUTCOME_BACK_UNDATED;
    uint32_t begun = interruption_begin(
        timeline, INTERRUPTION_SWITCH,
        (struct place){.guid = subject.guid, .found_by = subject.found_by}, index);
    if (is_back)
        timeline->interruptions.items[begun].outcome = OUTCOME_BACK_UNDATED;
    index_map_set(&folding->by_switch, subject.guid, begun);
    return begun;
}

/* Each subnet has its own manager. An event of no known subnet may be about any of them. Returns
 * the latest interruption that is still open, or else the latest, or else NULL. */
static struct interruption *find_service(const struct folding *folding,
                                         enum interruption_cause cause, unsigned subnet)
{
    struct interruption *found = NULL;
    for (unsigned own = 0; own <= folding->last_subnet; own++) {
        struct interruption *latest = interruption_at(
            folding->timeline, index_map_get(&folding->by_service, hash_mix(cause, own)));
        if (latest && (!subnet || is_of_subnet(own, subnet)) &&
            (!found || (is_open(latest) == is_open(found) ? latest > found : is_open(latest))))
            found = latest;
    }
    return found;
}

/* For the subnet manager and UFM, which go down and come up as a whole. */
static uint32_t fold_service_event(struct folding *folding, uint32_t index,
                                   enum interruption_cause cause, bool is_back)
{
    const struct event *event = timeline_event(folding->timeline, index);
    struct interruption *latest = find_service(folding, cause, event->subnet);
    if (is_back ? came_back(latest, event->time) : is_open(latest))
        return latest->serial;
    /* A subnet manager that starts has been away; UFM also says "started" when it has not. */
    if (is_back && cause != INTERRUPTION_SUBNET_MANAGER && cause != INTERRUPTION_FAILOVER)
        return NONE;
    uint32_t begun = interruption_begin(folding->timeline, cause, (struct place){0}, index);
    index_map_set(&folding->by_service, hash_mix(cause, event->subnet), begun);
    folding->last_subnet = MAX(folding->last_subnet, event->subnet);
    if (is_back)
        came_back(interruption_at(folding->timeline, begun), event->time);
    return begun;
}

static uint32_t fold_event(struct folding *folding, uint32_t index)
{
    struct timeline *timeline = folding->timeline;
    const struct event *event = timeline_event(timeline, index);
    switch ((enum event_kind)event->kind) {
    case EVENT_PORT_GONE:
    case EVENT_PORT_FOUND:
    case EVENT_SWITCH_DOWN:
    case EVENT_SWITCH_UP:
    case EVENT_SWITCH_REBOOTED:
        return fold_switch_event(folding, index);
    case EVENT_SM_DOWN:
    case EVENT_SM_UP:
        return fold_service_event(folding, index, INTERRUPTION_SUBNET_MANAGER,
                                  event->kind == EVENT_SM_UP);
    case EVENT_SM_FAILOVER:
        came_back(find_service(folding, INTERRUPTION_SUBNET_MANAGER, event->subnet), event->time);
        return fold_service_event(folding, index, INTERRUPTION_FAILOVER, true);
    case EVENT_UFM_UP:
        came_back(find_service(folding, INTERRUPTION_STALE_VIEW, event->subnet), event->time);
        return fold_service_event(folding, index, INTERRUPTION_UFM, true);
    case EVENT_UFM_DOWN:
        return fold_service_event(folding, index, INTERRUPTION_UFM, false);
    case EVENT_FABRIC_INTERFACE_DOWN:
        return fold_service_event(folding, index, INTERRUPTION_STALE_VIEW, false);
    case EVENT_SUPPRESSION:
        return interruption_begin(timeline, INTERRUPTION_SUPPRESSION, (struct place){0}, index);
    case EVENT_OUT_OF_BAND:
        return interruption_begin(
            timeline, INTERRUPTION_OUT_OF_BAND,
            (struct place){.guid = place_of_event(&timeline->places, event).guid}, index);
    default:
        return NONE;
    }
}

/* The interruption of the link_down at `place` that `time` lies in, or just beside; else NONE. */
static uint32_t interruption_around(const struct timeline *timeline, struct index_map *cursor,
                                    struct place place, int64_t time)
{
    /* Events are visited from the last to the first, so each port's cursor only moves back. */
    const struct link_down *all = timeline->link_downs.items;
    uint64_t key = place_key(place);
    uint32_t index = index_map_claim(cursor, key, index_map_get(&timeline->last_link_down_at, key));
    while (index != NONE && all[index].start - SAME_MOMENT > time)
        index = link_down_before(&all[index], key);
    index_map_set(cursor, key, index);
    return index != NONE && time <= MAX(all[index].start, all[index].end) + SAME_MOMENT
               ? all[index].interruption
               : NONE;
}

static uint32_t fold_symptom(struct timeline *timeline, struct index_map *cursor, uint32_t index)
{
    const struct event *event = timeline_event(timeline, index);
    struct place place = place_of_event(&timeline->places, event);
    uint32_t found = place.guid ? interruption_around(timeline, cursor, place, event->time) : NONE;
    if (event->kind != EVENT_PORT_DISABLED || !place.guid)
        return found;
    if (found == NONE)
        return interruption_begin(timeline, INTERRUPTION_DISABLED, place, index);
    if (timeline->interruptions.items[found].cause == INTERRUPTION_LINK)
        timeline->interruptions.items[found].cause = INTERRUPTION_DISABLED;
    return found;
}

static int compare_interruptions(const void *left, const void *right)
{
    const struct interruption *a = left;
    const struct interruption *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->serial, b->serial);
}

static void sort_interruptions(struct timeline *timeline)
{
    AUTO_FREE uint32_t *moved_to = allocate_indexes(timeline->interruptions.count);
    ARRAY_SORT(timeline->interruptions, compare_interruptions);
    for (uint32_t i = 0; i < timeline->interruptions.count; i++)
        moved_to[timeline->interruptions.items[i].serial] = i;
    ARRAY_EACH (struct link_down, link_down, timeline->link_downs)
        link_down->interruption = moved_to[link_down->interruption];
    for (uint32_t event = 0; event < timeline->events.count; event++) {
        uint32_t *interruption = &timeline->interruption_of[event];
        if (*interruption == NONE)
            continue;
        *interruption = moved_to[*interruption];
        timeline->interruptions.items[*interruption].event_count++;
    }
}

void timeline_fold(struct timeline *timeline, const uint32_t *link_down_of)
{
    struct folding folding = {.timeline = timeline};
    SCOPED(index_map) cursor = {0};
    uint32_t *interruption_of = timeline->interruption_of =
        allocate_indexes(timeline->events.count);
    for (uint32_t event = 0; event < timeline->events.count; event++) {
        if (link_down_of[event] == NONE)
            interruption_of[event] = fold_event(&folding, event);
    }
    timeline_fold_link_downs(timeline);
    for (uint32_t event = timeline->events.count; event-- > 0;) {
        enum event_kind kind = timeline_event(timeline, event)->kind;
        if (link_down_of[event] != NONE)
            interruption_of[event] = timeline->link_downs.items[link_down_of[event]].interruption;
        else if (kind == EVENT_SYMPTOM || kind == EVENT_PORT_DISABLED)
            interruption_of[event] = fold_symptom(timeline, &cursor, event);
    }
    sort_interruptions(timeline);
    index_map_release(&folding.by_switch);
    index_map_release(&folding.by_service);
}
