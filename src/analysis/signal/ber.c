/* Bit error rates against NVIDIA's limits, and against what they were. */
#include "src/analysis/signal/signal.h"
#include "src/model/phy.h"

/* InfiniBand is specified for one bit error in 10^12, after correction. */
#define SPECIFIED_BER 1e-12F

/* Just under 1e-9. Links as bad as that were failing, with no symbol error. */
#define HIDDEN_BER 0.9999e-9F

enum {
    WORSE_FACTOR = 100,
    NORMAL_FACTOR = 10,
    ERRORS_THAT_TELL = 10,
    NOISY_FACTOR = 100,
    NOISY_ERRORS_MIN = 10000
};

struct ber_limits {
    float of[PHY_BER_COUNT]; /* raw, effective and symbol */
};

/* The error levels of NVIDIA's table V06. Nothing tells a chip's generation, and a medium may be
 * unknown; where the table has two levels, the higher one then counts. */
static struct ber_limits nvidia_limits(const struct phy *phy)
{
    bool is_copper = phy->medium == MEDIUM_COPPER;
    if (phy->speed == SPEED_NDR && phy->fec && phy->has_retransmission)
        return (struct ber_limits){{is_copper ? 1e-6F : 1e-5F, 1e-11F, 1e-14F}};
    if (phy->speed == SPEED_NDR && phy->fec == FEC_REED_SOLOMON)
        return (struct ber_limits){{is_copper ? 1e-7F : 1e-5F, 1e-13F, 1e-13F}};
    if (phy->speed == SPEED_HDR && phy->fec)
        return (struct ber_limits){{1e-5F, 1e-13F, 1e-13F}};
    if (phy->speed == SPEED_EDR && phy->fec == FEC_NONE)
        return (struct ber_limits){{1e-13F, 1e-13F, 1e-13F}};
    if (phy->speed == SPEED_EDR && phy->fec)
        return (struct ber_limits){{phy->fec == FEC_LOW_LATENCY ? 1e-12F : 1e-9F, 1e-13F, 1e-13F}};
    return (struct ber_limits){{NAN, SPECIFIED_BER, SPECIFIED_BER}};
}

float ber_limit(const struct policy *policy, const struct phy *phy, enum phy_measure measure)
{
    if (policy->ber_limits[measure] > 0)
        return (float)policy->ber_limits[measure];
    /* Half the ports of a working fabric have effective errors, which retransmission repairs. */
    if (measure == PHY_EFFECTIVE_BER && phy_has(phy, PHY_SYMBOL_BER))
        return HIDDEN_BER;
    return nvidia_limits(phy).of[measure];
}

/* Just after a clear, a stray error or two lie far above the limit. */
static bool has_too_few_bits(const struct phy *phy, float ber, float limit)
{
    double minutes = phy_value(phy, PHY_MINUTES);
    double bits = (minutes < 0.1 ? 0.1 : minutes) * 60e6 *
                  rate_megabits((struct rate){phy->width, phy->speed});
    return bits > 0 && bits * limit < 1 && bits * ber < ERRORS_THAT_TELL;
}

static struct signal_facts judge_rate(const struct policy *policy, const struct phy *phy,
                                      const struct phy *old, enum phy_measure measure)
{
    float value = phy_value(phy, measure);
    float was = phy_value(old, measure);
    bool has_risen = value > 0 && value >= was * WORSE_FACTOR;
    struct signal_facts facts = {GROUND_NONE, measure, value, ber_limit(policy, phy, measure),
                                 .was = has_risen ? was : NAN};
    if (facts.value > facts.reference)
        facts.ground = GROUND_LIMIT;
    else if (has_risen && facts.value > facts.reference / (NORMAL_FACTOR * WORSE_FACTOR))
        facts.ground = GROUND_BEFORE;
    facts.says_little = facts.value <= facts.reference / NORMAL_FACTOR ||
                        has_too_few_bits(phy, facts.value, facts.reference);
    return facts;
}

static int weight_of(const struct signal_facts *facts)
{
    if (!facts->ground)
        return 0;
    return 1 + 4 * !facts->says_little + 2 * (facts->ground == GROUND_LIMIT) + !isnan(facts->was);
}

struct signal_facts judge_ber(const struct policy *policy, const struct port_phy *own,
                              const struct port_phy *was)
{
    struct signal_facts worst = {.was = NAN};
    /* The counters of a port that is down hold the errors from when it went down. */
    bool has_counters = !(own->is_down && own->phy.physical);
    for (enum phy_measure measure = PHY_BER_COUNT;
         has_counters && measure-- > (own->is_down ? PHY_EFFECTIVE_BER : PHY_RAW_BER);) {
        struct signal_facts facts = judge_rate(policy, &own->phy, &was->phy, measure);
        worst = weight_of(&facts) > weight_of(&worst) ? facts : worst;
    }
    if ((!worst.ground || worst.says_little) &&
        phy_code_of(&own->phy, PHY_STATUS).kind == CODE_BAD_SIGNAL)
        worst = own_word(&own->phy, PHY_STATUS);
    worst.lanes = (uint8_t)noisy_lanes(&own->phy);
    return worst;
}

unsigned noisy_lanes(const struct phy *phy)
{
    const float *errors = phy_values(phy, PHY_LANE_ERRORS);
    unsigned width = phy->width ? MIN(phy->width, (unsigned)PHY_LANES) : PHY_LANES;
    unsigned noisy = 0;
    for (unsigned lane = 0; lane < width; lane++) {
        unsigned quieter = 0;
        unsigned others = 0;
        for (unsigned other = 0; other < width; other++) {
            others += other != lane && !isnan(errors[other]);
            quieter += other != lane && errors[lane] >= errors[other] * NOISY_FACTOR;
        }
        if (errors[lane] >= NOISY_ERRORS_MIN && quieter * 2 > others)
            noisy |= 1U << lane;
    }
    return noisy;
}
