#include "src/base/infiniband.h"

struct spelling {
    const char *name, *ibdiagnet;
};

static const struct spelling logical_states[] = {
    [LOGICAL_DOWN] = {"Down", "DWN"},
    [LOGICAL_INITIALIZE] = {"Initialize", "INI"},
    [LOGICAL_ARMED] = {"Armed", "ARM"},
    [LOGICAL_ACTIVE] = {"Active", "ACT"},
};

static const struct spelling physical_states[] = {
    [PHYSICAL_SLEEP] = {"Sleep", "SLEEP"},
    [PHYSICAL_POLLING] = {"Polling", "POLL"},
    [PHYSICAL_DISABLED] = {"Disabled", "DISABLE"},
    [PHYSICAL_TRAINING] = {"PortConfigurationTraining", "PORT CONF TRAIN"},
    [PHYSICAL_LINK_UP] = {"LinkUp", "LINK UP"},
    [PHYSICAL_ERROR_RECOVERY] = {"LinkErrorRecovery", "LINK ERR RECOVER"},
    [PHYSICAL_TEST] = {"PhyTest", "PHY TEST"},
};

/* Mb/s per lane. QDR and FDR10 are both sold as 10 Gb/s, but their encodings carry 8 and 10. */
static const struct {
    const char *name;
    uint32_t signalled, sold, carried;
} speeds[] = {
    [SPEED_UNKNOWN] = {NULL, 0, 0, 0},
    [SPEED_SDR] = {"SDR", 2500, 2500, 2000},
    [SPEED_DDR] = {"DDR", 5000, 5000, 4000},
    [SPEED_QDR] = {"QDR", 10000, 10000, 8000},
    [SPEED_QDR_OR_FDR10] = {"QDR or FDR10", 10000, 10000, 8000},
    [SPEED_FDR10] = {"FDR10", 10312, 10000, 10000},
    [SPEED_FDR] = {"FDR", 14062, 14000, 13636},
    [SPEED_EDR] = {"EDR", 25781, 25000, 25000},
    [SPEED_HDR] = {"HDR", 53125, 50000, 50000},
    [SPEED_NDR] = {"NDR", 106250, 100000, 100000},
    [SPEED_XDR] = {"XDR", 212500, 200000, 200000},
};

uint16_t lid_from_number(uint64_t printed)
{
    if (printed == 0 || printed == LID_UNASSIGNED)
        return LID_UNASSIGNED;
    return printed <= LID_LAST_UNICAST ? (uint16_t)printed : LID_UNKNOWN;
}

enum node_kind node_kind_from_type(uint64_t type)
{
    return type <= KIND_ROUTER ? (enum node_kind)type : KIND_UNKNOWN;
}

const char *guid_digits(struct arena *arena, uint64_t guid)
{
    char text[] = "0x0000000000000000";
    for (size_t at = sizeof text - 2; guid; guid >>= 4)
        text[at--] = "0123456789abcdef"[guid & 0xf];
    return arena_text(arena, text, sizeof text - 1);
}

const char *guid_text(struct arena *arena, uint64_t guid)
{
    return guid_is_stand_in(guid) ? "" : guid_digits(arena, guid);
}

const char *node_kind_name(enum node_kind kind)
{
    static const char *const names[] = {"node", "adapter", "switch", "router", "aggregation node"};
    return names[kind];
}

const char *logical_state_name(enum logical_state state)
{
    return (size_t)state < COUNT_OF(logical_states) ? logical_states[state].name : NULL;
}

const char *physical_state_name(enum physical_state state)
{
    return (size_t)state < COUNT_OF(physical_states) ? physical_states[state].name : NULL;
}

static unsigned find_spelling(const struct spelling *table, unsigned count, struct span name)
{
    name = span_trim(name);
    for (unsigned i = count - 1; i > 0; i--) {
        if (span_equals_nocase(name, table[i].name) || span_equals_nocase(name, table[i].ibdiagnet))
            return i;
    }
    return 0;
}

enum logical_state logical_state_from_name(struct span name)
{
    if (span_equals_nocase(span_trim(name), "Init") ||
        span_equals_nocase(span_trim(name), "Initializing"))
        return LOGICAL_INITIALIZE;
    return find_spelling(logical_states, COUNT_OF(logical_states), name);
}

enum physical_state physical_state_from_name(struct span name)
{
    return find_spelling(physical_states, COUNT_OF(physical_states), name);
}

const char *speed_name(enum speed speed)
{
    return speeds[speed].name;
}

enum speed speed_from_name(struct span name)
{
    for (enum speed speed = SPEED_XDR; speed > SPEED_UNKNOWN; speed--) {
        const char *known = speeds[speed].name;
        if ((span_peek(name) & ~0x20) == known[0] && span_equals_nocase(name, known))
            return speed;
    }
    return span_equals(name, "FDR_10") ? SPEED_FDR10 : SPEED_UNKNOWN;
}

enum speed speed_from_lane_rate(struct span gbps)
{
    uint64_t whole;
    if (!span_take_decimal(&gbps, 1000, &whole))
        return speed_from_name(span_trim(gbps));
    for (enum speed speed = SPEED_SDR; speed <= SPEED_XDR; speed++) {
        if (whole == speeds[speed].signalled / 1000 || whole == speeds[speed].sold / 1000)
            return speed;
    }
    return SPEED_UNKNOWN;
}

uint8_t width_from_mask(unsigned mask)
{
    static const uint8_t lanes[] = {[1] = 1, [2] = 4, [4] = 8, [8] = 12, [16] = 2};
    return mask < COUNT_OF(lanes) ? lanes[mask] : 0;
}

bool speeds_agree(enum speed a, enum speed b)
{
    if (a == b || a == SPEED_UNKNOWN || b == SPEED_UNKNOWN)
        return true;
    return (a == SPEED_QDR_OR_FDR10 && (b == SPEED_QDR || b == SPEED_FDR10)) ||
           (b == SPEED_QDR_OR_FDR10 && (a == SPEED_QDR || a == SPEED_FDR10));
}

bool rates_agree(struct rate a, struct rate b)
{
    return (a.width == b.width || !a.width || !b.width) && speeds_agree(a.speed, b.speed);
}

int rate_change(struct rate a, struct rate b)
{
    uint32_t was = 1;
    uint32_t now = 1;
    if (a.width && b.width) {
        was = a.width;
        now = b.width;
    }
    if (!speeds_agree(a.speed, b.speed)) {
        was *= speeds[a.speed].carried;
        now *= speeds[b.speed].carried;
    }
    return COMPARE(now, was);
}

struct rate rate_possible(struct rate rate, struct rate enabled)
{
    bool is_plane = rate.speed == SPEED_XDR;
    struct rate best = {(uint8_t)(is_plane ? rate.width : MAX(rate.width, enabled.width)),
                        MAX(rate.speed, enabled.speed)};
    return rate.speed && rate_change(rate, best) > 0 ? best : (struct rate){0};
}

uint32_t rate_megabits(struct rate rate)
{
    return rate.width * speeds[rate.speed].sold;
}

bool rate_from_text(struct span text, struct rate *rate)
{
    uint64_t lanes = 0;
    if (span_take_decimal(&text, 12, &lanes) && !span_take(&text, "x") && !span_take(&text, "X"))
        return false;
    text = span_trim(text);
    enum speed speed = speed_from_name(text);
    if (!speed && !(lanes && span_is_empty(text)))
        return false;
    rate->width = lanes ? (uint8_t)lanes : rate->width;
    rate->speed = speed ? (uint8_t)speed : rate->speed;
    return true;
}

const char *rate_text(struct arena *arena, struct rate rate)
{
    if (rate.width && rate.speed)
        return arena_format(arena, "%ux %s", rate.width, speed_name(rate.speed));
    if (rate.width)
        return arena_format(arena, "%ux", rate.width);
    return rate.speed ? speed_name(rate.speed) : "up";
}

uint8_t label_number_on_quantum2(struct span label)
{
    uint64_t cage;
    uint64_t port;
    if (!span_take(&label, "1/") || !span_take_decimal(&label, QUANTUM2_PORTS / 2, &cage) ||
        !span_take(&label, "/") || !span_to_decimal(label, 2, &port) || !cage || !port)
        return 0;
    return (uint8_t)(2 * (cage - 1) + port);
}

bool megabits_are_a_rate(uint32_t megabits)
{
    static const uint8_t widths[] = {1, 2, 4, 8, 12};
    for (size_t speed = SPEED_SDR; speed <= SPEED_XDR; speed++) {
        for (size_t i = 0; i < COUNT_OF(widths); i++) {
            if (speeds[speed].sold * widths[i] == megabits)
                return true;
        }
    }
    return false;
}

bool describes_built_in_router(const char *description)
{
    struct span text = span_of(description ? description : "");
    return span_starts_with(text, "MF0;") && span_ends_with(text, "/RT");
}

bool describes_aggregation_node(const char *description)
{
    return description && strstr(description, "Aggregation Node");
}

const struct chip_model *chip_model(uint16_t device_id)
{
    static const struct chip_model models[] = {
        {0x673c, "ConnectX-2", SPEED_QDR},     {0x1003, "ConnectX-3", SPEED_FDR},
        {0x1007, "ConnectX-3 Pro", SPEED_FDR}, {0x1011, "Connect-IB", SPEED_FDR},
        {0x1013, "ConnectX-4", SPEED_EDR},     {0x1017, "ConnectX-5", SPEED_EDR},
        {0x1019, "ConnectX-5 Ex", SPEED_EDR},  {0x101b, "ConnectX-6", SPEED_HDR},
        {0x1021, "ConnectX-7", SPEED_NDR},     {0x1023, "ConnectX-8", SPEED_XDR},
        {0xa2d6, "BlueField-2", SPEED_HDR},    {0xa2dc, "BlueField-3", SPEED_NDR},
        {0xbd36, "InfiniScale IV", SPEED_QDR}, {0xc738, "SwitchX", SPEED_FDR},
        {0xcb20, "Switch-IB", SPEED_EDR},      {0xcf08, "Switch-IB 2", SPEED_EDR},
        {0xd2f0, "Quantum", SPEED_HDR},        {0xd2f2, "Quantum-2", SPEED_NDR},
        {0xd2f4, "Quantum-3", SPEED_XDR}};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        if (models[i].device_id == device_id)
            return &models[i];
    }
    return NULL;
}
