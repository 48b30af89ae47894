/* Each lane's light against the module's limit, the other lanes, the far end and BEFORE. */
#include "src/analysis/signal/signal.h"

/* In dB. Healthy lanes lie within 1 dB of each other. A multimode fibre may lose 3 to 4, and a long
 * single-mode one 6 to 7. */
enum { UNDER_OTHER_LANES = 4, UNDER_FAR_END = 5, UNDER_FAR_END_IN_SINGLE_MODE = 8, FALL = 3 };
enum { SINGLE_MODE_NANOMETRES = 1200 };

unsigned lanes_in_use(const struct port_phy *end, enum phy_measure power)
{
    const float *levels = phy_values(&end->phy, power);
    unsigned known = 0;
    unsigned lit = 0;
    for (unsigned lane = 0; lane < PHY_LANES; lane++) {
        known |= isnan(levels[lane]) ? 0 : 1U << lane;
        lit |= levels[lane] > PHY_DARK ? 1U << lane : 0;
    }
    /* A port that is down may send nothing. One that is up without light has no sensor. */
    if (!lit)
        return end->is_down && power == PHY_RX_POWER ? known : 0;
    if (end->is_down)
        return known;
    unsigned width = end->phy.width;
    unsigned first = width && width < PHY_LANES ? (1U << width) - 1 : known;
    /* The lanes of a splitter that this link does not use may be dark, or carry another link. */
    if ((lit & first) == first || (unsigned)__builtin_popcount(lit) < width)
        return known & first;
    return lit;
}

static float median_of_others(const float *levels, unsigned lanes, unsigned own)
{
    float sorted[PHY_LANES];
    unsigned count = 0;
    for (unsigned lane = 0; lane < PHY_LANES; lane++) {
        if (lane == own || !(lanes >> lane & 1))
            continue;
        unsigned place = count++;
        for (; place && sorted[place - 1] > levels[lane]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = levels[lane];
    }
    return count ? sorted[count / 2] : NAN;
}

static bool is_same_module(const struct phy *a, const struct phy *b)
{
    return !a->serial || !b->serial || strcmp(a->serial, b->serial) == 0;
}

struct signal_facts judge_light(enum phy_measure power, const struct port_phy *own,
                                const struct port_phy *far, const struct port_phy *was)
{
    const float *levels = phy_values(&own->phy, power);
    unsigned lanes = lanes_in_use(own, power);
    /* Lane n meets lane n only on a straight cable. */
    bool meets_far = power == PHY_RX_POWER && lanes_in_use(far, PHY_TX_POWER) == lanes;
    float nanometres =
        fmaxf(phy_value(&own->phy, PHY_WAVELENGTH), phy_value(&far->phy, PHY_WAVELENGTH));
    float loss = nanometres > SINGLE_MODE_NANOMETRES ? UNDER_FAR_END_IN_SINGLE_MODE : UNDER_FAR_END;
    float limit = phy_value(&own->phy, power == PHY_RX_POWER ? PHY_RX_LIMIT : PHY_TX_LIMIT);
    unsigned lanes_before =
        was->is_down || !is_same_module(&own->phy, &was->phy) ? 0 : lanes_in_use(was, power);
    struct signal_facts worst = {.measure = power, .was = NAN};
    for (unsigned lane = 0; lane < PHY_LANES; lane++) {
        float before = lanes_before >> lane & 1 ? phy_values(&was->phy, power)[lane] : NAN;
        const struct {
            enum signal_ground ground;
            float reference, margin;
        } tests[] = {
            {GROUND_LIMIT, limit, 0.001F},
            {GROUND_FAR_END, meets_far ? phy_values(&far->phy, PHY_TX_POWER)[lane] : NAN, loss},
            {GROUND_OTHER_LANES, median_of_others(levels, lanes, lane), UNDER_OTHER_LANES},
            {GROUND_BEFORE, before, FALL}};
        size_t failed = 0;
        while (failed < COUNT_OF(tests) &&
               !(levels[lane] <= tests[failed].reference - tests[failed].margin))
            failed++;
        if (!(lanes >> lane & 1) || failed == COUNT_OF(tests))
            continue;
        bool has_fallen = levels[lane] <= before - FALL;
        /* A lane that has become dimmer goes before one that was always dim. */
        bool worst_has_fallen = !isnan(worst.was);
        bool is_worst = has_fallen != worst_has_fallen ? has_fallen : levels[lane] < worst.value;
        if (!worst.ground || is_worst) {
            worst.ground = tests[failed].ground;
            worst.reference = tests[failed].reference;
            worst.value = levels[lane];
            worst.was = has_fallen ? before : NAN;
            worst.lane = (uint8_t)lane;
        }
        worst.lanes |= (uint8_t)(1U << lane);
    }
    return worst;
}

struct signal_facts judge_excess_light(enum phy_measure power, const struct port_phy *own)
{
    float limit =
        phy_value(&own->phy, power == PHY_RX_POWER ? PHY_RX_HIGH_LIMIT : PHY_TX_HIGH_LIMIT);
    struct signal_facts worst = {GROUND_NONE, power, limit, limit, .was = NAN};
    unsigned lanes = limit > 0 ? lanes_in_use(own, power) : 0;
    for (unsigned lane = 0; lane < PHY_LANES; lane++) {
        float level = phy_values(&own->phy, power)[lane];
        if (!(lanes >> lane & 1) || level <= limit)
            continue;
        worst.ground = GROUND_LIMIT;
        worst.lanes |= (uint8_t)(1U << lane);
        worst.lane = level > worst.value ? (uint8_t)lane : worst.lane;
        worst.value = fmaxf(level, worst.value);
    }
    return worst;
}
