#include "src/fabric/port_end.h"

#include "src/fabric/panel.h"
#include "src/fabric/readings.h"

/* A source that lists no lane of a module's second port has listed that port's own; but ibdiagnet
 * repeats the first port's. */
static void take_lanes_of_port(float *lanes, unsigned first, bool are_of_first_port)
{
    if (!are_of_first_port && first >= LANES_OF_PORT && isnan(lanes[first]) &&
        isnan(lanes[LANES_OF_PORT]))
        first -= LANES_OF_PORT;
    for (unsigned lane = 0; lane < PHY_LANES; lane++)
        lanes[lane] = lane < LANES_OF_PORT - first % LANES_OF_PORT ? lanes[first + lane] : NAN;
}

/* Without a scan or a label, only light on a fifth lane shows that a module has two ports. */
static unsigned first_lane_of(const struct fabric *fabric, uint32_t port, const struct phy *phy)
{
    const struct port *own = fabric_port(fabric, port);
    float fifth = phy_values(phy, PHY_TX_POWER)[LANES_OF_PORT];
    if (!fabric_owner(fabric, port)->is_pasted || own->label ||
        !node_is_switch(fabric_owner(fabric, port)))
        return panel_first_lane(fabric, port);
    return own->number % 2 == 0 && fifth > PHY_DARK && (fifth > 0 || fifth < 0) ? LANES_OF_PORT : 0;
}

/* What has no light, or no sensor for it, prints zeros. Copper's flags mean nothing. */
static void forget_false_light(struct phy *phy)
{
    for (enum phy_measure power = PHY_RX_POWER; power <= PHY_TX_POWER; power++) {
        enum phy_measure limit = power == PHY_RX_POWER ? PHY_RX_LIMIT : PHY_TX_LIMIT;
        bool has_light = false;
        for (unsigned lane = 0; lane < PHY_LANES; lane++)
            has_light |= phy_values(phy, power)[lane] > 0 || phy_values(phy, power)[lane] < 0;
        if (!(phy_value(phy, limit) < 0))
            phy_forget(phy, limit);
        /* Old firmware prints whole numbers, so with a limit 0 dBm is a reading. */
        if (phy->medium == MEDIUM_COPPER || phy->medium == MEDIUM_UNPLUGGED ||
            (!has_light && !phy_has(phy, limit)))
            phy_forget(phy, power);
    }
    if (phy->medium == MEDIUM_COPPER) {
        phy_forget(phy, PHY_TX_FAULT);
        phy_forget(phy, PHY_TX_LOSS);
    }
}

static float worst_of(const struct phy *phy, enum phy_measure measure)
{
    float sign = phy_measure_info(measure)->worst == WORST_IS_LARGEST ? 1 : -1;
    float worst = -INFINITY;
    for (unsigned i = 0; i < phy_value_count(measure); i++)
        worst =
            sign * phy_values(phy, measure)[i] > worst ? sign * phy_values(phy, measure)[i] : worst;
    return worst;
}

/* Readings come newest first. A query that is run again overrules itself; among all others the
 * worst counts, since nothing tells which was taken last. */
static void merge_measures(struct port_phy *found, const struct phy *phy, struct origin origin,
                           uint32_t queried_in[PHY_MEASURE_COUNT])
{
    for (enum phy_measure measure = 0; measure < PHY_MEASURE_COUNT; measure++) {
        if (!phy_has(phy, measure) ||
            (phy->is_of_query && queried_in[measure] == origin.source + 1))
            continue;
        queried_in[measure] = phy->is_of_query ? origin.source + 1 : queried_in[measure];
        if (phy_has(&found->phy, measure) &&
            worst_of(phy, measure) <= worst_of(&found->phy, measure))
            continue;
        memcpy(&found->phy.values[phy_first_value(measure)], phy_values(phy, measure),
               phy_value_count(measure) * sizeof(float));
        found->origins[measure] =
            (struct origin){origin.source, origin.line + phy->line_offsets[measure]};
    }
}

static void merge_description(struct phy *known, const struct phy *phy)
{
    known->serial = known->serial ? known->serial : phy->serial;
    known->part = known->part ? known->part : phy->part;
    known->physical = known->physical ? known->physical : phy->physical;
    known->speed = known->speed ? known->speed : phy->speed;
    known->width = known->width ? known->width : phy->width;
    known->medium = known->medium ? known->medium : phy->medium;
    known->has_retransmission = known->fec ? known->has_retransmission : phy->has_retransmission;
    known->fec = known->fec ? known->fec : phy->fec;
    known->is_ethernet |= phy->is_ethernet;
    known->is_of_query |= phy->is_of_query;
}

static const char *text_at(const struct fabric *fabric, uint32_t port, enum reading_kind kind)
{
    const struct placed_reading *reading = reading_of_port(fabric, port, kind);
    return reading ? reading->value.text : NULL;
}

bool port_phy_read(const struct fabric *fabric, uint32_t port, struct port_phy *found)
{
    const struct placed_reading *newest =
        port == NONE || !fabric->has_phy ? NULL : reading_of_port(fabric, port, READING_PHY);
    uint32_t queried_in[PHY_MEASURE_COUNT] = {0}; /* a source, from 1 */
    *found = (struct port_phy){.phy = phy_unread()};
    if (port == NONE)
        return false;
    for (const struct placed_reading *reading = newest; reading;
         reading = reading_next(fabric, reading)) {
        struct phy phy = *reading->value.phy;
        unsigned first_lane = phy.has_module_lanes ? first_lane_of(fabric, port, &phy) : 0;
        for (enum phy_measure measure = 0; phy.has_module_lanes && measure < PHY_MEASURE_COUNT;
             measure++) {
            if (phy_measure_info(measure)->is_of_module)
                take_lanes_of_port(&phy.values[phy_first_value(measure)], first_lane,
                                   phy.is_of_first_port);
        }
        forget_false_light(&phy);
        found->origin = found->phy.physical ? found->origin : reading->origin;
        merge_measures(found, &phy, reading->origin, queried_in);
        merge_description(&found->phy, &phy);
    }
    const struct port *row = fabric_port(fabric, port);
    found->is_down =
        found->phy.physical ? found->phy.physical != PHYSICAL_LINK_UP : port_is_unlinked(row);
    merge_description(&found->phy,
                      &(struct phy){.serial = text_at(fabric, port, READING_CABLE_SERIAL),
                                    .part = text_at(fabric, port, READING_CABLE_PART),
                                    .speed = found->is_down ? 0 : row->rate.speed,
                                    .width = found->is_down ? 0 : row->rate.width});
    return newest;
}
