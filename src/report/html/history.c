/* ibtriage history as one page: a strip for each link, with one place for each capture. */
#include "src/report/history/history_view.h"
#include "src/report/html/sections.h"
#include "src/wording/history_events.h"

enum { LINKS_SHOWN = 500, LINKS_OPEN = 3, EVENTS_SHOWN = 500 };
enum { WIDTH = 1020, STRIP_HEIGHT = 22, LEGEND_PITCH = 200 };

static const enum look looks[CONDITION_COUNT] = {[LINK_UNSEEN] = LOOK_UNOBSERVED,
                                                 [LINK_UP] = LOOK_HEALTHY,
                                                 [LINK_IMPAIRED] = LOOK_DEGRADED,
                                                 [LINK_DOWN] = LOOK_LOST,
                                                 [LINK_RECABLED] = LOOK_MOVED};

static xmlNode *draw_stretch(xmlNode *picture, enum condition condition, int from, int to)
{
    xmlNode *group = element(picture, "g", look_class(looks[condition]), NULL);
    add_box(group, condition == LINK_UP ? "port linked" : "port", from + 1, 2,
            MAX(to - from - 2, 1), STRIP_HEIGHT - 4);
    add_symbol(group, looks[condition], from + MIN((to - from) / 2, 12), STRIP_HEIGHT / 2);
    return group;
}

static void draw_legend(xmlNode *parent)
{
    xmlNode *picture = add_picture(parent, WIDTH, STRIP_HEIGHT, "What the strips' marks mean.");
    for (enum condition condition = 0; condition < CONDITION_COUNT; condition++) {
        int x = (int)condition * LEGEND_PITCH;
        draw_stretch(picture, condition, x, x + 26);
        add_label(picture, "small left", x + 32, 15, condition_info(condition)->meaning);
    }
}

static int x_of(const index_array *captures, uint32_t position)
{
    return (int)((uint64_t)position * WIDTH / captures->count);
}

static void draw_strip(xmlNode *parent, const struct history *history, struct arena *arena,
                       const struct tracked_link *link)
{
    xmlNode *picture = add_picture(element(parent, "span", "strip", NULL), WIDTH, STRIP_HEIGHT,
                                   "The link's state in each capture, from the oldest on.");
    LINK_EACH_PHASE (history, link, phase) {
        int from = x_of(history_captures_of(history, link), history_phase_start(history, phase));
        int to = x_of(history_captures_of(history, link), history_phase_end(history, phase));
        const char *state = history_phase_state(arena, link, phase);
        xmlNode *group = draw_stretch(picture, phase->condition, from, to);
        if ((int)strlen(state) * 7 + 30 < to - from)
            add_label(group, "small left", from + 24, 15, state);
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
    element(content, "h2", NULL, "Captures");
    xmlNode *table = add_table(content, headings);
    ARRAY_EACH (const struct history_capture, capture, history->captures) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL, view_timestamp(arena, capture->time));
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
        element(content, "h2", NULL, skipped ? "The latest events" : "Events");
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
        element(content, "h2", NULL, "Faults that earlier captures showed");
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
        element(content, "h2", NULL,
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
