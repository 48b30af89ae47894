#include "parsers/phy/keys.h"

enum { KEY_LENGTH_MAX = 48 };

/* In lower case and without punctuation. "#" is a lane's number, and "*" ends the name of a list.
 */
static const char *const names[KEY_NONE] = {
    [PHY_RAW_BER] = "rawphysicalber rawber totalrawber",
    [PHY_EFFECTIVE_BER] = "effectivephysicalber effectiveber",
    [PHY_SYMBOL_BER] = "symbolber",
    [PHY_MINUTES] = "timesincelastclearmin",
    [PHY_TEMPERATURE] = "temperaturec moduletemperature temperature",
    [PHY_TEMPERATURE_LIMIT] = "temperaturehighth alarmtemperaturehighthresh",
    [PHY_RX_LIMIT] = "rxpowerlowth rxpowerlowthresh",
    [PHY_TX_LIMIT] = "txpowerlowth txpowerlowthresh",
    [PHY_RX_HIGH_LIMIT] = "rxpowerhighth rxpowerhighthresh",
    [PHY_TX_HIGH_LIMIT] = "txpowerhighth txpowerhighthresh",
    [PHY_WAVELENGTH] = "wavelengthnm wavelength",
    [KEY_TIME] = "timestamp ts",
    [PHY_STATUS] = "statusopcode advancedstatusopcode",
    [PHY_DOWN_REASON] = "localreasonopcode",
    [PHY_PEER_DOWN_REASON] = "remotereasonopcode",
    [PHY_DOWN_BLAME] = "downblame",
    [PHY_RX_POWER] = "rxpowercurrentdbm* rxpowerlane# rx#power",
    [PHY_TX_POWER] = "txpowercurrentdbm* txpowerlane# tx#power",
    [PHY_LANE_ERRORS] = "rawphysicalerrorsperlane* rawerrorslane#",
    [PHY_TX_FAULT] = "txfaultperlane* txfault*",
    [PHY_TX_LOSS] = "txlosperlane* txlos* txcdrlolperlane* txcdrlol*",
    [PHY_FEC_HISTOGRAM] = "bin# hist#",
    [KEY_NODE_GUID] = "nodeguid",
    [KEY_PORT_GUID] = "portguid",
    [KEY_PORT] = "portnumber portnum port",
    [KEY_LABEL] = "labelport portlabel",
    [KEY_PLANE] = "planeport",
    [KEY_NODE_NAME] = "nodedescription",
    [KEY_STATE] = "state phymanagerstate physicalportstate",
    [KEY_LINK_STATE] = "physicalstate",
    [KEY_SPEED] = "speed linkspeedactive",
    [KEY_WIDTH] = "width linkwidthactive",
    [KEY_FEC] = "fec activefec fecmode",
    [KEY_MEDIUM] = "cabletype",
    [KEY_SERIAL] = "vendorserialnumber cablesn",
    [KEY_PART] = "vendorpartnumber cablepn",
};

static const char *const counter_names[PHY_LANES] = {
    [COUNTER_SYMBOL_ERRORS] =
        "symbolerrorcounter symbolerrorcounterextended symbolerrors physymbolerrors",
    [COUNTER_ERROR_RECOVERIES] = "linkerrorrecoverycounter",
    [COUNTER_RECEIVE_ERRORS] = "portrcverrors portrcverrorsextended",
    [COUNTER_INTEGRITY_ERRORS] = "locallinkintegrityerrors",
    [COUNTER_LINK_DOWNED] =
        "linkdowncounter linkdownedcounter linkdownedcounterextended linkdown linkdownib",
    [COUNTER_DISCARDS] = "portxmitdiscards portxmitdiscardsextended",
    [COUNTER_OVERRUNS] = "excessivebufferoverrunerrors"};
_Static_assert((int)COUNTER_COUNT <= (int)PHY_LANES, "a lane's place holds a counter");

/* The one of these names, which blanks part, that `plain` is; else an empty span. */
static struct span find_name(const char *list, struct span plain)
{
    for (struct span rest = span_of(list ? list : ""); !span_is_empty(rest);) {
        struct span known = span_take_word(&rest);
        if (spans_equal((struct span){known.start, known.end - (known.end[-1] == '*')}, plain))
            return known;
    }
    return span_of("");
}

struct phy_key phy_key_of(struct span name)
{
    bool is_of_mlxlink = span_find(name, " ");
    char letters[KEY_LENGTH_MAX];
    size_t length = 0;
    uint64_t number = 0;
    while (!span_is_empty(name) && length < sizeof letters) {
        if (is_digit(*name.start) && span_take_decimal(&name, FEC_BINS, &number))
            letters[length++] = '#';
        else if (is_letter(*name.start++) || is_digit(name.start[-1]))
            letters[length++] = (char)(name.start[-1] | 0x20);
    }
    struct span plain = {letters, letters + length};
    /* ibdiagnet's "RX1 Power" counts from 1. */
    number -= span_ends_with(plain, "#power");
    for (uint8_t kind = 0; length && kind < KEY_NONE; kind++) {
        struct span known = find_name(names[kind], plain);
        if (!span_is_empty(known) && (kind >= PHY_MEASURE_COUNT || number < phy_value_count(kind)))
            return (struct phy_key){kind, (uint8_t)number, known.end[-1] == '*'};
    }
    /* mlxlink's "Link Error Recovery Counter" counts something else than perfquery's. */
    for (uint8_t counter = 0; length && counter < COUNTER_COUNT; counter++) {
        if (!span_is_empty(find_name(counter_names[counter], plain)) &&
            !(is_of_mlxlink && counter == COUNTER_ERROR_RECOVERIES))
            return (struct phy_key){PHY_COUNTERS, counter, false};
    }
    return (struct phy_key){.kind = KEY_NONE};
}

struct phy_key phy_key_remembered(struct section *section, struct span name)
{
    enum { NAMES_MAX = 4096 };
    struct index_map *known = &section->observations->phy_key_by_name;
    uint32_t bytes = index_map_get(known, hash_span(name));
    struct phy_key key =
        bytes == NONE ? phy_key_of(name)
                      : (struct phy_key){(uint8_t)(bytes >> 16), (uint8_t)(bytes >> 8), bytes & 1};
    if (bytes == NONE && known->count < NAMES_MAX)
        index_map_set(known, hash_span(name),
                      (uint32_t)(key.kind << 16 | key.lane << 8 | key.is_list));
    return key;
}
