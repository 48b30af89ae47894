#include "src/report/history/history_view.h"
#include "src/report/text.h"
#include "src/wording/history_events.h"

enum {
    CAPTURES_AT_EACH_END = 5,
    LINKS_SHOWN = 30,
    PHASES_SHOWN = 8,
    STRIP_WIDTH = 60,
    EVENTS_SHOWN = 15,
    EARLIER_SHOWN = 10
};

static const struct margin heading = {0, 10};
static const struct margin dated = {2, 24};

struct writer {
    struct page page;
    const struct history *history;
    struct arena arena;
    bool verbose;
};

static void write_latest(struct writer *writer)
{
    fact_array rows = history_latest(writer->history);
    uint32_t shown = writer->verbose ? rows.count : MIN(rows.count, (uint32_t)EARLIER_SHOWN);
    for (uint32_t i = 0; writer->history->steps.count > 1 && i < shown; i++)
        page_paragraph(&writer->page, heading, STYLE_BOLD, rows.items[i].label, STYLE_PLAIN,
                       rows.items[i].text);
    if (writer->history->steps.count > 1 && shown < rows.count)
        page_line(&writer->page, heading, "",
                  arena_format(&writer->arena, "and %u more", rows.count - shown));
    free(rows.items);
}

static void write_captures(struct writer *writer)
{
    uint32_t count = writer->history->captures.count;
    bool is_cut = !writer->verbose && count > 2 * CAPTURES_AT_EACH_END + 1;
    for (uint32_t i = 0; i < count; i++) {
        const struct history_capture *capture = &writer->history->captures.items[i];
        if (is_cut && i == CAPTURES_AT_EACH_END) {
            page_line(
                &writer->page, heading, "",
                arena_format(&writer->arena, "and %u more", count - 2 * CAPTURES_AT_EACH_END));
            i = count - CAPTURES_AT_EACH_END - 1;
            continue;
        }
        page_paragraph(
            &writer->page, heading, STYLE_PLAIN, i ? "" : "captures", STYLE_PLAIN,
            arena_format(&writer->arena, "%s  %s  %s",
                         capture->is_baseline ? "a baseline"
                                              : view_timestamp(&writer->arena, capture->time),
                         history_capture_name(&writer->arena, capture),
                         history_capture_counts(writer->history, &writer->arena, capture)));
    }
}

/* One sign for each of the latest captures. */
static const char *draw_strip(struct writer *writer, const struct tracked_link *link)
{
    const struct history *history = writer->history;
    uint32_t first =
        writer->verbose ? 0
                        : MAX(history_captures_of(history, link)->count, STRIP_WIDTH) - STRIP_WIDTH;
    struct strbuf strip = {0};
    strbuf_add(&strip, first ? "..." : "[");
    LINK_EACH_PHASE (history, link, phase) {
        for (uint32_t i = MAX(history_phase_start(history, phase), first);
             i < history_phase_end(history, phase); i++)
            strbuf_add_char(&strip, condition_info(phase->condition)->sign);
    }
    strbuf_add(&strip, "]");
    return strbuf_finish(&strip, &writer->arena);
}

static void write_phase(struct writer *writer, const struct tracked_link *link,
                        const struct phase *phase)
{
    const struct history *history = writer->history;
    struct arena *arena = &writer->arena;
    const char *time = history_capture_time(arena, &history->captures.items[phase->capture]);
    const char *text = history_phase_state(arena, link, phase);
    if (phase->transition)
        text = arena_format(arena, "%s  %s", text, history_phase_transition(history, arena, phase));
    page_paragraph(&writer->page, dated, STYLE_PLAIN, time, STYLE_PLAIN, text);
    if (phase->cited.source && (phase->transition || writer->verbose))
        page_paragraph(&writer->page, dated, STYLE_PLAIN, "", STYLE_DIM,
                       history_phase_evidence(history, arena, phase));
    const char *jobs = history_phase_jobs(history, arena, link, phase);
    if (jobs)
        page_paragraph(&writer->page, dated, STYLE_PLAIN, "", STYLE_PLAIN, jobs);
}

static void write_link(struct writer *writer, const struct tracked_link *link)
{
    static const enum style styles[STEADY] = {STYLE_BAD,     STYLE_WARNING, STYLE_WARNING,
                                              STYLE_WARNING, STYLE_GOOD,    STYLE_PLAIN};
    const struct page *page = &writer->page;
    struct arena *arena = &writer->arena;
    page_blank(page);
    page_paragraph(page, heading, styles[link->standing], standing_name(link->standing), STYLE_BOLD,
                   history_link_title(writer->history, arena, link));
    page_paragraph(page, heading, STYLE_PLAIN, "", STYLE_DIM, history_link_guids(arena, link));
    page_paragraph(
        page, heading, STYLE_PLAIN, "", STYLE_PLAIN,
        arena_format(arena, "%s  %s", draw_strip(writer, link), history_link_story(arena, link)));
    uint32_t left = 0;
    LINK_EACH_PHASE (writer->history, link, phase)
        left++;
    if (left > PHASES_SHOWN && !writer->verbose)
        page_line(page, dated, "", counted(arena, left - PHASES_SHOWN, "earlier state"));
    LINK_EACH_PHASE (writer->history, link, phase) {
        if (left-- <= PHASES_SHOWN || writer->verbose)
            write_phase(writer, link, phase);
    }
}

static void write_faults(struct writer *writer)
{
    const struct history *history = writer->history;
    struct view view = {history->last, history->last->main, .verbose = writer->verbose,
                        .shows_ids = writer->verbose || history->last->options.policy->path};
    if (history_shows_incidents(history))
        text_incidents(&writer->page, &view);
    uint32_t shown = 0;
    if (history->earlier_faults)
        fprintf(writer->page.out,
                "\nFaults that earlier captures showed, and no later one shows gone\n");
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (fault_is_earlier(fault) && (shown++ < EARLIER_SHOWN || writer->verbose))
            page_paragraph(
                &writer->page, dated, style_of_severity(fault->severity),
                history_capture_time(&view.arena, &history->captures.items[fault->capture]),
                STYLE_PLAIN, fault->text);
    }
    if (shown > EARLIER_SHOWN && !writer->verbose)
        page_line(
            &writer->page, dated, "",
            arena_format(&view.arena, "and %u more; --verbose lists them", shown - EARLIER_SHOWN));
    arena_release(&view.arena);
}

static void write_events(struct writer *writer)
{
    happening_array events = history_happenings(writer->history, &writer->arena, 0, INT64_MAX);
    uint32_t skipped = writer->verbose ? 0 : MAX(events.count, EVENTS_SHOWN) - EVENTS_SHOWN;
    if (events.count)
        fprintf(writer->page.out, "\nEvents%s\n",
                skipped ? " (the latest; --verbose lists all)" : "");
    for (uint32_t i = 0; i < events.count; i++) {
        if (i >= skipped || events.items[i].is_mark)
            page_paragraph(&writer->page, dated, STYLE_PLAIN,
                           time_to_minute(&writer->arena, events.items[i].start), STYLE_PLAIN,
                           phrase_happening(&writer->arena, &events.items[i]));
    }
    free(events.items);
}

static const char *legend(struct arena *arena)
{
    struct strbuf text = {0};
    strbuf_add(&text, "one sign for each capture:");
    for (enum condition condition = 0; condition < CONDITION_COUNT; condition++)
        strbuf_format(&text, "  %c %s", condition_info(condition)->sign,
                      condition_info(condition)->meaning);
    return strbuf_finish(&text, arena);
}

void history_as_text(FILE *out, const struct history *history, const struct report_options *options)
{
    struct writer writer = {{out, options->color}, history, {0}, options->verbose};
    const struct page *page = &writer.page;
    uint32_t shown = MIN(history->changed_cables, options->verbose ? NONE : LINKS_SHOWN);
    text_verdict(page, heading.hang, history->verdict, history_summary(history, &writer.arena));
    write_latest(&writer);
    write_captures(&writer);
    write_faults(&writer);
    for (uint32_t i = 0; i < shown; i++)
        write_link(&writer, &history->cables.items[i]);
    write_events(&writer);
    struct view view = {.assessment = history->last, .verbose = options->verbose};
    if (shown || history->notes.count || view_standing(&view))
        page_blank(page);
    if (shown < history->changed_cables)
        page_line(
            page, heading, "",
            arena_format(&writer.arena, "and %s; --verbose lists them",
                         counted(&writer.arena, history->changed_cables - shown,
                                 arena_format(&writer.arena, "more %s", history_unit(history)))));
    if (shown)
        page_paragraph(page, heading, STYLE_PLAIN, "legend", STYLE_PLAIN, legend(&writer.arena));
    if (view_standing(&view))
        page_paragraph(page, heading, STYLE_DOUBT, "standing", STYLE_PLAIN, view_standing(&view));
    arena_release(&view.arena);
    ARRAY_EACH (const struct history_note, note, history->notes)
        page_paragraph(page, heading, STYLE_DOUBT, "note", STYLE_PLAIN,
                       history_note_text(history, &writer.arena, note));
    arena_release(&writer.arena);
}
