/* One reading that shows a fault, in words. */
#include "src/model/phy_codes.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

const char *phrase_ber(struct arena *arena, float ber)
{
    return ber > 0 ? arena_format(arena, "%.3g", ber) : "none";
}

const char *phrase_code(struct arena *arena, const struct phy *phy, enum phy_measure measure)
{
    return arena_format(arena, "%g%s", phy_value(phy, measure),
                        phrase_prefixed(arena, ": ", phy_code_of(phy, measure).meaning));
}

static const char *phrase_rate(struct arena *arena, const struct signal_facts *facts)
{
    const char *remark =
        facts->lanes ? phrase_prefixed(arena, ", mostly on ", phrase_lanes(arena, facts->lanes))
                     : "";
    if (facts->says_little && facts->ground == GROUND_LIMIT)
        remark = ", but too few bits were counted to be sure";
    return arena_format(arena, "%s%s, %s %s%s", phrase_ber(arena, facts->value),
                        isnan(facts->was)
                            ? ""
                            : phrase_prefixed(arena, ", up from ", phrase_ber(arena, facts->was)),
                        facts->ground == GROUND_LIMIT ? "above" : "still under",
                        phrase_ber(arena, facts->reference), remark);
}

static const char *phrase_light(struct arena *arena, const struct signal_facts *facts)
{
    bool is_excess = facts->value > facts->reference;
    const char *const grounds[GROUND_OWN_WORD + 1] = {
        [GROUND_LIMIT] = is_excess ? "above the module's limit of" : "under the module's limit of",
        [GROUND_FAR_END] = "where the far end sends",
        [GROUND_OTHER_LANES] = "while the other lanes have"};
    struct strbuf text = {0};
    strbuf_format(&text, "%s %s", phrase_lanes(arena, facts->lanes),
                  facts->measure == PHY_RX_POWER ? "receive" : "send");
    strbuf_format(&text, "%s %.1f dBm",
                  phrase_agree((unsigned)__builtin_popcount(facts->lanes), "s",
                               is_excess ? " as much as" : " as little as"),
                  facts->value);
    if (!isnan(facts->was))
        strbuf_format(&text, ", down from %.1f", facts->was);
    if (grounds[facts->ground])
        strbuf_format(&text, ", %s %.1f", grounds[facts->ground], facts->reference);
    return strbuf_finish(&text, arena);
}

const char *phrase_signal(struct arena *arena, const struct signal_facts *facts,
                          const struct phy *phy)
{
    const char *words = phy_measure_info(facts->measure)->words;
    const char *heat = "";
    switch (facts->measure) {
    case PHY_RX_POWER:
    case PHY_TX_POWER:
        return phrase_light(arena, facts);
    case PHY_TEMPERATURE:
        return arena_format(arena, "the module is at %.0f C, above %.0f C", facts->value,
                            facts->reference);
    case PHY_TX_FAULT:
    case PHY_TX_LOSS:
        return arena_format(arena, "%s on %s", words, phrase_lanes(arena, facts->lanes));
    case PHY_MINUTES:
        return arena_format(arena,
                            "the counters of all ports of the node were cleared %.0f minutes ago",
                            facts->value);
    case PHY_DOWN_BLAME:
        return "down_blame says that the peer's receiver took the link down";
    case PHY_STATUS:
    case PHY_DOWN_REASON:
        if (phy_code_of(phy, facts->measure).kind == CODE_MODULE_HEAT &&
            phy_has(phy, PHY_TEMPERATURE))
            heat = arena_format(arena, ", at %.0f C", phy_value(phy, PHY_TEMPERATURE));
        return arena_format(arena, "%s %s%s%s", words, phrase_code(arena, phy, facts->measure),
                            heat, facts->says_little ? "; the link is up again" : "");
    default:
        return arena_format(arena, "%s %s", words, phrase_rate(arena, facts));
    }
}
