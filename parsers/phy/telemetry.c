/* amBER and UFM's telemetry, which sample each port again and again. CSV has a row for each sample,
 * and columns by name. Prometheus text has a line for each value, with its port in the labels. */
#include "parsers/format.h"
#include "parsers/phy/keys.h"
#include "src/capture/csv_rows.h"

static const char sample[] = "^\\w+\\s?\\{.*\\bnode_guid=\".*\\}\\s*\\S";

struct state {
    struct index_map by_port; /* to the readings */
    ARRAY(struct phy_key) columns;
    struct csv_rows rows;
};

/* The reading that the draft's port has. Without one, NULL, and the next to be added becomes it. */
static struct reading *claim_port(struct section *section, const struct phy_draft *draft)
{
    struct state *state = section->state;
    uint32_t count = section->scan->readings.count;
    uint64_t key =
        hash_mix(hash_mix(draft->reading.guid, draft->plane << 8 | draft->reading.number),
                 draft->reading.number ? 0 : hash_text(draft->phy.label));
    uint32_t index = draft->reading.guid ? index_map_claim(&state->by_port, key, count) : NONE;
    return index < count ? &section->scan->readings.items[index] : NULL;
}

/* Of one port's samples only the newest is kept. */
static void keep_newest(struct section *section, struct phy_draft *draft, struct reading *known)
{
    draft->phy.has_module_lanes = true;
    if (!known) {
        phy_draft_finish(draft, section);
    } else if (draft->reading.time >= known->time) {
        draft->reading.value = known->value;
        *known = draft->reading;
        *known->value.phy = draft->phy;
    }
}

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
    csv_rows_begin(&state->rows, csv_guess_separator(line));
    state->columns.count = 0;
    while (!span_is_empty(line))
        *ARRAY_PUSH(state->columns) = phy_key_of(span_take_field(&line, state->rows.separator));
}

/* Returns the number of cells. Few rows have quotes, and most cells are of no use. */
static uint32_t read_cells(struct section *section, struct span line, struct phy_draft *draft)
{
    struct state *state = section->state;
    const struct phy_key *keys = state->columns.items;
    if (memchr(line.start, '"', span_length(line))) {
        csv_rows_feed_whole(&state->rows, line);
        for (uint32_t i = 0; i < state->columns.count; i++)
            phy_draft_set(draft, section, keys[i], csv_rows_cell(&state->rows, i));
        return state->rows.cell_ends.count;
    }
    uint32_t count = 0;
    for (const char *start = line.start; start; count++) {
        const char *end = memchr(start, state->rows.separator, (size_t)(line.end - start));
        if (count < state->columns.count && keys[count].kind != KEY_NONE)
            phy_draft_set(draft, section, keys[count], (struct span){start, end ? end : line.end});
        start = end ? end + 1 : NULL;
    }
    return count;
}

/* A pack's copy has the cells of use, in their columns. */
static void keep_cells(struct section *section, struct span line)
{
    const struct state *state = section->state;
    const char *separator = &state->rows.separator;
    if (!section->capture->options.copies || memchr(line.start, '"', span_length(line)))
        return;
    for (uint32_t i = 0; i < state->columns.count; i++) {
        struct span cell = span_take_field(&line, state->rows.separator);
        if (i)
            section_keep(section, (struct span){separator, separator + 1});
        if (state->columns.items[i].kind != KEY_NONE)
            section_keep(section, cell);
    }
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct phy_draft draft = phy_draft_begin(section);
    uint32_t cells = state->rows.separator ? read_cells(section, line, &draft) : 0;
    if (!draft.reading.guid && is_header(line)) {
        read_header(state, line);
        return LINE_READ;
    }
    if (!draft.reading.guid && cells * 2 <= state->columns.count)
        return LINE_FOREIGN;
    /* A row of another length has its values in other columns. Trimming drops tabs at its end. */
    if (cells > state->columns.count + 1 ||
        (cells < state->columns.count && state->rows.separator != '\t'))
        return LINE_BROKEN;
    bool names_port = draft.reading.number || draft.phy.label;
    if (!draft.reading.guid && !(names_port && phy_has_any_measure(&draft.phy)))
        return LINE_BROKEN;
    keep_cells(section, line);
    keep_newest(section, &draft, claim_port(section, &draft));
    return LINE_READ;
}

static enum line_verdict read_sample(struct section *section, struct span line)
{
    struct span name;
    struct span value;
    if (span_starts_with(line, "# HELP") || span_starts_with(line, "# TYPE"))
        return LINE_PASSED_OVER;
    if (!span_find(line, "node_guid=\"") || !span_take_until(&line, '{', &name))
        return LINE_FOREIGN;
    struct span labels = {line.start, span_find_last(line, '}')};
    if (!labels.end)
        return LINE_BROKEN;
    struct phy_key key = phy_key_remembered(section, span_trim(name));
    section->has_output = true;
    if (key.kind == KEY_NONE)
        return LINE_PASSED_OVER;
    struct phy_draft draft = phy_draft_begin(section);
    while (span_take_until(&labels, '=', &name) && span_take(&labels, "\"") &&
           span_take_until(&labels, '"', &value)) {
        phy_draft_set(&draft, section, phy_key_remembered(section, span_trim(name)), value);
        span_take(&labels, ",");
    }
    struct reading *port = claim_port(section, &draft);
    if (port)
        draft = (struct phy_draft){*port, *port->value.phy, draft.plane};
    line.start = labels.end + 1;
    value = span_take_word(&line);
    int64_t newest = draft.reading.time;
    phy_draft_set(&draft, section, (struct phy_key){.kind = KEY_TIME}, line);
    float *known = key.kind < PHY_MEASURE_COUNT
                       ? &draft.phy.values[phy_first_value(key.kind) + key.lane]
                       : NULL;
    if (known && draft.reading.time > newest)
        *known = NAN;
    if (!known || isnan(*known) || draft.reading.time == newest)
        phy_draft_set(&draft, section, key, value);
    draft.reading.time = MAX(draft.reading.time, newest);
    keep_newest(section, &draft, port);
    return LINE_READ;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    if (!section->scan->readings.count && state->rows.separator)
        capture_limit(section->capture, "%s:%u: no whole row follows this header of port readings",
                      section_path(section), section->scan->first_line);
    csv_rows_release(&state->rows);
    free(state->columns.items);
    index_map_release(&state->by_port);
}

const struct format format_amber = {.traits = {.name = "amber", .is_port_view = true},
                                    .state_size = sizeof(struct state),
                                    .recognizes_line = is_amber_header,
                                    .read_line = read_row,
                                    .finish = finish};
const struct format format_telemetry_csv = {
    .traits = {.name = "telemetry-csv", .is_port_view = true},
    .state_size = sizeof(struct state),
    .recognizes_line = is_header,
    .read_line = read_row,
    .finish = finish};

const struct format format_telemetry_prometheus = {
    .traits = {.name = "telemetry-prometheus", .is_port_view = true},
    .state_size = sizeof(struct state),
    .phrase = "node_guid=\"",
    .opening = sample,
    .read_line = read_sample,
    .finish = finish};
