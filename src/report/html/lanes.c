/* A chart of each end of a faulty cable: light and errors for each lane, against their limits. */
#include "src/analysis/signal/signal.h"
#include "src/report/html/html.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

enum { WIDTH = 350, LEFT = 88, RIGHT = 268, PITCH = 16, BAR = 10 };
/* The scales: dBm, and powers of ten. */
enum { DIMMEST = -15, BRIGHTEST = 6, BEST_BER = -17, WORST_BER = -3 };
enum { MOST_ERRORS = 14, HOTTEST = 100 };

struct chart {
    struct view *view;
    struct strbuf picture, reasons;
    int y;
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

static void draw_bar(struct chart *chart, const char *label, struct scale scale, float value,
                     const char *text, bool is_bad)
{
    add_label(&chart->picture, "small left", 0, chart->y + BAR, label);
    add_box(&chart->picture, "track", LEFT, chart->y + 1, RIGHT - LEFT, BAR);
    add_box(&chart->picture, is_bad ? "level bad" : "level", LEFT, chart->y + 1,
            x_of(scale, value) - LEFT, BAR);
    add_label(&chart->picture, is_bad ? "small left bad" : "small left", RIGHT + 6, chart->y + BAR,
              arena_format(&chart->view->arena, "%s%s", text, is_bad ? " !" : ""));
    chart->y += PITCH;
}

/* Across the bars from `top` on. Either limit may be NAN. */
static void draw_limits(struct chart *chart, struct scale scale, float low, float high, int top)
{
    const float limits[] = {low, high};
    if ((isnan(low) && isnan(high)) || chart->y == top)
        return;
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (isnan(limits[i]))
            continue;
        add_box(&chart->picture, "limit", x_of(scale, limits[i]) - 1, top - 2, 2, chart->y - top);
        add_label(&chart->picture, "small", x_of(scale, limits[i]), chart->y + BAR - 1,
                  arena_format(&chart->view->arena, "%s %.3g", i ? "max" : "min", limits[i]));
    }
    chart->y += PITCH;
}

/* Says why bars are red, and returns their lanes. */
static unsigned explain(struct chart *chart, struct signal_facts facts, const struct phy *phy)
{
    if (facts.ground)
        markup(&chart->reasons, "<li>%s</li>", phrase_signal(&chart->view->arena, &facts, phy));
    return facts.lanes;
}

static void draw_light(struct chart *chart, const struct port_phy ends[2], enum phy_measure power)
{
    static const struct scale scale = {DIMMEST, BRIGHTEST, false};
    struct arena *arena = &chart->view->arena;
    struct port_phy unread = {.phy = phy_unread()};
    const struct phy *phy = &ends[0].phy;
    unsigned bad = explain(chart, judge_light(power, &ends[0], &ends[1], &unread), phy);
    bad |= explain(chart, judge_excess_light(power, &ends[0]), phy);
    int top = chart->y;
    for (unsigned lane = 0; lane < PHY_LANES; lane++) {
        float level = phy_values(&ends[0].phy, power)[lane];
        if (!isnan(level))
            draw_bar(chart,
                     arena_format(arena, "%s lane %u", power == PHY_TX_POWER ? "Tx" : "Rx", lane),
                     scale, level, arena_format(arena, "%.1f dBm", level), bad >> lane & 1);
    }
    draw_limits(chart, scale, phy_value(phy, power == PHY_TX_POWER ? PHY_TX_LIMIT : PHY_RX_LIMIT),
                phy_value(phy, power == PHY_TX_POWER ? PHY_TX_HIGH_LIMIT : PHY_RX_HIGH_LIMIT), top);
}

static void draw_errors(struct chart *chart, const struct phy *phy, const struct policy *policy)
{
    static const struct scale counts = {0, MOST_ERRORS, true};
    static const struct scale rates = {BEST_BER, WORST_BER, true};
    struct arena *arena = &chart->view->arena;
    /* The raw limit, as the errors that it allows one lane since the last clear. */
    float allowed = ber_limit(policy, phy, PHY_RAW_BER) * phy_value(phy, PHY_MINUTES) * 60e6F *
                    (float)rate_megabits((struct rate){1, phy->speed});
    int top = chart->y;
    for (unsigned lane = 0; lane < PHY_LANES; lane++) {
        float errors = phy_values(phy, PHY_LANE_ERRORS)[lane];
        if (!isnan(errors) && (!phy->width || lane < phy->width))
            draw_bar(chart, arena_format(arena, "Errors lane %u", lane), counts, errors,
                     arena_format(arena, "%.3g", errors), noisy_lanes(phy) >> lane & 1);
    }
    if (noisy_lanes(phy))
        markup(&chart->reasons, "<li>%s: far more raw errors than the other lanes</li>",
               phrase_lanes(arena, noisy_lanes(phy)));
    draw_limits(chart, counts, NAN, allowed > 0 ? allowed : NAN, top);
    for (enum phy_measure measure = 0; measure < PHY_BER_COUNT; measure++) {
        static const char *const labels[PHY_BER_COUNT] = {"Raw BER", "Effective BER", "Symbol BER"};
        float ber = phy_value(phy, measure);
        top = chart->y;
        if (!isnan(ber))
            draw_bar(chart, labels[measure], rates, ber, phrase_ber(arena, ber),
                     ber > ber_limit(policy, phy, measure));
        draw_limits(chart, rates, NAN, ber_limit(policy, phy, measure), top);
    }
}

static void draw_heat(struct chart *chart, const struct port_phy *end)
{
    static const struct scale scale = {0, HOTTEST, false};
    struct signal_facts facts = judge_module(end);
    float degrees = phy_value(&end->phy, PHY_TEMPERATURE);
    float limit = phy_value(&end->phy, PHY_TEMPERATURE_LIMIT);
    int top = chart->y;
    explain(chart, facts, &end->phy);
    if (!isnan(degrees))
        draw_bar(chart, "Temperature", scale, degrees,
                 arena_format(&chart->view->arena, "%.0f C", degrees),
                 degrees > limit || (facts.ground && facts.measure == PHY_TEMPERATURE));
    draw_limits(chart, scale, NAN, limit, top);
}

static void draw_end(struct strbuf *html, struct view *view, struct port_ref ref,
                     const struct port_phy ends[2], bool is_suspect)
{
    const char *name = phrase_connector(view->result, &view->arena, ref);
    struct port_phy unread = {.phy = phy_unread()};
    struct chart chart = {view, .y = 4};
    draw_light(&chart, ends, PHY_TX_POWER);
    draw_light(&chart, ends, PHY_RX_POWER);
    draw_errors(&chart, &ends[0].phy, view->result->options.policy);
    explain(&chart, judge_ber(view->result->options.policy, &ends[0], &unread), &ends[0].phy);
    draw_heat(&chart, &ends[0]);
    markup(html, "<figure class='panel'><figcaption>");
    if (is_suspect)
        add_badge(html, "suspect", "");
    markup(html, "%s</figcaption>", name);
    begin_picture(html, "", WIDTH, chart.y,
                  view_format(view, "Light and errors of each lane of %s", name));
    strbuf_format(html, "%s</svg></span><ul class=\"reasons\">%s</ul></figure>",
                  strbuf_finish(&chart.picture, &view->arena),
                  strbuf_finish(&chart.reasons, &view->arena));
}

static bool has_bars(const struct phy *phy)
{
    return phy_has(phy, PHY_TEMPERATURE) || phy_has(phy, PHY_RX_POWER) ||
           phy_has(phy, PHY_TX_POWER) || phy_has(phy, PHY_LANE_ERRORS) ||
           phy_has(phy, PHY_RAW_BER) || phy_has(phy, PHY_EFFECTIVE_BER) ||
           phy_has(phy, PHY_SYMBOL_BER);
}

void add_lanes(struct strbuf *html, struct view *view, const struct incident *incident)
{
    const struct suspect *suspect = incident->suspect;
    unsigned drawn = 0;
    for (unsigned end = 0; suspect && end < 2; end++) {
        struct port_phy ends[2];
        port_phy_read(result_fabric(incident->result, AFTER), suspect->ends[end], &ends[0]);
        port_phy_read(result_fabric(incident->result, AFTER), suspect->ends[!end], &ends[1]);
        if (!has_bars(&ends[0].phy))
            continue;
        if (!drawn++)
            markup(html, "<div class='panels lanes'>");
        draw_end(html, view, (struct port_ref){AFTER, suspect->ends[end]}, ends,
                 !end && suspect->part && !suspect->is_between_ends);
    }
    if (drawn)
        markup(html, "</div>");
}
