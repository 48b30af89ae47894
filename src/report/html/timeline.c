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

static void draw_bar(struct strbuf *svg, const char *class, double from, double to, int y,
                     const char *tip)
{
    markup(svg,
           "<rect class='%s' x='%.2f%%' width='%.2f%%' y='%d' height='%d'><title>%s</title></rect>",
           class, from, MAX(to - from, 0.5), y + BAR_TOP, BAR, tip);
}

/* Of moments that would cover each other, one is drawn. */
static void draw_lane(struct strbuf *html, struct view *view, struct axis axis,
                      moment_array moments, enum lane lane, int y)
{
    double drawn_to = -1;
    add_label(html, "small left haloed", 0, y + 11, lanes[lane].label);
    ARRAY_EACH (const struct moment, moment, moments) {
        double from = axis_percent(axis, moment->time);
        int64_t end = moment->interruption ? moment->interruption->end : 0;
        double to = axis_percent(axis, MAX(moment->time, end));
        if (!(lanes_of(moment) >> lane & 1) || to < drawn_to + 0.1)
            continue;
        drawn_to = to;
        draw_bar(
            html, lanes[lane].class, from, lane == LANE_STILL_DOWN ? 100 : to, y,
            events_describe_moment(&view->assessment->case_file->timeline, &view->arena, moment));
        if (lane != LANE_STILL_DOWN)
            continue;
        markup(html, "<svg class='anchor' x='%.2f%%'><g class='%s'>", from, look_class(LOOK_LOST));
        add_symbol(html, LOOK_LOST, 0, y + BAR_TOP + BAR / 2);
        markup(html, "</g></svg>");
    }
}

static void draw(struct strbuf *html, struct view *view, struct axis axis, moment_array moments)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct timeline *timeline = &case_file->timeline;
    unsigned used = 0;
    ARRAY_EACH (const struct moment, moment, moments)
        used |= lanes_of(moment);
    int bottom = TOP + (1 + __builtin_popcount(used)) * LANE_PITCH;
    begin_time_picture(html, axis, TOP, bottom,
                       "The time of the captures, and what the events show around it.");
    for (uint32_t side = 0; side < case_file->side_count; side++) {
        struct timestamp time = case_main_snapshot(case_file, side)->time;
        if (!time.basis)
            continue;
        begin_marker(html, "capture", axis_percent(axis, time.utc), TOP - 3, bottom);
        markup(html, "<text x='0' y='%d'>%s</text></svg>", TOP - 7,
               case_side_name(case_file, side));
    }
    add_label(html, "small left haloed", 0, TOP + 11,
              timeline->coverage.count ? "events cover" : "no events");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        draw_bar(html, "covered", axis_percent(axis, coverage->first),
                 axis_percent(axis, coverage->until), TOP,
                 events_describe_coverage(&view->arena, coverage));
    int y = TOP;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        if (used >> lane & 1)
            draw_lane(html, view, axis, moments, lane, y += LANE_PITCH);
    }
    markup(html, "</svg></div>");
}

/* The newest of each lane, so that what never came back is not crowded out by what did. */
static void list(struct strbuf *html, struct view *view, moment_array moments)
{
    const struct timeline *timeline = &view->assessment->case_file->timeline;
    BEGIN_TABLE(html, "Time (UTC)", "What happened");
    uint32_t of_lane[LANE_COUNT] = {0};
    uint32_t left_out = 0;
    ARRAY_EACH (const struct moment, moment, moments)
        of_lane[lane_of(moment)]++;
    ARRAY_EACH (const struct moment, moment, moments) {
        if (!view->verbose && of_lane[lane_of(moment)]-- > MOMENTS_LISTED) {
            left_out++;
            continue;
        }
        markup(html, "<tr><td class='code time'>%s</td><td>",
               time_to_second(&view->arena, moment->time));
        if (lane_of(moment) == LANE_STILL_DOWN)
            add_badge(html, "still down", "");
        markup(html, "%s</td></tr>", events_describe_moment(timeline, &view->arena, moment));
    }
    markup(html, TABLE_END);
    if (left_out)
        markup(html, "<p class='quiet'>This list leaves out %u earlier ones.</p>", left_out);
}

void add_timeline(struct strbuf *html, struct view *view)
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
    markup(html, "<h2 id='timeline'>Timeline</h2>");
    if (axis.first < axis.last)
        draw(html, view, axis, moments);
    list(html, view, moments);
}
