/* ibdiagnet2.db_csv: sections of CSV between START_ and END_ lines. This file reads the container.
 * The columns MKey and Sm_Key are secrets, and are never asked for. */
#include "parsers/ibdiagnet/db_csv.h"

#include "parsers/ibdiagnet/db_csv_tally.h"
#include "parsers/ibdiagnet/db_csv_topology.h"
#include "parsers/ibdiagnet/frame.h"

#include <stdio.h>

/* What the line of column names says, besides the places of the reader's columns. */
struct layout {
    char separator;
    size_t length;
    uint32_t date, summary, port_guid;
    uint32_t numbers[4]; /* the columns that say what a row is about */
};

struct state {
    struct db_topology topology; /* first, since its readers take the state for it */
    struct index_map earlier;
    struct db_tallies tallies;
    bool is_open, has_header, promises_index, has_index;
    const struct db_section *reader; /* NULL while rows are passed over */
    struct db_tally *tally;          /* of the open section, if it is one that is read */
    uint32_t first_reading;
    size_t widest_header;
    bool is_cut_at_width; /* two headers end at that width: something cut the long lines */
    struct layout layout;
    struct csv_rows header, cells;
    struct db_row row;
};

struct span db_text(const struct db_row *row, unsigned column)
{
    struct span cell = csv_rows_cell(row->cells, row->columns[column]);
    return span_equals(cell, "N/A") || span_equals(cell, "NA") ? span_of("") : cell;
}

bool db_cell_number(struct span cell, uint64_t *value)
{
    bool is_number = span_starts_with(cell, "0x") ? span_to_hex(cell, value)
                                                  : span_to_decimal(cell, UINT64_MAX, value);
    return is_number && *value < UINT64_MAX - 1;
}

uint64_t db_number(const struct db_row *row, unsigned column)
{
    uint64_t value;
    return db_cell_number(db_text(row, column), &value) ? value : 0;
}

static void read_index_row(struct section *section, const struct db_row *row);

static const struct db_section container_sections[] = {
    {"INDEX_TABLE", "name rows", read_index_row},
    {"RUN_INFO", "date args", db_read_skipped_checks},
    {0},
};

static const struct db_section *find_reader(struct span name)
{
    const struct db_section *tables[] = {db_topology_sections, db_reading_sections,
                                         container_sections};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct db_section *reader = tables[i]; reader->name; reader++) {
            if (span_ends_with(span_of(reader->name), "_") ? span_starts_with(name, reader->name)
                                                           : span_equals(name, reader->name))
                return reader;
        }
    }
    return NULL;
}

/* NULL for a section that is not read. */
static struct db_tally *find_tally(struct section *section, struct span name)
{
    struct state *state = section->state;
    const struct db_section *reader = find_reader(name);
    return reader ? db_tally_of(&state->tallies, section, name, reader) : NULL;
}

static void read_index_row(struct section *section, const struct db_row *row)
{
    struct state *state = section->state;
    uint64_t rows;
    struct db_tally *tally = span_to_decimal(db_text(row, 1), UINT32_MAX, &rows)
                                 ? find_tally(section, db_text(row, 0))
                                 : NULL;
    if (tally) {
        tally->is_indexed = true;
        tally->stated_rows = MAX(tally->stated_rows, (uint32_t)rows);
    }
    state->tally = find_tally(section, span_of(row->section_name)); /* it may have moved */
}

static bool is_needed(const struct db_section *reader)
{
    return reader == &db_topology_sections[DB_NODES] || reader == &db_topology_sections[DB_PORTS] ||
           reader == &db_topology_sections[DB_LINKS];
}

/* Fails if the line names none of the columns. */
static bool read_header(struct state *state, struct span line)
{
    char separator = csv_guess_separator(line);
    csv_rows_release(&state->header);
    csv_rows_release(&state->cells);
    csv_rows_init(&state->header, separator);
    csv_rows_init(&state->cells, separator);
    csv_rows_feed_whole(&state->header, line);
    state->row.header = &state->header;
    state->row.cells = &state->cells;
    state->row.earlier = &state->earlier;
    state->layout =
        (struct layout){separator,
                        span_length(line),
                        csv_rows_find_column(&state->header, "date"),
                        csv_rows_find_column(&state->header, "summary"),
                        csv_rows_find_column(&state->header, "portguid"),
                        {csv_rows_find_column(&state->header, "nodeguid|nodeguid1"),
                         csv_rows_find_column(&state->header, "portnum|portnumber|portnum1"),
                         csv_rows_find_column(&state->header, "nodeguid2"),
                         csv_rows_find_column(&state->header, "portnum2")}};
    if (span_length(line) >= state->widest_header) {
        state->is_cut_at_width =
            span_length(line) == state->widest_header && is_needed(state->reader);
        state->widest_header = span_length(line);
    }
    bool names_any = state->layout.date != NONE;
    struct span names = span_of(state->reader->columns);
    for (unsigned i = 0; i < DB_COLUMNS_MAX; i++) {
        char name[48];
        struct span word = span_take_word(&names);
        snprintf(name, sizeof name, "%.*s", SPAN_ARGUMENTS(word));
        state->row.columns[i] = csv_rows_find_column(&state->header, name);
        names_any |= state->row.columns[i] != NONE;
    }
    return names_any;
}

static void start_section(struct section *section, struct span name)
{
    struct state *state = section->state;
    if (state->tally)
        state->tally->is_in_doubt = true;
    state->is_open = true;
    state->has_header = false;
    state->tally = find_tally(section, name);
    state->reader = state->tally ? state->tally->reader : NULL;
    state->row.section_name = section_text(section, name);
    state->first_reading = section->scan->readings.count;
}

static void end_section(struct section *section, struct span name)
{
    struct state *state = section->state;
    struct db_tally *open = state->tally;
    if (open && span_equals(name, open->name)) {
        open->end_line = section->line.number;
        open->is_in_doubt |= !state->has_header;
    } else {
        if (open) {
            /* Nothing tells where its own rows end, and the other section's begin. */
            db_tally_damage(open, section->line.number, "runs into another, so lines are missing");
            section->scan->readings.count = state->first_reading;
            if (open->reader == &db_topology_sections[DB_PORTS])
                db_topology_forget_ports(section);
        }
        struct db_tally *ended = find_tally(section, name);
        if (ended)
            db_tally_damage(ended, section->line.number, "lacks its START_ line, and is not used");
    }
    state->has_index |= span_equals(name, "INDEX_TABLE");
    state->is_open = false;
    state->reader = NULL;
    state->tally = NULL;
}

static bool read_boundary(struct section *section, struct span line)
{
    line = span_take_field(&line, ','); /* a spreadsheet pads every line with commas */
    if (span_take(&line, "START_"))
        start_section(section, line);
    else if (span_take(&line, "END_"))
        end_section(section, line);
    else
        return false;
    return true;
}

/* ibdiagnet does not escape the quotes in a Summary, which is its row's last cell. */
static void take_rest_as_summary(struct state *state, struct span line)
{
    struct csv_rows *cells = &state->cells;
    uint32_t column = state->layout.summary;
    if (!column || column >= cells->cell_ends.count ||
        column + 1 != state->header.cell_ends.count || cells->cell_ends.count == column + 1)
        return;
    for (uint32_t i = 0; i < column; i++)
        span_take_field(&line, state->layout.separator);
    if (span_take(&line, "\"") && span_ends_with(line, "\""))
        line.end--;
    strbuf_truncate(&cells->cells, cells->cell_ends.items[column - 1]);
    strbuf_add_span(&cells->cells, line);
    cells->cell_ends.items[column] = cells->cells.length;
    cells->cell_ends.count = column + 1;
}

static bool is_number_or_absent(struct span cell)
{
    uint64_t value;
    return span_is_empty(cell) || db_cell_number(cell, &value) || span_equals(cell, "N/A") ||
           span_equals(cell, "NA") || span_equals(cell, "-1");
}

/* All GUIDs are printed with the same number of digits. */
static bool ends_in_cut_guid(const struct state *state)
{
    uint32_t last = state->cells.cell_ends.count - 1;
    return last == state->layout.port_guid &&
           span_length(csv_rows_cell(&state->cells, last)) <
               span_length(csv_rows_cell(&state->cells, state->layout.numbers[0]));
}

/* What is wrong with the row, or NULL. */
static const char *find_damage(const struct state *state, struct span line)
{
    uint32_t cells = state->cells.cell_ends.count;
    uint32_t columns = state->header.cell_ends.count;
    bool is_as_wide = span_length(line) == state->layout.length;
    if (cells + 1 < columns || ends_in_cut_guid(state) ||
        (is_as_wide && (cells < columns ||
                        (state->is_cut_at_width && span_length(line) == state->widest_header))))
        return "has a row that is cut short";
    /* Free text can spill into further cells. */
    if (cells > columns && span_find(line, "\""))
        return is_as_wide && is_needed(state->reader) ? "has a row that is cut short" : NULL;
    if (cells > columns + 1 ||
        (cells > columns && !span_is_empty(csv_rows_cell(&state->cells, columns))))
        return is_needed(state->reader) || state->layout.date != NONE
                   ? "has a row with too many cells"
                   : NULL;
    for (size_t i = 0; i < COUNT_OF(state->layout.numbers); i++) {
        if (!is_number_or_absent(csv_rows_cell(&state->cells, state->layout.numbers[i])))
            return "has a row whose GUID or port is not a number";
    }
    return NULL;
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    csv_rows_feed_whole(&state->cells, line);
    take_rest_as_summary(state, line);
    state->tally->rows++;
    const char *damage = find_damage(state, line);
    if (damage) {
        db_tally_damage(state->tally, section->line.number, damage);
        return LINE_BROKEN;
    }
    if (state->layout.date != NONE && strcmp(state->reader->name, "RUN_INFO") == 0)
        ibdiagnet_read_time(csv_rows_cell(&state->cells, state->layout.date), &section->scan->time);
    state->reader->read(section, &state->row);
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    state->promises_index |= span_starts_with(line, "# INDEX_TABLE");
    if (span_starts_with(line, "# INDEX_TABLE") || read_boundary(section, line))
        return LINE_READ;
    if (!state->is_open)
        return LINE_FOREIGN;
    if (section->line.is_unterminated)
        return LINE_BROKEN;
    if (!state->reader)
        return LINE_PASSED_OVER;
    if (state->has_header)
        return read_row(section, line);
    state->has_header = true;
    if (read_header(state, line))
        return LINE_READ;
    db_tally_damage(state->tally, section->line.number,
                    "lacks its line of column names, and is not used");
    state->reader = NULL;
    return LINE_BROKEN;
}

/* A section of readings that lacks rows may hide a fault, but leaves the topology whole. */
static void check_section(struct section *section, const struct db_tally *tally)
{
    /* A needed section makes the scan partial. Some versions are said to garble the START_ line of
     * CABLE_INFO in every file. */
    bool hides_faults =
        !is_needed(tally->reader) && (strcmp(tally->name, "CABLE_INFO") != 0 || tally->rows);
    if (db_tally_check(tally, section, hides_faults)) {
        if (tally->end_line && strcmp(tally->name, "SM_INFO") == 0)
            section_add_reading(
                section, (struct reading){.kind = READING_ALL_MANAGERS, .line = tally->end_line});
    } else if (is_needed(tally->reader)) {
        scan_mark_partial(section->scan, "some of its rows are damaged or missing");
    }
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    unsigned needed = 0;
    bool has_all_links = false;
    ARRAY_EACH (const struct db_tally, tally, state->tallies.sections) {
        check_section(section, tally);
        needed += is_needed(tally->reader) && (tally->end_line || tally->is_indexed);
        has_all_links |= tally->reader == &db_topology_sections[DB_LINKS] && tally->is_indexed;
    }
    if (state->is_open || needed < DB_NEEDED_SECTIONS ||
        (state->promises_index && !state->has_index))
        scan_mark_partial(section->scan, "it ends before its last section");
    db_topology_finish(section, has_all_links);
    db_tallies_release(&state->tallies);
    index_map_release(&state->earlier);
    csv_rows_release(&state->header);
    csv_rows_release(&state->cells);
}

static bool recognizes_line(struct span line)
{
    if (span_starts_with(line, "# INDEX_TABLE"))
        return true;
    if (!span_take(&line, "START_"))
        return false;
    struct span name = span_take_field(&line, ',');
    return span_equals(name, "RUN_INFO") || span_equals(name, "NODES");
}

const struct format format_db_csv = {
    .traits.name = "ibdiagnet-db-csv",
    .traits.has_topology = true,
    .traits.shows_state = true,
    .traits.omits_unlinked = true,
    .holds_keys = true,
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
