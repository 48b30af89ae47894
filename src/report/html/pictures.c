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

void add_symbol(struct strbuf *svg, enum look look, int x, int y)
{
    static const char *const shapes[LOOK_COUNT] = {NULL, "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
                                                   "m0-6l6 6l-6 6l-6-6z", "m-6-5h12l-6 11z",
                                                   "m-5-5l10 10m0-10l-10 10"};
    if (shapes[look])
        markup(svg, "<path class='symbol%s' d='M%d %d%s'/>", look == LOOK_LOST ? " cross" : "", x,
               y, shapes[look]);
}

void add_box(struct strbuf *svg, const char *class, int x, int y, int width, int height)
{
    markup(svg, "<path class='%s' d='M%d %dh%dv%dh%dz'/>", class, x, y, width, height, -width);
}

void add_label(struct strbuf *svg, const char *class, int x, int y, const char *text)
{
    markup(svg, "<text class='%s' x='%d' y='%d'>%s</text>", class, x, y, text);
}

void begin_picture(struct strbuf *html, const char *class, int width, int height,
                   const char *description)
{
    /* On a narrow screen it scrolls, since its words would get too small. */
    markup(html,
           "<span class='picture'><svg class='%s' style='--legible:%dpx' viewBox='0 0 %d %d' "
           "width='%d' role='img' aria-label='%s'>",
           class, width * 9 / 10, width, height, width, description);
}

double axis_percent(struct axis axis, int64_t time)
{
    return (double)(MIN(MAX(time, axis.first), axis.last) - axis.first) * 100 /
           (double)MAX(axis.last - axis.first, 1);
}

void begin_marker(struct strbuf *svg, const char *class, double percent, int top, int bottom)
{
    markup(svg, "<svg class='anchor' x='%.2f%%'><path class='%s' d='M0 %dV%d'/>", percent, class,
           top, bottom);
}

void begin_time_picture(struct strbuf *html, struct axis axis, int top, int bottom,
                        const char *description)
{
    static const int64_t steps[] = {MINUTE,      2 * MINUTE,  5 * MINUTE, 10 * MINUTE,
                                    15 * MINUTE, 30 * MINUTE, HOUR,       2 * HOUR,
                                    3 * HOUR,    6 * HOUR,    12 * HOUR,  DAY};
    markup(html, "<div class='dated'><svg class='fluid' height='%d' role='img' aria-label='%s'>",
           bottom + AXIS_HEIGHT, description);
    int64_t least = (axis.last - axis.first + STEPS_MAX - 1) / STEPS_MAX;
    int64_t step = (least + DAY - 1) / DAY * DAY;
    struct arena arena = {0};
    for (size_t i = COUNT_OF(steps); i-- > 0 && steps[i] >= least;)
        step = steps[i];
    for (int64_t time = (axis.first + step - 1) / step * step; time <= axis.last; time += step) {
        const char *stamp = time_to_minute(&arena, time);
        begin_marker(html, "grid", axis_percent(axis, time), top, bottom + 3);
        add_label(html, "small tick", 0, bottom + 14, arena_format(&arena, "%.10s", stamp));
        if (step < DAY)
            add_label(html, "small", 0, bottom + 27, strchr(stamp, ' ') + 1);
        markup(html, "</svg>");
    }
    arena_release(&arena);
}
