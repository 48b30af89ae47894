/* The readings of a cable's two ends, as ibtriage explain shows them. */
#include "src/analysis/signal/signal.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

enum { COLUMN_WIDTH = 40 };

/* These are NULL where the end does not have the value. */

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

/* The same rows for every end. The caller frees the items. */
static fact_array column_of(struct result *result, const char *heading, const struct phy *phy)
{
    struct arena *arena = &result->arena;
    const struct fact rows[] = {{"signal", heading},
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
                                {"low alarm", phrase_limits(arena, phy)}};
    fact_array column = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        *ARRAY_PUSH(column) = rows[i];
    for (unsigned lane = 0; lane < PHY_LANES; lane++)
        *ARRAY_PUSH(column) =
            (struct fact){arena_format(arena, "lane %u", lane), phrase_lane(arena, phy, lane)};
    return column;
}

void explain_signal(struct result *result, uint32_t port, fact_array *facts, origin_array *origins)
{
    const uint32_t ports[2] = {port, far_end_of(result, port)};
    fact_array columns[2];
    bool has_readings = false;
    for (unsigned i = 0; i < 2; i++) {
        struct port_phy end;
        if (port_phy_read(result_fabric(result, AFTER), ports[i], &end)) {
            has_readings = true;
            explain_cite(origins, end.origin);
        }
        columns[i] = column_of(result, i ? "its peer" : "this port", &end.phy);
    }
    for (uint32_t row = 0; has_readings && row < columns[0].count; row++) {
        const char *near = columns[0].items[row].text;
        const char *far = columns[1].items[row].text;
        if (near || far)
            *ARRAY_PUSH(*facts) = (struct fact){
                columns[0].items[row].label, arena_format(&result->arena, "%-*s | %s", COLUMN_WIDTH,
                                                          near ? near : "-", far ? far : "-")};
    }
    free(columns[0].items);
    free(columns[1].items);
}
