#include "src/timeline/timeline.h"

#include "src/model/ufm_types.h"

/* A log's first line seldom falls on the very minute of a scan. */
#define COVERAGE_SLACK (15 * MINUTE)

enum { SUBNET_SAMPLES = 2000 };

void timeline_note(struct timeline *timeline, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(timeline->notes) = arena_vformat(&timeline->arena, format, arguments);
    va_end(arguments);
}

const struct source *timeline_source(const struct timeline *timeline, uint32_t input,
                                     uint32_t source)
{
    return &timeline->inputs.items[input].capture->sources.items[source];
}

/* Rotation leaves a pause between two logs, but no number out. */
static bool continues(const struct timeline *timeline, const struct coverage *earlier,
                      const struct coverage *later)
{
    const struct event *last = &coverage_events(timeline, earlier)[earlier->log->count - 1];
    const struct event *first = coverage_events(timeline, later);
    return last->has_id && first->has_id && first->id == last->id + 1;
}

bool timeline_find_gap(const struct timeline *timeline, unsigned subnet, int64_t from, int64_t to,
                       int64_t gap[2])
{
    const struct coverage *furthest = NULL;
    gap[0] = from;
    gap[1] = to;
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage) {
        if (!coverage->is_history || !is_of_subnet(coverage->subnet, subnet))
            continue;
        if (coverage->first > gap[0] + COVERAGE_SLACK &&
            !(furthest && continues(timeline, furthest, coverage))) {
            gap[1] = MIN(to, coverage->first);
            break;
        }
        furthest = !furthest || coverage->until > furthest->until ? coverage : furthest;
        gap[0] = MAX(gap[0], coverage->until);
    }
    return gap[0] + COVERAGE_SLACK < gap[1];
}

static int compare_coverage(const void *left, const void *right)
{
    const struct coverage *a = left;
    const struct coverage *b = right;
    if (a->first != b->first)
        return COMPARE(a->first, b->first);
    return a->input != b->input ? COMPARE(a->input, b->input)
                                : COMPARE(a->log->source, b->log->source);
}

/* A subnet manager logs only its own subnet, and most of its events do not say which that is. */
static void find_subnet_of_source(struct timeline *timeline, struct coverage *coverage)
{
    struct event *events = coverage_events(timeline, coverage);
    uint32_t count = coverage->log->count;
    bool names_guids = false;
    for (uint32_t i = 0; i < count; i += count / SUBNET_SAMPLES + 1) {
        names_guids |= events[i].guid[0] != 0;
        unsigned subnet = places_subnet_of_guid(&timeline->places, events[i].guid[0]);
        if (subnet && coverage->subnet && subnet != coverage->subnet) {
            coverage->subnet = 0;
            return;
        }
        coverage->subnet = subnet ? subnet : coverage->subnet;
    }
    const struct places *places = &timeline->places;
    bool has_several =
        places->graphs.count &&
        places->graphs.items[0].subnet != places->graphs.items[places->graphs.count - 1].subnet;
    if (!coverage->subnet && has_several && !names_guids)
        coverage->subnet = places_subnet_of_path(
            places, timeline->inputs.items[coverage->input].capture,
            timeline_source(timeline, coverage->input, coverage->log->source)->path);
    for (uint32_t i = 0; i < count; i++)
        events[i].subnet = (uint8_t)coverage->subnet;
}

void timeline_build(struct timeline *timeline)
{
    ARRAY_EACH (const struct event_input, input, timeline->inputs) {
        if (input->capture)
            *ARRAY_PUSH(timeline->places.observations) = input->observations;
    }
    timeline_settle_times(timeline);
    ARRAY_EACH (struct coverage, coverage, timeline->coverage)
        find_subnet_of_source(timeline, coverage);
    timeline_collect_events(timeline);
    ARRAY_SORT(timeline->coverage, compare_coverage);
    if (timeline->events.count)
        places_index(&timeline->places);
    uint32_t *link_down_of = timeline_find_link_downs(timeline);
    timeline_fold(timeline, link_down_of);
    free(link_down_of);
    timeline_find_returns(timeline);
    timeline_find_upgrades(timeline);
    timeline_join_planes(timeline);
    ARRAY_EACH (struct interruption, interruption, timeline->interruptions)
        interruption->is_proven_reboot =
            (interruption->cause == INTERRUPTION_SWITCH ||
             interruption->cause == INTERRUPTION_HOST) &&
            place_booted_around(&timeline->places, interruption->subject, interruption->start);
}

void timeline_release(struct timeline *timeline)
{
    places_release(&timeline->places);
    ARRAY_EACH (struct event_input, input, timeline->inputs)
        free(input->scan_times.items);
    free(timeline->inputs.items);
    free(timeline->coverage.items);
    free(timeline->events.items);
    free(timeline->interruption_of);
    free(timeline->link_downs.items);
    free(timeline->interruptions.items);
    free(timeline->notes.items);
    index_map_release(&timeline->last_link_down_at);
    arena_release(&timeline->arena);
}

struct place place_of_switch_alarm(const struct timeline *timeline, const struct event *event)
{
    struct place ends[2] = {{0}};
    if (event->is_alarm && event_meaning(event) == MEANS_SWITCH_DOWN)
        places_of_event(&timeline->places, event, ends);
    return (struct place){.guid = ends[0].guid};
}
