#include "src/model/phy_codes.h"

#include <strings.h>

struct code_range {
    uint16_t first, last;
    struct phy_code code;
};

#define TURNED_OFF CODE_TURNED_OFF, "turned off by command"
#define NOT_NEGOTIATED CODE_SAYS_LITTLE, "negotiation failed"
#define NOT_TRAINED CODE_SAYS_LITTLE, "training failed"
#define BAD_SIGNAL CODE_BAD_SIGNAL, "bad signal"
#define UNSUITABLE CODE_CABLE_UNSUITABLE, "the cable is unsuitable"
#define SLOWED CODE_CABLE_UNSUITABLE, "the speed was lowered for the cable"
#define INTERNAL CODE_INTERNAL, "internal error"
#define BROKEN CODE_MODULE, "the module does not work or does not answer"
#define HOT CODE_MODULE_HEAT, "the module is too hot"
#define OVER_BUDGET CODE_MODULE_POWER, "the module exceeds the power budget"
#define TOO_MANY_ERRORS CODE_SAYS_LITTLE, "too many errors or recoveries"

static const struct code_range statuses[] = {
    {0, 0, {CODE_SAYS_LITTLE, "no issue"}},
    {1, 1, {TURNED_OFF}},
    {2, 4, {NOT_NEGOTIATED}},
    {5, 8, {NOT_TRAINED}},
    {9, 13, {CODE_SETTINGS_DIFFER, "the ends do not lock"}},
    {14, 14, {CODE_PEER, "the peer reports a fault"}},
    {15, 15, {BAD_SIGNAL}},
    {16, 16, {UNSUITABLE}},
    {17, 17, {BAD_SIGNAL}},
    {18, 19, {INTERNAL}},
    {22, 23, {INTERNAL}},
    {24, 32, {UNSUITABLE}},
    {34, 35, {CODE_BAD_SIGNAL, "the speed was lowered for a bad signal"}},
    {38, 39, {NOT_NEGOTIATED}},
    {42, 42, {BAD_SIGNAL}},
    {48, 49, {BAD_SIGNAL}},
    {50, 50, {INTERNAL}},
    {52, 52, {BAD_SIGNAL}},
    {55, 55, {INTERNAL}},
    {57, 57, {CODE_SAYS_LITTLE, "no signal"}},
    {60, 60, {CODE_SAYS_LITTLE, "no partner for a long time"}},
    {62, 66, {NOT_TRAINED}},
    {69, 69, {NOT_NEGOTIATED}},
    {70, 70, {BAD_SIGNAL}},
    {1024, 1024, {CODE_UNPLUGGED, "nothing is plugged in"}},
    {1025, 1025, {UNSUITABLE}},
    {1026, 1027, {BROKEN}},
    {1028, 1029, {UNSUITABLE}},
    {1030, 1030, {HOT}},
    {1031, 1031, {BROKEN}},
    {1032, 1032, {OVER_BUDGET}},
    {1033, 1034, {TURNED_OFF}},
    {1035, 1035, {OVER_BUDGET}},
    {1036, 1036, {UNSUITABLE}},
    {1040, 1040, {OVER_BUDGET}},
    {1042, 1042, {BROKEN}},
    {1043, 1046, {SLOWED}},
    {1047, 1048, {BROKEN}},
    {1050, 1053, {BROKEN}},
    {1054, 1054, {TURNED_OFF}},
    {1055, 1063, {CODE_MODULE, "the external laser has a fault"}},
};

static const struct code_range reasons[] = {
    {2, 2, {CODE_SAYS_LITTLE, "high BER"}},
    {3, 6, {CODE_SAYS_LITTLE, "the receiver lost its lock"}},
    {9, 10, {TOO_MANY_ERRORS}},
    {13, 13, {TOO_MANY_ERRORS}},
    {15, 15, {TURNED_OFF}},
    {16, 16, {CODE_SAYS_LITTLE, "turned off while its BER was high"}},
    {17, 17, {TURNED_OFF}},
    {18, 18, {CODE_SAYS_LITTLE, "turned off while its BER was high"}},
    {20, 21, {CODE_PEER, "the peer acted first"}},
    {22, 22, {TURNED_OFF}},
    {23, 23, {CODE_UNPLUGGED, "the cable was unplugged"}},
    {24, 24, {CODE_MODULE, "the module did not answer"}},
    {25, 25, {CODE_MODULE_HEAT, "thermal shutdown"}},
    {26, 26, {CODE_MODULE, "the module drew too much current"}},
    {27, 27, {OVER_BUDGET}},
    {28, 30, {TOO_MANY_ERRORS}},
    {32, 37, {CODE_PEER, "the peer took the link down"}},
    {60, 60, {CODE_MODULE, "the module reset itself"}},
};

struct phy_code phy_code_of(const struct phy *phy, enum phy_measure measure)
{
    const struct code_range *ranges = measure == PHY_STATUS ? statuses : reasons;
    size_t count = measure == PHY_STATUS ? COUNT_OF(statuses) : COUNT_OF(reasons);
    float opcode = phy_value(phy, measure);
    for (size_t i = 0; i < count && opcode >= (float)ranges[i].first; i++) {
        if (opcode <= (float)ranges[i].last)
            return ranges[i].code;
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
