/* Makes findings of the physical-layer readings of one snapshot. */
#include "src/analysis/signal/signal.h"
#include "src/model/phy.h"

/* At which NVIDIA's UFM isolates a port; used where the module gives no limit of its own. */
#define HOT_DEGREES 70.0F

/* A link with a bit error rate this many times its limit is in no state to be accepted. */
enum { FAR_ABOVE_LIMIT = 100 };

/* What a module says of itself: its opcodes, flags and temperature. */
struct signal_facts judge_module(const struct port_phy *own)
{
    const struct phy *phy = &own->phy;
    float heat = phy_value(phy, PHY_TEMPERATURE);
    float limit =
        phy_has(phy, PHY_TEMPERATURE_LIMIT) ? phy_value(phy, PHY_TEMPERATURE_LIMIT) : HOT_DEGREES;
    if (code_is_of_module(phy_code_of(phy, PHY_STATUS).kind))
        return own_word(phy, PHY_STATUS);
    if (heat > limit)
        return (struct signal_facts){GROUND_LIMIT, PHY_TEMPERATURE, heat, limit, .was = NAN};
    struct signal_facts facts = own_word(phy, PHY_TX_FAULT);
    facts.lanes = (uint8_t)phy_flagged_lanes(phy, PHY_TX_FAULT);
    if (facts.lanes) {
        facts.lane = (uint8_t)__builtin_ctz(facts.lanes);
        return facts;
    }
    facts = own_word(phy, PHY_DOWN_REASON);
    facts.says_little = !own->is_down;
    return code_is_of_module(phy_code_of(phy, PHY_DOWN_REASON).kind)
               ? facts
               : (struct signal_facts){.was = NAN};
}

struct cable_end judge_end(const struct result *result, uint32_t side, uint32_t port, uint32_t far)
{
    struct cable_end end = {.port = port};
    struct port_phy sender;
    bool has_past = side == AFTER && result->is_diff && port != NONE;
    end.is_read = port_phy_read(result_fabric(result, side), port, &end.reading);
    port_phy_read(result_fabric(result, side), far, &sender);
    port_phy_read(result_fabric(result, BEFORE),
                  has_past ? result->match.port_twin[AFTER][port] : NONE, &end.was);
    end.ber = judge_ber(result->options.policy, &end.reading, &end.was);
    end.rx = judge_light(PHY_RX_POWER, &end.reading, &sender, &end.was);
    end.tx = judge_light(PHY_TX_POWER, &end.reading, &sender, &end.was);
    end.module = judge_module(&end.reading);
    return end;
}

/* Does nothing where the facts are in order. */
static void report(struct health *health, enum finding_class class, const struct cable_end *end,
                   struct signal_facts facts, const char *qualifier)
{
    if (!facts.ground)
        return;
    struct finding *finding =
        health_add_ports(health, class, end->port, NONE, end->reading.origins[facts.measure]);
    finding->qualifier = qualifier;
    finding->facts.signal = arena_copy(&health->result->arena, &facts, sizeof facts);
    finding->severity = facts.says_little ? SEVERITY_INFO : finding->severity;
    finding->never_stands = !isnan(facts.was);
    if (!isnan(facts.was))
        finding_cite(health->result, finding, BEFORE, end->was.origins[facts.measure]);
    if (class == CLASS_BER_HIGH) {
        finding->harm = facts.value;
        finding->never_stands |= facts.ground == GROUND_LIMIT && !facts.says_little &&
                                 facts.value >= facts.reference * FAR_ABOVE_LIMIT;
    } else if (facts.lanes == 1U << facts.lane) {
        finding->subject = (struct subject){.kind = SUBJECT_LANE, .lane = facts.lane + 1};
    }
}

static void check_port(struct health *health, uint32_t port)
{
    uint32_t far = fabric_port(health->fabric, port)->peer;
    struct cable_end end = judge_end(health->result, health->side, port, far);
    if (end.reading.phy.is_ethernet || fabric_owner(health->fabric, port)->is_ethernet)
        return;
    report(health, CLASS_BER_HIGH, &end, end.ber, NULL);
    /* A spare module has no light either. */
    if (!end.reading.is_down) {
        report(health, CLASS_LIGHT_LOW, &end, end.rx, "rx");
        report(health, CLASS_LIGHT_HIGH, &end, judge_excess_light(PHY_RX_POWER, &end.reading),
               "rx");
        report(health, CLASS_LIGHT_LOW, &end, end.tx, "tx");
        report(health, CLASS_LIGHT_HIGH, &end, judge_excess_light(PHY_TX_POWER, &end.reading),
               "tx");
    }
    report(health, CLASS_MODULE_FAULT, &end, end.module, end.module.says_little ? "past" : NULL);
}

void check_signal(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    for (uint32_t i = 0; fabric->has_phy && i < fabric->readings.count; i++) {
        const struct placed_reading *reading = &fabric->readings.items[i];
        /* Each port has one reading that ends its chain. */
        if (reading->kind == READING_PHY && reading->next == NONE)
            check_port(health, reading->port);
    }
}
