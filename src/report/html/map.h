/* The map has a row for each tier, so that cables run only between the rows. A tier with too many
 * boxes for one row stands in a frame, and its cables end at that frame. */
#ifndef IBTRIAGE_REPORT_HTML_MAP_H
#define IBTRIAGE_REPORT_HTML_MAP_H

#include "src/report/html/scene.h"

enum { MAP_MARGIN = 12, TIER_GAP = 76, NAME_LINE = 15, STRIP_LINE = 13, BOX_PADDING = 5 };

/* Some lines under a box, about its cables. */
struct strip {
    const char *lines[MARK_COUNT];
    unsigned line_count;
    enum mark_kind mark;
};

struct box {
    const struct graph_switch *shown; /* NULL for a fold: the rest of a tier */
    const char *name;
    text_array name_lines;
    enum mark_kind mark;
    bool is_involved;
    struct strip strips[2];
    int x, y, height; /* x is its middle */
};

struct tier_row {
    ARRAY(struct box) boxes; /* the fold comes last */
    uint32_t folded;
    bool is_framed;
    int box_width, top, bottom;
};

struct map {
    struct arena *arena; /* the scene's */
    const struct scene *scene;
    struct tier_row rows[TIERS];
    struct index_map box_by_switch; /* its place in its row; a folded switch has none */
    uint32_t folded_affected;
    bool has_frame;
    int width, height;
};

static inline int name_height(const struct box *box)
{
    return (int)box->name_lines.count * NAME_LINE + 2 * BOX_PADDING;
}

static inline int strip_height(const struct strip *strip)
{
    return strip->line_count ? (int)strip->line_count * STRIP_LINE + BOX_PADDING + 3 : 0;
}

/* The caller releases `box_by_switch`. The rest lives in the scene's arena. */
struct map map_lay_out(const struct scene *scene);

#endif
