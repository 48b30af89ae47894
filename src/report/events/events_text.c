#include "src/report/events/events.h"
#include "src/report/writers/page.h"
#include "src/wording/interruptions.h"

enum { MOMENTS_SHOWN = 40 };

static const struct margin dated = {2, 23};

static void write_coverage(const struct page *page, const struct timeline *timeline,
                           struct arena *arena)
{
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        page_write(page, main_margin, coverage == timeline->coverage.items ? "sources" : "",
                   "%s  %s",
                   timeline_source(timeline, coverage->input, coverage->log->source)->path,
                   events_describe_coverage(arena, coverage));
    ARRAY_EACH (const struct event_input, input, timeline->inputs) {
        if (input->observations->ufm_version)
            page_line(page, main_margin, STYLE_PLAIN, "UFM", input->observations->ufm_version);
    }
    POINTER_EACH (const char, note, timeline->notes)
        page_note(page, "note", note);
}

static void write_moments(const struct page *page, const struct selection *selection,
                          moment_array moments, bool verbose)
{
    uint32_t skipped = verbose || moments.count < MOMENTS_SHOWN ? 0 : moments.count - MOMENTS_SHOWN;
    if (moments.count)
        fprintf(page->out, "\nInterruptions%s\n",
                skipped ? " (the latest; --verbose lists all)" : "");
    for (uint32_t i = 0; i < moments.count; i++) {
        SCOPED(arena) arena = {0};
        if (i >= skipped || moments.items[i].mark)
            page_paragraph(page, dated, STYLE_DIM, time_to_second(&arena, moments.items[i].time),
                           STYLE_PLAIN,
                           events_describe_moment(selection->timeline, &arena, &moments.items[i]));
    }
}

static void write_raw_events(const struct page *page, const struct selection *selection)
{
    page_blank(page);
    ARRAY_EACH (const uint32_t, index, selection->events) {
        SCOPED(arena) arena = {0};
        const struct event *event = selection->timeline->events.items[*index];
        fprintf(page->out, "%s  %8s %4s  %-8s  %s  (%s)\n", time_to_second(&arena, event->time),
                event->has_id ? number_cell(&arena, event->id) : "-",
                event->type ? number_cell(&arena, event->type) : "-",
                event_severity_name(event->severity), event->text,
                event_place(selection->timeline, &arena, event));
    }
}

static void write_manager_errors(const struct page *page, const struct selection *selection,
                                 struct arena *arena)
{
    manager_error_array errors = manager_errors_sum(selection->timeline, arena, &selection->events);
    if (errors.count)
        fputs("\nOpenSM's errors\n", page->out);
    ARRAY_EACH (const struct manager_error, error, errors)
        page_write(page, (struct margin){2, 12},
                   arena_format(arena, "ERR %s", error_code_name(arena, error->first->error_code)),
                   "%s", phrase_manager_error(selection->timeline, arena, error));
    manager_errors_release(&errors);
}

static void write_noisiest(const struct page *page, const struct selection *selection,
                           struct arena *arena)
{
    if (selection->noisiest.count)
        fputs("\nNoisiest links\n", page->out);
    ARRAY_EACH (const struct noisy_link, link, selection->noisiest) {
        const char *falls = arena_format(
            arena, link->link_downs == 1 ? "down once" : "down %u times", link->link_downs);
        page_write(page, (struct margin){2, 18}, falls,
                   link->downtime ? "%s, down for %s in all" : "%s",
                   interruption_subject_name(selection->timeline, arena, link->last),
                   time_duration_text(arena, link->downtime));
    }
}

void events_text(FILE *out, const struct selection *selection, const struct report_options *options)
{
    const struct timeline *timeline = selection->timeline;
    struct page page = {out, options->color};
    SCOPED(arena) arena = {0};
    moment_array moments =
        events_list_moments(timeline, &arena, &selection->interruptions, PLANES_JOINED);
    uint32_t interruptions =
        moments.count - (timeline->workload ? timeline->workload->marks.count : 0);
    const char *of_all = selection->events.count < timeline->events.count
                             ? arena_format(&arena, " of %u", timeline->events.count)
                             : "";
    page_paragraph(&page, main_margin, STYLE_BOLD, "EVENTS", STYLE_BOLD,
                   arena_format(&arena, "%s%s, and %s. Times are in UTC.",
                                counted(&arena, selection->events.count, "event"), of_all,
                                counted(&arena, interruptions, "interruption")));
    write_coverage(&page, timeline, &arena);
    if (options->raw) {
        write_raw_events(&page, selection);
    } else {
        write_moments(&page, selection, moments, options->verbose);
        write_manager_errors(&page, selection, &arena);
        write_noisiest(&page, selection, &arena);
    }
}
