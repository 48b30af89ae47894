/* The captures, the events' coverage, the interruptions and the marks on one axis. */
#include "src/report/events/events.h"
#include "src/report/html/axis.h"
#include "src/report/html/document.h"
#include "src/report/html/sections.h"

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

/* Of moments that would cover each other, one is drawn. */
static void draw_lane(xmlNode *picture, struct view *view, struct axis axis,
                      const moment_array *moments, enum lane lane, int y)
{
    double drawn_to = -1;
    add_label(picture, "small left haloed", 0, y + 11, lanes[lane].label);
    ARRAY_EACH (const struct moment, moment, *moments) {
        double from = axis_percent(axis, moment->time);
        double to = axis_percent(
            axis, MAX(moment->time, moment->interruption ? moment->interruption->end : 0));
        if (!(lanes_of(moment) >> lane & 1) || to < drawn_to + 0.1)
            continue;
        drawn_to = to;
        element(
            add_bar(picture, lanes[lane].class, from, lane == LANE_STILL_DOWN ? 100 : to,
                    y + BAR_TOP, BAR),
            "title", NULL,
            events_describe_moment(&view->assessment->case_file->timeline, &view->arena, moment));
        if (lane == LANE_STILL_DOWN)
            add_symbol(element(add_anchor(picture, from), "g", look_class(LOOK_LOST), NULL),
                       LOOK_LOST, 0, y + BAR_TOP + BAR / 2);
    }
}

static void draw(xmlNode *parent, struct view *view, struct axis axis, const moment_array *moments)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct timeline *timeline = &case_file->timeline;
    unsigned used = 0;
    ARRAY_EACH (const struct moment, moment, *moments)
        used |= lanes_of(moment);
    int bottom = TOP + (1 + __builtin_popcount(used)) * LANE_PITCH;
    xmlNode *picture = add_time_picture(
        parent, axis, TOP, bottom, "The time of the captures, and what the events show around it.");
    for (uint32_t side = 0; side < case_file->side_count; side++) {
        struct timestamp time = case_main_snapshot(case_file, side)->time;
        if (!time.basis)
            continue;
        xmlNode *anchor = add_anchor(picture, axis_percent(axis, time.utc));
        set(element(anchor, "path", "capture", NULL), "d", "M0 %dV%d", TOP - 3, bottom);
        add_label(anchor, NULL, 0, TOP - 7, case_side_name(case_file, side));
    }
    add_label(picture, "small left haloed", 0, TOP + 11,
              timeline->coverage.count ? "events cover" : "no events");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        element(add_bar(picture, "covered", axis_percent(axis, coverage->first),
                        axis_percent(axis, coverage->until), TOP + BAR_TOP, BAR),
                "title", NULL, events_describe_coverage(&view->arena, coverage));
    int y = TOP;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
        if (used >> lane & 1)
            draw_lane(picture, view, axis, moments, lane, y += LANE_PITCH);
    }
}

/* The newest of each lane, so that what never came back is not crowded out by what did. */
static void list(xmlNode *parent, struct view *view, const moment_array *moments)
{
    static const char *const headings[] = {"Time (UTC)", "What happened", NULL};
    xmlNode *table = add_table(parent, headings);
    uint32_t of_lane[LANE_COUNT] = {0};
    uint32_t left_out = 0;
    ARRAY_EACH (const struct moment, moment, *moments)
        of_lane[lane_of(moment)]++;
    ARRAY_EACH (const struct moment, moment, *moments) {
        if (!view->verbose && of_lane[lane_of(moment)]-- > MOMENTS_LISTED) {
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
                arena_format(&view->arena, "This list leaves out %u earlier ones.", left_out));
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
        add_section(content, "timeline", "Timeline");
        if (axis.first < axis.last)
            draw(content, view, axis, &moments);
        list(content, view, &moments);
    }
    free(moments.items);
    free(interruptions.items);
}
