/* Markdown, ready for a ticket. */
#include "config.h"

#include "src/report/escalation.h"
#include "src/report/events/events.h"

enum { MOMENTS_SHOWN = 50 };

/* Whatever a customer wrote stays text: no markup, no table cell, no link and no mention. */
static void write_text(FILE *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        bool is_inner_underscore = *at == '_' && at > text &&
                                   (is_letter(at[-1]) || is_digit(at[-1])) &&
                                   (is_letter(at[1]) || is_digit(at[1]));
        bool starts_link = (*at == ':' && at[1] == '/') ||
                           (*at == '.' && at - text >= 3 && strncmp(at - 3, "www", 3) == 0);
        if (*at == '<' || *at == '&')
            fputs(*at == '<' ? "&lt;" : "&amp;", out);
        else if ((strchr("\\`*_[]|#~@$!", *at) && !is_inner_underscore) || starts_link ||
                 (at == text && strchr("-+>=", *at)))
            fprintf(out, "\\%c", *at);
        else
            fputc(*at, out);
    }
}

static void write_line(FILE *out, const char *markup, const char *text, const char *ending)
{
    fputs(markup, out);
    write_text(out, text);
    fputs(ending, out);
}

static void write_row(FILE *out, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        write_line(out, "| ", cells[i], " ");
    fputs("|\n", out);
}

#define ROW(out, ...)                                                                              \
    write_row(out, (const char *const[]){__VA_ARGS__},                                             \
              sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

static void write_incident(FILE *out, struct view *view, const struct incident *incident)
{
    struct incident_view shown = view_incident(view, incident);
    fprintf(out, "\n### %s: ", view_level(incident));
    write_line(out, "", incident->title, "\n");
    if (shown.entries.count)
        fputs("\n| Finding | Where | GUIDs | What | Evidence |\n|---|---|---|---|---|\n", out);
    ARRAY_EACH (const struct entry, entry, shown.entries)
        ROW(out, entry->tag, entry->subject, entry->guids, entry->detail, entry->evidence);
    if (shown.facts.count || incident->next_step)
        fputc('\n', out);
    ARRAY_EACH (const struct fact, fact, shown.facts)
        write_line(out, *fact->label ? arena_format(&view->arena, "- **%s:** ", fact->label) : "- ",
                   fact->text, "\n");
    if (incident->next_step)
        write_line(out, "- **next:** ", incident->next_step, "\n");
    if (incident->command)
        fprintf(out, "- **run:** `%s`\n", incident->command);
    incident_view_release(&shown);
}

static void write_timeline(FILE *out, struct view *view)
{
    const struct timeline *timeline = &view->assessment->case_file->timeline;
    index_array interruptions = assessment_interruptions(view->assessment);
    moment_array moments = events_list_moments(timeline, &interruptions);
    if (moments.count || timeline->coverage.count)
        fputs("\n## Timeline\n\n", out);
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        write_line(
            out, "- Events from ",
            arena_format(&view->arena, "%s: %s",
                         timeline_source(timeline, coverage->input, coverage->log->source)->path,
                         events_describe_coverage(&view->arena, coverage)),
            "\n");
    if (moments.count)
        fputs("\n| Time (UTC) | What happened |\n|---|---|\n", out);
    for (uint32_t i = 0; i < moments.count && (view->verbose || i < MOMENTS_SHOWN); i++)
        ROW(out, time_to_second(&view->arena, moments.items[i].time),
            events_describe_moment(timeline, &view->arena, &moments.items[i]));
    if (moments.count > MOMENTS_SHOWN && !view->verbose)
        fprintf(out, "| | and %u more |\n", moments.count - MOMENTS_SHOWN);
    free(moments.items);
    free(interruptions.items);
}

static void write_work(FILE *out, struct view *view)
{
    work_list work = escalation_work(view);
    if (work.count)
        fputs("\n## Work list\n\n| One end | The other end | Cable | Task |\n|---|---|---|---|\n",
              out);
    ARRAY_EACH (const struct work_item, item, work)
        ROW(out, arena_format(&view->arena, "%s, %s", item->ends[0], item->guids[0]),
            arena_format(&view->arena, "%s, %s", item->ends[1], item->guids[1]), item->cable,
            item->task);
    free(work.items);
}

static void write_sources(FILE *out, const struct assessment *assessment)
{
    fputs("\n## Sources\n\n| Capture | Source | Format | SHA-256 |\n|---|---|---|---|\n", out);
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++) {
        const struct capture *capture = case_capture(assessment->case_file, side);
        for (uint32_t i = 0; i < capture->sources.count; i++) {
            if (case_uses_source(assessment->case_file, side, i))
                ROW(out, case_side_name(assessment->case_file, side),
                    capture->sources.items[i].path, capture->sources.items[i].formats.items[0],
                    capture->sources.items[i].sha256);
        }
    }
}

void report_markdown(FILE *out, const struct assessment *assessment,
                     const struct report_options *options)
{
    struct view view = {.assessment = assessment,
                        .result = assessment->main,
                        .verbose = options->verbose,
                        .is_document = true};
    write_line(out, "# ", escalation_title(&view, options), "\n\n");
    fprintf(out, "**Verdict: %s.** ", verdict_name(assessment->verdict));
    write_line(out, "", assessment->summary,
               "\n\n| | Capture | Taken | Fabric |\n|---|---|---|---|\n");
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++)
        ROW(out, case_side_name(assessment->case_file, side),
            case_capture(assessment->case_file, side)->name, view_time(&view, side),
            view_counts(&view, side));
    fact_array subnets = view_subnets(&view);
    ARRAY_EACH (const struct fact, subnet, subnets)
        ROW(out, subnet->label, "", "", subnet->text);
    free(subnets.items);
    if (assessment->incidents.count)
        fputs("\n## Incidents\n", out);
    ARRAY_EACH (struct incident *const, incident, assessment->incidents)
        write_incident(out, &view, *incident);
    write_timeline(out, &view);
    write_work(out, &view);
    fputs("\n## What this does not prove, and what to collect next\n\n", out);
    text_array limits = escalation_limits(&view);
    ARRAY_EACH (const char *const, limit, limits)
        write_line(out, "- ", *limit, "\n");
    free(limits.items);
    write_sources(out, assessment);
    write_line(out, "\nMade by " PACKAGE_STRING ": ",
               options->command_line ? options->command_line : "", "\n");
    arena_release(&view.arena);
}
