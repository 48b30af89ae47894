/* A small chart for each trend of a history. */
#include "src/report/html/html.h"
#include "src/wording/phrases.h"
#include "src/wording/trends.h"

enum { TOP = 16, BOTTOM = 122, CHARTS_MAX = 40 };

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

void add_charts(struct strbuf *html, struct view *view, const struct workload *workload)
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
