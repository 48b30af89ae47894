/* Feeds the series from each capture, and makes findings of their trends. */
#include "src/analysis/history/stages.h"
#include "src/analysis/signal/signal.h"
#include "src/fabric/readings.h"

/* Below this, a BER rests on a stray error or two. */
#define BER_FLOOR 1e-16F

struct sampling {
    struct result *result;
    struct port_ref port;
    uint32_t module;
    bool is_judged; /* in the last two captures, so that a new trend is told from an old one */
    struct trend worst;
    struct origin origin, worst_origin;
};

static float urgency(const struct trend *trend)
{
    return isnan(trend->days_left) ? 0 : 1 / (1 + trend->days_left);
}

static void sample(struct sampling *sampling, unsigned quantity, unsigned lane, float value,
                   float limit)
{
    struct history *history = sampling->result->options.history;
    int64_t time = sampling->result->snapshots[sampling->port.side]->time.utc;
    const struct port *port = result_port(sampling->result, sampling->port);
    uint64_t key = hash_mix(port->guid, (uint64_t)port->number << 16 | quantity << 8 | lane);
    bool is_logarithmic = quantity_is_logarithmic(quantity);
    if (isnan(value) || (is_logarithmic && value < BER_FLOOR))
        return;
    uint32_t index = index_map_claim(&history->series_by_key, key, history->series.count);
    struct series *series = index == history->series.count ? ARRAY_PUSH(history->series)
                                                           : &history->series.items[index];
    if (sampling->module && series->module && sampling->module != series->module)
        series->count = 0;
    series->module = sampling->module ? sampling->module : series->module;
    series->quantity = (uint8_t)quantity;
    series->lane = (uint8_t)lane;
    series->limit = is_logarithmic ? log10f(limit) : limit;
    series_add(series,
               (struct point){(uint32_t)(time / MINUTE), is_logarithmic ? log10f(value) : value});
    struct trend trend;
    if (!sampling->is_judged || !series_find_trend(series, &trend) ||
        (sampling->worst.series && urgency(&trend) <= urgency(&sampling->worst)))
        return;
    sampling->worst = trend;
    sampling->worst.series = arena_copy(&sampling->result->arena, series, sizeof *series);
    sampling->worst_origin = sampling->origin;
}

static void sample_signal(struct sampling *sampling, const struct port_phy *end)
{
    const struct phy *phy = &end->phy;
    for (enum phy_measure ber = 0; ber < PHY_BER_COUNT; ber++) {
        sampling->origin = end->origins[ber];
        sample(sampling, ber, 0, phy_value(phy, ber),
               ber_limit(sampling->result->options.policy, phy, ber));
    }
    sampling->origin = end->origins[PHY_TEMPERATURE];
    sample(sampling, PHY_TEMPERATURE, 0, phy_value(phy, PHY_TEMPERATURE),
           phy_value(phy, PHY_TEMPERATURE_LIMIT));
    for (enum phy_measure power = PHY_RX_POWER; power <= PHY_TX_POWER; power++) {
        sampling->origin = end->origins[power];
        for (unsigned lane = 0, lanes = lanes_in_use(end, power); lanes >> lane; lane++) {
            if (lanes >> lane & 1)
                sample(sampling, power, lane, phy_values(phy, power)[lane],
                       phy_value(phy, power == PHY_RX_POWER ? PHY_RX_LIMIT : PHY_TX_LIMIT));
        }
    }
}

/* A counter that fell was cleared at a time that is not known, so it gives no rate. */
static void sample_counters(struct sampling *sampling, unsigned quantity, unsigned counters)
{
    const struct result *result = sampling->result;
    uint32_t twin = result->match.port_twin[AFTER][sampling->port.port];
    double growth = 0;
    for (enum reading_kind counter = 0; twin != NONE && counter < COUNTER_COUNT; counter++) {
        struct counter_value was;
        struct counter_value now;
        if (!(counters >> counter & 1) ||
            !reading_counter(result_fabric(result, AFTER), sampling->port.port, counter, &now) ||
            !now.count || !reading_counter(result_fabric(result, BEFORE), twin, counter, &was))
            continue;
        if (now.count < was.count || now.is_at_ceiling)
            return;
        growth += (double)(now.count - was.count);
        sampling->origin = now.origin;
    }
    if (result_hours(result) > 0)
        sample(sampling, quantity, 0, (float)(growth / result_hours(result)), NAN);
}

static void sample_port(const struct history *history, struct result *result, struct port_ref port)
{
    const struct fabric *fabric = result_fabric(result, port.side);
    bool is_late = history->step + 2 >= history->steps.count;
    struct sampling sampling = {result, port, .is_judged = port.side == AFTER && is_late};
    struct port_phy end;
    bool is_read = port_phy_read(fabric, port.port, &end);
    if (end.is_down)
        return;
    sampling.module = end.phy.serial ? (uint32_t)hash_text(end.phy.serial) | 1 : 0;
    if (is_read)
        sample_signal(&sampling, &end);
    if (port.side == AFTER && fabric->has_counters) {
        sample_counters(&sampling, QUANTITY_ERRORS, PHYSICAL_COUNTERS);
        sample_counters(&sampling, QUANTITY_FALLS, 1U << COUNTER_LINK_DOWNED);
    }
    if (!sampling.worst.series)
        return;
    struct finding *finding = finding_add(result, CLASS_LINK_WORSENING, &port, 1);
    finding_cite(result, finding, AFTER, sampling.worst_origin);
    finding->facts.trend = arena_copy(&result->arena, &sampling.worst, sizeof sampling.worst);
    finding->harm = urgency(&sampling.worst);
}

void history_find_trends(struct history *history, struct result *result)
{
    for (uint32_t side = history->step ? AFTER : BEFORE; side <= AFTER; side++) {
        const struct fabric *fabric = result_fabric(result, side);
        bool has_samples =
            (fabric->has_phy || fabric->has_counters) && result->snapshots[side]->time.basis;
        for (uint32_t port = 0; has_samples && port < fabric->ports.count; port++)
            sample_port(history, result, (struct port_ref){side, port});
    }
}
