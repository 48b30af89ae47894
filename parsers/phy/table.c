/* amBER's CSV and that of UFM's telemetry: a row for each port and sample, and columns by name. */
#include "parsers/format.h"
#include "parsers/phy/keys.h"
#include "src/capture/csv_rows.h"

struct column {
    uint32_t index;
    struct phy_key key;
};

struct state {
    ARRAY(struct column) columns; /* those of use */
    uint32_t column_count;
    struct csv_rows rows;
    struct index_map by_port;
    char separator;
};

static bool is_header(struct span line)
{
    if (!span_find(line, "GUID") && !span_find(line, "guid") && !span_find(line, "Guid"))
        return false;
    char separator = csv_guess_separator(line);
    bool has_node = false;
    bool has_port = false;
    bool has_measure = false;
    while (!span_is_empty(line)) {
        unsigned kind = phy_key_of(span_take_field(&line, separator)).kind;
        has_node |= kind == KEY_NODE_GUID || kind == KEY_PORT_GUID;
        has_port |= kind == KEY_PORT || kind == KEY_LABEL;
        has_measure |= kind < PHY_MEASURE_COUNT;
    }
    return has_node && has_port && has_measure;
}

static bool is_amber_header(struct span line)
{
    return span_find(line, "amBer_Version") && is_header(line);
}

static void read_header(struct state *state, struct span line)
{
    if (state->separator)
        csv_rows_release(&state->rows);
    state->separator = csv_guess_separator(line);
    csv_rows_init(&state->rows, state->separator);
    state->columns.count = 0;
    for (state->column_count = 0; !span_is_empty(line); state->column_count++) {
        struct phy_key key = phy_key_of(span_take_field(&line, state->separator));
        if (key.kind != KEY_NONE)
            *ARRAY_PUSH(state->columns) = (struct column){state->column_count, key};
    }
}

/* Returns the number of cells. Few rows have quotes, and most cells are of no use. */
static uint32_t read_cells(struct section *section, struct span line, struct phy_draft *draft)
{
    struct state *state = section->state;
    const struct column *column = state->columns.items;
    const struct column *last = column + state->columns.count;
    if (memchr(line.start, '"', span_length(line))) {
        csv_rows_feed_whole(&state->rows, line);
        for (; column < last; column++)
            phy_draft_set(draft, section, column->key, csv_rows_cell(&state->rows, column->index));
        return state->rows.cell_ends.count;
    }
    uint32_t count = 0;
    for (const char *start = line.start; start; count++) {
        const char *end = memchr(start, state->separator, (size_t)(line.end - start));
        if (column < last && column->index == count)
            phy_draft_set(draft, section, column++->key,
                          (struct span){start, end ? end : line.end});
        start = end ? end + 1 : NULL;
    }
    return count;
}

/* A pack's copy has the cells of use, in their columns. */
static void keep_cells(struct section *section, struct span line)
{
    const struct state *state = section->state;
    const struct column *column = state->columns.items;
    bool is_plain = !memchr(line.start, '"', span_length(line));
    for (uint32_t i = 0; section->capture->options.copies && is_plain && i < state->column_count;
         i++) {
        struct span cell = span_take_field(&line, state->separator);
        if (i)
            section_keep(section, (struct span){&state->separator, &state->separator + 1});
        if (column < state->columns.items + state->columns.count && column->index == i) {
            section_keep(section, cell);
            column++;
        }
    }
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct phy_draft draft = phy_draft_begin(section);
    uint32_t cells = state->separator ? read_cells(section, line, &draft) : 0;
    if (!draft.reading.guid && is_header(line)) {
        read_header(state, line);
        return LINE_READ;
    }
    if (!draft.reading.guid && cells * 2 <= state->column_count)
        return LINE_FOREIGN;
    /* A row of another length has its values in other columns. Trimming drops tabs at its end. */
    if (cells > state->column_count + 1 ||
        (cells < state->column_count && state->separator != '\t'))
        return LINE_BROKEN;
    if (!draft.reading.number && !draft.phy.label && !draft.reading.guid)
        return LINE_BROKEN;
    if (!draft.reading.guid && !phy_has_any_measure(&draft.phy))
        return LINE_BROKEN;
    keep_cells(section, line);
    draft.phy.has_module_lanes = true;
    phy_draft_replace(&draft, section, &state->by_port);
    return LINE_READ;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    if (!section->scan->readings.count)
        capture_limit(section->capture, "%s:%u: no whole row follows this header of port readings",
                      section_path(section), section->scan->first_line);
    if (state->separator)
        csv_rows_release(&state->rows);
    free(state->columns.items);
    index_map_release(&state->by_port);
}

const struct format format_amber = {.traits = {.name = "amber", .is_port_view = true},
                                    .state_size = sizeof(struct state),
                                    .recognizes_line = is_amber_header,
                                    .read_line = read_line,
                                    .finish = finish};
const struct format format_telemetry_csv = {
    .traits = {.name = "telemetry-csv", .is_port_view = true},
    .state_size = sizeof(struct state),
    .recognizes_line = is_header,
    .read_line = read_line,
    .finish = finish};
