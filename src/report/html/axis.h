/* Pictures that run along the time. They take the width of the screen, and their words keep their
 * size. */
#ifndef IBTRIAGE_REPORT_HTML_AXIS_H
#define IBTRIAGE_REPORT_HTML_AXIS_H

#include "src/base/arena.h"
#include "src/report/html/markup.h"

struct axis {
    int64_t first, last;
};

enum { AXIS_HEIGHT = 30 };

double axis_percent(struct axis axis, int64_t time);
/* A picture with dated ticks, whose lines run from `top` down to `bottom`. */
xmlNode *add_time_picture(xmlNode *parent, struct axis axis, int top, int bottom,
                          const char *description);
xmlNode *add_fluid_picture(xmlNode *parent, int height, const char *description);
/* A place to draw at, whose x is so many percent of the picture's width. */
xmlNode *add_anchor(xmlNode *picture, double percent);
xmlNode *add_bar(xmlNode *picture, const char *class, double from, double to, int y, int height);
void add_line(xmlNode *picture, const char *class, double x1, int y1, double x2, int y2);

#endif
