/* The captures, the events' coverage, the interruptions and the marks on one axis. */
#include "src/report/events/events.h"
#include "src/report/html/html.h"

enum { TOP = 20, LANE_PITCH = 34, BAR_TOP = 15, BAR = 14, MOMENTS_LISTED = 30 };

enum lane { LANE_STILL_DOWN, LANE_CAME_BACK, LANE_OTHER, LANE_MARK, LANE_COUNT };

static const struct {
    const char *label, *class;
} lanes[LANE_COUNT] = {
    [LANE_STILL_DOWN] = {"never came back", "still-down"},
    [LANE_CAME_BACK] = {"down, and back", "came-back"},
    [LANE_OTHER] = {"management", "managed"},
    [LANE_MARK] = {"marks", "marked"},
};

static enum lane lane_of(const struct moment *moment)
{
    const struct interruption *interruption = moment->interruption;
    if (!interruption)
        return LANE_MARK;
    if (interruption->cause > INTERRUPTION_HOST)
        return LANE_OTHER;
    return interruption->outcome == OUTCOME_NEVER || interruption->still_down ? LANE_STILL_DOWN
                                                                              : LANE_CAME_BACK;
}

/* A switch may come back without some of its links. */
static unsigned lanes_of(const struct moment *moment)
{
    bool is_partly_back =
        lane_of(moment) == LANE_STILL_DOWN && moment->interruption->outcome != OUTCOME_NEVER;
    return 1U << lane_of(moment) | (unsigned)is_partly_back << LANE_CAME_BACK;
}

static void include(struct axis *axis, int64_t time)
{
    if (time != TIME_UNKNOWN)
        *axis = (struct axis){axis->first ? MIN(axis->first, time) : time, MAX(axis->last, time)};
}

static void draw_bar(xmlNode *svg, const char *class, double from, double to, int y,
                     const char *tip)
{
    xmlNode *bar = ADD(svg, "rect", class, NULL, "x", VALUE("%.2f%%", from), "width",
                       VALUE("%.2f%%", MAX(to - from, 0.5)), "y", VALUE("%d", y + BAR_TOP),
                       "height", VALUE("%d", BAR));
    ADD(bar, "title", NULL, tip);
}

/* Of moments that would cover each other, one is drawn. */
static void draw_lane(xmlNode *parent, struct view *view, struct axis axis, moment_array moments,
                      enum lane lane, int y)
{
    double drawn_to = -1;
    add_label(parent, "small left haloed", 0, y + 11, lanes[lane].label);
    ARRAY_EACH (const struct moment, moment, moments) {
        double from = axis_percent(axis, moment->time);
        int64_t end = moment->interruption ? moment->interruption->end : 0;
        double to = axis_percent(axis, MAX(moment->time, end));
        if (!(lanes_of(moment) >> lane & 1) || to < drawn_to + 0.1)
            continue;
        drawn_to = to;
        draw_bar(
            parent, lanes[lane].class, from, lane == LANE_STILL_DOWN ? 100 : to, y,
            events_describe_moment(&view->assessment->case_file->timeline, &view->arena, moment));
        if (lane == LANE_STILL_DOWN)
            add_symbol(ADD(add_anchor(parent, from), "g", look_class(LOOK_LOST), NULL), LOOK_LOST,
                       0, y + BAR_TOP + BAR / 2);
    }
}

static void draw(xmlNode *parent, struct view *view, struct axis axis, moment_array moments)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct timeline *timeline = &case_file->timeline;
    unsigned used = 0;
    ARRAY_EACH (const struct moment, moment, moments)
        used |= lanes_of(moment);
    int bottom = TOP + (1 + __builtin_popcount(used)) * LANE_PITCH;
    xmlNode *svg = add_time_picture(
        parent, axis, TOP, bottom, "The time of the captures, and what the events show around it.");
    for (uint32_t side = 0; side < case_file->side_count; side++) {
        struct timestamp time = case_main_snapshot(case_file, side)->time;
        if (time.basis)
            add_label(add_marker(svg, "capture", axis_percent(axis, time.utc), TOP - 3, bottom),
                      NULL, 0, TOP - 7, case_side_name(case_file, side));
    }
    add_label(svg, "small left haloed", 0, TOP + 11,
              timeline->coverage.count ? "events cover" : "no events");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        draw_bar(svg, "covered", axis_percent(axis, coverage->first),
                 axis_percent(axis, coverage->until), TOP,
                 events_describe_coverage(&view->arena, coverage));
    int y = TOP;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        if (used >> lane & 1)
            draw_lane(svg, view, axis, moments, lane, y += LANE_PITCH);
    }
}

/* The newest of each lane, so that what never came back is not crowded out by what did. */
static void list(xmlNode *parent, struct view *view, moment_array moments)
{
    const struct timeline *timeline = &view->assessment->case_file->timeline;
    xmlNode *table = ADD_TABLE(parent, "Time (UTC)", "What happened");
    uint32_t of_lane[LANE_COUNT] = {0};
    uint32_t left_out = 0;
    ARRAY_EACH (const struct moment, moment, moments)
        of_lane[lane_of(moment)]++;
    ARRAY_EACH (const struct moment, moment, moments) {
        if (!view->verbose && of_lane[lane_of(moment)]-- > MOMENTS_LISTED) {
            left_out++;
            continue;
        }
        xmlNode *row = ADD(table, "tr", NULL, NULL);
        ADD(row, "td", "code time", time_to_second(&view->arena, moment->time));
        xmlNode *cell = ADD(row, "td", NULL, NULL);
        if (lane_of(moment) == LANE_STILL_DOWN)
            add_badge(cell, "still down", NULL);
        add_words(cell, events_describe_moment(timeline, &view->arena, moment));
        seal(row);
    }
    if (left_out)
        add_aside(parent, "This list leaves out %u earlier ones.", left_out);
}

void add_timeline(xmlNode *parent, struct view *view)
{
    const struct case_file *case_file = view->assessment->case_file;
    moment_array moments = view_moments(view);
    struct axis axis = {0};
    if (!moments.count)
        return;
    for (uint32_t side = 0; side < case_file->side_count; side++)
        include(&axis, case_main_snapshot(case_file, side)->time.utc);
    ARRAY_EACH (const struct moment, moment, moments)
        include(&axis, moment->time);
    add_section(parent, "timeline", "Timeline");
    if (axis.first < axis.last)
        draw(parent, view, axis, moments);
    list(parent, view, moments);
}
