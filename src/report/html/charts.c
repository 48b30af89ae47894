/* A small chart for each trend of a history. */
#include "src/report/html/axis.h"
#include "src/report/html/document.h"
#include "src/report/html/sections.h"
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

static void draw_level(xmlNode *picture, const char *class, int y, const char *label)
{
    add_line(picture, class, 0, y, 100, y);
    add_label(picture, "small left haloed", 2, y - 4, label);
}

static void draw_chart(xmlNode *parent, struct arena *arena, const struct series *series,
                       const struct workload *workload)
{
    const struct point *end = series->points + series->count;
    struct axis axis = {series->points->minute * MINUTE, end[-1].minute * MINUTE};
    struct scale scale = {series->limit, series->limit};
    for (const struct point *point = series->points; point < end; point++)
        scale = (struct scale){fminf(scale.low, point->value), fmaxf(scale.high, point->value)};
    xmlNode *picture = add_time_picture(element(parent, "div", "chart", NULL), axis, TOP, BOTTOM,
                                        phrase_quantity(arena, series));
    const float levels[] = {scale.high, scale.low};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (isnan(series->limit) ||
            abs(y_of(&scale, levels[i]) - y_of(&scale, series->limit)) > TOP)
            draw_level(picture, "grid", y_of(&scale, levels[i]),
                       phrase_series_value(arena, series, levels[i]));
    }
    if (!isnan(series->limit))
        draw_level(
            picture, "limit", y_of(&scale, series->limit),
            arena_format(arena, "limit %s", phrase_series_value(arena, series, series->limit)));
    for (uint32_t i = 0; workload && i < workload->marks.count; i++) {
        const struct mark *mark = &workload->marks.items[i];
        if (mark->time < axis.first || mark->time > axis.last)
            continue;
        xmlNode *anchor = add_anchor(picture, axis_percent(axis, mark->time));
        set(element(anchor, "path", "capture", NULL), "d", "M0 %dV%d", TOP, BOTTOM);
        add_label(anchor, "small haloed", 0, (TOP + BOTTOM) / 2, mark->text);
    }
    for (const struct point *point = series->points; point < end; point++) {
        double x = axis_percent(axis, point->minute * MINUTE);
        if (point > series->points)
            add_line(picture, "curve", axis_percent(axis, point[-1].minute * MINUTE),
                     y_of(&scale, point[-1].value), x, y_of(&scale, point->value));
        element(add_box(add_anchor(picture, x), "sample", -2, y_of(&scale, point->value) - 2, 5, 5),
                "title", NULL,
                arena_format(arena, "%s: %s", time_to_minute(arena, point->minute * MINUTE),
                             phrase_series_value(arena, series, point->value)));
    }
}

void add_charts(xmlNode *content, struct view *view, const struct workload *workload)
{
    unsigned drawn = 0;
    POINTER_EACH (struct incident, incident, view->assessment->incidents) {
        const struct result *result = incident->result;
        POINTER_EACH (const struct finding, finding, incident->findings) {
            if (finding->class != CLASS_LINK_WORSENING || (drawn >= CHARTS_MAX && !view->verbose))
                continue;
            if (!drawn++)
                add_section(content, "trends", "Trends");
            element(content, "h3", NULL,
                    arena_format(&view->arena, "%s: %s",
                                 phrase_port(result, &view->arena, finding->ports[0]),
                                 phrase_quantity(&view->arena, finding->facts.trend->series)));
            draw_chart(content, &view->arena, finding->facts.trend->series, workload);
        }
    }
}
