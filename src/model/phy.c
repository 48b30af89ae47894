#include "src/model/phy.h"

static const struct phy_measure_info measures[PHY_MEASURE_COUNT] = {
    [PHY_RAW_BER] = {"raw_ber", .words = "raw BER"},
    [PHY_EFFECTIVE_BER] = {"effective_ber", .words = "effective BER"},
    [PHY_SYMBOL_BER] = {"symbol_ber", .words = "symbol BER"},
    [PHY_MINUTES] = {"minutes", .words = "minutes since clear"},
    [PHY_TEMPERATURE] = {"temperature", .words = "temperature"},
    [PHY_TEMPERATURE_LIMIT] = {"temperature_limit", .words = "temperature limit"},
    [PHY_RX_LIMIT] = {"rx_limit", .words = "Rx limit"},
    [PHY_TX_LIMIT] = {"tx_limit", .words = "Tx limit"},
    [PHY_RX_HIGH_LIMIT] = {"rx_high_limit", .words = "Rx upper limit"},
    [PHY_TX_HIGH_LIMIT] = {"tx_high_limit", .words = "Tx upper limit"},
    [PHY_WAVELENGTH] = {"wavelength", .words = "wavelength"},
    [PHY_COUNTERS] = {"counters", .words = "counters"},
    [PHY_STATUS] = {"status", .words = "status opcode"},
    [PHY_DOWN_REASON] = {"down_reason", .words = "link-down reason"},
    [PHY_PEER_DOWN_REASON] = {"peer_down_reason", .words = "the peer's link-down reason"},
    [PHY_DOWN_BLAME] = {"down_blame", .words = "down_blame"},
    [PHY_RX_POWER] = {"rx_power", "Rx power", WORST_IS_SMALLEST, .is_of_module = true},
    [PHY_TX_POWER] = {"tx_power", "Tx power", WORST_IS_SMALLEST, .is_of_module = true},
    [PHY_LANE_ERRORS] = {"lane_errors", .words = "raw errors"},
    [PHY_TX_FAULT] = {"tx_fault", "Tx Fault", .is_of_module = true},
    [PHY_TX_LOSS] = {"tx_loss", "Tx LOS or CDR LOL", .is_of_module = true},
    [PHY_FEC_HISTOGRAM] = {"fec_histogram", .words = "FEC histogram"},
};

const struct phy_measure_info *phy_measure_info(enum phy_measure measure)
{
    return &measures[measure];
}

struct phy phy_unread(void)
{
    struct phy phy = {0};
    for (size_t i = 0; i < COUNT_OF(phy.values); i++)
        phy.values[i] = NAN;
    return phy;
}

static bool has_number(const float *values, unsigned count)
{
    while (count && isnan(values[count - 1]))
        count--;
    return count;
}

bool phy_has(const struct phy *phy, enum phy_measure measure)
{
    return has_number(phy_values(phy, measure), phy_value_count(measure));
}

bool phy_has_any_measure(const struct phy *phy)
{
    return has_number(phy->values, PHY_VALUE_COUNT);
}

void phy_forget(struct phy *phy, enum phy_measure measure)
{
    for (unsigned i = 0; i < phy_value_count(measure); i++)
        phy->values[phy_first_value(measure) + i] = NAN;
}

unsigned phy_flagged_lanes(const struct phy *phy, enum phy_measure flag)
{
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < PHY_LANES; lane++)
        lanes |= phy_values(phy, flag)[lane] > 0 ? 1U << lane : 0;
    return lanes;
}
