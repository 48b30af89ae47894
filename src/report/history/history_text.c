#include "src/report/history/history_view.h"
#include "src/report/text.h"

enum {
    CAPTURES_AT_EACH_END = 5,
    LINKS_SHOWN = 30,
    PHASES_SHOWN = 8,
    STRIP_WIDTH = 60,
    EVENTS_SHOWN = 15,
    EARLIER_SHOWN = 10
};

static const struct margin dated = {2, 24};

static void write_latest(const struct page *page, struct view *view, const struct history *history)
{
    fact_array rows = history_latest(history, &view->arena);
    uint32_t shown = view->verbose ? rows.count : MIN(rows.count, (uint32_t)EARLIER_SHOWN);
    for (uint32_t i = 0; i < shown; i++)
        page_paragraph(page, main_margin, STYLE_BOLD, rows.items[i].label, STYLE_PLAIN,
                       rows.items[i].text);
    if (shown < rows.count)
        page_write(page, main_margin, "", "and %u more", rows.count - shown);
}

static void write_captures(const struct page *page, struct view *view,
                           const struct history *history)
{
    uint32_t count = history->captures.count;
    bool is_cut = !view->verbose && count > 2 * CAPTURES_AT_EACH_END + 1;
    for (uint32_t i = 0; i < count; i++) {
        if (is_cut && i == CAPTURES_AT_EACH_END) {
            page_write(page, main_margin, "", "and %u more", count - 2 * CAPTURES_AT_EACH_END);
            i = count - CAPTURES_AT_EACH_END;
        }
        const struct history_capture *capture = &history->captures.items[i];
        page_write(page, main_margin, i ? "" : "captures", "%s  %s  %s",
                   capture->is_baseline ? "a baseline"
                                        : view_timestamp(&view->arena, capture->time),
                   history_capture_name(&view->arena, capture),
                   history_capture_counts(history, &view->arena, capture));
    }
}

/* One sign for each of the latest captures. */
static const char *draw_strip(struct view *view, const struct history *history,
                              const struct tracked_link *link)
{
    uint32_t count = history_captures_of(history, link)->count;
    uint32_t first = view->verbose ? 0 : MAX(count, STRIP_WIDTH) - STRIP_WIDTH;
    struct strbuf strip = {0};
    strbuf_add(&strip, first ? "..." : "[");
    LINK_EACH_PHASE (history, link, phase) {
        for (uint32_t i = MAX(history_phase_start(history, phase), first);
             i < history_phase_end(history, phase); i++)
            strbuf_add_char(&strip, condition_info(phase->condition)->sign);
    }
    strbuf_add(&strip, "]");
    return strbuf_finish(&strip, &view->arena);
}

static void write_link(const struct page *page, struct view *view, const struct history *history,
                       const struct tracked_link *link)
{
    static const enum style styles[STEADY] = {STYLE_BAD,     STYLE_WARNING, STYLE_WARNING,
                                              STYLE_WARNING, STYLE_GOOD,    STYLE_PLAIN};
    struct arena *arena = &view->arena;
    page_blank(page);
    page_paragraph(page, main_margin, styles[link->standing], standing_name(link->standing),
                   STYLE_BOLD, history_link_title(history, arena, link));
    page_aside(page, main_margin, history_link_guids(arena, link));
    page_write(page, main_margin, "", "%s  %s", draw_strip(view, history, link),
               history_link_story(arena, link));
    uint32_t left = 0;
    LINK_EACH_PHASE (history, link, phase)
        left++;
    if (left > PHASES_SHOWN && !view->verbose)
        page_write(page, dated, "", "%s", counted(arena, left - PHASES_SHOWN, "earlier state"));
    LINK_EACH_PHASE (history, link, phase) {
        if (left-- > PHASES_SHOWN && !view->verbose)
            continue;
        const char *jobs = history_phase_jobs(history, arena, link, phase);
        page_write(page, dated,
                   history_capture_time(arena, &history->captures.items[phase->capture]),
                   phase->transition ? "%s  %s" : "%s", history_phase_state(arena, link, phase),
                   history_phase_transition(history, arena, phase));
        if (phase->cited.source && (phase->transition || view->verbose))
            page_aside(page, dated, history_phase_evidence(history, arena, phase));
        if (jobs)
            page_write(page, dated, "", "%s", jobs);
    }
}

static void write_earlier_faults(const struct page *page, struct view *view,
                                 const struct history *history)
{
    uint32_t shown = 0;
    if (history->earlier_faults)
        fputs("\nFaults that earlier captures showed, and no later one shows gone\n", page->out);
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        const struct history_capture *capture = &history->captures.items[fault->capture];
        if (fault_is_earlier(fault) && (shown++ < EARLIER_SHOWN || view->verbose))
            page_paragraph(page, dated, style_of_severity(fault->severity),
                           history_capture_time(&view->arena, capture), STYLE_PLAIN, fault->text);
    }
    if (shown > EARLIER_SHOWN && !view->verbose)
        page_write(page, dated, "", "and %u more; --verbose lists them", shown - EARLIER_SHOWN);
}

static void write_events(const struct page *page, struct view *view, const struct history *history)
{
    fact_array rows = {0};
    bool is_cut = history_list_events(view, history, EVENTS_SHOWN, &rows);
    if (rows.count)
        fprintf(page->out, "\nEvents%s\n", is_cut ? " (the latest; --verbose lists all)" : "");
    ARRAY_EACH (const struct fact, row, rows)
        page_write(page, dated, row->label, "%s", row->text);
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
    struct page page = {out, options->color};
    SCOPED(view) view = {history->last, .verbose = options->verbose,
                         .shows_ids = options->verbose || history->last->options.policy->path};
    struct arena *arena = &view.arena;
    uint32_t shown = MIN(history->changed_cables, options->verbose ? NONE : LINKS_SHOWN);
    text_verdict(&page, main_margin.hang, history->verdict, history_summary(history, arena));
    if (history->steps.count > 1)
        write_latest(&page, &view, history);
    write_captures(&page, &view, history);
    if (history_shows_incidents(history))
        text_incidents(&page, &view);
    write_earlier_faults(&page, &view, history);
    for (uint32_t i = 0; i < shown; i++)
        write_link(&page, &view, history, &history->cables.items[i]);
    write_events(&page, &view, history);
    if (shown || history->notes.count || view_standing(&view))
        page_blank(&page);
    if (shown < history->changed_cables)
        page_write(&page, main_margin, "", "and %s; --verbose lists them",
                   counted(arena, history->changed_cables - shown,
                           arena_format(arena, "more %s", history_unit(history))));
    if (shown)
        page_write(&page, main_margin, "legend", "%s", legend(arena));
    page_note(&page, "standing", view_standing(&view));
    ARRAY_EACH (const struct history_note, note, history->notes)
        page_note(&page, "note", history_note_text(history, arena, note));
}
