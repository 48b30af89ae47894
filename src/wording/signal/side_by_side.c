/* The readings of a cable's two ends, as ibtriage explain shows them. */
#include "src/analysis/signal/signal.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

enum { COLUMN_WIDTH = 40 };

struct table {
    struct result *result;
    struct arena *arena;
    fact_array *facts;
    struct port_phy ends[2];
};

typedef const char *cell_writer(const struct table *table, const struct phy *phy, unsigned index);

/* Left out where neither end has the value. */
static void add_row(const struct table *table, const char *label, cell_writer *write,
                    unsigned index)
{
    const char *near = write(table, &table->ends[0].phy, index);
    const char *far = write(table, &table->ends[1].phy, index);
    if (near || far)
        *ARRAY_PUSH(*table->facts) =
            (struct fact){label, arena_format(table->arena, "%-*s | %s", COLUMN_WIDTH,
                                              near ? near : "-", far ? far : "-")};
}

static const char *finish(const struct table *table, struct strbuf *text)
{
    return text->length ? strbuf_finish(text, table->arena) : NULL;
}

static const char *write_link(const struct table *table, const struct phy *phy, unsigned unused)
{
    (void)unused;
    static const char *const media[] = {[MEDIUM_COPPER] = "copper",
                                        [MEDIUM_ACTIVE_CABLE] = "active cable",
                                        [MEDIUM_MODULE] = "optical",
                                        [MEDIUM_UNPLUGGED] = "unplugged"};
    static const char *const modes[] = {
        [FEC_NONE] = "no FEC", [FEC_REED_SOLOMON] = "RS-FEC", [FEC_LOW_LATENCY] = "LL-FEC"};
    const char *parts[] = {physical_state_name(phy->physical), media[phy->medium], modes[phy->fec],
                           phy->has_retransmission ? "PLR" : NULL};
    struct strbuf text = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            strbuf_separate(&text, ", ");
            strbuf_add(&text, parts[i]);
        }
    }
    return finish(table, &text);
}

static const char *write_serial(const struct table *table, const struct phy *phy, unsigned is_part)
{
    (void)table;
    return is_part ? phy->part : phy->serial;
}

static const char *write_measure(const struct table *table, const struct phy *phy, unsigned measure)
{
    float value = phy_value(phy, measure);
    if (isnan(value))
        return NULL;
    if (measure == PHY_STATUS || measure == PHY_DOWN_REASON || measure == PHY_PEER_DOWN_REASON)
        return phrase_code(table->arena, phy, measure) + strlen(phy_measure_info(measure)->words) +
               1;
    float limit = measure == PHY_TEMPERATURE ? phy_value(phy, PHY_TEMPERATURE_LIMIT) : NAN;
    limit =
        measure < PHY_BER_COUNT ? ber_limit(table->result->options.policy, phy, measure) : limit;
    return arena_format(table->arena, "%s%s",
                        measure < PHY_BER_COUNT ? phrase_ber(table->arena, value)
                                                : arena_format(table->arena, "%g", value),
                        isnan(limit) ? "" : arena_format(table->arena, " (limit %g)", limit));
}

static const char *write_lane(const struct table *table, const struct phy *phy, unsigned lane)
{
    struct strbuf text = {0};
    if (!isnan(phy_values(phy, PHY_TX_POWER)[lane]))
        strbuf_format(&text, "Tx %5.1f  ", phy_values(phy, PHY_TX_POWER)[lane]);
    if (!isnan(phy_values(phy, PHY_RX_POWER)[lane]))
        strbuf_format(&text, "Rx %5.1f  ", phy_values(phy, PHY_RX_POWER)[lane]);
    if (!isnan(phy_values(phy, PHY_LANE_ERRORS)[lane]))
        strbuf_format(&text, "errors %.3g  ", phy_values(phy, PHY_LANE_ERRORS)[lane]);
    strbuf_truncate(&text, text.length - MIN(text.length, (size_t)2));
    return finish(table, &text);
}

static const char *write_limits(const struct table *table, const struct phy *phy, unsigned unused)
{
    (void)unused;
    return phy_has(phy, PHY_TX_LIMIT) && phy_has(phy, PHY_RX_LIMIT)
               ? arena_format(table->arena, "Tx %5.1f  Rx %5.1f  dBm", phy_value(phy, PHY_TX_LIMIT),
                              phy_value(phy, PHY_RX_LIMIT))
               : NULL;
}

static const char *write_flag(const struct table *table, const struct phy *phy, unsigned flag)
{
    return phy_flagged_lanes(phy, flag) ? phrase_lanes(table->arena, phy_flagged_lanes(phy, flag))
                                        : NULL;
}

/* The highest bin in use shows how near the error correction is to its limit. */
static const char *write_histogram(const struct table *table, const struct phy *phy,
                                   unsigned unused)
{
    (void)unused;
    for (unsigned bin = FEC_BINS; bin-- > 0;) {
        float count = phy_values(phy, PHY_FEC_HISTOGRAM)[bin];
        if (count > 0)
            return arena_format(table->arena, "up to bin %u, which holds %.3g", bin, count);
    }
    return NULL;
}

void explain_signal(struct result *result, uint32_t port, fact_array *facts, origin_array *origins)
{
    static const struct {
        const char *label;
        cell_writer *write;
        unsigned index;
    } rows[] = {{"link", write_link, 0},
                {"module S/N", write_serial, false},
                {"module P/N", write_serial, true},
                {"status", write_measure, PHY_STATUS},
                {"last down", write_measure, PHY_DOWN_REASON},
                {"peer says", write_measure, PHY_PEER_DOWN_REASON},
                {"degrees C", write_measure, PHY_TEMPERATURE},
                {"raw BER", write_measure, PHY_RAW_BER},
                {"eff. BER", write_measure, PHY_EFFECTIVE_BER},
                {"symbol BER", write_measure, PHY_SYMBOL_BER},
                {"minutes", write_measure, PHY_MINUTES},
                {"FEC bins", write_histogram, 0},
                {"Tx Fault", write_flag, PHY_TX_FAULT},
                {"Tx LOS", write_flag, PHY_TX_LOSS},
                {"low alarm", write_limits, 0}};
    struct table table = {result, &result->arena, .facts = facts};
    const uint32_t ports[2] = {port, far_end_of(result, port)};
    bool has_readings = false;
    for (unsigned end = 0; end < 2; end++) {
        if (!port_phy_read(result_fabric(result, AFTER), ports[end], &table.ends[end]))
            continue;
        has_readings = true;
        explain_cite(origins, table.ends[end].origin);
    }
    if (!has_readings)
        return;
    *ARRAY_PUSH(*facts) = (struct fact){
        "signal", arena_format(table.arena, "%-*s | its peer", COLUMN_WIDTH, "this port")};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        add_row(&table, rows[i].label, rows[i].write, rows[i].index);
    static const char *const lanes[PHY_LANES] = {"lane 0", "lane 1", "lane 2", "lane 3",
                                                 "lane 4", "lane 5", "lane 6", "lane 7"};
    for (unsigned lane = 0; lane < PHY_LANES; lane++)
        add_row(&table, lanes[lane], write_lane, lane);
}
