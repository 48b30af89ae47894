/* One reading that shows a fault, in words. */
#include "src/model/phy_codes.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

const char *phrase_ber(struct arena *arena, float ber)
{
    return ber > 0 ? arena_format(arena, "%.3g", ber) : "none";
}

const char *phrase_code(struct arena *arena, const struct phy *phy, enum phy_measure measure)
{
    const char *meaning = phy_code_of(phy, measure).meaning;
    return arena_format(arena, "%s %g%s%s", phy_measure_info(measure)->words,
                        phy_value(phy, measure), meaning ? ": " : "", meaning ? meaning : "");
}

static void add_rate(struct strbuf *text, struct arena *arena, const struct signal_facts *facts)
{
    strbuf_format(text, "%s %s", phy_measure_info(facts->measure)->words,
                  phrase_ber(arena, facts->value));
    if (!isnan(facts->was))
        strbuf_format(text, ", up from %s", phrase_ber(arena, facts->was));
    strbuf_format(text, facts->ground == GROUND_LIMIT ? ", above %s" : ", still under %s",
                  phrase_ber(arena, facts->reference));
    if (facts->says_little && facts->ground == GROUND_LIMIT)
        strbuf_add(text, ", but too few bits were counted to be sure");
    else if (facts->lanes)
        strbuf_format(text, ", mostly on %s", phrase_lanes(arena, facts->lanes));
}

static void add_light(struct strbuf *text, struct arena *arena, const struct signal_facts *facts)
{
    unsigned count = (unsigned)__builtin_popcount(facts->lanes);
    bool is_excess = facts->value > facts->reference;
    strbuf_format(text, "%s %s%s %s%.1f dBm", phrase_lanes(arena, facts->lanes),
                  facts->measure == PHY_RX_POWER ? "receive" : "send", phrase_agree(count, "s", ""),
                  phrase_agree(count, "", is_excess ? "as much as " : "as little as "),
                  facts->value);
    if (!isnan(facts->was))
        strbuf_format(text, ", down from %.1f", facts->was);
    if (facts->ground == GROUND_LIMIT)
        strbuf_format(text, ", %s the module's limit of %.1f", is_excess ? "above" : "under",
                      facts->reference);
    else if (facts->ground == GROUND_FAR_END)
        strbuf_format(text, ", where the far end sends %.1f", facts->reference);
    else if (facts->ground == GROUND_OTHER_LANES)
        strbuf_format(text, ", while the other lanes have %.1f", facts->reference);
}

const char *phrase_signal(struct arena *arena, const struct signal_facts *facts,
                          const struct phy *phy)
{
    struct strbuf text = {0};
    const char *words = phy_measure_info(facts->measure)->words;
    switch (facts->measure) {
    case PHY_RX_POWER:
    case PHY_TX_POWER:
        add_light(&text, arena, facts);
        break;
    case PHY_TEMPERATURE:
        strbuf_format(&text, "the module is at %.0f C, above %.0f C", facts->value,
                      facts->reference);
        break;
    case PHY_TX_FAULT:
    case PHY_TX_LOSS:
        strbuf_format(&text, "%s on %s", words, phrase_lanes(arena, facts->lanes));
        break;
    case PHY_MINUTES:
        strbuf_format(&text, "the counters of all ports of the node were cleared %.0f minutes ago",
                      facts->value);
        break;
    case PHY_DOWN_BLAME:
        strbuf_add(&text, "down_blame says that the peer's receiver took the link down");
        break;
    case PHY_STATUS:
    case PHY_DOWN_REASON:
        strbuf_add(&text, phrase_code(arena, phy, facts->measure));
        if (phy_code_of(phy, facts->measure).kind == CODE_MODULE_HEAT &&
            phy_has(phy, PHY_TEMPERATURE))
            strbuf_format(&text, ", at %.0f C", phy_value(phy, PHY_TEMPERATURE));
        strbuf_add(&text, facts->says_little ? "; the link is up again" : "");
        break;
    default:
        add_rate(&text, arena, facts);
    }
    return strbuf_finish(&text, arena);
}

const char *detail_signal(const struct detail *detail)
{
    struct port_ref witness = detail->finding->witness;
    struct port_phy end;
    port_phy_read(result_fabric(detail->result, witness.side), witness.port, &end);
    return phrase_signal(detail->arena, detail->facts->signal, &end.phy);
}
