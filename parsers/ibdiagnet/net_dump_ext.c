/* ibdiagnet2.net_dump_ext, for its bit error rates. It has no peer GUIDs, so it is no topology. */
#include "parsers/tokens.h"

enum { NUMBER, GUID, SYMBOL_BER, EFFECTIVE_BER, COLUMN_COUNT };

struct state {
    unsigned columns[COLUMN_COUNT]; /* 0, which is the type's, for one that is not there */
};

static bool recognizes_line(struct span line)
{
    return span_take(&line, "Ty") && span_take(&line, ":") && span_find(line, "GUID");
}

static struct span cell_at(struct span line, unsigned column)
{
    struct span cell = span_of("");
    for (unsigned i = 0; column && i <= column; i++) {
        if (!span_take_until(&line, ':', &cell))
            return span_of("");
    }
    return span_trim(cell);
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    static const char *const names[COLUMN_COUNT] = {"#IB", "GUID", "Symbol BER", "Effective BER"};
    struct state *state = section->state;
    if (recognizes_line(line)) {
        for (unsigned column = 0; !span_is_empty(line); column++) {
            struct span name = span_take_field(&line, ':');
            for (int i = 0; i < COLUMN_COUNT; i++)
                state->columns[i] = span_equals(name, names[i]) ? column : state->columns[i];
        }
        return LINE_READ;
    }
    if (!span_starts_with(line, "SW ") && !span_starts_with(line, "CA ") &&
        !span_starts_with(line, "RTR "))
        return LINE_FOREIGN;
    struct reading reading = {.kind = READING_BER};
    struct span number = cell_at(line, state->columns[NUMBER]);
    struct span guid = cell_at(line, state->columns[GUID]);
    struct span rate = cell_at(line, state->columns[SYMBOL_BER] ? state->columns[SYMBOL_BER]
                                                                : state->columns[EFFECTIVE_BER]);
    if (!take_port_number(&number, &reading.number) || take_guid(&guid, &reading.guid) != LINE_READ)
        return LINE_BROKEN;
    section->has_output = true;
    if (span_to_real(rate, &reading.value.real))
        section_add_reading(section, reading);
    return LINE_READ;
}

const struct format format_net_dump_ext = {
    .traits.name = "ibdiagnet-net-dump-ext",
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
};
