/* Turns the values of all physical-layer formats into a port's reading. */
#include "parsers/phy/keys.h"
#include "parsers/tokens.h"
#include "src/model/phy.h"

#define NO_LIGHT (-40.0F)
/* No link lives with a higher one, so it is what a cut has left of an exponent. */
#define LIVING_BER_MAX 1e-3F

enum { NUMBER_LENGTH_MAX = 32, POWER_MAX = 30, DEGREES_MAX = 200, OPCODE_OF_ALL_DIGITS = 200 };

/* The number that the text starts with, or NAN. A spreadsheet may write a decimal comma, and
 * a negative number as "(9.2)", "9.2-" or with a true minus sign. */
static float number_of(struct span text)
{
    uint64_t whole;
    if (span_to_decimal(text, UINT32_MAX, &whole))
        return (float)whole;
    char digits[NUMBER_LENGTH_MAX];
    char *end = NULL;
    bool is_negative =
        !is_digit(span_peek(text)) && (span_take(&text, "(") || span_take(&text, "\xe2\x88\x92"));
    size_t length = MIN(span_length(text), sizeof digits - 1);
    for (size_t i = 0; i < length; i++)
        digits[i] = (char)(text.start[i] == ',' ? '.' : text.start[i]);
    digits[length] = '\0';
    float number = strtof(digits, &end);
    if (end == digits || !isfinite(number))
        return NAN;
    return is_negative || (*end == '-' && !end[1]) ? -number : number;
}

static bool makes_sense(const struct section *section, enum phy_measure measure, float number)
{
    bool may_be_cut = section->line.is_unterminated;
    bool is_power = measure == PHY_RX_POWER || measure == PHY_TX_POWER ||
                    (measure >= PHY_RX_LIMIT && measure <= PHY_TX_HIGH_LIMIT);
    if (is_power)
        return number >= 2 * NO_LIGHT && number <= POWER_MAX;
    if (measure < PHY_BER_COUNT)
        return number >= 0 && number <= (may_be_cut ? LIVING_BER_MAX : 1);
    if (measure == PHY_TEMPERATURE || measure == PHY_TEMPERATURE_LIMIT)
        return number > 0 && number < DEGREES_MAX; /* 0 stands for no sensor */
    if (measure == PHY_COUNTERS)
        return number >= 0 && number < (float)INT64_MAX && !may_be_cut;
    if (measure == PHY_STATUS && may_be_cut && number >= 1 && number < OPCODE_OF_ALL_DIGITS)
        return false;
    bool is_opcode = measure >= PHY_STATUS && measure <= PHY_DOWN_BLAME;
    return number >= 0 && (!is_opcode || number <= UINT16_MAX);
}

static void set_number(struct phy_draft *draft, const struct section *section,
                       enum phy_measure measure, unsigned lane, float number)
{
    float *value = &draft->phy.values[phy_first_value(measure) + lane];
    /* ibdiagnet 2.10 prints a negative power as an unsigned 16-bit number. */
    if (draft->phy.is_of_first_port && number > INT16_MAX)
        number -= UINT16_MAX + 1;
    if (!makes_sense(section, measure, number) ||
        ((measure == PHY_TX_LOSS || measure == PHY_COUNTERS) && *value > number))
        return;
    *value = number;
    draft->phy.line_offsets[measure] = section->line.number - draft->reading.line;
}

/* "[-10.41..6]", which follows a temperature or a list of powers. */
static void set_limit(struct phy_draft *draft, const struct section *section,
                      enum phy_measure measure, struct span range)
{
    const char *dots = span_find(range, "..");
    if (!dots)
        return;
    float low = number_of((struct span){range.start, dots});
    float high = span_ends_with(range, "]") ? number_of((struct span){dots + 2, range.end}) : NAN;
    bool is_rx = measure == PHY_RX_POWER;
    if (measure == PHY_TEMPERATURE) {
        set_number(draft, section, PHY_TEMPERATURE_LIMIT, 0, high);
    } else if (is_rx || measure == PHY_TX_POWER) {
        set_number(draft, section, is_rx ? PHY_RX_LIMIT : PHY_TX_LIMIT, 0, low);
        set_number(draft, section, is_rx ? PHY_RX_HIGH_LIMIT : PHY_TX_HIGH_LIMIT, 0, high);
    }
}

static void set_measure(struct phy_draft *draft, const struct section *section, struct phy_key key,
                        struct span value)
{
    struct span before;
    /* A bin is "[3] 177", and ibdiagnet's power "1.585 mW, 2.000 dBm". */
    if (key.kind == PHY_FEC_HISTOGRAM && take_through(&value, "]"))
        span_take(&value, ",");
    else if (span_ends_with(value, "dBm") && span_find(value, "mW"))
        take_through(&value, ",");
    if (span_take_until(&value, '[', &before)) {
        set_limit(draft, section, key.kind, value);
        value = before;
    }
    if (!key.is_list) {
        bool is_named = key.kind >= PHY_DOWN_REASON && key.kind <= PHY_DOWN_BLAME &&
                        is_letter(span_peek(value));
        float number = is_named ? phy_code_from_name(value) : number_of(value);
        set_number(draft, section, key.kind, key.lane, number);
        return;
    }
    char separator = span_find(value, ",") ? ',' : '_';
    for (unsigned lane = 0; lane < PHY_LANES && !span_is_empty(value); lane++)
        set_number(draft, section, key.kind, lane, number_of(span_take_field(&value, separator)));
}

/* By mlxlink's names, and by their codes. */
static enum physical_state state_of(struct span name)
{
    static const struct {
        const char *start;
        enum physical_state state;
    } states[] = {{"Disable", PHYSICAL_DISABLED},  {"Port PLL", PHYSICAL_POLLING},
                  {"Polling", PHYSICAL_POLLING},   {"Active", PHYSICAL_LINK_UP},
                  {"Close", PHYSICAL_DISABLED},    {"Physical LinkUp", PHYSICAL_LINK_UP},
                  {"Sleep", PHYSICAL_SLEEP},       {"Rx disable", PHYSICAL_POLLING},
                  {"Signal", PHYSICAL_POLLING},    {"Receiver", PHYSICAL_POLLING},
                  {"Sync", PHYSICAL_TRAINING},     {"Negotiation", PHYSICAL_TRAINING},
                  {"Training", PHYSICAL_TRAINING}, {"SubFSM", PHYSICAL_TRAINING}};
    uint64_t code = NONE;
    span_to_decimal(name, UINT8_MAX, &code);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (code == i || span_starts_with(name, states[i].start))
            return states[i].state;
    }
    return span_ends_with(name, "LinkUp") ? PHYSICAL_LINK_UP : PHYSICAL_UNKNOWN;
}

/* Telemetry counts microseconds or milliseconds, and amBER has "03/09/26-06:40:00.123". */
static int64_t sample_time(struct span text)
{
    enum { CENTURY = 2000 };
    uint64_t parts[3];
    if (span_to_decimal(text, INT64_MAX, parts))
        return (int64_t)(span_length(text) > strlen("1772000000000") ? *parts / 1000 : *parts);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!span_take_decimal(&text, 99, &parts[i]) || !span_take(&text, i < 2 ? "/" : "-"))
            return 0;
    }
    struct calendar_time calendar = {
        .year = CENTURY + (int)parts[2], .month = (int)parts[0], .day = (int)parts[1]};
    int64_t time;
    return time_take_clock(&text, &calendar) && time_from_calendar(&calendar, &time) ? time : 0;
}

static enum medium medium_of(struct span type)
{
    if (span_starts_with(type, "Passive"))
        return MEDIUM_COPPER;
    if (span_starts_with(type, "Active"))
        return MEDIUM_ACTIVE_CABLE;
    if (span_starts_with(type, "Optical") || span_equals(type, "CPO"))
        return MEDIUM_MODULE;
    return span_find(type, "unplugged") ? MEDIUM_UNPLUGGED : MEDIUM_UNKNOWN;
}

static enum fec fec_of(struct span name)
{
    if (span_find(name, "LL") || span_find(name, "271") || span_find(name, "272"))
        return FEC_LOW_LATENCY;
    if (span_find(name, "RS"))
        return FEC_REED_SOLOMON;
    return span_starts_with(name, "No") || span_starts_with(name, "NO") ? FEC_NONE : FEC_UNKNOWN;
}

/* amBER's is "3/2(11)": a label, and a number that is not InfiniBand's. */
static void set_port(struct phy_draft *draft, struct section *section, struct span text,
                     bool is_label)
{
    struct span label = text;
    if (span_take_until(&text, '(', &label) || is_label || span_find(text, "/"))
        draft->phy.label = span_find(text, "FNM") ? "FNM" : section_text(section, label);
    else
        take_port_number(&text, &draft->reading.number);
}

static void set_guid(struct reading *reading, struct span text, bool is_of_node)
{
    uint64_t guid;
    if ((reading->guid && is_of_node) || !span_to_hex(text, &guid) || !guid)
        return;
    reading->guid = guid;
    reading->is_of_node_guid = is_of_node;
}

void phy_draft_set(struct phy_draft *draft, struct section *section, struct phy_key key,
                   struct span value)
{
    struct phy *phy = &draft->phy;
    value = span_trim(value);
    if (span_is_empty(value) || span_equals(value, "N/A") || span_equals(value, "NA"))
        return;
    switch (key.kind) {
    case KEY_NODE_GUID:
    case KEY_PORT_GUID:
        set_guid(&draft->reading, value, key.kind == KEY_NODE_GUID);
        break;
    case KEY_PORT:
    case KEY_LABEL:
        set_port(draft, section, value, key.kind == KEY_LABEL);
        break;
    case KEY_PLANE:
        take_port_number(&value, &draft->plane);
        break;
    case KEY_NODE_NAME:
        draft->reading.name = section_text(section, value);
        break;
    case KEY_STATE:
        phy->physical = (uint8_t)state_of(value);
        break;
    case KEY_LINK_STATE:
        phy->is_ethernet |= span_starts_with(value, "ETH");
        break;
    case KEY_SPEED:
        span_take(&value, "IB-");
        phy->speed = (uint8_t)speed_from_name(value);
        phy->is_ethernet |= is_digit(span_peek(value)) && span_find(value, "G");
        break;
    case KEY_WIDTH:
        if (span_ends_with(value, "x") || span_ends_with(value, "X"))
            take_width(&value, &phy->width);
        break;
    case KEY_FEC:
        phy->fec = (uint8_t)fec_of(value);
        phy->has_retransmission = span_find(value, "PLR");
        break;
    case KEY_MEDIUM:
        phy->medium = (uint8_t)medium_of(value);
        break;
    case KEY_SERIAL:
    case KEY_PART:
        *(key.kind == KEY_SERIAL ? &phy->serial : &phy->part) = section_text(section, value);
        break;
    case KEY_TIME:
        draft->reading.time = sample_time(value);
        break;
    case KEY_NONE:
        break;
    default:
        set_measure(draft, section, key, value);
    }
}

struct phy_draft phy_draft_begin(const struct section *section)
{
    return (struct phy_draft){{.kind = READING_PHY, .line = section->line.number},
                              .phy = phy_unread()};
}

void phy_draft_finish(struct phy_draft *draft, struct section *section)
{
    draft->reading.value.phy = arena_copy(&section->capture->arena, &draft->phy, sizeof draft->phy);
    section_add_reading(section, draft->reading);
}
