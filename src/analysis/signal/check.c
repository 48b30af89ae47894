/* Makes findings of the physical-layer readings of one snapshot. */
#include "src/analysis/signal/signal.h"
#include "src/fabric/readings.h"

/* A link with a bit error rate this many times its limit is in no state to be accepted. */
enum { FAR_ABOVE_LIMIT = 100 };

static struct finding *report(struct health *health, enum finding_class class, uint32_t port,
                              const struct port_phy ends[2], struct signal_facts facts)
{
    struct result *result = health->result;
    struct finding *finding = health_add(
        health, finding_of_ports(result, class, &(struct port_ref){health->side, port}, 1),
        ends[AFTER].origins[facts.measure]);
    finding->facts.signal = arena_copy(&result->arena, &facts, sizeof facts);
    finding->severity = facts.says_little ? SEVERITY_INFO : finding->severity;
    if (class != CLASS_BER_HIGH && facts.lanes == 1U << facts.lane)
        finding->subject = (struct subject){.kind = SUBJECT_LANE, .lane = facts.lane + 1};
    finding->harm = class == CLASS_BER_HIGH ? facts.value : 0;
    finding->never_stands =
        !isnan(facts.was) ||
        (class == CLASS_BER_HIGH && facts.ground == GROUND_LIMIT && !facts.says_little &&
         facts.value >= facts.reference * FAR_ABOVE_LIMIT);
    if (!isnan(facts.was))
        finding_cite(result, finding, BEFORE, ends[BEFORE].origins[facts.measure]);
    return finding;
}

static void check_port(struct health *health, uint32_t port)
{
    const struct result *result = health->result;
    struct port_phy ends[2];
    struct port_phy *own = &ends[AFTER];
    struct port_phy far;
    port_phy_read(health->fabric, port, own);
    if (own->phy.is_ethernet || fabric_owner(health->fabric, port)->is_ethernet)
        return;
    port_phy_read(health->fabric, fabric_port(health->fabric, port)->peer, &far);
    port_phy_read(result_fabric(result, BEFORE),
                  health->side == AFTER && result->is_diff ? result->match.port_twin[AFTER][port]
                                                           : NONE,
                  &ends[BEFORE]);

    struct signal_facts facts = judge_ber(result->options.policy, own, &ends[BEFORE]);
    if (facts.ground)
        report(health, CLASS_BER_HIGH, port, ends, facts);
    /* A spare module has no light either. */
    for (enum phy_measure power = PHY_RX_POWER; !own->is_down && power <= PHY_TX_POWER; power++) {
        facts = judge_light(power, own, &far, &ends[BEFORE]);
        if (facts.ground)
            report(health, CLASS_LIGHT_LOW, port, ends, facts)->qualifier =
                power == PHY_RX_POWER ? "rx" : "tx";
        facts = judge_excess_light(power, own);
        if (facts.ground)
            report(health, CLASS_LIGHT_HIGH, port, ends, facts)->qualifier =
                power == PHY_RX_POWER ? "rx" : "tx";
    }
    facts = judge_module(own);
    if (facts.ground)
        report(health, CLASS_MODULE_FAULT, port, ends, facts)->qualifier =
            facts.says_little ? "past" : NULL;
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
