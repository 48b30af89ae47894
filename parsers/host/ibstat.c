/* ibstat: a host's own view of its ports, which it has even when the fabric cannot see it. */
#include "parsers/tokens.h"

struct state {
    struct reading port; /* waits for "Link layer", since Ethernet ports are listed too */
    const char *firmware;
};

static void flush(struct section *section)
{
    struct state *state = section->state;
    if (state->port.guid && state->port.value.number)
        section_add_reading(section, state->port);
    if (state->port.guid && state->firmware && strchr(state->firmware, '.'))
        section_add_reading(section, (struct reading){.guid = state->port.guid,
                                                      .kind = READING_FIRMWARE,
                                                      .value.text = state->firmware,
                                                      .line = state->port.line});
    state->port = (struct reading){0};
}

static bool recognizes_line(struct span line)
{
    /* The colon is printed when one port is asked for. */
    return (span_starts_with(line, "CA '") || span_starts_with(line, "CA: '")) &&
           span_ends_with(line, "'");
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    static const char *const other_keys[] = {"CA type",   "Number of ports",   "Hardware version",
                                             "Node GUID", "System image GUID", "State",
                                             "Rate",      "Base lid",          "LMC",
                                             "SM lid",    "Capability mask",   "ibpanic"};
    struct state *state = section->state;
    if (recognizes_line(line) || (span_starts_with(line, "Port ") && span_ends_with(line, ":"))) {
        flush(section);
        section->has_output = true;
    } else if (span_take(&line, "Firmware version:")) {
        state->firmware = section_text(section, line);
    } else if (span_take(&line, "Physical state:")) {
        state->port = (struct reading){.kind = READING_OWN_STATE,
                                       .value.number = physical_state_from_name(line),
                                       .line = section->line.number};
    } else if (span_take(&line, "Port GUID:")) {
        take_guid(&line, &state->port.guid);
    } else if (span_take(&line, "Link layer:")) {
        state->port.guid = span_take(&line, "Ethernet") ? 0 : state->port.guid;
    } else {
        struct span key = span_take_field(&line, ':');
        for (size_t i = 0; i < COUNT_OF(other_keys); i++) {
            if (span_equals(key, other_keys[i]))
                return LINE_READ;
        }
        return LINE_FOREIGN;
    }
    return LINE_READ;
}

const struct format format_ibstat = {
    .traits.name = "ibstat",
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = flush,
};
