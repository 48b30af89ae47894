/* The shapes that the pictures are made of. */
#include "src/report/html/html.h"

enum { AXIS_HEIGHT = 30 };
/* So many dates fit side by side on a phone. */
enum { STEPS_MAX = 4 };

const char *look_class(enum look look)
{
    static const char *const classes[LOOK_COUNT] = {"healthy", "unobserved", "moved", "degraded",
                                                    "lost"};
    return classes[look];
}

void add_symbol(xmlNode *svg, enum look look, int x, int y)
{
    static const char *const shapes[LOOK_COUNT] = {NULL, "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
                                                   "m0-6l6 6l-6 6l-6-6z", "m-6-5h12l-6 11z",
                                                   "m-5-5l10 10m0-10l-10 10"};
    if (shapes[look])
        ADD(svg, "path", look == LOOK_LOST ? "symbol cross" : "symbol", NULL, "d",
            VALUE("M%d %d%s", x, y, shapes[look]));
}

xmlNode *add_box(xmlNode *svg, const char *class, int x, int y, int width, int height)
{
    return ADD(svg, "path", class, NULL, "d",
               VALUE("M%d %dh%dv%dh%dz", x, y, width, height, -width));
}

void add_label(xmlNode *svg, const char *class, int x, int y, const char *text)
{
    ADD(svg, "text", class, text, "x", VALUE("%d", x), "y", VALUE("%d", y));
}

xmlNode *add_picture(xmlNode *parent, const char *class)
{
    return ADD(ADD(parent, "span", "picture", NULL), "svg", class, NULL);
}

void finish_picture(xmlNode *svg, int width, int height, const char *description)
{
    /* On a narrow screen it scrolls, since its words would get too small. */
    SET(svg, "style", VALUE("--legible:%dpx", width * 9 / 10), "viewBox",
        VALUE("0 0 %d %d", width, height), "width", VALUE("%d", width), "role", "img", "aria-label",
        description);
}

double axis_percent(struct axis axis, int64_t time)
{
    return (double)(MIN(MAX(time, axis.first), axis.last) - axis.first) * 100 /
           (double)MAX(axis.last - axis.first, 1);
}

xmlNode *add_anchor(xmlNode *svg, double percent)
{
    return ADD(svg, "svg", "anchor", NULL, "x", VALUE("%.2f%%", percent));
}

xmlNode *add_marker(xmlNode *svg, const char *class, double percent, int top, int bottom)
{
    xmlNode *anchor = add_anchor(svg, percent);
    ADD(anchor, "path", class, NULL, "d", VALUE("M0 %dV%d", top, bottom));
    return anchor;
}

xmlNode *add_time_picture(xmlNode *parent, struct axis axis, int top, int bottom,
                          const char *description)
{
    static const int64_t steps[] = {MINUTE,      2 * MINUTE,  5 * MINUTE, 10 * MINUTE,
                                    15 * MINUTE, 30 * MINUTE, HOUR,       2 * HOUR,
                                    3 * HOUR,    6 * HOUR,    12 * HOUR,  DAY};
    xmlNode *svg = ADD(ADD(parent, "div", "dated", NULL), "svg", "fluid", NULL, "height",
                       VALUE("%d", bottom + AXIS_HEIGHT), "role", "img", "aria-label", description);
    int64_t least = (axis.last - axis.first + STEPS_MAX - 1) / STEPS_MAX;
    int64_t step = (least + DAY - 1) / DAY * DAY;
    SCOPED(arena) arena = {0};
    for (size_t i = COUNT_OF(steps); i-- > 0 && steps[i] >= least;)
        step = steps[i];
    for (int64_t time = (axis.first + step - 1) / step * step; time <= axis.last; time += step) {
        const char *stamp = time_to_minute(&arena, time);
        xmlNode *tick = add_marker(svg, "grid", axis_percent(axis, time), top, bottom + 3);
        add_label(tick, "small tick", 0, bottom + 14, VALUE("%.10s", stamp));
        if (step < DAY)
            add_label(tick, "small", 0, bottom + 27, strchr(stamp, ' ') + 1);
    }
    return svg;
}
