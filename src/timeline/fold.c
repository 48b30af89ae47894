/* Folds link_downs and other events into interruptions: one cause, one interruption. */
#include "src/timeline/bursts.h"
#include "src/timeline/timeline.h"

struct folding {
    struct timeline *timeline;
    struct index_map latest; /* a switch's GUID, to its latest interruption */
    index_array services;    /* the latest interruption of each service in each subnet */
};

static struct interruption *interruption_at(const struct folding *folding, uint32_t index)
{
    return index == NONE ? NULL : &folding->timeline->interruptions.items[index];
}

static uint32_t begin(struct folding *folding, enum interruption_cause cause, struct place subject,
                      uint32_t event)
{
    struct timeline *timeline = folding->timeline;
    *ARRAY_PUSH(timeline->interruptions) =
        (struct interruption){.cause = cause,
                              .outcome = OUTCOME_NEVER,
                              .start = timeline->events.items[event]->time,
                              .subject = subject,
                              .event = event,
                              .link_down = NONE};
    return timeline->interruptions.count - 1;
}

/* A switch with one link to other switches is out of sight whenever that link is down. */
static bool hangs_by_one_link(const struct timeline *timeline, struct place place)
{
    const struct site *site;
    const struct node *node = place_find_node(&timeline->places, place, &site);
    uint32_t links = 0;
    if (!node)
        return false;
    NODE_EACH_PORT (site->fabric, node, port)
        links += node_is_switch(fabric_neighbour(site->fabric, port));
    return links == 1;
}

/* Events in which UFM or OpenSM say outright that a switch went away, or came back. */
static uint32_t fold_switch_event(struct folding *folding, uint32_t index, struct place subject,
                                  bool is_back)
{
    const struct event *event = folding->timeline->events.items[index];
    uint32_t latest = index_map_get(&folding->latest, subject.guid);
    struct interruption *open = interruption_at(folding, latest);
    if (open && open->outcome == OUTCOME_NEVER && is_back) {
        open->end = event->time;
        open->outcome = OUTCOME_CAME_BACK;
    }
    if (open &&
        (open->outcome == OUTCOME_NEVER ? event->time - open->start <= SAME_MOMENT
                                        : is_back && event->time - open->end <= SAME_MOMENT))
        return latest;
    if (is_back && event->kind != EVENT_SWITCH_REBOOTED)
        return NONE; /* a lone "up" proves nothing */
    if (open && open->outcome == OUTCOME_NEVER)
        open->outcome = OUTCOME_BACK_UNDATED;
    latest = begin(folding, INTERRUPTION_SWITCH,
                   (struct place){.guid = subject.guid, .found_by = subject.found_by}, index);
    if (is_back)
        interruption_at(folding, latest)->outcome = OUTCOME_BACK_UNDATED;
    index_map_set(&folding->latest, subject.guid, latest);
    return latest;
}

static unsigned subnet_of(const struct folding *folding, uint32_t interruption)
{
    return timeline_event(folding->timeline, interruption_at(folding, interruption)->event)->subnet;
}

static bool is_open(const struct folding *folding, uint32_t interruption)
{
    return interruption != NONE && interruption_at(folding, interruption)->outcome == OUTCOME_NEVER;
}

/* Each subnet has its own manager. An event of no known subnet may be about any of them. Returns
 * the latest interruption that is still open, or else the latest, or else NONE. */
static uint32_t find_service(const struct folding *folding, enum interruption_cause cause,
                             unsigned subnet)
{
    uint32_t found = NONE;
    ARRAY_EACH (const uint32_t, index, folding->services) {
        if (interruption_at(folding, *index)->cause != cause ||
            (subnet && !is_of_subnet(subnet_of(folding, *index), subnet)))
            continue;
        if (found == NONE ||
            (is_open(folding, *index) == is_open(folding, found) ? *index > found
                                                                 : is_open(folding, *index)))
            found = *index;
    }
    return found;
}

static uint32_t begin_service(struct folding *folding, enum interruption_cause cause,
                              uint32_t event)
{
    uint32_t begun = begin(folding, cause, (struct place){0}, event);
    ARRAY_EACH (uint32_t, index, folding->services) {
        if (interruption_at(folding, *index)->cause == cause &&
            subnet_of(folding, *index) == subnet_of(folding, begun))
            return *index = begun;
    }
    return *ARRAY_PUSH(folding->services) = begun;
}

/* For the subnet manager and UFM, which go down and come up as a whole. */
static uint32_t fold_service_event(struct folding *folding, uint32_t index,
                                   enum interruption_cause cause, bool is_back)
{
    const struct event *event = folding->timeline->events.items[index];
    uint32_t latest = find_service(folding, cause, event->subnet);
    struct interruption *open = interruption_at(folding, latest);
    if (!is_open(folding, latest) && !(open && is_back && event->time - open->end <= SAME_MOMENT)) {
        /* A subnet manager that starts has been away; UFM also says "started" when it has not. */
        if (is_back && cause != INTERRUPTION_SUBNET_MANAGER && cause != INTERRUPTION_FAILOVER)
            return NONE;
        latest = begin_service(folding, cause, index);
    }
    open = interruption_at(folding, latest);
    if (is_back && open->outcome == OUTCOME_NEVER) {
        open->end = event->time;
        open->outcome = OUTCOME_CAME_BACK;
    }
    return latest;
}

static uint32_t fold_event(struct folding *folding, uint32_t index)
{
    struct timeline *timeline = folding->timeline;
    const struct event *event = timeline->events.items[index];
    struct place ends[2];
    switch ((enum event_kind)event->kind) {
    case EVENT_PORT_GONE:
    case EVENT_PORT_FOUND:
    case EVENT_SWITCH_DOWN:
    case EVENT_SWITCH_UP:
    case EVENT_SWITCH_REBOOTED:
        places_of_event(&timeline->places, event, ends);
        if (!ends[0].guid ||
            (event->kind <= EVENT_PORT_FOUND && !place_is_switch(&timeline->places, ends[0])))
            return NONE;
        return fold_switch_event(folding, index, ends[0],
                                 event->kind != EVENT_PORT_GONE &&
                                     event->kind != EVENT_SWITCH_DOWN);
    case EVENT_SM_DOWN:
    case EVENT_SM_UP:
        return fold_service_event(folding, index, INTERRUPTION_SUBNET_MANAGER,
                                  event->kind == EVENT_SM_UP);
    case EVENT_SM_FAILOVER:
        if (is_open(folding, find_service(folding, INTERRUPTION_SUBNET_MANAGER, event->subnet)))
            fold_service_event(folding, index, INTERRUPTION_SUBNET_MANAGER, true);
        return fold_service_event(folding, index, INTERRUPTION_FAILOVER, true);
    case EVENT_UFM_UP:
        fold_service_event(folding, index, INTERRUPTION_STALE_VIEW, true);
        return fold_service_event(folding, index, INTERRUPTION_UFM, true);
    case EVENT_UFM_DOWN:
        return fold_service_event(folding, index, INTERRUPTION_UFM, false);
    case EVENT_FABRIC_INTERFACE_DOWN:
        return fold_service_event(folding, index, INTERRUPTION_STALE_VIEW, false);
    case EVENT_SUPPRESSION:
        return begin(folding, INTERRUPTION_SUPPRESSION, (struct place){0}, index);
    case EVENT_OUT_OF_BAND:
        places_of_event(&timeline->places, event, ends);
        return begin(folding, INTERRUPTION_OUT_OF_BAND, (struct place){.guid = ends[0].guid},
                     index);
    default:
        return NONE;
    }
}

/* Finds a switch's interruption by the time at which it began. */
static uint64_t moment_key(uint64_t guid, int64_t time)
{
    return hash_mix(guid, (uint64_t)(time / SAME_MOMENT));
}

static uint32_t announced_at(const struct folding *folding, const struct index_map *announced,
                             uint64_t guid, int64_t time)
{
    for (int64_t step = -1; step <= 1; step++) {
        uint32_t index = index_map_get(announced, moment_key(guid, time + step * SAME_MOMENT));
        if (index != NONE && llabs(interruption_at(folding, index)->start - time) <= SAME_MOMENT)
            return index;
    }
    return NONE;
}

static void add_link_down(struct folding *folding, uint32_t index, uint32_t to)
{
    struct link_down *link_down = &folding->timeline->link_downs.items[index];
    struct interruption *interruption = interruption_at(folding, to);
    bool is_announced =
        folding->timeline->events.items[interruption->event]->kind >= EVENT_SWITCH_DOWN &&
        interruption->outcome == OUTCOME_CAME_BACK;
    link_down->interruption = to;
    interruption->link_down = MIN(interruption->link_down, index);
    interruption->link_down_count++;
    interruption->still_down += link_down->outcome == OUTCOME_NEVER;
    interruption->start = MIN(interruption->start, link_down->start);
    if (link_down->outcome == OUTCOME_CAME_BACK && !is_announced &&
        (!interruption->end || link_down->end < interruption->end))
        interruption->end = link_down->end;
    interruption->outcome = MIN(interruption->outcome, link_down->outcome);
}

/* What is taken for the cause of a link going down, from the surest to the least sure. A spine
 * loses all its links when its leaves die, so those go first. */
enum suspect { SUSPECT_ANNOUNCED, SUSPECT_LEAF, SUSPECT_ANY };

static uint32_t find_larger_cause(struct folding *folding, const struct index_map *announced,
                                  struct burst *burst, struct place end, enum suspect suspect)
{
    struct timeline *timeline = folding->timeline;
    const struct link_down *first = &timeline->link_downs.items[burst->first_link_down];
    if (burst->interruption != NONE)
        return burst->interruption;
    bool is_host = place_is_on_host(&timeline->places, end);
    if (suspect == SUSPECT_ANNOUNCED && !is_host && announced->count)
        burst->interruption = announced_at(folding, announced, end.guid, first->start);
    else if ((suspect == SUSPECT_ANY ||
              (suspect == SUSPECT_LEAF && burst->links_to_hosts && !is_host)) &&
             burst_is_whole(timeline, burst, end))
        burst->interruption = begin(folding, is_host ? INTERRUPTION_HOST : INTERRUPTION_SWITCH,
                                    is_host ? end : (struct place){.guid = end.guid}, first->event);
    return burst->interruption;
}

static void fold_link_downs(struct folding *folding)
{
    struct timeline *timeline = folding->timeline;
    struct index_map announced = {0};
    for (uint32_t i = 0; i < timeline->interruptions.count; i++) {
        const struct interruption *interruption = interruption_at(folding, i);
        if (interruption->cause == INTERRUPTION_SWITCH &&
            !hangs_by_one_link(timeline, interruption->subject))
            index_map_claim(&announced, moment_key(interruption->subject.guid, interruption->start),
                            i);
    }
    struct burst *bursts = allocate(2 * (size_t)timeline->link_downs.count, sizeof *bursts);
    uint32_t *burst_of = find_bursts(timeline, bursts);
    for (enum suspect suspect = SUSPECT_ANNOUNCED; suspect <= SUSPECT_ANY; suspect++) {
        for (uint32_t slot = 0; slot < 2 * timeline->link_downs.count; slot++) {
            const struct link_down *link_down = &timeline->link_downs.items[slot / 2];
            uint32_t cause = link_down->interruption != NONE || burst_of[slot] == NONE
                                 ? NONE
                                 : find_larger_cause(folding, &announced, &bursts[burst_of[slot]],
                                                     link_down->ends[slot % 2], suspect);
            if (cause == NONE)
                continue;
            add_link_down(folding, slot / 2, cause);
            /* It is explained, and so says nothing of the switch at its other end. */
            struct burst *far = suspect == SUSPECT_ANY || burst_of[slot ^ 1] == NONE
                                    ? NULL
                                    : &bursts[burst_of[slot ^ 1]];
            if (far && (suspect == SUSPECT_ANNOUNCED || !far->links_to_hosts))
                far->links -= burst_counts(far, link_down, !(slot % 2));
        }
    }
    for (uint32_t index = 0; index < timeline->link_downs.count; index++) {
        const struct link_down *link_down = &timeline->link_downs.items[index];
        if (link_down->interruption == NONE)
            add_link_down(folding, index,
                          begin(folding, INTERRUPTION_LINK, link_down->ends[0], link_down->event));
    }
    free(burst_of);
    free(bursts);
    index_map_release(&announced);
}

/* The link_down at `place` that `time` lies in, or just beside; else NONE. */
static uint32_t link_down_around(const struct timeline *timeline, struct index_map *cursor,
                                 struct place place, int64_t time)
{
    /* Events are visited from the last to the first, so each port's cursor only moves back. */
    uint64_t key = place_key(place);
    uint32_t index = index_map_claim(cursor, key, index_map_get(&timeline->last_link_down_at, key));
    while (index != NONE && timeline->link_downs.items[index].start - SAME_MOMENT > time)
        index = link_down_before(&timeline->link_downs.items[index], key);
    index_map_set(cursor, key, index);
    const struct link_down *link_down = index == NONE ? NULL : &timeline->link_downs.items[index];
    return link_down && time <= MAX(link_down->start, link_down->end) + SAME_MOMENT ? index : NONE;
}

static void attach_symptoms(struct folding *folding)
{
    struct timeline *timeline = folding->timeline;
    struct index_map cursor = {0};
    for (uint32_t index = timeline->events.count; index-- > 0;) {
        const struct event *event = timeline->events.items[index];
        struct place ends[2];
        if (event->kind != EVENT_SYMPTOM && event->kind != EVENT_PORT_DISABLED)
            continue;
        places_of_event(&timeline->places, event, ends);
        uint32_t link_down =
            ends[0].guid ? link_down_around(timeline, &cursor, ends[0], event->time) : NONE;
        uint32_t found =
            link_down == NONE ? NONE : timeline->link_downs.items[link_down].interruption;
        if (event->kind == EVENT_PORT_DISABLED && found == NONE && ends[0].guid)
            found = begin(folding, INTERRUPTION_DISABLED, ends[0], index);
        else if (event->kind == EVENT_PORT_DISABLED && found != NONE &&
                 interruption_at(folding, found)->cause == INTERRUPTION_LINK)
            interruption_at(folding, found)->cause = INTERRUPTION_DISABLED;
        timeline->interruption_of[index] = found;
    }
    index_map_release(&cursor);
}

static int compare_interruptions(const void *left, const void *right, void *context)
{
    const struct interruption *a = &((const struct interruption *)context)[*(const uint32_t *)left];
    const struct interruption *b =
        &((const struct interruption *)context)[*(const uint32_t *)right];
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a, b);
}

static void sort_interruptions(struct timeline *timeline)
{
    uint32_t count = timeline->interruptions.count;
    uint32_t *order = allocate_indexes(count);
    uint32_t *moved_to = allocate_indexes(count);
    struct interruption *sorted = allocate(count, sizeof *sorted);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, compare_interruptions, timeline->interruptions.items);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = timeline->interruptions.items[order[i]];
        moved_to[order[i]] = i;
    }
    ARRAY_EACH (struct link_down, link_down, timeline->link_downs)
        link_down->interruption = moved_to[link_down->interruption];
    for (uint32_t event = 0; event < timeline->events.count; event++) {
        uint32_t *interruption = &timeline->interruption_of[event];
        if (*interruption == NONE)
            continue;
        *interruption = moved_to[*interruption];
        sorted[*interruption].event_count++;
    }
    free(timeline->interruptions.items);
    timeline->interruptions.items = sorted;
    timeline->interruptions.capacity = count;
    free(order);
    free(moved_to);
}

void timeline_fold(struct timeline *timeline, const uint32_t *link_down_of)
{
    struct folding folding = {.timeline = timeline};
    timeline->interruption_of = allocate_indexes(timeline->events.count);
    for (uint32_t event = 0; event < timeline->events.count; event++) {
        if (link_down_of[event] == NONE)
            timeline->interruption_of[event] = fold_event(&folding, event);
    }
    fold_link_downs(&folding);
    for (uint32_t event = 0; event < timeline->events.count; event++) {
        if (link_down_of[event] != NONE)
            timeline->interruption_of[event] =
                timeline->link_downs.items[link_down_of[event]].interruption;
    }
    attach_symptoms(&folding);
    sort_interruptions(timeline);
    index_map_release(&folding.latest);
    free(folding.services.items);
}
