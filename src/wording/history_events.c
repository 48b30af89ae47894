/* What happened between the captures of a history: interruptions, marks and jobs. */
#include "src/site/names.h"
#include "src/timeline/host_events.h"
#include "src/wording/grammar.h"
#include "src/wording/history.h"
#include "src/wording/interruptions.h"

/* A history keeps all jobs of a happening, one to a line, so that lists can be joined without
 * repeats. history_happenings() puts them into words. */
static const char *list_jobs(struct arena *arena, const struct timeline *timeline,
                             const struct interruption *interruption)
{
    AUTO_FREE text_array jobs = {0};
    struct strbuf lines = {0};
    interruption_jobs(timeline, arena, interruption, &jobs);
    ARRAY_EACH (const char *const, job, jobs)
        strbuf_format(&lines, "%s\n", *job);
    return lines.length ? strbuf_finish(&lines, arena) : NULL;
}

static struct happening describe(struct arena *arena, const struct timeline *timeline,
                                 const struct interruption *interruption)
{
    bool is_link = interruption->cause == INTERRUPTION_LINK && interruption->link_down != NONE;
    bool lasts = interruption->outcome == OUTCOME_NEVER &&
                 interruption->cause <= INTERRUPTION_SUBNET_MANAGER;
    uint64_t key =
        is_link ? interruption_link_key(timeline, interruption) : place_key(interruption->subject);
    return (struct happening){
        .start = interruption->start,
        .end = lasts ? INT64_MAX : MAX(interruption->start, interruption->end),
        .subject = hash_mix(key, interruption->cause),
        .label = "event",
        .text = interruption_title(timeline, arena, interruption),
        .link = is_link ? interruption_subject_name(timeline, arena, interruption) : NULL,
        .jobs = list_jobs(arena, timeline, interruption),
        .evidence = event_place(timeline, arena, timeline_event(timeline, interruption->event))};
}

void history_add_events(struct history *history, const struct timeline *timeline)
{
    SCOPED(host_events) filter;
    SCOPED(index_map) told = {0};
    host_events_begin(&filter, timeline, history->hosts);
    ARRAY_EACH (const struct interruption, interruption, timeline->interruptions) {
        uint32_t distance = host_events_interruption_distance(&filter, interruption);
        if (distance == NONE || interruption->cause >= INTERRUPTION_UFM ||
            interruption_is_repeat(&told, interruption))
            continue;
        struct happening happening = describe(&history->arena, timeline, interruption);
        uint32_t index = index_map_claim(&history->happening_at,
                                         hash_mix(happening.subject, (uint64_t)happening.start),
                                         history->happenings.count);
        happening.distance = distance;
        /* A later log may have the end of what an earlier one left open. */
        if (index == history->happenings.count)
            *ARRAY_PUSH(history->happenings) = happening;
        else if (history->happenings.items[index].end == INT64_MAX)
            history->happenings.items[index] = happening;
    }
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage) {
        if (coverage->is_history)
            *ARRAY_PUSH(history->logged) = (struct logged_time){coverage->first, coverage->until};
    }
}

static int compare_starts(const void *left, const void *right)
{
    const struct happening *a = left;
    const struct happening *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : strcmp(a->text, b->text);
}

/* The happenings that are told as one. */
struct folded {
    uint32_t count;
    text_array jobs;
};

/* Keeps one happening for each link, however often it went down, and words the jobs of all. */
static void fold_happenings(happening_array *list, struct arena *arena)
{
    SCOPED(index_map) by_link = {0};
    SCOPED(index_map) told = {0};
    AUTO_FREE struct folded *folded = allocate(list->count, sizeof *folded);
    uint32_t kept = 0;
    ARRAY_EACH (const struct happening, next, *list) {
        uint32_t index = next->link ? index_map_claim(&by_link, next->subject, kept) : kept;
        for (struct span rest = span_of(next->jobs ? next->jobs : ""); !span_is_empty(rest);) {
            struct span job = span_take_field(&rest, '\n');
            if (index_map_add(&told, hash_mix(hash_span(job), index)))
                names_add(&folded[index].jobs, arena, job);
        }
        if (!folded[index].count++)
            list->items[kept++] = *next;
        else
            list->items[index].text =
                arena_format(arena, "%s went down %u times, last at %s%s", list->items[index].link,
                             folded[index].count, time_to_second(arena, next->start),
                             next->end == INT64_MAX ? ", and stayed down" : "");
    }
    list->count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        list->items[i].jobs = folded[i].jobs.count ? phrase_jobs(arena, &folded[i].jobs) : NULL;
        free(folded[i].jobs.items);
    }
}

happening_array history_happenings(const struct history *history, struct arena *arena, int64_t from,
                                   int64_t to)
{
    happening_array list = {0};
    ARRAY_EACH (const struct happening, happening, history->happenings) {
        if (happening->start <= to && happening->end >= from)
            *ARRAY_PUSH(list) = *happening;
    }
    for (uint32_t i = 0; history->workload && i < history->workload->marks.count; i++) {
        const struct mark *mark = &history->workload->marks.items[i];
        if (mark->time >= from && mark->time <= to)
            *ARRAY_PUSH(list) =
                (struct happening){mark->time,      mark->time,         .distance = NONE,
                                   .label = "mark", .text = mark->text, .is_mark = true};
    }
    ARRAY_SORT(list, compare_starts);
    fold_happenings(&list, arena);
    return list;
}

const char *phrase_happening(struct arena *arena, const struct happening *happening)
{
    if (happening->is_mark)
        return arena_format(arena, "mark: %s", happening->text);
    return arena_format(arena, "%s (%s)%s", happening->text, happening->evidence,
                        phrase_prefixed(arena, ". Running at the same time: ", happening->jobs));
}

const char *history_phase_jobs(const struct history *history, struct arena *arena,
                               const struct tracked_link *link, const struct phase *phase)
{
    const struct history_capture *captures = history->captures.items;
    if (!history->workload || !history->workload->jobs.count ||
        (phase->condition != LINK_IMPAIRED && phase->condition != LINK_DOWN))
        return NULL;
    /* The phase is only known to have lasted from its first capture to its last. */
    int64_t from = captures[phase->capture].time.utc;
    uint32_t last =
        history_captures_of(history, link)->items[history_phase_end(history, phase) - 1];
    int64_t to = captures[last].time.utc;
    const job_array *all = &history->workload->jobs;
    if (!jobs_cover(all, from) && !jobs_cover(all, to) &&
        (all->items[0].start > to || all->items[0].start < from))
        return "the job list does not cover this time";
    AUTO_FREE text_array jobs = {0};
    workload_find_jobs(history->workload, arena, &link->hosts, from, to, &jobs);
    const char *text = phrase_jobs(arena, &jobs);
    return *text ? arena_format(arena, "running at the same time: %s", text) : NULL;
}
