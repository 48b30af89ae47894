/* Turns the clocks that sources print into UTC, and brings sources that disagree into line. */
#include "src/timeline/timeline.h"

/* A small step back in time is a line that was written late. A larger one is the hour that repeats
 * when daylight saving ends. */
#define STEP_BACK (5 * MINUTE)

enum { SAMPLES_MAX = 2000 };

/* The latest time that the capture states, or else the file's own. */
static int64_t find_anchor(const struct event_input *input, const struct source *source)
{
    int64_t anchor = TIME_UNKNOWN;
    ARRAY_EACH (const struct timestamp, time, input->scan_times)
        anchor = time->basis > TIME_FROM_FILE ? MAX(anchor, time->utc) : anchor;
    return anchor ? anchor : source->modified;
}

static bool has_scan(const struct event_input *input)
{
    POINTER_EACH (struct scan, scan, input->observations->scans) {
        if (scan->format->has_topology)
            return true;
    }
    return false;
}

/* The last line is no later than `latest`, and each line before it is no later than the next. */
static void supply_years(struct event *events, uint32_t count, int64_t latest)
{
    for (uint32_t i = count; i-- > 0;) {
        struct calendar_time calendar = time_to_calendar(events[i].time);
        int64_t time = INT64_MAX;
        for (calendar.year = time_to_calendar(latest).year;
             calendar.year > STAND_IN_YEAR &&
             (!time_from_calendar(&calendar, &time) || time > latest);)
            calendar.year--;
        events[i].time = MIN(time, latest);
        latest = events[i].time + DAY;
    }
}

static int compare_ages(const struct event *a, const struct event *b)
{
    return a->has_id && b->has_id ? COMPARE(a->id, b->id) : COMPARE(a->time, b->time);
}

/* Most steps decide, as rotated logs may have been joined in the wrong order. */
static bool runs_backward(const struct event *events, uint32_t count)
{
    int64_t lead = 0;
    for (uint32_t i = 1; i < count; i++)
        lead += compare_ages(&events[i - 1], &events[i]);
    return (lead ? lead : compare_ages(&events[0], &events[count - 1])) > 0;
}

static void apply_zone(struct event *events, uint32_t count, const struct zone *zone,
                       bool is_newest_first)
{
    int64_t previous = INT64_MIN / 2;
    for (uint32_t i = 0; i < count; i++) {
        struct event *event = &events[is_newest_first ? count - 1 - i : i];
        if (!event->has_zone) {
            int32_t offsets[2];
            zone_offsets_for_clock(zone, event->time, offsets);
            event->offset = offsets[event->time - offsets[0] < previous - STEP_BACK];
            event->time -= event->offset;
            event->has_zone = true;
        }
        previous = event->time;
    }
}

static void measure(const struct timeline *timeline, struct coverage *coverage)
{
    const struct event *events = coverage->events;
    coverage->first = coverage->last = events[0].time;
    for (uint32_t i = 0; i < coverage->log->count; i++) {
        coverage->first = MIN(coverage->first, events[i].time);
        coverage->last = MAX(coverage->last, events[i].time);
        coverage->is_history |= !events[i].is_alarm;
    }
    /* A log that was packed along with a scan was quiet from its last line until then. */
    coverage->until = coverage->last;
    int64_t modified = timeline_source(timeline, coverage->input, coverage->log->source)->modified;
    ARRAY_EACH (const struct timestamp, time, timeline->inputs.items[coverage->input].scan_times) {
        if (coverage->log->is_whole_file && modified && llabs(time->utc - modified) <= ZONE_STEP &&
            modified - coverage->last < DAY)
            coverage->until = MAX(coverage->until, modified);
    }
}

static void settle_log(struct timeline *timeline, uint32_t index, const struct event_log *log)
{
    const struct event_input *input = &timeline->inputs.items[index];
    const struct source *source = timeline_source(timeline, index, log->source);
    const struct zone *zone = source->zone;
    struct event *events = &input->observations->events.items[log->first];
    struct coverage coverage = {log, events, source->path, .input = index};
    int64_t anchor = find_anchor(input, source);
    if (log->lacks_year && !anchor)
        timeline_note(timeline, "%s gives no year, and nothing else does: its events stand in %d.",
                      source->path, STAND_IN_YEAR);
    else if (log->lacks_year)
        supply_years(events, log->count, time_latest_in_log(anchor, has_scan(input)));
    if (events[0].has_zone)
        coverage.zone = arena_format(&timeline->arena, "%s, stated",
                                     zone_offset_text(&timeline->arena, events[0].offset));
    else if (zone)
        coverage.zone = zone->name;
    coverage.is_newest_first = runs_backward(events, log->count);
    if (zone)
        apply_zone(events, log->count, zone, coverage.is_newest_first);
    else if (log->header_skew)
        timeline_note(timeline,
                      "%s: the syslog headers differ from UFM's own times by %s, so one of the two "
                      "is not in UTC; set --timezone.",
                      source->path, zone_offset_text(&timeline->arena, log->header_skew));
    for (uint32_t i = 0; i < log->count; i++)
        events[i].input = (uint8_t)index;
    measure(timeline, &coverage);
    *ARRAY_PUSH(timeline->coverage) = coverage;
}

static uint64_t sighting_key(const struct event *event, int64_t shift)
{
    return hash_mix(hash_text(event->text), (uint64_t)((event->time + shift) / MINUTE));
}

/* How many of the sampled events the reference has at their time plus `shift`; 0 unless that is
 * most of those within its window, and more than one text. Hourly reports match at any hour. */
static uint32_t count_sightings(const struct index_map *seen, const struct coverage *reference,
                                const struct coverage *other, int64_t shift)
{
    const struct event *events = other->events;
    uint32_t inside = 0;
    uint32_t sighted = 0;
    const char *first_text = NULL;
    bool is_varied = false;
    for (uint32_t i = 0; i < other->log->count; i += other->log->count / SAMPLES_MAX + 1) {
        inside += events[i].time + shift >= reference->first - MINUTE &&
                  events[i].time + shift <= reference->last;
        uint32_t id = index_map_get(seen, sighting_key(&events[i], shift));
        if (id == NONE)
            continue;
        sighted++;
        first_text = first_text ? first_text : events[i].text;
        is_varied |=
            events[i].text != first_text || (events[i].has_id && id == (uint32_t)events[i].id);
    }
    return is_varied && sighted * 10 >= inside * 8 ? sighted : 0;
}

static void align(struct timeline *timeline, const struct index_map *seen,
                  const struct coverage *reference, struct coverage *other)
{
    int64_t best_shift = 0;
    uint32_t best = 0;
    if (count_sightings(seen, reference, other, 0))
        return;
    for (int64_t shift = -WIDEST_ZONE; shift <= WIDEST_ZONE; shift += ZONE_STEP) {
        uint32_t sighted = count_sightings(seen, reference, other, shift);
        best_shift = sighted > best ? shift : best_shift;
        best = MAX(best, sighted);
    }
    if (!best)
        return;
    for (uint32_t i = 0; i < other->log->count; i++) {
        other->events[i].time += best_shift;
        other->events[i].offset -= (int32_t)best_shift;
        other->events[i].has_zone = reference->events->has_zone;
    }
    measure(timeline, other);
    other->zone = arena_format(&timeline->arena, "aligned with %s", reference->path);
    timeline_note(timeline,
                  "%s has the same events as %s, but its clock differs by a whole zone (%s). The "
                  "times of %s were kept; use --timezone SOURCE=ZONE to say which is right.",
                  other->path, reference->path, zone_offset_text(&timeline->arena, -best_shift),
                  reference->path);
}

/* A known zone is believed first, then UFM's own log; a browser's export comes last. */
static int trust(const struct coverage *coverage)
{
    return (coverage->zone != NULL) << 2 | coverage->log->is_whole_file << 1 |
           coverage->events->has_id;
}

static void align_with(struct timeline *timeline, const struct coverage *reference)
{
    SCOPED(index_map) seen = {0};
    ARRAY_EACH (struct coverage, other, timeline->coverage) {
        int order = trust(reference) - trust(other);
        bool overlaps = other->first - WIDEST_ZONE <= reference->last &&
                        other->last + WIDEST_ZONE >= reference->first;
        bool is_rotation = reference->log->is_whole_file && other->log->is_whole_file &&
                           (other->first >= reference->last || other->last <= reference->first) &&
                           other->log->count > SAMPLES_MAX;
        if ((order ? order < 0 : other <= reference) || !overlaps || is_rotation ||
            other->log->lacks_year != reference->log->lacks_year)
            continue;
        const struct event *events = reference->events;
        for (uint32_t i = seen.count ? reference->log->count : 0; i < reference->log->count; i++)
            index_map_claim(&seen, sighting_key(&events[i], 0), (uint32_t)events[i].id & INT32_MAX);
        align(timeline, &seen, reference, other);
    }
}

void timeline_settle_times(struct timeline *timeline)
{
    enum { REFERENCES_MAX = 32 };
    for (uint32_t index = 0; index < timeline->inputs.count; index++) {
        const struct event_input *input = &timeline->inputs.items[index];
        for (uint32_t i = 0; input->capture && i < input->observations->event_logs.count; i++) {
            const struct event_log *log = &input->observations->event_logs.items[i];
            if (log->count && !timeline_source(timeline, index, log->source)->is_unusable)
                settle_log(timeline, index, log);
        }
    }
    for (int level = 7, references = 0; level >= 0; level--) {
        ARRAY_EACH (const struct coverage, reference, timeline->coverage) {
            if (trust(reference) == level && references++ < REFERENCES_MAX)
                align_with(timeline, reference);
        }
    }
}
