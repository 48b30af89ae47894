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
static xmlNode *add_stretch(xmlNode *svg, enum condition condition, double from, double to)
{
    xmlNode *stretch = ADD(svg, "svg", look_class(looks[condition]), NULL, "x",
                           VALUE("%.2f%%", from), "width", VALUE("%.2f%%", MAX(to - from, 0.5)));
    ADD(stretch, "rect", condition == LINK_UP ? "port linked" : "port", NULL, "x", "0", "width",
        "100%", "y", "2", "height", VALUE("%d", STRIP_HEIGHT - 4));
    add_symbol(stretch, looks[condition], 12, STRIP_HEIGHT / 2);
    return stretch;
}

static void draw_strip(xmlNode *parent, const struct history *history, struct arena *arena,
                       const struct tracked_link *link)
{
    uint32_t count = history_captures_of(history, link)->count;
    xmlNode *svg = ADD(ADD(parent, "span", "strip", NULL), "svg", "fluid", NULL, "height",
                       VALUE("%d", STRIP_HEIGHT), "role", "img", "aria-label",
                       "The link's state in each capture, from the oldest on.");
    LINK_EACH_PHASE (history, link, phase) {
        double from = 100.0 * history_phase_start(history, phase) / count;
        double to = 100.0 * history_phase_end(history, phase) / count;
        const char *state = history_phase_state(arena, link, phase);
        xmlNode *stretch = add_stretch(svg, phase->condition, from, to);
        if ((double)strlen(state) * 0.7 + 3 < to - from)
            add_label(stretch, "small left", 24, 15, state);
        const char *time = history_capture_time(arena, &history->captures.items[phase->capture]);
        ADD(stretch, "title", NULL, arena_format(arena, "From %s: %s", time, state));
    }
}

static void add_link(xmlNode *parent, const struct history *history, struct arena *arena,
                     uint32_t index)
{
    const struct tracked_link *link = &history->cables.items[index];
    xmlNode *details =
        ADD(parent, "details", "incident", NULL, "open", index < LINKS_OPEN ? "" : NULL);
    xmlNode *summary = ADD(details, "summary", NULL, NULL);
    add_badge(summary, standing_name(link->standing), history_link_title(history, arena, link));
    add_words(ADD(summary, "span", "quiet", ", "), history_link_story(arena, link));
    draw_strip(summary, history, arena, link);
    ADD(details, "div", "code quiet", history_link_guids(arena, link));
    xmlNode *table = ADD_TABLE(details, "From", "State", "Change", "Evidence");
    LINK_EACH_PHASE (history, link, phase) {
        const char *time = history_capture_time(arena, &history->captures.items[phase->capture]);
        const char *jobs = history_phase_jobs(history, arena, link, phase);
        xmlNode *row = add_row(table, CELLS(time, history_phase_state(arena, link, phase)));
        if (jobs)
            ADD(row->last, "div", "quiet", jobs);
        ADD(row, "td", NULL, history_phase_transition(history, arena, phase));
        ADD(row, "td", "code quiet", history_phase_evidence(history, arena, phase));
    }
    seal(details);
}

static void add_links(xmlNode *parent, struct view *view, const struct history *history)
{
    const struct history_capture *captures = history->captures.items;
    uint32_t shown = MIN(history->changed_cables, view->verbose ? NONE : LINKS_SHOWN);
    add_section(parent, "links",
                history->has_planes ? "Cables that changed" : "Links that changed");
    add_aside(parent, "Each strip runs from %s to %s. Every capture has the same width.",
              history_capture_time(&view->arena, captures),
              history_capture_time(&view->arena, &captures[history->captures.count - 1]));
    xmlNode *legend = ADD(parent, "p", "legend strips", NULL);
    for (enum condition condition = 0; condition < CONDITION_COUNT; condition++) {
        xmlNode *key = ADD(legend, "span", NULL, NULL);
        add_stretch(ADD(key, "svg", NULL, NULL), condition, 0, 100);
        add_words(key, condition_info(condition)->meaning);
    }
    for (uint32_t i = 0; i < shown; i++)
        add_link(parent, history, &view->arena, i);
    if (shown < history->changed_cables)
        add_aside(parent, "And %u more, which the JSON report has.",
                  history->changed_cables - shown);
}

struct scale {
    float low, high;
};

static int y_of(const struct scale *scale, float value)
{
    return BOTTOM - (int)((value - scale->low) * (BOTTOM - TOP) / (scale->high - scale->low));
}

static void draw_line(xmlNode *svg, const char *class, double x1, int y1, double x2, int y2)
{
    ADD(svg, "line", class, NULL, "x1", VALUE("%.2f%%", x1), "y1", VALUE("%d", y1), "x2",
        VALUE("%.2f%%", x2), "y2", VALUE("%d", y2));
}

static void draw_level(xmlNode *svg, const char *class, int y, const char *label)
{
    draw_line(svg, class, 0, y, 100, y);
    add_label(svg, "small left haloed", 2, y - 4, label);
}

static void draw_chart(xmlNode *parent, struct arena *arena, const struct series *series,
                       const struct workload *workload)
{
    const struct point *end = series->points + series->count;
    struct axis axis = {series->points->minute * MINUTE, end[-1].minute * MINUTE};
    struct scale scale = {series->limit, series->limit};
    for (const struct point *point = series->points; point < end; point++)
        scale = (struct scale){fminf(scale.low, point->value), fmaxf(scale.high, point->value)};
    xmlNode *svg = add_time_picture(ADD(parent, "div", "chart", NULL), axis, TOP, BOTTOM,
                                    phrase_quantity(arena, series));
    const float levels[] = {scale.high, scale.low};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        int y = y_of(&scale, levels[i]);
        if (isnan(series->limit) || abs(y - y_of(&scale, series->limit)) > TOP)
            draw_level(svg, "grid", y, phrase_series_value(arena, series, levels[i]));
    }
    if (!isnan(series->limit))
        draw_level(
            svg, "limit", y_of(&scale, series->limit),
            arena_format(arena, "limit %s", phrase_series_value(arena, series, series->limit)));
    for (uint32_t i = 0; workload && i < workload->marks.count; i++) {
        const struct mark *mark = &workload->marks.items[i];
        if (mark->time < axis.first || mark->time > axis.last)
            continue;
        add_label(add_marker(svg, "capture", axis_percent(axis, mark->time), TOP, BOTTOM),
                  "small haloed", 0, (TOP + BOTTOM) / 2, mark->text);
    }
    for (const struct point *point = series->points; point < end; point++) {
        double x = axis_percent(axis, point->minute * MINUTE);
        if (point > series->points)
            draw_line(svg, "curve", axis_percent(axis, point[-1].minute * MINUTE),
                      y_of(&scale, point[-1].value), x, y_of(&scale, point->value));
        xmlNode *sample =
            add_box(add_anchor(svg, x), "sample", -2, y_of(&scale, point->value) - 2, 5, 5);
        ADD(sample, "title", NULL,
            arena_format(arena, "%s: %s", time_to_minute(arena, point->minute * MINUTE),
                         phrase_series_value(arena, series, point->value)));
    }
    seal(svg);
}

/* A small chart for each trend. `workload` has the marks, and may be NULL. */
static void add_charts(xmlNode *parent, struct view *view, const struct workload *workload)
{
    unsigned drawn = 0;
    POINTER_EACH (struct incident, incident, view->assessment->incidents) {
        POINTER_EACH (const struct finding, finding, incident->findings) {
            if (finding->class != CLASS_LINK_WORSENING || (drawn >= CHARTS_MAX && !view->verbose))
                continue;
            if (!drawn++)
                add_section(parent, "trends", "Trends");
            ADD(parent, "h3", NULL,
                view_format(view, "%s: %s",
                            phrase_port(incident->result, &view->arena, finding->ports[0]),
                            phrase_quantity(&view->arena, finding->facts.trend->series)));
            draw_chart(parent, &view->arena, finding->facts.trend->series, workload);
        }
    }
}

static void add_captures(xmlNode *parent, const struct history *history, struct arena *arena)
{
    add_section(parent, "captures", "Captures");
    xmlNode *details = ADD(parent, "details", NULL, NULL, "open",
                           history->captures.count <= CAPTURES_UNFOLDED ? "" : NULL);
    ADD(details, "summary", NULL, counted(arena, history->round_count, "capture"));
    xmlNode *table = ADD_TABLE(details, "Taken", "Capture", "Fabric");
    ARRAY_EACH (const struct history_capture, capture, history->captures)
        add_row(table,
                CELLS(capture->is_baseline ? "a baseline" : view_timestamp(arena, capture->time),
                      history_capture_name(arena, capture),
                      history_capture_counts(history, arena, capture)));
}

static void add_dated_rows(xmlNode *parent, const char *id, const char *heading, const char *when,
                           const char *what, fact_array rows)
{
    if (!rows.count)
        return;
    add_section(parent, id, heading);
    xmlNode *table = ADD_TABLE(parent, when, what);
    ARRAY_EACH (const struct fact, row, rows)
        seal(add_row(table, CELLS(row->label, row->text)));
}

void history_as_html(FILE *out, const struct history *history, const struct report_options *options)
{
    SCOPED(view) view = {history->last, .verbose = options->verbose, .is_document = true};
    struct arena *arena = &view.arena;
    xmlNode *page = document_begin(options->title ? options->title : "InfiniBand link history");
    fact_array earlier = {0};
    fact_array events = {0};
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (fault_is_earlier(fault))
            view_add(&view, &earlier,
                     history_capture_time(arena, &history->captures.items[fault->capture]),
                     fault->text);
    }
    bool is_cut = history_list_events(&view, history, EVENTS_SHOWN, &events);

    add_badge(ADD(page, "p", "verdict", NULL), verdict_name(history->verdict),
              history_summary(history, arena));
    ARRAY_EACH (const struct history_note, note, history->notes)
        ADD(page, "p", "quiet", history_note_text(history, arena, note));
    if (history_shows_incidents(history))
        add_incidents(page, &view, choose_incidents(&view));
    add_charts(page, &view, history->workload);
    add_dated_rows(page, "earlier", "Earlier faults that still count", "Since", "Fault", earlier);
    if (history->changed_cables)
        add_links(page, &view, history);
    add_dated_rows(page, "events", is_cut ? "The latest events" : "Events", "Time", "What happened",
                   events);
    add_captures(page, history, arena);
    document_write(out, page, NULL, false);
}
