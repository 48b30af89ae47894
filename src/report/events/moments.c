/* The rows of a timeline, and their wording, which all reports share. */
#include "src/report/events/events.h"
#include "src/wording/interruptions.h"

static int compare_moments(const void *left, const void *right)
{
    const struct moment *a = left;
    const struct moment *b = right;
    if (a->time != b->time)
        return COMPARE(a->time, b->time);
    return a->mark && b->mark ? strcmp(a->mark, b->mark)
                              : COMPARE((uintptr_t)a->interruption, (uintptr_t)b->interruption);
}

moment_array events_list_moments(const struct timeline *timeline, struct arena *arena,
                                 const index_array *interruptions, enum plane_rows planes)
{
    moment_array moments = {0};
    SCOPED(index_map) told = {0};
    ARRAY_EACH (const uint32_t, index, *interruptions) {
        const struct interruption *interruption = &timeline->interruptions.items[*index];
        if (planes == EACH_PLANE || !interruption_is_repeat(&told, interruption))
            *ARENA_PUSH(arena, moments) = (struct moment){interruption->start, interruption, NULL};
    }
    for (uint32_t i = 0; timeline->workload && i < timeline->workload->marks.count; i++) {
        const struct mark *mark = &timeline->workload->marks.items[i];
        *ARENA_PUSH(arena, moments) = (struct moment){mark->time, NULL, mark->text};
    }
    ARRAY_SORT(moments, compare_moments);
    return moments;
}

moment_array view_moments(struct view *view)
{
    AUTO_FREE index_array indexes = assessment_interruptions(view->assessment);
    return events_list_moments(&view->assessment->case_file->timeline, &view->arena, &indexes,
                               PLANES_JOINED);
}

const char *events_describe_moment(const struct timeline *timeline, struct arena *arena,
                                   const struct moment *moment)
{
    const struct interruption *interruption = moment->interruption;
    if (!interruption)
        return arena_format(arena, "mark: %s", moment->mark);
    struct strbuf text = {0};
    AUTO_FREE text_array jobs = {0};
    strbuf_format(&text, "%s (%s, %s)", interruption_title(timeline, arena, interruption),
                  counted(arena, interruption_event_count(interruption), "event"),
                  event_place(timeline, arena, timeline->events.items[interruption->event]));
    interruption_jobs(timeline, arena, interruption, &jobs);
    if (jobs.count)
        strbuf_format(&text, ". Running at the same time: %s", phrase_jobs(arena, &jobs));
    return strbuf_finish(&text, arena);
}

const char *events_describe_coverage(struct arena *arena, const struct coverage *coverage)
{
    return arena_format(
        arena, "%s to %s, %s%s, zone %s", time_to_second(arena, coverage->first),
        time_to_second(arena, coverage->last),
        counted(arena, coverage->log->count, coverage->is_history ? "event" : "alarm"),
        coverage->repeats ? arena_format(arena, " (%u seen elsewhere)", coverage->repeats) : "",
        coverage->zone ? coverage->zone : "assumed UTC");
}
