/* The captures, the events' coverage, the interruptions and the marks on one axis. */
#include "src/report/events/events.h"
#include "src/report/html/markup.h"

enum {
    WIDTH = 1100,
    LEFT = 110,
    RIGHT = 1020,
    HEIGHT = 130,
    MOMENTS_DRAWN = 400,
    MOMENTS_LISTED = 30
};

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

static void draw(xmlNode *parent, struct view *view, struct axis axis, const moment_array *moments)
{
    const struct assessment *assessment = view->assessment;
    const struct timeline *timeline = &assessment->case_file->timeline;
    xmlNode *picture = add_picture(parent, WIDTH, HEIGHT,
                                   "The time of the captures, and what the events show around it.");
    add_label(picture, "small left", 0, 51,
              timeline->coverage.count ? "events cover" : "no events");
    add_label(picture, "small left", 0, 75, "interruptions");
    add_label(picture, "small left", 0, 99, "marks");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        draw_span(picture, "covered", x_of(axis, coverage->first), x_of(axis, coverage->until), 40,
                  events_describe_coverage(&view->arena, coverage));
    for (uint32_t i = 0; i < moments->count; i += moments->count / MOMENTS_DRAWN + 1) {
        const struct moment *moment = &moments->items[i];
        int64_t end = moment->interruption && moment->interruption->outcome == OUTCOME_NEVER &&
                              moment->interruption->cause <= INTERRUPTION_HOST
                          ? axis.last
                          : MAX(moment->time, moment->interruption ? moment->interruption->end : 0);
        draw_span(picture, moment->mark ? "marked" : "interrupted", x_of(axis, moment->time),
                  x_of(axis, end), moment->mark ? 88 : 64,
                  events_describe_moment(timeline, &view->arena, moment));
    }
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++) {
        int x = x_of(axis, case_main_snapshot(assessment->case_file, side)->time.utc);
        if (!case_main_snapshot(assessment->case_file, side)->time.basis)
            continue;
        set(element(picture, "path", "capture", NULL), "d", "M%d 30v78", x);
        add_label(picture, NULL, x, 22, case_side_name(assessment->case_file, side));
    }
    add_label(picture, "small", LEFT, 124, time_to_minute(&view->arena, axis.first));
    add_label(picture, "small", RIGHT, 124, time_to_minute(&view->arena, axis.last));
}

void draw_timeline(xmlNode *parent, struct view *view)
{
    static const char *const headings[] = {"Time (UTC)", "What happened", NULL};
    const struct assessment *assessment = view->assessment;
    index_array interruptions = assessment_interruptions(assessment);
    moment_array moments = events_list_moments(&assessment->case_file->timeline, &interruptions);
    struct axis axis = {0};
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++)
        include(&axis, case_main_snapshot(assessment->case_file, side)->time.utc);
    ARRAY_EACH (const struct moment, moment, moments)
        include(&axis, moment->time);
    if (axis.first < axis.last) {
        element(parent, "h2", NULL, "Timeline");
        draw(parent, view, axis, &moments);
    }
    xmlNode *table = moments.count ? add_table(parent, headings) : NULL;
    uint32_t listed = view->verbose ? moments.count : MIN(moments.count, (uint32_t)MOMENTS_LISTED);
    for (uint32_t i = 0; i < listed; i++) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", "code", time_to_second(&view->arena, moments.items[i].time));
        element(row, "td", NULL,
                events_describe_moment(&assessment->case_file->timeline, &view->arena,
                                       &moments.items[i]));
    }
    if (listed < moments.count)
        element(parent, "p", "quiet",
                arena_format(&view->arena, "And %u more.", moments.count - listed));
    free(moments.items);
    free(interruptions.items);
}
