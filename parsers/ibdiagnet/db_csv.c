/* ibdiagnet2.db_csv: sections of CSV between START_ and END_ lines. This file reads the container
 * and the topology. The columns MKey and Sm_Key are secrets, and are never asked for. */
#include "parsers/ibdiagnet/db_csv.h"

#include "parsers/ibdiagnet/frame.h"

struct db_port {
    struct row row;
    uint32_t widths, speeds; /* masks of what is supported and enabled */
    uint32_t peer;
};

struct state {
    bool is_open, has_header, promises_index, has_index;
    unsigned ended_topology_sections;
    const struct db_section *reader;
    struct csv_rows header, cells;
    struct db_row row;
    ARRAY(struct db_port) ports;
    struct index_map port_by_place;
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

static void read_run_info(struct section *section, const struct db_row *row)
{
    ibdiagnet_read_time(db_text(row, 0), &section->scan->time);
}

static void read_node(struct section *section, const struct db_row *row)
{

    /* A description with a quote and a comma in it spills into further cells. */
    struct db_row shifted = *row;
    uint32_t surplus = row->cells->cell_ends.count -
                       MIN(row->cells->cell_ends.count, row->header->cell_ends.count);
    for (unsigned i = 1; i < DB_COLUMNS_MAX; i++)
        shifted.columns[i] +=
            shifted.columns[i] != NONE && shifted.columns[i] > row->columns[0] ? surplus : 0;
    uint64_t type = db_number(&shifted, 2);
    if (!db_number(&shifted, 1) || (type && !node_kind_from_type(type))) {
        scan_mark_partial(section->scan, "some of its nodes have no GUID");
        return;
    }
    uint32_t index =
        scan_node_by_node_guid(section->scan, db_number(&shifted, 1), section->line.number);
    struct scan_node *node = &section->scan->nodes.items[index];
    node->kind = (uint8_t)node_kind_from_type(type);
    node->port_count = (uint8_t)db_number(&shifted, 3);
    node->system_guid = db_number(&shifted, 4);
    node->port_guid = db_number(&shifted, 5);
    node->device_id = (uint16_t)db_number(&shifted, 6);
    node->is_described = true;
    index_map_claim(&section->scan->by_port_guid, node->port_guid, index);
    if (!surplus)
        section_name_node(section, index, db_text(row, 0), true);
}

/* The port that a node GUID and the number in the next column name, or NULL. */
static struct db_port *port_at(struct section *section, const struct db_row *row, unsigned column)
{
    struct state *state = section->state;
    uint64_t guid = db_number(row, column);
    uint64_t number = db_number(row, column + 1);
    if (!guid || !number || number > PORT_NUMBER_MAX)
        return NULL;
    uint32_t index =
        index_map_claim(&state->port_by_place, hash_mix(guid, number), state->ports.count);
    if (index == state->ports.count) {
        struct row_end end = {.node =
                                  scan_node_by_node_guid(section->scan, guid, section->line.number),
                              .number = (uint8_t)number};
        *ARRAY_PUSH(state->ports) = (struct db_port){
            .row = {.local = end, .peer.node = NONE, .line = section->line.number}, .peer = NONE};
    }
    return &state->ports.items[index];
}

/* An old bit can stand beside the true one, and the highest bit is not always the fastest. */
static enum speed speed_from_mask(uint64_t mask)
{
    static const struct {
        uint32_t bit;
        enum speed speed;
    } order[] = {{0x1000000, SPEED_XDR}, {0x800, SPEED_NDR},      {0x400, SPEED_HDR},
                 {0x200, SPEED_EDR},     {0x100, SPEED_FDR},      {0x20000, SPEED_UNKNOWN},
                 {0x10000, SPEED_FDR10}, {4, SPEED_QDR_OR_FDR10}, {2, SPEED_DDR},
                 {1, SPEED_SDR}};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (mask & order[i].bit)
            return order[i].speed;
    }
    return SPEED_UNKNOWN;
}

static void read_port(struct section *section, const struct db_row *row)
{
    uint64_t printed;
    uint16_t lid =
        db_cell_number(db_text(row, 3), &printed) ? lid_from_number(printed) : LID_UNKNOWN;
    uint8_t lmc = db_number(row, 4) & 7;
    struct db_port *port = port_at(section, row, 0);
    uint32_t index = index_map_get(&section->scan->by_node_guid, db_number(row, 0));
    struct scan_node *node = index == NONE ? NULL : &section->scan->nodes.items[index];
    if (!port && node && node->kind == KIND_SWITCH) {
        node->lid = lid;
        node->lmc = lmc;
    }
    if (!port || !node)
        return;
    if (node->kind != KIND_SWITCH)
        port->row.local = (struct row_end){
            db_number(row, 2), port->row.local.label, index, lid, port->row.local.number, lmc};
    port->row.logical = (uint8_t)(db_number(row, 5) <= LOGICAL_ACTIVE ? db_number(row, 5) : 0);
    port->row.physical = (uint8_t)(db_number(row, 6) <= PHYSICAL_TEST ? db_number(row, 6) : 0);
    if (port->row.logical != LOGICAL_DOWN)
        port->row.rate = (struct rate){width_from_mask((unsigned)db_number(row, 7)),
                                       (uint8_t)speed_from_mask(db_number(row, 8))};
    port->widths = (uint32_t)db_number(row, 9);
    port->speeds = (uint32_t)db_number(row, 10);
}

static void read_label(struct section *section, const struct db_row *row)
{
    struct db_port *port = port_at(section, row, 0);
    if (port && !span_is_empty(db_text(row, 2)))
        port->row.local.label = section_text(section, db_text(row, 2));
}

static void read_link(struct section *section, const struct db_row *row)
{
    struct state *state = section->state;
    bool is_link = port_at(section, row, 0) && port_at(section, row, 2);
    struct db_port *a = is_link ? port_at(section, row, 0) : NULL;
    struct db_port *b = is_link ? port_at(section, row, 2) : NULL;
    if (!a || !b) {
        scan_mark_partial(section->scan, "some of its links name no port");
        return;
    }
    a->peer = (uint32_t)(b - state->ports.items);
    b->peer = (uint32_t)(a - state->ports.items);
}

static const struct db_section topology_sections[] = {
    {"NODES", "nodedesc nodeguid nodetype numports systemimageguid portguid deviceid", read_node},
    {"PORTS",
     "nodeguid portnum|portnumber portguid lid lmc portstate portphystate linkwidthactv "
     "linkspeedactv linkwidthen linkspeeden",
     read_port},
    {"LINKS", "nodeguid1 portnum1 nodeguid2 portnum2", read_link},
    {"PORT_HIERARCHY_INFO", "nodeguid portnum|portnumber label", read_label},
    {"RUN_INFO", "date", read_run_info},
    {0},
};

enum { NEEDED_SECTIONS = 3 };

static const struct db_section *find_reader(struct span name)
{
    const struct db_section *tables[] = {topology_sections, db_reading_sections};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct db_section *reader = tables[i]; reader->name; reader++) {
            if (span_ends_with(span_of(reader->name), "_") ? span_starts_with(name, reader->name)
                                                           : span_equals(name, reader->name))
                return reader;
        }
    }
    return NULL;
}

static void read_header(struct state *state, struct span line)
{
    csv_rows_release(&state->header);
    csv_rows_release(&state->cells);
    csv_rows_init(&state->header, csv_guess_separator(line));
    csv_rows_init(&state->cells, csv_guess_separator(line));
    csv_rows_feed(&state->header, line);
    state->row.header = &state->header;
    state->row.cells = &state->cells;
    struct span names = span_of(state->reader->columns);
    for (unsigned i = 0; i < DB_COLUMNS_MAX; i++) {
        char name[48];
        struct span word = span_take_word(&names);
        snprintf(name, sizeof name, "%.*s", SPAN_ARGUMENTS(word));
        state->row.columns[i] = csv_rows_find_column(&state->header, name);
    }
    state->has_header = true;
}

static bool read_boundary(struct section *section, struct span line)
{
    struct state *state = section->state;
    line = span_take_field(&line, ','); /* a spreadsheet pads every line with commas */
    if (span_take(&line, "START_")) {
        state->is_open = true;
        state->has_header = false;
        state->reader = find_reader(line);
        state->row.section_name = section_text(section, line);
    } else if (span_take(&line, "END_")) {
        for (unsigned i = 0; i < NEEDED_SECTIONS; i++)
            state->ended_topology_sections |= (unsigned)(state->reader == &topology_sections[i])
                                              << i;
        if (span_equals(line, "SM_INFO"))
            section_add_reading(section, (struct reading){.kind = READING_ALL_MANAGERS});
        state->has_index |= span_equals(line, "INDEX_TABLE");
        state->is_open = false;
        state->reader = NULL;
    } else {
        return false;
    }
    return true;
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
        return LINE_READ;
    if (!state->has_header) {
        read_header(state, line);
        return LINE_READ;
    }
    csv_rows_feed_whole(&state->cells, line);
    if (state->cells.cell_ends.count + 1 < state->header.cell_ends.count) {
        if (state->reader->read == read_link || state->reader->read == read_port)
            scan_mark_partial(section->scan, "some of its rows are damaged");
        return LINE_BROKEN;
    }
    state->reader->read(section, &state->row);
    return LINE_READ;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    struct scan *scan = section->scan;
    if (state->is_open || state->ended_topology_sections != (1U << NEEDED_SECTIONS) - 1 ||
        (state->promises_index && !state->has_index))
        scan_mark_partial(scan, "it ends before its last section");
    ARRAY_EACH (struct db_port, port, state->ports) {
        struct row row = port->row;
        if (port->peer != NONE) {
            const struct db_port *peer = &state->ports.items[port->peer];
            row.presence = PORT_LINKED;
            row.peer = peer->row.local;
            row.supported_rate =
                (struct rate){port->widths & peer->widths & 2 ? 4 : 0,
                              (uint8_t)speed_from_mask(port->speeds & peer->speeds)};
        } else if (row.logical == LOGICAL_DOWN || (row.logical && !scan->gap)) {
            row.presence = row.logical == LOGICAL_DOWN ? PORT_DOWN : PORT_SILENT;
        }
        if (row.presence)
            scan_add_row(scan, &row);
    }
    ARRAY_EACH (struct scan_node, node, scan->nodes)
        node->is_open_ended = true;
    free(state->ports.items);
    index_map_release(&state->port_by_place);
    csv_rows_release(&state->header);
    csv_rows_release(&state->cells);
}

static bool recognizes_line(struct span line)
{
    return span_starts_with(line, "# INDEX_TABLE") || span_equals(line, "START_RUN_INFO") ||
           span_equals(line, "START_NODES");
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
