#include "src/timeline/timeline.h"

#include "src/base/paths.h"
#include "src/model/event.h"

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
static bool continues(const struct coverage *earlier, const struct coverage *later)
{
    const struct event *last = &earlier->events[earlier->log->count - 1];
    return last->has_id && later->events->has_id && later->events->id == last->id + 1;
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
            !(furthest && continues(furthest, coverage))) {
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

/* The subnet whose scan lies nearer to the source than any other; else 0. */
static unsigned subnet_of_path(const struct timeline *timeline, const struct coverage *coverage)
{
    const struct capture *capture = timeline->inputs.items[coverage->input].capture;
    unsigned subnet = 0;
    size_t nearest = 0;
    ARRAY_EACH (const struct dated_graph, graph, timeline->places.graphs) {
        size_t nearness =
            graph->capture == capture ? path_nearness(graph->path, coverage->path) : 0;
        if (nearness >= nearest)
            subnet = nearness > nearest || graph->subnet == subnet ? graph->subnet : 0;
        nearest = MAX(nearest, nearness);
    }
    return subnet;
}

/* A subnet manager logs only its own subnet, and most of its events do not say which that is. */
static unsigned subnet_of_source(const struct timeline *timeline, const struct coverage *coverage)
{
    uint32_t count = coverage->log->count;
    unsigned found = 0;
    bool names_guids = false;
    for (uint32_t i = 0; i < count; i += count / SUBNET_SAMPLES + 1) {
        unsigned subnet = places_subnet_of_guid(&timeline->places, coverage->events[i].guid[0]);
        if (subnet && found && subnet != found)
            return 0;
        found = subnet ? subnet : found;
        names_guids |= coverage->events[i].guid[0] != 0;
    }
    return found || names_guids || !places_have_several_subnets(&timeline->places)
               ? found
               : subnet_of_path(timeline, coverage);
}

void timeline_build(struct timeline *timeline)
{
    ARRAY_EACH (const struct event_input, input, timeline->inputs) {
        if (input->capture)
            *ARRAY_PUSH(timeline->places.observations) = input->observations;
    }
    timeline_settle_times(timeline);
    ARRAY_EACH (struct coverage, coverage, timeline->coverage) {
        coverage->subnet = subnet_of_source(timeline, coverage);
        for (uint32_t i = 0; i < coverage->log->count; i++)
            coverage->events[i].subnet = (uint8_t)coverage->subnet;
    }
    timeline_collect_events(timeline);
    ARRAY_SORT(timeline->coverage, compare_coverage);
    for (uint32_t i = 0; timeline->events.count && i < timeline->places.graphs.count; i++)
        dated_graph_index(&timeline->places.graphs.items[i]);
    AUTO_FREE uint32_t *link_down_of = timeline_find_link_downs(timeline);
    timeline_fold(timeline, link_down_of);
    timeline_find_outcomes(timeline);
    timeline_join_planes(timeline);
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
    bool is_down = event->is_alarm && event_meaning(event) == MEANS_SWITCH_DOWN;
    return (struct place){.guid = is_down ? place_of_event(&timeline->places, event).guid : 0};
}
