/* A chart of each end of a faulty cable: light and errors for each lane, against their limits. */
#include "src/analysis/signal/signal.h"
#include "src/report/html/html.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

enum { WIDTH = 350, TOP = 4, LEFT = 88, RIGHT = 268, PITCH = 16, BAR = 10 };
/* The scales: dBm, and powers of ten. */
enum { DIMMEST = -15, BRIGHTEST = 6, BEST_BER = -17, WORST_BER = -3 };
enum { MOST_ERRORS = 14, HOTTEST = 100 };

struct chart {
    struct arena *arena;
    xmlNode *picture, *reasons;
    int top, y; /* of the bars that share their limits, and of the next bar */
};

struct scale {
    int low, high;
    bool is_logarithmic;
};

static int x_of(struct scale scale, float value)
{
    double place = scale.is_logarithmic ? log10(MAX((double)value, 1e-30)) : value;
    double share = (place - scale.low) / (scale.high - scale.low);
    return LEFT + (int)((RIGHT - LEFT) * MIN(MAX(share, 0.01), 1.0));
}

/* Draws nothing for NAN. */
static void draw_bar(struct chart *chart, const char *label, struct scale scale, float value,
                     const char *text, bool is_bad)
{
    if (isnan(value))
        return;
    add_label(chart->picture, "small left", 0, chart->y + BAR, label);
    add_box(chart->picture, "track", LEFT, chart->y + 1, RIGHT - LEFT, BAR);
    add_box(chart->picture, is_bad ? "level bad" : "level", LEFT, chart->y + 1,
            x_of(scale, value) - LEFT, BAR);
    add_label(chart->picture, is_bad ? "small left bad" : "small left", RIGHT + 6, chart->y + BAR,
              arena_format(chart->arena, "%s%s", text, is_bad ? " !" : ""));
    chart->y += PITCH;
}

/* Across the bars since the last limits. Either may be NAN. */
static void draw_limits(struct chart *chart, struct scale scale, float low, float high)
{
    const float limits[] = {low, high};
    for (size_t i = 0; chart->y > chart->top && i < COUNT_OF(limits); i++) {
        if (isnan(limits[i]))
            continue;
        int x = x_of(scale, limits[i]);
        add_box(chart->picture, "limit", x - 1, chart->top - 2, 2, chart->y - chart->top);
        add_label(chart->picture, "small", x, chart->y + BAR - 1,
                  arena_format(chart->arena, "%s %.3g", i ? "max" : "min", limits[i]));
    }
    chart->y += chart->y > chart->top && !(isnan(low) && isnan(high)) ? PITCH : 0;
    chart->top = chart->y;
}

/* Says why bars are red, and returns their lanes. */
static unsigned explain(struct chart *chart, struct signal_facts facts, const struct phy *phy)
{
    if (facts.ground)
        ADD(chart->reasons, "li", NULL, phrase_signal(chart->arena, &facts, phy));
    return facts.lanes;
}

static void draw_light(struct chart *chart, const struct port_phy ends[2], enum phy_measure power)
{
    static const struct scale scale = {DIMMEST, BRIGHTEST, false};
    struct port_phy unread = {.phy = phy_unread()};
    const struct phy *phy = &ends[0].phy;
    bool is_sent = power == PHY_TX_POWER;
    unsigned bad = explain(chart, judge_light(power, &ends[0], &ends[1], &unread), phy);
    bad |= explain(chart, judge_excess_light(power, &ends[0]), phy);
    for (unsigned lane = 0; lane < PHY_LANES; lane++) {
        float level = phy_values(phy, power)[lane];
        draw_bar(chart, arena_format(chart->arena, "%s lane %u", is_sent ? "Tx" : "Rx", lane),
                 scale, level, arena_format(chart->arena, "%.1f dBm", level), bad >> lane & 1);
    }
    draw_limits(chart, scale, phy_value(phy, is_sent ? PHY_TX_LIMIT : PHY_RX_LIMIT),
                phy_value(phy, is_sent ? PHY_TX_HIGH_LIMIT : PHY_RX_HIGH_LIMIT));
}

static void draw_errors(struct chart *chart, const struct phy *phy, const struct policy *policy)
{
    static const struct scale counts = {0, MOST_ERRORS, true};
    static const struct scale rates = {BEST_BER, WORST_BER, true};
    struct arena *arena = chart->arena;
    /* The raw limit, as the errors that it allows one lane since the last clear. */
    float allowed = ber_limit(policy, phy, PHY_RAW_BER) * phy_value(phy, PHY_MINUTES) * 60e6F *
                    (float)rate_megabits((struct rate){1, phy->speed});
    for (unsigned lane = 0; lane < PHY_LANES && (!phy->width || lane < phy->width); lane++) {
        float errors = phy_values(phy, PHY_LANE_ERRORS)[lane];
        draw_bar(chart, arena_format(arena, "Errors lane %u", lane), counts, errors,
                 arena_format(arena, "%.3g", errors), noisy_lanes(phy) >> lane & 1);
    }
    if (noisy_lanes(phy))
        ADD(chart->reasons, "li", NULL,
            arena_format(arena, "%s: far more raw errors than the other lanes",
                         phrase_lanes(arena, noisy_lanes(phy))));
    draw_limits(chart, counts, NAN, allowed > 0 ? allowed : NAN);
    for (enum phy_measure measure = 0; measure < PHY_BER_COUNT; measure++) {
        static const char *const labels[PHY_BER_COUNT] = {"Raw BER", "Effective BER", "Symbol BER"};
        float ber = phy_value(phy, measure);
        if (!isnan(ber))
            draw_bar(chart, labels[measure], rates, ber, phrase_ber(arena, ber),
                     ber > ber_limit(policy, phy, measure));
        draw_limits(chart, rates, NAN, ber_limit(policy, phy, measure));
    }
}

static void draw_heat(struct chart *chart, const struct port_phy *end)
{
    static const struct scale scale = {0, HOTTEST, false};
    struct signal_facts facts = judge_module(end);
    float degrees = phy_value(&end->phy, PHY_TEMPERATURE);
    float limit = phy_value(&end->phy, PHY_TEMPERATURE_LIMIT);
    explain(chart, facts, &end->phy);
    draw_bar(chart, "Temperature", scale, degrees, arena_format(chart->arena, "%.0f C", degrees),
             degrees > limit || (facts.ground && facts.measure == PHY_TEMPERATURE));
    draw_limits(chart, scale, NAN, limit);
}

static void discard(xmlNode *node)
{
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}

/* Leaves nothing for an end without readings. */
static void draw_end(xmlNode *parent, struct view *view, const struct suspect *suspect,
                     unsigned end)
{
    const struct result *result = view->result;
    struct port_phy unread = {.phy = phy_unread()};
    struct port_phy ends[2];
    port_phy_read(result_fabric(result, AFTER), suspect->ends[end], &ends[0]);
    port_phy_read(result_fabric(result, AFTER), suspect->ends[!end], &ends[1]);
    xmlNode *figure = ADD(parent, "figure", "panel", NULL);
    xmlNode *caption = ADD(figure, "figcaption", NULL, NULL);
    struct chart chart = {&view->arena, add_picture(figure, NULL), .top = TOP, .y = TOP};
    chart.reasons = ADD(figure, "ul", "reasons", NULL);
    draw_light(&chart, ends, PHY_TX_POWER);
    draw_light(&chart, ends, PHY_RX_POWER);
    draw_errors(&chart, &ends[0].phy, result->options.policy);
    explain(&chart, judge_ber(result->options.policy, &ends[0], &unread), &ends[0].phy);
    draw_heat(&chart, &ends[0]);
    if (!chart.picture->children) {
        discard(figure);
        return;
    }
    const char *name =
        phrase_connector(result, chart.arena, (struct port_ref){AFTER, suspect->ends[end]});
    if (!end && suspect->part && !suspect->is_between_ends)
        add_badge(caption, "suspect", NULL);
    add_words(caption, name);
    finish_picture(chart.picture, WIDTH, chart.y,
                   view_format(view, "Light and errors of each lane of %s", name));
}

void add_lanes(xmlNode *parent, struct view *view, const struct incident *incident)
{
    xmlNode *figures = ADD(parent, "div", "panels lanes", NULL);
    for (unsigned end = 0; incident->suspect && end < 2; end++)
        draw_end(figures, view, incident->suspect, end);
    if (!figures->children)
        discard(figures);
}
