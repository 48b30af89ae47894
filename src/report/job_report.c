#include "src/report/job_report.h"

#include "src/analysis/finding.h"
#include "src/analysis/host_filter.h"
#include "src/base/needles.h"
#include "src/base/printable.h"
#include "src/report/view.h"
#include "src/wording/grammar.h"
#include "src/wording/history.h"
#include "src/wording/phrases.h"

enum { OBSTACLES_SHOWN = 20 };

/* Whether the fault may have held while the job ran. What is listed as an interruption is left out.
 */
static bool is_in_time(const struct job *job, const struct timeline *timeline,
                       const struct finding *finding)
{
    enum cause cause = class_info(finding->class)->cause;
    if (finding->link_down != NONE && class_has(finding->class, TRAIT_ABSENCE)) {
        uint32_t index = timeline->link_downs.items[finding->link_down].interruption;
        const struct interruption *down = &timeline->interruptions.items[index];
        return down->outcome != OUTCOME_NEVER && MAX(down->start, down->end) < job->start;
    }
    if (class_has(finding->class, TRAIT_RECURRING))
        return false;
    if (!finding->is_from_events)
        return true;
    if (class_has(finding->class, TRAIT_ABSENCE) || cause_has(cause, CAUSE_DATED_BY_SWITCH) ||
        cause == CAUSE_SUBNET_MANAGER)
        return false;
    /* A failed part stays so beyond its last event. */
    return finding->facts.events.first->time <= job->end &&
           (finding->facts.events.last->time >= job->start || cause == CAUSE_HARDWARE);
}

static const char *phrase_when(struct arena *arena, const struct result *result,
                               const struct finding *finding)
{
    if (finding->is_from_events)
        return "";
    const char *last = view_timestamp(arena, result->snapshots[AFTER]->time);
    if (!result->is_diff)
        return arena_format(arena, "; seen at %s", last);
    return arena_format(arena, "; it began between %s and %s",
                        time_to_minute(arena, result->snapshots[BEFORE]->time.utc), last);
}

void job_report_add(struct job_report *report, const struct assessment *assessment)
{
    SCOPED(view) view = {.assessment = assessment, .verbose = true};
    struct arena *arena = &report->explanation->arena;
    const struct snapshot *last = assessment->main->snapshots[AFTER];
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        if (incident->severity < SEVERITY_WARNING)
            continue;
        struct incident_view shown = view_incident(&view, incident);
        ARRAY_EACH (const struct entry, entry, shown.entries) {
            const struct finding *finding = entry->finding;
            bool goes_with_link = class_has(finding->class, TRAIT_PROVEN) &&
                                  finding_is_told_by_others(incident, finding);
            if (finding->severity < SEVERITY_WARNING || finding->is_repeat || goes_with_link ||
                !is_in_time(report->job, view.result->timeline, finding))
                continue;
            struct citation cited = finding->evidence[0];
            const struct capture *capture = case_capture(assessment->case_file, cited.side);
            *ARENA_PUSH(arena, report->obstacles) = (struct happening){
                .start = last->time.utc,
                .distance = finding_distance(view.result, finding),
                .label = entry->tag,
                .text = arena_format(arena, "%s  %s%s", entry->subject, entry->detail,
                                     phrase_when(&view.arena, view.result, finding)),
                .evidence = arena_format(arena, "%s", capture_place(capture, arena, cited.origin))};
        }
    }
    *ARENA_PUSH(arena, report->run_minutes) = (uint32_t)(last->time.utc / MINUTE);
    report->has_run_within |=
        last->time.utc >= report->job->start && last->time.utc <= report->job->end;
    report->is_partial |= snapshot_is_partial(last);
    report->left_out += assessment->main->left_out;
}

static int compare_nearness(const void *left, const void *right)
{
    const struct happening *a = left;
    const struct happening *b = right;
    if (a->distance != b->distance)
        return COMPARE(a->distance, b->distance);
    return a->start != b->start ? COMPARE(a->start, b->start) : strverscmp(a->text, b->text);
}

/* How far the logs reach from `start` without a gap. */
static int64_t logged_until(const struct history *history, int64_t start)
{
    int64_t until = start;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        ARRAY_EACH (const struct logged_time, logged, history->logged) {
            bool extends = logged->from <= until && logged->until > until;
            until = extends ? logged->until : until;
            has_grown |= extends;
        }
    }
    return until;
}

static const char *phrase_logs(struct arena *arena, const struct history *history,
                               const struct job *job)
{
    int64_t until = logged_until(history, job->start);
    if (until > job->start && job->end == INT64_MAX)
        return arena_format(arena, "the logs cover the job's time until %s",
                            time_to_minute(arena, until));
    return until > job->start && until >= job->end
               ? "the logs cover the job's time"
               : "no log covers all of the job's time, so a short fault may not show";
}

static void add(struct explained *item, const char *label, const char *text)
{
    *ARRAY_PUSH(item->facts) = (struct fact){label, text};
}

static void add_limits(struct job_report *report, const struct history *history,
                       struct explained *item)
{
    struct arena *arena = &report->explanation->arena;
    struct strbuf runs = {0};
    index_array times = report->run_minutes;
    indexes_sort(&times);
    for (uint32_t i = 0; i < times.count; i++) {
        strbuf_add_list_separator(&runs, i, times.count);
        strbuf_add(&runs, time_to_minute(arena, times.items[i] * MINUTE));
    }
    strbuf_add(&runs, times.count ? "" : "none has a time");
    if (times.count && !report->has_run_within)
        strbuf_add(&runs, "; none was taken while the job ran");
    strbuf_add(&runs, report->is_partial ? "; not all show the whole fabric" : "");
    add(item, "scans", strbuf_finish(&runs, arena));
    add(item, "events", phrase_logs(arena, history, report->job));
    if (report->left_out)
        add(item, "left out", inflect(arena, report->left_out, "# fault{s} elsewhere"));
    const char *missing = history_unknown_hosts(history, arena);
    if (missing)
        add(item, "unknown", arena_format(arena, "no capture has %s", missing));
}

void job_report_finish(struct job_report *report, const struct history *history,
                       const char *jobs_path, bool is_verbose)
{
    struct arena *arena = &report->explanation->arena;
    const struct job *job = report->job;
    AUTO_FREE happening_array events = history_happenings(history, arena, job->start, job->end);
    ARRAY_EACH (struct happening, event, events) {
        event->text =
            arena_format(arena, "%s  %s", time_to_second(arena, event->start), event->text);
        event->jobs = NULL;
        *ARENA_PUSH(arena, report->obstacles) = *event;
    }
    ARRAY_SORT(report->obstacles, compare_nearness);
    struct explained *item = ARRAY_PUSH(report->explanation->items);
    item->capture = printable_copy(arena, span_of(jobs_path));
    item->time = arena_format(arena, "%s to %s", time_to_minute(arena, job->start),
                              job->end == INT64_MAX ? "now" : time_to_minute(arena, job->end));
    item->subject =
        arena_format(arena, *job->state ? "Job %s (%s)" : "Job %s", job->id, job->state);
    uint32_t count = report->obstacles.count;
    uint32_t shown = is_verbose ? count : MIN(count, (uint32_t)OBSTACLES_SHOWN);
    add(item, "hosts", job->nodes);
    add(item, "in its way",
        count ? "these, nearest first. They were there at the same time, which does not prove them "
                "the cause"
              : "nothing that the captures show");
    for (uint32_t i = 0; i < shown; i++)
        add(item, report->obstacles.items[i].label,
            phrase_happening(arena, &report->obstacles.items[i]));
    if (shown < count)
        add(item, "", arena_format(arena, "and %u more; --verbose lists them", count - shown));
    add_limits(report, history, item);
}
