/* What the firmware's status opcodes and link-down reasons mean. */
#include "src/model/phy.h"

#include <strings.h>

/* Each meaning, with the status opcodes and the link-down reasons that have it. */
static const struct {
    struct phy_code code;
    const char *statuses, *reasons;
} meanings[] = {
    {{CODE_SAYS_LITTLE, "no issue"}, "0", ""},
    {{CODE_SAYS_LITTLE, "negotiation failed"}, "2-4 38 39 69", ""},
    {{CODE_SAYS_LITTLE, "training failed"}, "5-8 62-66", ""},
    {{CODE_SAYS_LITTLE, "no signal"}, "57", ""},
    {{CODE_SAYS_LITTLE, "no partner for a long time"}, "60", ""},
    {{CODE_SAYS_LITTLE, "high BER"}, "", "2"},
    {{CODE_SAYS_LITTLE, "the receiver lost its lock"}, "", "3-6"},
    {{CODE_SAYS_LITTLE, "too many errors or recoveries"}, "", "9 10 13 28-30"},
    {{CODE_SAYS_LITTLE, "turned off while its BER was high"}, "", "16 18"},
    {{CODE_TURNED_OFF, "turned off by command"}, "1 1033 1034 1054", "15 17 22"},
    {{CODE_UNPLUGGED, "nothing is plugged in"}, "1024", ""},
    {{CODE_UNPLUGGED, "the cable was unplugged"}, "", "23"},
    {{CODE_MODULE, "the module does not work or does not answer"},
     "1026 1027 1031 1042 1047 1048 1050-1053",
     ""},
    {{CODE_MODULE, "the external laser has a fault"}, "1055-1063", ""},
    {{CODE_MODULE, "the module did not answer"}, "", "24"},
    {{CODE_MODULE, "the module drew too much current"}, "", "26"},
    {{CODE_MODULE, "the module reset itself"}, "", "60"},
    {{CODE_MODULE_HEAT, "the module is too hot"}, "1030", ""},
    {{CODE_MODULE_HEAT, "thermal shutdown"}, "", "25"},
    {{CODE_MODULE_POWER, "the module exceeds the power budget"}, "1032 1035 1040", "27"},
    {{CODE_CABLE_UNSUITABLE, "the cable is unsuitable"}, "16 24-32 1025 1028 1029 1036", ""},
    {{CODE_CABLE_UNSUITABLE, "the speed was lowered for the cable"}, "1043-1046", ""},
    {{CODE_SETTINGS_DIFFER, "the ends do not lock"}, "9-13", ""},
    {{CODE_INTERNAL, "internal error"}, "18 19 22 23 50 55", ""},
    {{CODE_BAD_SIGNAL, "bad signal"}, "15 17 42 48 49 52 70", ""},
    {{CODE_BAD_SIGNAL, "the speed was lowered for a bad signal"}, "34 35", ""},
    {{CODE_PEER, "the peer reports a fault"}, "14", ""},
    {{CODE_PEER, "the peer acted first"}, "", "20 21"},
    {{CODE_PEER, "the peer took the link down"}, "", "32-37"},
};

struct phy_code phy_code_of(const struct phy *phy, enum phy_measure measure)
{
    float opcode = phy_value(phy, measure);
    /* Most ports have no reason, or reason 0, which says the same. */
    bool is_given = measure == PHY_STATUS ? opcode >= 0 : opcode > 0;
    for (size_t i = 0; is_given && i < COUNT_OF(meanings); i++) {
        struct span list =
            span_of(measure == PHY_STATUS ? meanings[i].statuses : meanings[i].reasons);
        for (uint64_t first; span_take_decimal(&list, UINT16_MAX, &first);) {
            uint64_t last = first;
            if (span_take(&list, "-"))
                span_take_decimal(&list, UINT16_MAX, &last);
            if (opcode >= (float)first && opcode <= (float)last)
                return meanings[i].code;
        }
    }
    return (struct phy_code){CODE_SAYS_LITTLE, NULL};
}

float phy_code_from_name(struct span name)
{
    enum { REASON_TURNED_OFF = 15, REASON_TURNED_OFF_AT_HIGH_BER };
    /* Where several opcodes begin alike and mean the same, the first stands for all. */
    static const struct {
        const char *start;
        uint8_t opcode;
    } names[] = {{"Local_phy", DOWN_BLAME_LOCAL},
                 {"Remote_phy", DOWN_BLAME_REMOTE},
                 {"No_link_down", 0},
                 {"Hi_BER", 2},
                 {"Block_Lock", 3},
                 {"Alignment", 4},
                 {"FEC_sync", 5},
                 {"PLL_lock", 6},
                 {"Received_Remote", 20},
                 {"Received_TS1", 21},
                 {"Cable_was_unplugged", 23},
                 {"Cable_access", 24},
                 {"Thermal_shutdown", 25},
                 {"Current_issue", 26},
                 {"Power_budget", 27},
                 {"Fast_recovery", 28},
                 {"Peer_side_down", 32},
                 {"Down_by_", REASON_TURNED_OFF}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i].start);
        if (span_length(name) < length || strncasecmp(name.start, names[i].start, length) != 0)
            continue;
        bool names_ber = span_find(name, "ber") || span_find(name, "BER");
        return names[i].opcode == REASON_TURNED_OFF && names_ber
                   ? (float)REASON_TURNED_OFF_AT_HIGH_BER
                   : (float)names[i].opcode;
    }
    return NAN;
}
