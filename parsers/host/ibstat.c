/* ibstat: a host's own view of its ports, which it has even when the fabric cannot see it. */
#include "parsers/host/host.h"

struct state {
    struct port_view port;
    const char *device;
    struct span firmware, type; /* of the device; each of its ports repeats them */
    unsigned unnamed;           /* the ports so far whose heading grep or the sender left out */
    bool has_state;             /* the open port has */
};

static const char state_row[] = "^State: (?:Active|Down|Initializing|Armed)$";

/* Other programs print "State: Active" too, but hardly through a parallel shell. */
static void flush(struct section *section)
{
    struct state *state = section->state;
    if (!state->device && state->port.fact_count < 2 && !section->has_fixed_host)
        state->port.fact_count = 0;
    port_view_flush(&state->port);
    state->has_state = false;
}

static void begin_port(struct section *section, uint8_t number)
{
    struct state *state = section->state;
    flush(section);
    if (state->device)
        port_view_open(&state->port, section, state->device, number);
    else
        port_view_open(&state->port, section,
                       arena_format(&section->capture->arena, "adapter-%u", ++state->unnamed), 0);
    port_view_read(&state->port, READING_FIRMWARE, state->firmware);
    port_view_read(&state->port, READING_DEVICE_ID, state->type);
}

static bool is_heading(struct span line)
{
    return (span_starts_with(line, "CA '") || span_starts_with(line, "CA: '")) &&
           span_ends_with(line, "'");
}

static enum line_verdict read_row(struct section *section, struct span key, struct span value)
{
    struct state *state = section->state;
    struct port_view *port = &state->port;
    if (span_equals(key, "Number of ports") || span_equals(key, "Hardware version") ||
        span_equals(key, "Node GUID") || span_equals(key, "System image GUID") ||
        span_equals(key, "LMC") || span_equals(key, "Capability mask"))
        return LINE_READ;
    enum reading_kind kind = port_key_kind(IN_IBSTAT, key);
    if (kind == READING_KIND_COUNT)
        return LINE_FOREIGN;
    if (kind == READING_OWN_LOGICAL && (!port->subject.device || state->has_state))
        begin_port(section, (uint8_t)(port->subject.number + 1));
    state->has_state |= kind == READING_OWN_LOGICAL;
    if (kind == READING_DEVICE_ID)
        state->type = span_of(section_text(section, value));
    else if (kind == READING_FIRMWARE)
        state->firmware = span_of(span_find(value, ".") ? section_text(section, value) : "");
    else if (kind == READING_PORT_EXISTS && span_equals(value, "0x0000000000000000"))
        port_view_note(port, READING_ZERO_GUID, 0);
    else if (kind == READING_PORT_EXISTS && span_length(value) == strlen("0x0000000000000000"))
        take_guid(&value, &port->subject.guid);
    else if (!port_view_read(port, kind, value) && kind != READING_PORT_EXISTS)
        return LINE_BROKEN;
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
        rest.start = span_find(rest, "'");
        state->device = take_quoted(&rest, '\'', &device) ? section_text(section, device) : NULL;
        state->firmware = state->type = span_of("");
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
