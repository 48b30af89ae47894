#include "src/report/html/axis.h"

#include "src/base/timestamp.h"

/* So many dates fit side by side on a phone. */
enum { STEPS_MAX = 4 };

double axis_percent(struct axis axis, int64_t time)
{
    return (double)(MIN(MAX(time, axis.first), axis.last) - axis.first) * 100 /
           (double)MAX(axis.last - axis.first, 1);
}

xmlNode *add_fluid_picture(xmlNode *parent, int height, const char *description)
{
    xmlNode *picture = element(parent, "svg", "fluid", NULL);
    set(picture, "height", "%d", height);
    set(picture, "role", "img");
    set(picture, "aria-label", "%s", description);
    return picture;
}

xmlNode *add_anchor(xmlNode *picture, double percent)
{
    xmlNode *anchor = element(picture, "svg", "anchor", NULL);
    set(anchor, "x", "%.2f%%", percent);
    return anchor;
}

xmlNode *add_bar(xmlNode *picture, const char *class, double from, double to, int y, int height)
{
    xmlNode *bar = element(picture, "rect", class, NULL);
    set(bar, "x", "%.2f%%", from);
    set(bar, "width", "%.2f%%", MAX(to - from, 0.5));
    set(bar, "y", "%d", y);
    set(bar, "height", "%d", height);
    return bar;
}

void add_line(xmlNode *picture, const char *class, double x1, int y1, double x2, int y2)
{
    xmlNode *line = element(picture, "line", class, NULL);
    set(line, "x1", "%.2f%%", x1);
    set(line, "y1", "%d", y1);
    set(line, "x2", "%.2f%%", x2);
    set(line, "y2", "%d", y2);
}

xmlNode *add_time_picture(xmlNode *parent, struct axis axis, int top, int bottom,
                          const char *description)
{
    static const int64_t steps[] = {MINUTE,      2 * MINUTE,  5 * MINUTE, 10 * MINUTE,
                                    15 * MINUTE, 30 * MINUTE, HOUR,       2 * HOUR,
                                    3 * HOUR,    6 * HOUR,    12 * HOUR,  DAY};
    xmlNode *picture =
        add_fluid_picture(element(parent, "div", "dated", NULL), bottom + AXIS_HEIGHT, description);
    int64_t least = (axis.last - axis.first + STEPS_MAX - 1) / STEPS_MAX;
    int64_t step = (least + DAY - 1) / DAY * DAY;
    struct arena arena = {0};
    for (size_t i = COUNT_OF(steps); i-- > 0 && steps[i] >= least;)
        step = steps[i];
    for (int64_t time = (axis.first + step - 1) / step * step; time <= axis.last; time += step) {
        const char *stamp = time_to_minute(&arena, time);
        xmlNode *tick = add_anchor(picture, axis_percent(axis, time));
        set(element(tick, "path", "grid", NULL), "d", "M0 %dV%d", top, bottom + 3);
        add_label(tick, "small tick", 0, bottom + 14, arena_format(&arena, "%.10s", stamp));
        if (step < DAY)
            add_label(tick, "small", 0, bottom + 27, strchr(stamp, ' ') + 1);
    }
    arena_release(&arena);
    return picture;
}
