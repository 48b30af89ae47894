/* Puts the events of all sources in order, and keeps one copy of each. */
#include "src/timeline/timeline.h"

struct collector {
    struct timeline *timeline;
    struct index_map coverage_by_source;
};

static uint64_t source_key(const struct event *event)
{
    return (uint64_t)event->input << 32 | event->origin.source;
}

static struct coverage *coverage_of(const struct collector *collector, const struct event *event)
{
    return &collector->timeline->coverage
                .items[index_map_get(&collector->coverage_by_source, source_key(event))];
}

static int compare_events(const void *left, const void *right, void *collector)
{
    const struct event *a = *(struct event *const *)left;
    const struct event *b = *(struct event *const *)right;
    if (a->time / SECOND != b->time / SECOND)
        return COMPARE(a->time, b->time);
    /* Some exports drop the milliseconds, so within a second the running number decides. */
    if (a->has_id != b->has_id)
        return b->has_id - a->has_id;
    if (a->has_id && a->id != b->id)
        return COMPARE(a->id, b->id);
    if (a->time != b->time)
        return a->has_id ? COMPARE(b->time, a->time) : COMPARE(a->time, b->time);
    if (a->input != b->input)
        return COMPARE(a->input, b->input);
    /* In a list without seconds, only the order of the lines tells what came first. */
    return source_key(a) == source_key(b) && coverage_of(collector, a)->is_newest_first
               ? COMPARE(b, a)
               : COMPARE(a, b);
}

/* Two equal lines in one source are two events; so the nth of them is a copy only of another
 * source's nth. Fails if this one is a copy. */
static bool claim_occurrence(struct index_map *seen, uint64_t key, uint64_t counter)
{
    uint32_t nth = index_map_count_up(seen, hash_mix(key, ~counter), 1);
    return index_map_add(seen, hash_mix(key, nth));
}

static bool is_first_copy(struct index_map *seen, const struct event *event)
{
    if (event->has_id &&
        !index_map_add(seen, hash_mix(event->id, (uint64_t)event->type << 1 | event->is_alarm)))
        return false;
    uint64_t text = hash_mix(hash_text(event->text), event->is_alarm);
    if (event->lacks_seconds && !event->has_id)
        return claim_occurrence(seen, text, source_key(event));
    if (!claim_occurrence(seen, hash_mix(text, (uint64_t)(event->time / SECOND)),
                          event->has_id ? UINT64_MAX : source_key(event)) &&
        !event->has_id)
        return false;
    claim_occurrence(seen, text, UINT64_MAX);
    return true;
}

static bool may_hold_copies(struct event *const *events, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (source_key(events[i]) != source_key(events[0]) ||
            (events[i]->has_id && events[i]->id <= events[i - 1]->id))
            return true;
    }
    return false;
}

/* The most exact copy is the one kept. */
static void clear_copies_in_subnet(const struct collector *collector, struct event **events,
                                   uint32_t count, unsigned subnet)
{
    SCOPED(index_map) seen = {0};
    for (int exactness = 2; exactness >= 0; exactness--) {
        for (uint32_t i = 0; i < count; i++) {
            if (events[i] && is_of_subnet(events[i]->subnet, subnet) &&
                (events[i]->has_id ? 2 : !events[i]->lacks_seconds) == exactness &&
                !is_first_copy(&seen, events[i])) {
                coverage_of(collector, events[i])->repeats++;
                events[i] = NULL;
            }
        }
    }
}

/* Clears the copies among the events of one minute. The managers of two subnets can log the same
 * words at the same time, and those are no copies. */
static void clear_copies(const struct collector *collector, struct event **events, uint32_t count)
{
    bool is_done[UINT8_MAX + 1] = {false};
    bool has_subnet = false;
    for (uint32_t i = 0; i < count; i++) {
        unsigned subnet = events[i] ? events[i]->subnet : 0;
        if (subnet && !is_done[subnet]) {
            is_done[subnet] = has_subnet = true;
            clear_copies_in_subnet(collector, events, count, subnet);
        }
    }
    if (!has_subnet)
        clear_copies_in_subnet(collector, events, count, 0);
}

static void note_missing_pages(struct timeline *timeline)
{
    uint64_t present = 0;
    const struct coverage *announcer = NULL;
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage) {
        if (coverage->log->announced > (announcer ? announcer->log->announced : 0))
            announcer = coverage;
        present += coverage->log->announced ? coverage->log->count : 0;
    }
    present = MIN(present, timeline->events.count);
    if (announcer && present < announcer->log->announced)
        capture_limit(timeline->inputs.items[announcer->input].capture,
                      "%s announces %" PRIu64 " events, and only %" PRIu64
                      " are here: pages are missing",
                      announcer->path, announcer->log->announced, present);
}

void timeline_collect_events(struct timeline *timeline)
{
    struct collector collector = {.timeline = timeline};
    bool is_sorted = true;
    for (uint32_t index = 0; index < timeline->coverage.count; index++) {
        const struct coverage *coverage = &timeline->coverage.items[index];
        index_map_claim(&collector.coverage_by_source, source_key(coverage->events), index);
        for (uint32_t i = 0; i < coverage->log->count; i++) {
            struct event **added = ARRAY_PUSH(timeline->events);
            *added = &coverage->events[i];
            is_sorted = is_sorted && (timeline->events.count == 1 ||
                                      compare_events(added - 1, added, &collector) <= 0);
        }
    }
    if (!is_sorted)
        qsort_r((void *)timeline->events.items, timeline->events.count, sizeof(struct event *),
                compare_events, &collector);

    struct event **events = timeline->events.items;
    uint32_t kept = 0;
    for (uint32_t first = 0, end; first < timeline->events.count; first = end) {
        for (end = first + 1; end < timeline->events.count &&
                              events[end]->time / MINUTE == events[first]->time / MINUTE;)
            end++;
        if (may_hold_copies(events + first, end - first))
            clear_copies(&collector, events + first, end - first);
        for (uint32_t i = first; i < end; i++) {
            if (events[i])
                events[kept++] = events[i];
        }
    }
    timeline->events.count = kept;
    index_map_release(&collector.coverage_by_source);
    note_missing_pages(timeline);
}
