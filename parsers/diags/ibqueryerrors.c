/* ibqueryerrors, which prints only the counters that are not zero:
 *
 *     GUID 0x2c90300bb0100 port 2: [SymbolErrorCounter == 4800] [LinkDownedCounter == 2]
 */
#include "parsers/tokens.h"

struct state {
    const char *node; /* the description in the last heading */
    bool is_switch;   /* only a switch has its GUID there */
    uint64_t nodes_checked;
    uint64_t failures, failures_named; /* of queries */
    uint64_t ports_stated, ports_read; /* of those with errors */
    bool is_damaged;
    unsigned hidden; /* a bit for each counter that may be unlisted and not zero */
};

static enum line_verdict read_port(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct reading reading = {.name = state->node, .is_of_switch = state->is_switch};
    struct span entry;
    enum line_verdict verdict = take_guid(&line, &reading.guid);
    if (verdict != LINE_READ || !span_take(&line, "port"))
        return verdict == LINE_MASKED ? verdict : LINE_BROKEN;
    if (!take_port_number(&line, &reading.number))
        return span_take(&line, "ALL") ? LINE_READ : LINE_BROKEN; /* a total */
    state->ports_read++;
    if (!reading.number)
        return LINE_READ;
    bool is_whole = span_ends_with(line, "]");
    while (take_through(&line, "[") && span_take_until(&line, ']', &entry)) {
        uint64_t value;
        reading.kind = (uint8_t)counter_from_name(span_take_word(&entry));
        if (!span_take(&entry, "==") || !span_take_decimal(&entry, UINT64_MAX, &value))
            continue;
        /* Only an extended counter is followed by its value in units, as in "255 (255.000)". */
        reading.value.bits = span_take(&entry, "(") ? EXTENDED_COUNTER_BITS : 0;
        section_add_counter(section, reading, value);
    }
    return is_whole ? LINE_READ : LINE_BROKEN;
}

static bool is_failure(struct span line)
{
    return span_find(line, "IB_GSI_PORT_COUNTERS") && span_find(line, " query failed on ");
}

/* "ibwarn: [7] print_errors: IB_GSI_PORT_COUNTERS query failed on leaf01, Lid 3 port 255" */
static void read_failure(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct reading reading = {.kind = READING_QUERY_FAILED};
    const char *comma = span_find_last(line, ','); /* a description may hold others */
    line.start = comma ? comma + 1 : line.start;
    if (span_take(&line, "Lid") && take_lid(&line, &reading.lid) && lid_is_valid(reading.lid)) {
        section_add_reading(section, reading);
        state->failures_named++;
    }
}

static void read_summary(struct state *state, struct span line)
{
    uint64_t count;
    if (span_take(&line, "Summary:")) {
        span_take_decimal(&line, UINT32_MAX, &state->nodes_checked);
    } else if (span_take(&line, "Thresholds:")) {
        /* "[SymbolErrorCounter = 10][PortRcvErrors = 0]" */
        for (struct span entry; take_through(&line, "[") && span_take_until(&line, ']', &entry);) {
            enum reading_kind counter = counter_from_name(span_take_field(&entry, '='));
            state->hidden |= (unsigned)!span_equals(span_trim(entry), "0") << counter;
        }
    } else if (span_take(&line, "Suppressed:")) {
        while (!span_is_empty(line))
            state->hidden |= 1U << counter_from_name(span_take_word(&line));
    } else if (span_take_decimal(&line, UINT32_MAX, &count)) {
        if (span_take(&line, "PMA"))
            state->failures += count;
        else if (span_take(&line, "ports checked,") && span_take_decimal(&line, UINT32_MAX, &count))
            state->ports_stated += count;
    }
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (span_take(&line, "GUID ")) {
        enum line_verdict verdict = read_port(section, line);
        state->is_damaged |= verdict != LINE_READ;
        return verdict;
    }
    if (span_peek(line) == '[' && span_find(line, " == ")) { /* the end of a wrapped row */
        state->is_damaged = true;
        return LINE_FOREIGN;
    }
    if (span_take(&line, "## ")) {
        read_summary(state, line);
    } else if (span_starts_with(line, "Data Counters for ")) { /* --counters reads no errors */
        state->hidden = ALL_COUNTERS;
    } else if (is_failure(line)) {
        read_failure(section, line);
    } else if (span_take(&line, "Errors for ")) {
        struct span name;
        state->is_switch = span_take(&line, "0x");
        state->node = find_quoted(line, &name) ? section_text(section, name) : NULL;
    } else if (!span_starts_with(line, "Link info:")) {
        return LINE_FOREIGN;
    }
    return LINE_READ;
}

/* A counter that is not listed is zero only if nothing of the output is missing. */
static void finish(struct section *section)
{
    const struct state *state = section->state;
    unsigned shown = ALL_COUNTERS & ~state->hidden;
    if (!state->nodes_checked || !shown || section->scan->timeouts.count ||
        state->failures > state->failures_named || state->is_damaged ||
        state->ports_read < state->ports_stated)
        return;
    section_add_number(section, (struct reading){0}, READING_ALL_COUNTED, state->nodes_checked);
    section_add_number(section, (struct reading){0}, READING_ZERO_UNLISTED, shown);
}

static bool recognizes_line(struct span line)
{
    return ((span_starts_with(line, "Errors for ") ||
             span_starts_with(line, "Data Counters for ")) &&
            span_ends_with(line, "\"")) ||
           (span_starts_with(line, "ibwarn:") && is_failure(line)) ||
           (span_starts_with(line, "## Summary:") && span_find(line, "nodes checked"));
}

const struct format format_ibqueryerrors = {
    .traits = {.name = "ibqueryerrors", .names_ports_by_lid = true},
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
