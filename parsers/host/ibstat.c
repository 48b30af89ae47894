/* ibstat: a host's own view of its ports, which it has even when the fabric cannot see it. */
#include "parsers/host/port_view.h"
#include "parsers/tokens.h"

struct state {
    struct port_view port;
    const char *device, *firmware;
    uint64_t device_id;
    unsigned unnamed; /* the ports so far whose heading grep or the sender left out */
    bool has_state;   /* the open port has */
};

static const char state_row[] = "^State: (?:Active|Down|Initializing|Armed)$";

/* Other programs print "State: Active" too, but hardly through a parallel shell. */
static void flush(struct section *section)
{
    struct state *state = section->state;
    if (!state->device && state->port.fact_count < 2 && !section->has_fixed_host)
        state->port.fact_count = 0;
    port_view_flush(&state->port, section);
    state->has_state = false;
}

static void begin_port(struct section *section, uint8_t number)
{
    struct state *state = section->state;
    flush(section);
    state->port.device =
        state->device ? state->device
                      : arena_format(&section->capture->arena, "adapter-%u", ++state->unnamed);
    state->port.number = state->device ? number : 0;
    port_view_note_text(&state->port, section, READING_FIRMWARE, state->firmware);
    port_view_note(&state->port, section, READING_DEVICE_ID, state->device_id);
}

static void note_state(struct section *section, struct span value)
{
    struct state *state = section->state;
    if (!state->port.device || state->has_state)
        begin_port(section, (uint8_t)(state->port.number + 1));
    port_view_note(&state->port, section, READING_OWN_LOGICAL, logical_state_from_name(value));
    state->has_state = true;
}

static bool is_heading(struct span line)
{
    return (span_starts_with(line, "CA '") || span_starts_with(line, "CA: '")) &&
           span_ends_with(line, "'");
}

static enum line_verdict note_number(struct section *section, enum reading_kind kind,
                                     struct span text, uint64_t factor)
{
    uint64_t number;
    if (!span_take_decimal(&text, UINT16_MAX, &number))
        return LINE_BROKEN;
    /* A number that the file ends in may be cut, and would pass for a smaller one. */
    if (!section->line.is_unterminated)
        port_view_note(&((struct state *)section->state)->port, section, kind, number * factor);
    return LINE_READ;
}

static enum line_verdict read_row(struct section *section, struct span key, struct span value)
{
    static const char *const other_keys[] = {
        "Number of ports", "Hardware version", "Node GUID", "System image GUID", "LMC",
        "Capability mask"};
    struct state *state = section->state;
    if (span_equals(key, "Effective speed"))
        return note_number(section, READING_EFFECTIVE_MEGABITS, value, 1000);
    if (span_equals(key, "Base lid"))
        return note_number(section, READING_OWN_LID, value, 1);
    if (span_equals(key, "SM lid"))
        return note_number(section, READING_MANAGER_LID, value, 1);
    if (span_equals(key, "Rate")) {
        if (!section->line.is_unterminated)
            port_view_note_rate(&state->port, section, value);
    } else if (span_equals(key, "CA type")) {
        state->device_id = device_id_from_type(value);
    } else if (span_equals(key, "Firmware version")) {
        state->firmware = span_find(value, ".") ? section_text(section, value) : NULL;
    } else if (span_equals(key, "State")) {
        note_state(section, value);
    } else if (span_equals(key, "Physical state")) {
        port_view_note(&state->port, section, READING_OWN_STATE, physical_state_from_name(value));
    } else if (span_equals(key, "Port GUID")) {
        if (span_equals(value, "0x0000000000000000"))
            port_view_note(&state->port, section, READING_ZERO_GUID, 0);
        else if (span_length(value) == strlen("0x0000000000000000"))
            take_guid(&value, &state->port.guid);
    } else if (span_equals(key, "Link layer")) {
        port_view_note_link_layer(&state->port, section, value);
    } else {
        for (size_t i = 0; i < COUNT_OF(other_keys); i++) {
            if (span_equals(key, other_keys[i]))
                return LINE_READ;
        }
        return LINE_FOREIGN;
    }
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct span rest = line;
    struct span device;
    uint8_t number;
    if (is_heading(line)) {
        flush(section);
        span_take(&rest, "CA");
        span_take(&rest, ":");
        state->device = take_quoted(&rest, '\'', &device) ? section_text(section, device) : NULL;
        state->firmware = NULL;
        state->device_id = 0;
        section->has_output = true;
    } else if (span_take(&rest, "Port") && take_port_number(&rest, &number) &&
               span_take(&rest, ":")) {
        begin_port(section, number);
    } else {
        struct span key = span_take_field(&line, ':');
        return read_row(section, key, span_trim(line));
    }
    return LINE_READ;
}

static bool recognizes_line(struct span line)
{
    return is_heading(line) || (span_starts_with(line, "State: ") && pattern_find(state_row, line));
}

const struct format format_ibstat = {
    .traits = {.name = "ibstat", .is_port_view = true},
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = flush,
};
