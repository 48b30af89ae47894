/* Readings in words: one that shows a fault, and those of a cable's two ends side by side. */
#include "src/analysis/signal/signal.h"
#include "src/model/phy.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

enum { COLUMN_WIDTH = 40, ROWS_ABOVE_LANES = 16 };

const char *phrase_ber(struct arena *arena, float ber)
{
    return ber > 0 ? arena_format(arena, "%.3g", ber) : "none";
}

/* "57: no signal" */
static const char *phrase_code(struct arena *arena, const struct phy *phy, enum phy_measure measure)
{
    return arena_format(arena, "%g%s", phy_value(phy, measure),
                        phrase_prefixed(arena, ": ", phy_code_of(phy, measure).meaning));
}

static const char *phrase_rate(struct arena *arena, const struct signal_facts *facts)
{
    bool is_high = facts->ground == GROUND_LIMIT;
    const char *was = isnan(facts->was) ? NULL : phrase_ber(arena, facts->was);
    const char *lanes = facts->lanes ? phrase_lanes(arena, facts->lanes) : NULL;
    return arena_format(arena, "%s %s%s, %s %s%s", phy_measure_info(facts->measure)->words,
                        phrase_ber(arena, facts->value), phrase_prefixed(arena, ", up from ", was),
                        is_high ? "above" : "still under", phrase_ber(arena, facts->reference),
                        facts->says_little && is_high
                            ? ", but too few bits were counted to be sure"
                            : phrase_prefixed(arena, ", mostly on ", lanes));
}

static const char *phrase_light(struct arena *arena, const struct signal_facts *facts)
{
    bool is_excess = facts->value > facts->reference;
    const char *const grounds[GROUND_OWN_WORD + 1] = {
        [GROUND_LIMIT] = is_excess ? "above the module's limit of" : "under the module's limit of",
        [GROUND_FAR_END] = "where the far end sends",
        [GROUND_OTHER_LANES] = "while the other lanes have"};
    struct strbuf text = {0};
    unsigned count = (unsigned)__builtin_popcount(facts->lanes);
    const char *verb = facts->measure == PHY_RX_POWER ? "receive{s|}" : "send{s|}";
    strbuf_format(&text, "%s %s%s %.1f dBm", phrase_lanes(arena, facts->lanes),
                  fill_in(arena, verb, count, ""),
                  phrase_agree(count, "", is_excess ? " as much as" : " as little as"),
                  facts->value);
    if (!isnan(facts->was))
        strbuf_format(&text, ", down from %.1f", facts->was);
    if (grounds[facts->ground])
        strbuf_format(&text, ", %s %.1f", grounds[facts->ground], facts->reference);
    return strbuf_finish(&text, arena);
}

const char *phrase_signal(struct arena *arena, const struct signal_facts *facts,
                          const struct phy *phy)
{
    const char *words = phy_measure_info(facts->measure)->words;
    const char *heat = "";
    switch (facts->measure) {
    case PHY_RX_POWER:
    case PHY_TX_POWER:
        return phrase_light(arena, facts);
    case PHY_TEMPERATURE:
        return arena_format(arena, "the module is at %.0f C, above %.0f C", facts->value,
                            facts->reference);
    case PHY_TX_FAULT:
    case PHY_TX_LOSS:
        return arena_format(arena, "%s on %s", words, phrase_lanes(arena, facts->lanes));
    case PHY_MINUTES:
        return arena_format(arena,
                            "the counters of all ports of the node were cleared %.0f minutes ago",
                            facts->value);
    case PHY_DOWN_BLAME:
        return "down_blame says that the peer's receiver took the link down";
    case PHY_STATUS:
    case PHY_DOWN_REASON:
        if (phy_code_of(phy, facts->measure).kind == CODE_MODULE_HEAT &&
            phy_has(phy, PHY_TEMPERATURE))
            heat = arena_format(arena, ", at %.0f C", phy_value(phy, PHY_TEMPERATURE));
        return arena_format(arena, "%s %s%s%s", words, phrase_code(arena, phy, facts->measure),
                            heat, facts->says_little ? "; the link is up again" : "");
    default:
        return phrase_rate(arena, facts);
    }
}

/* The cells that follow are NULL where the end does not have the value. */

static const char *phrase_link(struct arena *arena, const struct phy *phy)
{
    static const char *const media[] = {[MEDIUM_COPPER] = "copper",
                                        [MEDIUM_ACTIVE_CABLE] = "active cable",
                                        [MEDIUM_MODULE] = "optical",
                                        [MEDIUM_UNPLUGGED] = "unplugged"};
    static const char *const modes[] = {
        [FEC_NONE] = "no FEC", [FEC_REED_SOLOMON] = "RS-FEC", [FEC_LOW_LATENCY] = "LL-FEC"};
    const char *parts[] = {physical_state_name(phy->physical), media[phy->medium], modes[phy->fec],
                           phy->has_retransmission ? "PLR" : NULL};
    const char *text = phrase_series(arena, parts, COUNT_OF(parts), ", ");
    return *text ? text : NULL;
}

static const char *phrase_measure(struct result *result, const struct phy *phy,
                                  enum phy_measure measure)
{
    struct arena *arena = &result->arena;
    float value = phy_value(phy, measure);
    if (isnan(value))
        return NULL;
    if (measure == PHY_STATUS || measure == PHY_DOWN_REASON || measure == PHY_PEER_DOWN_REASON)
        return phrase_code(arena, phy, measure);
    bool is_ber = (unsigned)measure < PHY_BER_COUNT;
    const char *text = is_ber ? phrase_ber(arena, value) : arena_format(arena, "%g", value);
    float limit = measure == PHY_TEMPERATURE ? phy_value(phy, PHY_TEMPERATURE_LIMIT) : NAN;
    limit = is_ber ? ber_limit(result->options.policy, phy, measure) : limit;
    return isnan(limit) ? text : arena_format(arena, "%s (limit %g)", text, limit);
}

static const char *phrase_lane(struct arena *arena, const struct phy *phy, unsigned lane)
{
    float sent = phy_values(phy, PHY_TX_POWER)[lane];
    float received = phy_values(phy, PHY_RX_POWER)[lane];
    float errors = phy_values(phy, PHY_LANE_ERRORS)[lane];
    struct strbuf text = {0};
    if (!isnan(sent))
        strbuf_format(&text, "  Tx %5.1f", sent);
    if (!isnan(received))
        strbuf_format(&text, "  Rx %5.1f", received);
    if (!isnan(errors))
        strbuf_format(&text, "  errors %.3g", errors);
    return text.length ? strbuf_finish(&text, arena) + strlen("  ") : NULL;
}

static const char *phrase_limits(struct arena *arena, const struct phy *phy)
{
    if (!phy_has(phy, PHY_TX_LIMIT) || !phy_has(phy, PHY_RX_LIMIT))
        return NULL;
    return arena_format(arena, "Tx %5.1f  Rx %5.1f  dBm", phy_value(phy, PHY_TX_LIMIT),
                        phy_value(phy, PHY_RX_LIMIT));
}

static const char *phrase_flag(struct arena *arena, const struct phy *phy, enum phy_measure flag)
{
    return phy_flagged_lanes(phy, flag) ? phrase_lanes(arena, phy_flagged_lanes(phy, flag)) : NULL;
}

/* The highest bin in use shows how near the error correction is to its limit. */
static const char *phrase_histogram(struct arena *arena, const struct phy *phy)
{
    for (unsigned bin = FEC_BINS; bin-- > 0;) {
        float count = phy_values(phy, PHY_FEC_HISTOGRAM)[bin];
        if (count > 0)
            return arena_format(arena, "up to bin %u, which holds %.3g", bin, count);
    }
    return NULL;
}

struct column {
    struct fact rows[ROWS_ABOVE_LANES + PHY_LANES];
};

static struct column column_of(struct result *result, const char *heading, const struct phy *phy)
{
    static const char *const lanes[PHY_LANES] = {"lane 0", "lane 1", "lane 2", "lane 3",
                                                 "lane 4", "lane 5", "lane 6", "lane 7"};
    struct arena *arena = &result->arena;
    struct column column = {{{"signal", heading},
                             {"link", phrase_link(arena, phy)},
                             {"module S/N", phy->serial},
                             {"module P/N", phy->part},
                             {"status", phrase_measure(result, phy, PHY_STATUS)},
                             {"last down", phrase_measure(result, phy, PHY_DOWN_REASON)},
                             {"peer says", phrase_measure(result, phy, PHY_PEER_DOWN_REASON)},
                             {"degrees C", phrase_measure(result, phy, PHY_TEMPERATURE)},
                             {"raw BER", phrase_measure(result, phy, PHY_RAW_BER)},
                             {"eff. BER", phrase_measure(result, phy, PHY_EFFECTIVE_BER)},
                             {"symbol BER", phrase_measure(result, phy, PHY_SYMBOL_BER)},
                             {"minutes", phrase_measure(result, phy, PHY_MINUTES)},
                             {"FEC bins", phrase_histogram(arena, phy)},
                             {"Tx Fault", phrase_flag(arena, phy, PHY_TX_FAULT)},
                             {"Tx LOS", phrase_flag(arena, phy, PHY_TX_LOSS)},
                             {"low alarm", phrase_limits(arena, phy)}}};
    for (unsigned lane = 0; lane < PHY_LANES; lane++)
        column.rows[ROWS_ABOVE_LANES + lane] =
            (struct fact){lanes[lane], phrase_lane(arena, phy, lane)};
    return column;
}

void explain_signal(struct result *result, uint32_t port, fact_array *facts, origin_array *origins)
{
    const uint32_t ports[2] = {port, far_end_of(result, port)};
    struct port_phy ends[2];
    bool has_readings = false;
    for (unsigned i = 0; i < 2; i++) {
        if (port_phy_read(result_fabric(result, AFTER), ports[i], &ends[i])) {
            has_readings = true;
            explain_cite(origins, ends[i].origin);
        }
    }
    struct column near = column_of(result, "this port", &ends[0].phy);
    struct column far = column_of(result, "its peer", &ends[1].phy);
    for (size_t i = 0; has_readings && i < COUNT_OF(near.rows); i++) {
        const char *left = near.rows[i].text;
        const char *right = far.rows[i].text;
        if (left || right)
            *ARRAY_PUSH(*facts) = (struct fact){
                near.rows[i].label, arena_format(&result->arena, "%-*s | %s", COLUMN_WIDTH,
                                                 left ? left : "-", right ? right : "-")};
    }
}
