#include "src/timeline/timeline.h"

/* A log's first line seldom falls on the very minute of a scan. */
#define COVERAGE_SLACK (15 * MINUTE)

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
    return &timeline->inputs.items[input]->capture.sources.items[source];
}

/* Rotation leaves a pause between two logs, but no number out. */
static bool continues(const struct timeline *timeline, const struct coverage *earlier,
                      const struct coverage *later)
{
    const struct event *last =
        &timeline->inputs.items[earlier->input]
             ->observations.events.items[earlier->log->first + earlier->log->count - 1];
    const struct event *first =
        &timeline->inputs.items[later->input]->observations.events.items[later->log->first];
    return last->has_id && first->has_id && first->id == last->id + 1;
}

bool timeline_find_gap(const struct timeline *timeline, int64_t from, int64_t to, int64_t gap[2])
{
    const struct coverage *furthest = NULL;
    gap[0] = from;
    gap[1] = to;
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage) {
        if (!coverage->is_history)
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

void timeline_build(struct timeline *timeline, const struct snapshot *snapshots,
                    unsigned snapshot_count)
{
    places_init(&timeline->places, snapshots, snapshot_count);
    ARRAY_EACH (struct input *, input, timeline->inputs) {
        if (*input)
            *ARRAY_PUSH(timeline->places.observations) = &(*input)->observations;
    }
    timeline_settle_times(timeline);
    timeline_collect_events(timeline);
    ARRAY_SORT(timeline->coverage, compare_coverage);
    timeline->interruption_of = allocate_indexes(timeline->events.count);
    timeline_find_link_downs(timeline);
    timeline_fold(timeline);
}

void timeline_release(struct timeline *timeline)
{
    places_release(&timeline->places);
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
