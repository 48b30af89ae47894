/* A small chart for each trend of a history. */
#include "src/report/html/sections.h"
#include "src/wording/phrases.h"
#include "src/wording/trends.h"

enum { WIDTH = 720, HEIGHT = 150, LEFT = 80, RIGHT = 640, TOP = 12, BOTTOM = 122, CHARTS_MAX = 40 };

struct scale {
    uint32_t first, last;
    float low, high;
};

static int x_of(const struct scale *scale, uint32_t minute)
{
    return LEFT +
           (int)((uint64_t)(minute - scale->first) * (RIGHT - LEFT) / (scale->last - scale->first));
}

static int y_of(const struct scale *scale, float value)
{
    return BOTTOM - (int)((value - scale->low) * (BOTTOM - TOP) / (scale->high - scale->low));
}

static void draw_level(xmlNode *picture, const char *class, int y, const char *left,
                       const char *right)
{
    set(element(picture, "path", class, NULL), "d", "M%d %dH%d", LEFT, y, RIGHT);
    add_label(picture, "small left", 2, y + 4, left);
    add_label(picture, "small left", RIGHT + 8, y + 4, right);
}

static void draw_chart(xmlNode *parent, struct arena *arena, const struct series *series,
                       const struct workload *workload)
{
    const struct point *end = series->points + series->count;
    struct scale scale = {series->points->minute, end[-1].minute, series->limit, series->limit};
    struct strbuf path = {0};
    for (const struct point *point = series->points; point < end; point++) {
        scale.low = fminf(scale.low, point->value);
        scale.high = fmaxf(scale.high, point->value);
    }
    xmlNode *picture = add_picture(element(parent, "div", "chart", NULL), WIDTH, HEIGHT,
                                   phrase_quantity(arena, series));
    draw_level(picture, "grid", TOP, phrase_series_value(arena, series, scale.high), "");
    draw_level(picture, "grid", BOTTOM, phrase_series_value(arena, series, scale.low), "");
    if (!isnan(series->limit))
        draw_level(picture, "limit", y_of(&scale, series->limit), "", "limit");
    for (uint32_t i = 0; i <= 2; i++) {
        uint32_t minute = scale.first + (scale.last - scale.first) / 2 * i;
        add_label(picture, "small", x_of(&scale, minute), HEIGHT - 6,
                  arena_format(arena, "%.10s", time_to_minute(arena, minute * MINUTE)));
    }
    for (uint32_t i = 0; workload && i < workload->marks.count; i++) {
        const struct mark *mark = &workload->marks.items[i];
        if (mark->time < scale.first * MINUTE || mark->time > scale.last * MINUTE)
            continue;
        int x = x_of(&scale, (uint32_t)(mark->time / MINUTE));
        set(element(picture, "path", "grid", NULL), "d", "M%d %dV%d", x, TOP, BOTTOM);
        add_label(picture, "small left", x + 4, BOTTOM - 6, mark->text);
    }
    for (const struct point *point = series->points; point < end; point++) {
        strbuf_format(&path, "%c%d %d", path.length ? 'L' : 'M', x_of(&scale, point->minute),
                      y_of(&scale, point->value));
        element(add_box(picture, "sample", x_of(&scale, point->minute) - 2,
                        y_of(&scale, point->value) - 2, 5, 5),
                "title", NULL,
                arena_format(arena, "%s: %s", time_to_minute(arena, point->minute * MINUTE),
                             phrase_series_value(arena, series, point->value)));
    }
    set(element(picture, "path", "curve", NULL), "d", "%s", strbuf_finish(&path, arena));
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
                element(content, "h2", NULL, "Trends");
            element(content, "h3", NULL,
                    arena_format(&view->arena, "%s: %s",
                                 phrase_port(result, &view->arena, finding->ports[0]),
                                 phrase_quantity(&view->arena, finding->facts.trend->series)));
            draw_chart(content, &view->arena, finding->facts.trend->series, workload);
        }
    }
}
