/* ibtriage history as one page: a strip for each link, with one place for each capture. */
#include "src/report/history/history_view.h"
#include "src/report/html/axis.h"
#include "src/report/html/sections.h"
#include "src/wording/history_events.h"

enum { LINKS_SHOWN = 500, LINKS_OPEN = 3, EVENTS_SHOWN = 500 };
enum { STRIP_HEIGHT = 22, CAPTURES_UNFOLDED = 14 };

static const enum look looks[CONDITION_COUNT] = {[LINK_UNSEEN] = LOOK_UNOBSERVED,
                                                 [LINK_UP] = LOOK_HEALTHY,
                                                 [LINK_IMPAIRED] = LOOK_DEGRADED,
                                                 [LINK_DOWN] = LOOK_LOST,
                                                 [LINK_RECABLED] = LOOK_MOVED};

/* It hides the words for which it has no room. */
static xmlNode *draw_stretch(xmlNode *picture, enum condition condition, double from, double to)
{
    xmlNode *stretch = element(picture, "svg", look_class(looks[condition]), NULL);
    set(stretch, "x", "%.2f%%", from);
    set(stretch, "width", "%.2f%%", MAX(to - from, 0.5));
    add_bar(stretch, condition == LINK_UP ? "port linked" : "port", 0, 100, 2, STRIP_HEIGHT - 4);
    add_symbol(stretch, looks[condition], 12, STRIP_HEIGHT / 2);
    return stretch;
}

static void draw_legend(xmlNode *parent)
{
    xmlNode *legend = element(parent, "p", "legend strips", NULL);
    for (enum condition condition = 0; condition < CONDITION_COUNT; condition++) {
        xmlNode *key = element(legend, "span", NULL, NULL);
        draw_stretch(element(key, "svg", NULL, NULL), condition, 0, 100);
        add_words(key, condition_info(condition)->meaning);
    }
}

static double x_of(const index_array *captures, uint32_t position)
{
    return 100.0 * position / captures->count;
}

static void draw_strip(xmlNode *parent, const struct history *history, struct arena *arena,
                       const struct tracked_link *link)
{
    xmlNode *picture = add_fluid_picture(element(parent, "span", "strip", NULL), STRIP_HEIGHT,
                                         "The link's state in each capture, from the oldest on.");
    LINK_EACH_PHASE (history, link, phase) {
        double from = x_of(history_captures_of(history, link), history_phase_start(history, phase));
        double to = x_of(history_captures_of(history, link), history_phase_end(history, phase));
        const char *state = history_phase_state(arena, link, phase);
        xmlNode *group = draw_stretch(picture, phase->condition, from, to);
        if ((double)strlen(state) * 0.7 + 3 < to - from)
            add_label(group, "small left", 24, 15, state);
        element(group, "title", NULL,
                arena_format(arena, "From %s: %s",
                             history_capture_time(arena, &history->captures.items[phase->capture]),
                             state));
    }
}

static void add_link(xmlNode *parent, const struct history *history, struct arena *arena,
                     uint32_t index)
{
    static const char *const headings[] = {"From", "State", "Change", "Evidence", NULL};
    const struct tracked_link *link = &history->cables.items[index];
    xmlNode *details = element(parent, "details", "incident", NULL);
    if (index < LINKS_OPEN)
        set(details, "open", "open");
    xmlNode *summary = element(details, "summary", NULL, NULL);
    add_badge(summary, standing_name(link->standing));
    add_words(summary, history_link_title(history, arena, link));
    element(summary, "span", "quiet", arena_format(arena, ", %s", history_link_story(arena, link)));
    draw_strip(summary, history, arena, link);
    element(details, "div", "code quiet", history_link_guids(arena, link));
    xmlNode *table = add_table(details, headings);
    LINK_EACH_PHASE (history, link, phase) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL,
                history_capture_time(arena, &history->captures.items[phase->capture]));
        xmlNode *state = element(row, "td", NULL, history_phase_state(arena, link, phase));
        const char *jobs = history_phase_jobs(history, arena, link, phase);
        if (jobs)
            element(state, "div", "quiet", jobs);
        element(row, "td", NULL, history_phase_transition(history, arena, phase));
        element(row, "td", "code quiet", history_phase_evidence(history, arena, phase));
    }
}

static void add_captures(xmlNode *content, const struct history *history, struct arena *arena)
{
    static const char *const headings[] = {"Taken", "Capture", "Fabric", NULL};
    add_section(content, "captures", "Captures");
    xmlNode *fold = element(content, "details", NULL, NULL);
    element(fold, "summary", NULL, counted(arena, history->round_count, "capture"));
    if (history->captures.count <= CAPTURES_UNFOLDED)
        set(fold, "open", "open");
    xmlNode *table = add_table(fold, headings);
    ARRAY_EACH (const struct history_capture, capture, history->captures) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL,
                capture->is_baseline ? "a baseline" : view_timestamp(arena, capture->time));
        element(row, "td", NULL, history_capture_name(arena, capture));
        element(row, "td", NULL, history_capture_counts(history, arena, capture));
    }
}

static void add_events(xmlNode *content, const struct history *history, struct arena *arena,
                       bool is_verbose)
{
    static const char *const headings[] = {"Time", "What happened", NULL};
    happening_array events = history_happenings(history, arena, 0, INT64_MAX);
    uint32_t skipped = is_verbose ? 0 : MAX(events.count, EVENTS_SHOWN) - EVENTS_SHOWN;
    if (events.count)
        add_section(content, "events", skipped ? "The latest events" : "Events");
    xmlNode *table = events.count ? add_table(content, headings) : NULL;
    for (uint32_t i = 0; i < events.count; i++) {
        if (i < skipped && !events.items[i].is_mark)
            continue;
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL, time_to_minute(arena, events.items[i].start));
        element(row, "td", NULL, phrase_happening(arena, &events.items[i]));
    }
    free(events.items);
}

static void add_faults(xmlNode *content, const struct history *history, bool is_verbose)
{
    static const char *const headings[] = {"Since", "Fault", NULL};
    struct view view = {history->last, history->last->main, .verbose = is_verbose,
                        .is_document = true};
    shown_incidents incidents = choose_incidents(&view);
    if (history_shows_incidents(history))
        add_incidents(content, &view, &incidents);
    free(incidents.items);
    add_charts(content, &view, history->workload);
    if (history->earlier_faults)
        add_section(content, "earlier", "Earlier faults that still count");
    xmlNode *table = history->earlier_faults ? add_table(content, headings) : NULL;
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (!fault_is_earlier(fault))
            continue;
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL,
                history_capture_time(&view.arena, &history->captures.items[fault->capture]));
        element(row, "td", NULL, fault->text);
    }
    arena_release(&view.arena);
}

void history_as_html(FILE *out, const struct history *history, const struct report_options *options)
{
    struct arena arena = {0};
    xmlNode *content = document_begin(options->title ? options->title : "InfiniBand link history");
    add_verdict(content, history->verdict, history_summary(history, &arena));
    ARRAY_EACH (const struct history_note, note, history->notes)
        element(content, "p", "quiet", history_note_text(history, &arena, note));

    add_faults(content, history, options->verbose);
    uint32_t shown = MIN(history->changed_cables, options->verbose ? NONE : LINKS_SHOWN);
    if (shown) {
        const struct history_capture *captures = history->captures.items;
        add_section(content, "links",
                    history->has_planes ? "Cables that changed" : "Links that changed");
        element(content, "p", "quiet",
                arena_format(&arena,
                             "Each strip runs from %s to %s. Every capture has the same width.",
                             history_capture_time(&arena, captures),
                             history_capture_time(&arena, &captures[history->captures.count - 1])));
        draw_legend(content);
    }
    for (uint32_t i = 0; i < shown; i++)
        add_link(content, history, &arena, i);
    if (shown < history->changed_cables)
        element(content, "p", "quiet",
                arena_format(&arena, "And %u more, which the JSON report has.",
                             history->changed_cables - shown));
    add_events(content, history, &arena, options->verbose);
    add_captures(content, history, &arena);
    document_write(out, content, NULL, NULL);
    arena_release(&arena);
}
