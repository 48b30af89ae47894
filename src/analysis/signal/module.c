/* What a module says of itself: its opcodes, flags and temperature. */
#include "src/analysis/signal/signal.h"
#include "src/model/phy_codes.h"

/* At which NVIDIA's UFM isolates a port; used where the module gives no limit of its own. */
#define HOT_DEGREES 70.0F

struct signal_facts judge_module(const struct port_phy *own)
{
    const struct phy *phy = &own->phy;
    struct signal_facts facts = {.ground = GROUND_OWN_WORD, .was = NAN};
    float limit =
        phy_has(phy, PHY_TEMPERATURE_LIMIT) ? phy_value(phy, PHY_TEMPERATURE_LIMIT) : HOT_DEGREES;
    unsigned faulty_lanes = phy_flagged_lanes(phy, PHY_TX_FAULT);
    if (code_is_of_module(phy_code_of(phy, PHY_STATUS).kind)) {
        facts.measure = PHY_STATUS;
    } else if (phy_value(phy, PHY_TEMPERATURE) > limit) {
        facts =
            (struct signal_facts){GROUND_LIMIT, PHY_TEMPERATURE, .reference = limit, .was = NAN};
    } else if (faulty_lanes) {
        facts.measure = PHY_TX_FAULT;
        facts.lanes = (uint8_t)faulty_lanes;
        facts.lane = (uint8_t)__builtin_ctz(faulty_lanes);
    } else if (code_is_of_module(phy_code_of(phy, PHY_DOWN_REASON).kind)) {
        facts.measure = PHY_DOWN_REASON;
        facts.says_little = !own->is_down;
    } else {
        facts.ground = GROUND_NONE;
    }
    facts.value = phy_value(phy, facts.measure);
    return facts;
}
