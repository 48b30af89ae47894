/* ibqueryerrors, which prints only the counters that are not zero:
 *
 *     GUID 0x2c90300bb0100 port 2: [SymbolErrorCounter == 4800] [LinkDownedCounter == 2]
 */
#include "parsers/tokens.h"

struct state {
    uint64_t nodes_checked;
};

static enum line_verdict read_port(struct section *section, struct span line)
{
    struct reading reading = {0};
    struct span entry;
    enum line_verdict verdict = take_guid(&line, &reading.guid);
    if (verdict != LINE_READ || !span_take(&line, "port"))
        return verdict == LINE_MASKED ? verdict : LINE_BROKEN;
    if (!take_port_number(&line, &reading.number) || !reading.number)
        return LINE_READ; /* "port ALL" is a total */
    while (span_take_until(&line, '[', &entry) && span_take_until(&line, ']', &entry)) {
        uint64_t value;
        reading.kind = (uint8_t)counter_from_name(span_take_word(&entry));
        if (reading.kind == COUNTER_COUNT || !span_take(&entry, "==") ||
            !span_take_decimal(&entry, UINT64_MAX, &value))
            continue;
        /* Only an extended counter is followed by its value in units, as in "255 (255.000)". */
        reading.value.bits = span_take(&entry, "(") ? EXTENDED_COUNTER_BITS : 0;
        section_add_counter(section, reading, value);
    }
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (span_take(&line, "GUID "))
        return read_port(section, line);
    if (span_take(&line, "## Summary:"))
        span_take_decimal(&line, UINT32_MAX, &state->nodes_checked);
    else if (span_take(&line, "## Thresholds:") || span_take(&line, "## Suppressed:"))
        state->nodes_checked =
            span_find(line, "Symbol") && !span_find(line, "SymbolErrorCounter = 0]")
                ? 0
                : state->nodes_checked;
    else if (!span_starts_with(line, "Errors for ") && !span_starts_with(line, "Link info:") &&
             !span_starts_with(line, "## "))
        return LINE_FOREIGN;
    return LINE_READ;
}

static void finish(struct section *section)
{
    const struct state *state = section->state;
    if (state->nodes_checked && !section->scan->timeouts.count)
        section_add_reading(section, (struct reading){.kind = READING_ALL_COUNTED,
                                                      .value.number = state->nodes_checked});
}

static bool recognizes_line(struct span line)
{
    return (span_starts_with(line, "Errors for ") && span_ends_with(line, "\"")) ||
           (span_starts_with(line, "## Summary:") && span_find(line, "nodes checked"));
}

const struct format format_ibqueryerrors = {
    .traits.name = "ibqueryerrors",
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
