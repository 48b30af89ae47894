/* ibdiagnet2.db_csv: sections of CSV between START_ and END_ lines. This file reads the container.
 * The columns MKey and Sm_Key are secrets, and are never asked for. */
#include "parsers/ibdiagnet/db_csv.h"

/* How many rows a section had, to hold against the index table. */
struct db_tally {
    const struct db_reader *reader;
    const char *name;
    uint32_t line; /* where the section is damaged, or else where it is first named */
    uint32_t rows, stated_rows;
    uint32_t end_line;  /* 0 unless its own END_ line was met */
    bool is_indexed;    /* the index table states its rows */
    bool is_in_doubt;   /* it lacks a line of its frame, so it may lack rows too */
    const char *damage; /* the first that is certain; it completes "section NAME ..." */
};

/* Columns that any section may have. The first four say what a row is about. */
enum { NODE_GUID, PORT_NUMBER, PEER_GUID, PEER_NUMBER, PORT_GUID, SUMMARY, DATE, CHECKED_COUNT };
static const char checked_columns[] = "nodeguid|nodeguid1 portnum|portnumber|portnum1 nodeguid2 "
                                      "portnum2 portguid summary date";

struct state {
    struct db db;
    ARRAY(struct db_tally *) tallies;
    struct index_map tally_by_name;
    bool is_open, has_header, promises_index, has_index;
    struct db_tally *tally;         /* of the open section, if it is one that is read */
    const struct db_reader *reader; /* NULL while rows are passed over */
    uint32_t first_reading;
    uint32_t checked[CHECKED_COUNT];
    size_t header_width, widest_header;
    bool is_cut_at_width; /* two headers end at that width: something cut the long lines */
};

struct span db_text(const struct db *db, unsigned column)
{
    struct span cell = csv_rows_cell(&db->cells, db->columns[column]);
    return span_equals(cell, "N/A") || span_equals(cell, "NA") ? span_of("") : cell;
}

bool db_cell_number(struct span cell, uint64_t *value)
{
    bool is_number = span_starts_with(cell, "0x") ? span_to_hex(cell, value)
                                                  : span_to_decimal(cell, UINT64_MAX, value);
    return is_number && *value < UINT64_MAX - 1;
}

uint64_t db_number(const struct db *db, unsigned column)
{
    uint64_t value;
    return db_cell_number(db_text(db, column), &value) ? value : 0;
}

static void read_index_row(struct db *db);

static const struct db_reader *find_reader(struct span name)
{
    static const struct db_reader of_index[] = {{"INDEX_TABLE", "name rows", read_index_row}, {0}};
    const struct db_reader *tables[] = {db_topology_readers, db_reading_readers, of_index};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct db_reader *reader = tables[i]; reader->name; reader++) {
            if (span_ends_with(span_of(reader->name), "_") ? span_starts_with(name, reader->name)
                                                           : span_equals(name, reader->name))
                return reader;
        }
    }
    return NULL;
}

/* Finds a section's tally, or adds it. NULL for a section that is not read. */
static struct db_tally *tally_of(struct section *section, struct span name)
{
    struct state *state = section->state;
    struct db_tally tally = {find_reader(name), .line = section->line.number};
    if (!tally.reader)
        return NULL;
    uint32_t index = index_map_claim(&state->tally_by_name, hash_span(name), state->tallies.count);
    if (index == state->tallies.count) {
        tally.name = section_text(section, name);
        *ARRAY_PUSH(state->tallies) = arena_copy(&section->capture->arena, &tally, sizeof tally);
    }
    return state->tallies.items[index];
}

static void note_damage(const struct section *section, struct db_tally *tally, const char *cause)
{
    if (tally && !tally->damage) {
        tally->damage = cause;
        tally->line = section->line.number;
    }
}

static void read_index_row(struct db *db)
{
    uint64_t rows;
    struct db_tally *tally = span_to_decimal(db_text(db, 1), UINT32_MAX, &rows)
                                 ? tally_of(db->section, db_text(db, 0))
                                 : NULL;
    if (tally) {
        tally->is_indexed = true;
        tally->stated_rows = MAX(tally->stated_rows, (uint32_t)rows);
    }
}

static bool is_needed(const struct db_reader *reader)
{
    return reader == &db_topology_readers[DB_NODES] || reader == &db_topology_readers[DB_PORTS] ||
           reader == &db_topology_readers[DB_LINKS];
}

static bool read_header(struct state *state, struct span line)
{
    struct db *db = &state->db;
    csv_rows_begin(&db->header, csv_guess_separator(line));
    csv_rows_begin(&db->cells, db->header.separator);
    csv_rows_feed_whole(&db->header, line);
    state->header_width = span_length(line);
    if (span_length(line) >= state->widest_header) {
        state->is_cut_at_width =
            span_length(line) == state->widest_header && is_needed(state->reader);
        state->widest_header = span_length(line);
    }
    csv_rows_find_columns(&db->header, checked_columns, state->checked, CHECKED_COUNT);
    return csv_rows_find_columns(&db->header, state->reader->columns, db->columns, DB_COLUMNS_MAX);
}

static void start_section(struct section *section, struct span name)
{
    struct state *state = section->state;
    if (state->tally)
        state->tally->is_in_doubt = true;
    state->is_open = true;
    state->has_header = false;
    state->tally = tally_of(section, name);
    state->reader = state->tally ? state->tally->reader : NULL;
    state->db.section_name = section_text(section, name);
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
        note_damage(section, open, "runs into another, so lines are missing");
        note_damage(section, tally_of(section, name), "lacks its START_ line, and is not used");
        /* Nothing tells where its own rows end, and the other section's begin. */
        if (open)
            section->scan->readings.count = state->first_reading;
        if (open && open->reader == &db_topology_readers[DB_PORTS])
            db_forget_ports(&state->db);
    }
    state->has_index |= span_equals(name, "INDEX_TABLE");
    state->is_open = false;
    state->reader = NULL;
    state->tally = NULL;
}

/* ibdiagnet does not escape the quotes in a Summary, which is its row's last cell. */
static void take_rest_as_summary(struct state *state, struct span line)
{
    struct csv_rows *cells = &state->db.cells;
    uint32_t column = state->checked[SUMMARY];
    if (!column || column == NONE || column + 1 != state->db.header.cell_ends.count ||
        cells->cell_ends.count <= column + 1)
        return;
    for (uint32_t i = 0; i < column; i++)
        span_take_field(&line, cells->separator);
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

/* What is wrong with the row, or NULL. */
static const char *find_damage(const struct state *state, struct span line)
{
    const struct csv_rows *row = &state->db.cells;
    uint32_t cells = row->cell_ends.count;
    uint32_t columns = state->db.header.cell_ends.count;
    bool is_as_wide = span_length(line) == state->header_width;
    /* All GUIDs are printed with the same number of digits. */
    bool ends_in_cut_guid = cells - 1 == state->checked[PORT_GUID] &&
                            span_length(csv_rows_cell(row, cells - 1)) <
                                span_length(csv_rows_cell(row, state->checked[NODE_GUID]));
    if (cells + 1 < columns || ends_in_cut_guid ||
        (is_as_wide && (cells < columns ||
                        (state->is_cut_at_width && span_length(line) == state->widest_header))))
        return "has a row that is cut short";
    /* Free text can spill into further cells. */
    if (cells > columns && span_find(line, "\""))
        return is_as_wide && is_needed(state->reader) ? "has a row that is cut short" : NULL;
    if (cells > columns + 1 || (cells > columns && !span_is_empty(csv_rows_cell(row, columns))))
        return is_needed(state->reader) || state->checked[DATE] != NONE
                   ? "has a row with too many cells"
                   : NULL;
    for (unsigned i = NODE_GUID; i <= PEER_NUMBER; i++) {
        if (!is_number_or_absent(csv_rows_cell(row, state->checked[i])))
            return "has a row whose GUID or port is not a number";
    }
    return NULL;
}

/* The first row of a section names its columns. */
static enum line_verdict read_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (section->line.is_unterminated)
        return LINE_BROKEN;
    if (!state->reader)
        return LINE_PASSED_OVER;
    if (!state->has_header) {
        state->has_header = true;
        if (read_header(state, line))
            return LINE_READ;
        note_damage(section, state->tally, "lacks its line of column names, and is not used");
        state->reader = NULL;
        return LINE_BROKEN;
    }
    csv_rows_feed_whole(&state->db.cells, line);
    take_rest_as_summary(state, line);
    state->tally->rows++;
    const char *damage = find_damage(state, line);
    if (damage)
        note_damage(section, state->tally, damage);
    else
        state->reader->read(&state->db);
    return damage ? LINE_BROKEN : LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    state->db.section = section;
    /* A spreadsheet pads every line with commas. */
    if (span_starts_with(line, "# INDEX_TABLE"))
        state->promises_index = true;
    else if (span_take(&line, "START_"))
        start_section(section, span_take_field(&line, ','));
    else if (span_take(&line, "END_"))
        end_section(section, span_take_field(&line, ','));
    else
        return state->is_open ? read_row(section, line) : LINE_FOREIGN;
    return LINE_READ;
}

/* Tells the user what the section lacks. */
static void check_section(struct section *section, const struct db_tally *tally)
{
    const char *cause = tally->damage;
    if (!cause && tally->rows < tally->stated_rows)
        cause = arena_format(&section->capture->arena,
                             "has %u of the %u rows that the index table states", tally->rows,
                             tally->stated_rows);
    if (!cause && tally->is_in_doubt && !tally->is_indexed)
        cause = "lacks its first or last lines";
    if (!cause) {
        if (tally->end_line && strcmp(tally->name, "SM_INFO") == 0)
            section_add_reading(
                section, (struct reading){.kind = READING_ALL_MANAGERS, .line = tally->end_line});
        return;
    }
    /* A section of readings that lacks rows may hide a fault, but leaves the topology whole. Some
     * versions are said to garble the START_ line of CABLE_INFO in every file. */
    bool hides_faults =
        !is_needed(tally->reader) && (strcmp(tally->name, "CABLE_INFO") != 0 || tally->rows);
    (hides_faults ? capture_limit : capture_note)(section->capture, "%s:%u: section %s %s",
                                                  section_path(section), tally->line, tally->name,
                                                  cause);
    if (is_needed(tally->reader))
        scan_mark_partial(section->scan, "some of its rows are damaged or missing");
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    unsigned needed = 0;
    bool has_all_links = false;
    POINTER_EACH (const struct db_tally, tally, state->tallies) {
        check_section(section, tally);
        needed += is_needed(tally->reader) && (tally->end_line || tally->is_indexed);
        has_all_links |= tally->reader == &db_topology_readers[DB_LINKS] && tally->is_indexed;
    }
    if (state->is_open || needed < DB_NEEDED_SECTIONS ||
        (state->promises_index && !state->has_index))
        scan_mark_partial(section->scan, "it ends before its last section");
    state->db.section = section;
    db_finish_topology(&state->db, has_all_links);
    free(state->tallies.items);
    index_map_release(&state->tally_by_name);
    index_map_release(&state->db.fan_values);
    csv_rows_release(&state->db.header);
    csv_rows_release(&state->db.cells);
}

static bool recognizes_line(struct span line)
{
    if (!span_take(&line, "START_"))
        return span_starts_with(line, "# INDEX_TABLE");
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
