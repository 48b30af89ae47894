/* ibtriage history as one page: a strip for each link, with one place for each capture. */
#include "src/wording/history.h"
#include "src/report/history/history_view.h"
#include "src/report/html/html.h"
#include "src/wording/phrases.h"

enum { LINKS_SHOWN = 500, LINKS_OPEN = 3, EVENTS_SHOWN = 500 };
enum { STRIP_HEIGHT = 22, CAPTURES_UNFOLDED = 14 };
enum { TOP = 16, BOTTOM = 122, CHARTS_MAX = 40 };

static const enum look looks[CONDITION_COUNT] = {[LINK_UNSEEN] = LOOK_UNOBSERVED,
                                                 [LINK_UP] = LOOK_HEALTHY,
                                                 [LINK_IMPAIRED] = LOOK_DEGRADED,
                                                 [LINK_DOWN] = LOOK_LOST,
                                                 [LINK_RECABLED] = LOOK_MOVED};

/* It hides the words for which it has no room. */
static void begin_stretch(struct strbuf *svg, enum condition condition, double from, double to)
{
    markup(svg,
           "<svg class='%s' x='%.2f%%' width='%.2f%%'>"
           "<rect class='port%s' x='0' width='100%%' y='2' height='%d'/>",
           look_class(looks[condition]), from, MAX(to - from, 0.5),
           condition == LINK_UP ? " linked" : "", STRIP_HEIGHT - 4);
    add_symbol(svg, looks[condition], 12, STRIP_HEIGHT / 2);
}

static void draw_strip(struct strbuf *html, const struct history *history, struct arena *arena,
                       const struct tracked_link *link)
{
    uint32_t count = history_captures_of(history, link)->count;
    markup(html, "<span class='strip'><svg class='fluid' height='%d' role='img' aria-label='%s'>",
           STRIP_HEIGHT, "The link's state in each capture, from the oldest on.");
    LINK_EACH_PHASE (history, link, phase) {
        double from = 100.0 * history_phase_start(history, phase) / count;
        double to = 100.0 * history_phase_end(history, phase) / count;
        const char *state = history_phase_state(arena, link, phase);
        begin_stretch(html, phase->condition, from, to);
        if ((double)strlen(state) * 0.7 + 3 < to - from)
            add_label(html, "small left", 24, 15, state);
        markup(html, "<title>From %s: %s</title></svg>",
               history_capture_time(arena, &history->captures.items[phase->capture]), state);
    }
    markup(html, "</svg></span>");
}

static void add_link(struct strbuf *html, const struct history *history, struct arena *arena,
                     uint32_t index)
{
    const struct tracked_link *link = &history->cables.items[index];
    markup(html, "<details class='incident'%s><summary>", index < LINKS_OPEN ? " open" : "");
    add_badge(html, standing_name(link->standing), history_link_title(history, arena, link));
    markup(html, "<span class='quiet'>, %s</span>", history_link_story(arena, link));
    draw_strip(html, history, arena, link);
    markup(html, "</summary><div class='code quiet'>%s</div>", history_link_guids(arena, link));
    BEGIN_TABLE(html, "From", "State", "Change", "Evidence");
    LINK_EACH_PHASE (history, link, phase) {
        const char *jobs = history_phase_jobs(history, arena, link, phase);
        markup(html, "<tr><td>%s</td><td>%s",
               history_capture_time(arena, &history->captures.items[phase->capture]),
               history_phase_state(arena, link, phase));
        if (jobs)
            markup(html, "<div class='quiet'>%s</div>", jobs);
        markup(html, "</td><td>%s</td><td class='code quiet'>%s</td></tr>",
               history_phase_transition(history, arena, phase),
               history_phase_evidence(history, arena, phase));
    }
    markup(html, TABLE_END "</details>");
}

static void add_links(struct strbuf *html, struct view *view, const struct history *history)
{
    const struct history_capture *captures = history->captures.items;
    uint32_t shown = MIN(history->changed_cables, view->verbose ? NONE : LINKS_SHOWN);
    markup(html,
           "<h2 id='links'>%s that changed</h2><p class='quiet'>Each strip runs from %s to %s. "
           "Every capture has the same width.</p><p class='legend strips'>",
           history->has_planes ? "Cables" : "Links", history_capture_time(&view->arena, captures),
           history_capture_time(&view->arena, &captures[history->captures.count - 1]));
    for (enum condition condition = 0; condition < CONDITION_COUNT; condition++) {
        markup(html, "<span><svg>");
        begin_stretch(html, condition, 0, 100);
        markup(html, "</svg></svg>%s</span>", condition_info(condition)->meaning);
    }
    markup(html, "</p>");
    for (uint32_t i = 0; i < shown; i++)
        add_link(html, history, &view->arena, i);
    if (shown < history->changed_cables)
        markup(html, "<p class='quiet'>And %u more, which the JSON report has.</p>",
               history->changed_cables - shown);
}

struct scale {
    float low, high;
};

static int y_of(const struct scale *scale, float value)
{
    return BOTTOM - (int)((value - scale->low) * (BOTTOM - TOP) / (scale->high - scale->low));
}

static void draw_line(struct strbuf *svg, const char *class, double x1, int y1, double x2, int y2)
{
    markup(svg, "<line class='%s' x1='%.2f%%' y1='%d' x2='%.2f%%' y2='%d'/>", class, x1, y1, x2,
           y2);
}

static void draw_level(struct strbuf *svg, const char *class, int y, const char *label)
{
    draw_line(svg, class, 0, y, 100, y);
    add_label(svg, "small left haloed", 2, y - 4, label);
}

static void draw_chart(struct strbuf *html, struct arena *arena, const struct series *series,
                       const struct workload *workload)
{
    const struct point *end = series->points + series->count;
    struct axis axis = {series->points->minute * MINUTE, end[-1].minute * MINUTE};
    struct scale scale = {series->limit, series->limit};
    for (const struct point *point = series->points; point < end; point++)
        scale = (struct scale){fminf(scale.low, point->value), fmaxf(scale.high, point->value)};
    markup(html, "<div class='chart'>");
    begin_time_picture(html, axis, TOP, BOTTOM, phrase_quantity(arena, series));
    const float levels[] = {scale.high, scale.low};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        int y = y_of(&scale, levels[i]);
        if (isnan(series->limit) || abs(y - y_of(&scale, series->limit)) > TOP)
            draw_level(html, "grid", y, phrase_series_value(arena, series, levels[i]));
    }
    if (!isnan(series->limit))
        draw_level(
            html, "limit", y_of(&scale, series->limit),
            arena_format(arena, "limit %s", phrase_series_value(arena, series, series->limit)));
    for (uint32_t i = 0; workload && i < workload->marks.count; i++) {
        const struct mark *mark = &workload->marks.items[i];
        if (mark->time < axis.first || mark->time > axis.last)
            continue;
        begin_marker(html, "capture", axis_percent(axis, mark->time), TOP, BOTTOM);
        add_label(html, "small haloed", 0, (TOP + BOTTOM) / 2, mark->text);
        markup(html, "</svg>");
    }
    for (const struct point *point = series->points; point < end; point++) {
        double x = axis_percent(axis, point->minute * MINUTE);
        if (point > series->points)
            draw_line(html, "curve", axis_percent(axis, point[-1].minute * MINUTE),
                      y_of(&scale, point[-1].value), x, y_of(&scale, point->value));
        markup(html,
               "<svg class='anchor' x='%.2f%%'><path class='sample' d='M-2 %dh5v5h-5z'>"
               "<title>%s: %s</title></path></svg>",
               x, y_of(&scale, point->value) - 2, time_to_minute(arena, point->minute * MINUTE),
               phrase_series_value(arena, series, point->value));
    }
    markup(html, "</svg></div></div>");
}

/* A small chart for each trend. `workload` has the marks, and may be NULL. */
static void add_charts(struct strbuf *html, struct view *view, const struct workload *workload)
{
    unsigned drawn = 0;
    POINTER_EACH (struct incident, incident, view->assessment->incidents) {
        POINTER_EACH (const struct finding, finding, incident->findings) {
            if (finding->class != CLASS_LINK_WORSENING || (drawn >= CHARTS_MAX && !view->verbose))
                continue;
            if (!drawn++)
                markup(html, "<h2 id='trends'>Trends</h2>");
            markup(html, "<h3>%s: %s</h3>",
                   phrase_port(incident->result, &view->arena, finding->ports[0]),
                   phrase_quantity(&view->arena, finding->facts.trend->series));
            draw_chart(html, &view->arena, finding->facts.trend->series, workload);
        }
    }
}

static void add_captures(struct strbuf *html, const struct history *history, struct arena *arena)
{
    markup(html, "<h2 id='captures'>Captures</h2><details%s><summary>%s</summary>",
           history->captures.count <= CAPTURES_UNFOLDED ? " open" : "",
           counted(arena, history->round_count, "capture"));
    BEGIN_TABLE(html, "Taken", "Capture", "Fabric");
    ARRAY_EACH (const struct history_capture, capture, history->captures)
        markup(html, "<tr><td>%s</td><td>%s</td><td>%s</td></tr>",
               capture->is_baseline ? "a baseline" : view_timestamp(arena, capture->time),
               history_capture_name(arena, capture),
               history_capture_counts(history, arena, capture));
    markup(html, TABLE_END "</details>");
}

static void add_dated_rows(struct strbuf *html, const char *id, const char *heading,
                           const char *when, const char *what, fact_array rows)
{
    if (!rows.count)
        return;
    markup(html, "<h2 id='%s'>%s</h2>", id, heading);
    BEGIN_TABLE(html, when, what);
    ARRAY_EACH (const struct fact, row, rows)
        markup(html, "<tr><td>%s</td><td>%s</td></tr>", row->label, row->text);
    markup(html, TABLE_END);
}

void history_as_html(FILE *out, const struct history *history, const struct report_options *options)
{
    struct view view = {history->last, .verbose = options->verbose, .is_document = true};
    struct arena *arena = &view.arena;
    struct strbuf html = {0};
    fact_array earlier = {0};
    fact_array events = {0};
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (fault_is_earlier(fault))
            view_add(&view, &earlier,
                     history_capture_time(arena, &history->captures.items[fault->capture]),
                     fault->text);
    }
    bool is_cut = history_list_events(&view, history, EVENTS_SHOWN, &events);

    add_verdict(&html, history->verdict, history_summary(history, arena));
    ARRAY_EACH (const struct history_note, note, history->notes)
        markup(&html, "<p class='quiet'>%s</p>", history_note_text(history, arena, note));
    if (history_shows_incidents(history))
        add_incidents(&html, &view, choose_incidents(&view));
    add_charts(&html, &view, history->workload);
    add_dated_rows(&html, "earlier", "Earlier faults that still count", "Since", "Fault", earlier);
    if (history->changed_cables)
        add_links(&html, &view, history);
    add_dated_rows(&html, "events", is_cut ? "The latest events" : "Events", "Time",
                   "What happened", events);
    add_captures(&html, history, arena);
    document_write(out, options->title ? options->title : "InfiniBand link history", &html, NULL,
                   false);
    arena_release(arena);
}
