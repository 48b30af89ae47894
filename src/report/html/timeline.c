/* The captures, the events' coverage, the interruptions and the marks on one axis. */
#include "src/report/events/events.h"
#include "src/report/html/sections.h"

enum { WIDTH = 1100, LEFT = 130, RIGHT = 1020, TOP = 40, LANE_PITCH = 24, MOMENTS_LISTED = 30 };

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

struct axis {
    int64_t first, last;
};

static void include(struct axis *axis, int64_t time)
{
    if (time != TIME_UNKNOWN)
        *axis = (struct axis){axis->first ? MIN(axis->first, time) : time, MAX(axis->last, time)};
}

static int x_of(struct axis axis, int64_t time)
{
    time = MIN(MAX(time, axis.first), axis.last);
    return LEFT + (int)((double)(time - axis.first) / (double)MAX(axis.last - axis.first, 1) *
                        (RIGHT - LEFT));
}

static void draw_span(xmlNode *picture, const char *class, int from, int to, int y, const char *tip)
{
    element(add_box(picture, class, from, y, MAX(to - from, 3), 14), "title", NULL, tip);
}

/* Returns whether the lane has anything. Of moments that start at one pixel, one is drawn. */
static bool draw_lane(xmlNode *picture, struct view *view, struct axis axis,
                      const moment_array *moments, enum lane lane, int y)
{
    int drawn_from = 0;
    int drawn_to = 0;
    ARRAY_EACH (const struct moment, moment, *moments) {
        int64_t end = MAX(moment->time, moment->interruption ? moment->interruption->end : 0);
        int from = x_of(axis, moment->time);
        int to = lane == LANE_STILL_DOWN ? RIGHT : x_of(axis, end);
        if (!(lanes_of(moment) >> lane & 1) || (from == drawn_from && to <= drawn_to))
            continue;
        drawn_from = from;
        drawn_to = to;
        draw_span(
            picture, lanes[lane].class, from, to, y,
            events_describe_moment(&view->assessment->case_file->timeline, &view->arena, moment));
        if (lane == LANE_STILL_DOWN)
            add_symbol(element(picture, "g", look_class(LOOK_LOST), NULL), LOOK_LOST, from, y + 7);
    }
    if (drawn_from)
        add_label(picture, "small left", 0, y + 11, lanes[lane].label);
    return drawn_from;
}

static void draw(xmlNode *parent, struct view *view, struct axis axis, const moment_array *moments)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct timeline *timeline = &case_file->timeline;
    unsigned used = 0;
    ARRAY_EACH (const struct moment, moment, *moments)
        used |= lanes_of(moment);
    int bottom = TOP + (1 + __builtin_popcount(used)) * LANE_PITCH;
    xmlNode *picture = add_picture(parent, WIDTH, bottom + 20,
                                   "The time of the captures, and what the events show around it.");
    add_label(picture, "small left", 0, TOP + 11,
              timeline->coverage.count ? "events cover" : "no events");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        draw_span(picture, "covered", x_of(axis, coverage->first), x_of(axis, coverage->until), TOP,
                  events_describe_coverage(&view->arena, coverage));
    int y = TOP + LANE_PITCH;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++)
        y += draw_lane(picture, view, axis, moments, lane, y) ? LANE_PITCH : 0;
    for (uint32_t side = 0; side < case_file->side_count; side++) {
        struct timestamp time = case_main_snapshot(case_file, side)->time;
        if (!time.basis)
            continue;
        set(element(picture, "path", "capture", NULL), "d", "M%d 30V%d", x_of(axis, time.utc),
            bottom - 4);
        add_label(picture, NULL, x_of(axis, time.utc), 22, case_side_name(case_file, side));
    }
    add_label(picture, "small", LEFT, bottom + 12, time_to_minute(&view->arena, axis.first));
    add_label(picture, "small", RIGHT, bottom + 12, time_to_minute(&view->arena, axis.last));
}

/* What never came back is not crowded out by what did. */
static void list(xmlNode *parent, struct view *view, const moment_array *moments)
{
    static const char *const headings[] = {"Time (UTC)", "What happened", NULL};
    xmlNode *table = add_table(parent, headings);
    uint32_t of_lane[LANE_COUNT] = {0};
    uint32_t left_out = 0;
    ARRAY_EACH (const struct moment, moment, *moments) {
        if (!view->verbose && of_lane[lane_of(moment)]++ >= MOMENTS_LISTED) {
            left_out++;
            continue;
        }
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", "code time", time_to_second(&view->arena, moment->time));
        xmlNode *cell = element(row, "td", NULL, NULL);
        if (lane_of(moment) == LANE_STILL_DOWN)
            add_badge(cell, "still down");
        add_words(cell, events_describe_moment(&view->assessment->case_file->timeline, &view->arena,
                                               moment));
    }
    if (left_out)
        element(parent, "p", "quiet",
                arena_format(&view->arena, "And %u more; --verbose lists them.", left_out));
}

void add_timeline(xmlNode *content, struct view *view)
{
    const struct assessment *assessment = view->assessment;
    index_array interruptions = assessment_interruptions(assessment);
    moment_array moments =
        events_list_moments(&assessment->case_file->timeline, &interruptions, PLANES_JOINED);
    struct axis axis = {0};
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++)
        include(&axis, case_main_snapshot(assessment->case_file, side)->time.utc);
    ARRAY_EACH (const struct moment, moment, moments)
        include(&axis, moment->time);
    if (moments.count) {
        element(content, "h2", NULL, "Timeline");
        if (axis.first < axis.last)
            draw(content, view, axis, &moments);
        list(content, view, &moments);
    }
    free(moments.items);
    free(interruptions.items);
}
