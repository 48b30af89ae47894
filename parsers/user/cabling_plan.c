#include "parsers/user/cabling_plan.h"

#include "parsers/user/plan_headings.h"
#include "src/base/printable.h"

/* "MQM8700 leaf01 CFG: main=4x" */
static const char topo_system[] = "^([\\w.-]+)\\s+([^\\s,;>]+)(?:\\s+CFG\\s*:.*|\\s+#.*)?$";
/* "P2 -4x-50G-> HCA_mlx5_3 node07 mlx5_0/P1" */
static const char topo_cable[] =
    "^(\\S+?)\\s*-(?:(\\d+x)-)?(?:([\\w.]+)-)?>\\s*(\\S+)\\s+(\\S+)\\s+(\\S+)(?:\\s+#.*)?$";
/* What spreadsheets make of the labels 1/20/1 and 20/1. */
static const char date[] = "^(?:\\d\\d?[/.]\\d\\d?[/.](?:\\d{4}|0\\d)|\\d{4}-\\d\\d-\\d\\d.*|"
                           "\\d\\d?[-. ]+[A-Z][a-z]{2}|[A-Z][a-z]{2}[- ]\\d\\d)$";
/* What people write for a port without a cable. */
static const char placeholder[] =
    "(?i)^(?:[-?]+|n/?[ac]|none|spare|empty|unused|free|reserved|tbd)$";
/* "200G", "400 Gb/s" or "HDR100": all lanes together. */
static const char bandwidth[] =
    "(?i)^(?:[a-z]DR[ -]?)?(\\d{1,4})\\s*(?:G(?:b(?:it)?(?:/?s|ps)?)?)?$";

/* The columns that are of neither end. */
enum {
    LINK_WIDTH,
    LINK_SPEED,
    LINK_BARE_PORT,
    CABLE_ID,
    CABLE_LENGTH,
    CABLE_PART,
    LINK_COLUMN_COUNT
};
static const char link_headings[] =
    "width|linkwidth speed|linkspeed|rate port|portnumber|portnum|portno "
    "cableid|cable|cablelabel|cableno|cablenumber|id length|cablelength "
    "cablepn|pn|partnumber|cablepartnumber|part";

struct reader {
    struct cabling_plan *plan;
    enum { SYNTAX_UNKNOWN, SYNTAX_TOPO, SYNTAX_SHEET } syntax;
    const char *system, *system_type; /* whose cables a .topo file is listing */

    struct csv_rows rows;
    uint64_t header_hash;             /* long sheets repeat it */
    uint32_t columns[2][FIELD_COUNT]; /* for each end; NONE where the sheet lacks one */
    uint32_t link_columns[LINK_COLUMN_COUNT];
    bool has_loose_port; /* there is one Port column, and its heading names no end */
};

static uint64_t end_key(const struct planned_end *end)
{
    return hash_mix(hash_mix(hash_text(end->name), hash_text(end->port)), end->guid);
}

static void add_link(struct cabling_plan *plan, const struct planned_link *link)
{
    uint64_t key = end_key(&link->ends[0]) + end_key(&link->ends[1]);
    if (index_map_claim(&plan->by_ends, key, plan->links.count) == plan->links.count)
        *ARRAY_PUSH(plan->links) = *link;
}

static bool read_header(struct reader *reader, bool takes_vague_names)
{
    plan_headings_find(reader->columns, &reader->rows, takes_vague_names);
    csv_rows_find_columns(&reader->rows, link_headings, reader->link_columns, LINK_COLUMN_COUNT);
    reader->has_loose_port =
        reader->link_columns[LINK_BARE_PORT] != NONE &&
        MAX(reader->columns[0][FIELD_PORT], reader->columns[1][FIELD_PORT]) == NONE;

    bool has_port = false;
    for (int end = 0; end < 2; end++) {
        const uint32_t *columns = reader->columns[end];
        if (columns[FIELD_NAME] == NONE && columns[FIELD_GUID] == NONE)
            return false;
        has_port |= columns[FIELD_PORT] != NONE || columns[FIELD_LABEL] != NONE;
    }
    return has_port;
}

/* Without the marks that keep a spreadsheet from changing a text: 'text, ="text" and (text). */
static const char *cell_text(struct reader *reader, struct user_file *file, int end,
                             enum sheet_field field)
{
    struct span cell = csv_rows_cell(&reader->rows, reader->columns[end][field]);
    bool is_wrapped = span_length(cell) > 2 &&
                      ((span_ends_with(cell, "\"") && span_take(&cell, "=\"")) ||
                       (field != FIELD_NAME && span_ends_with(cell, ")") && span_take(&cell, "(")));
    cell.end -= is_wrapped;
    span_take(&cell, "'");
    return pattern_find(placeholder, cell) ? "" : printable_name(file->arena, cell);
}

/* Its port is in the column of `port_side`. */
static struct planned_end read_end(struct reader *reader, struct user_file *file, int side,
                                   int port_side)
{
    struct planned_end end = {
        cell_text(reader, file, side, FIELD_NAME), cell_text(reader, file, port_side, FIELD_PORT),
        0, cell_text(reader, file, side, FIELD_RACK), cell_text(reader, file, side, FIELD_UNIT)};
    const char *adapter = cell_text(reader, file, side, FIELD_ADAPTER);
    struct span guid = span_of(cell_text(reader, file, side, FIELD_GUID));
    if (!*end.name)
        end.name = guid.start;
    if (!*end.port)
        end.port = cell_text(reader, file, side, FIELD_LABEL);
    if (pattern_find(date, span_of(end.port)))
        user_file_reject(file,
                         "the port '%s' is a label that a spreadsheet took for a date; "
                         "format its column as text, and enter it again",
                         end.port);
    if (*adapter)
        end.port = arena_format(file->arena, "%s%s%s", adapter, *end.port ? "/" : "", end.port);
    span_to_hex(guid, &end.guid);
    return end;
}

static void read_rate(struct reader *reader, struct user_file *file, struct planned_link *link)
{
    struct span width = csv_rows_cell(&reader->rows, reader->link_columns[LINK_WIDTH]);
    struct span speed = csv_rows_cell(&reader->rows, reader->link_columns[LINK_SPEED]);
    uint64_t number = 0;
    if (span_take_decimal(&width, 12, &number))
        link->rate.width = (uint8_t)number;
    if (span_is_empty(speed) || rate_from_text(speed, &link->rate) ||
        pattern_find(placeholder, speed))
        return;
    struct pattern *match = pattern_find(bandwidth, speed);
    if (match && span_to_decimal(pattern_group(match, 1), UINT16_MAX, &number))
        link->megabits = (uint32_t)number * 1000;
    else
        user_file_reject(file, "'%.*s' is not a speed such as HDR, 4x HDR or 200G",
                         SPAN_ARGUMENTS(speed));
}

static void read_row(struct reader *reader, struct user_file *file)
{
    struct planned_link link = {{read_end(reader, file, 0, 0), read_end(reader, file, 1, 1)},
                                .line = file->line.number};
    for (int end = 0; end < 2; end++) {
        if (!*link.ends[end].name && *link.ends[end].port && *link.ends[!end].name)
            user_file_reject(file, "the port '%s' has no node", link.ends[end].port);
    }
    /* Sheets have rows for headings and for spare ports. */
    if (!*link.ends[0].name || !*link.ends[1].name)
        return;
    read_rate(reader, file, &link);
    for (int end = 0; reader->has_loose_port && end < 2; end++)
        link.other_ports[end] = read_end(reader, file, end, !end).port;
    struct strbuf cable = {0};
    for (size_t i = CABLE_ID; i <= CABLE_PART; i++) {
        struct span cell = csv_rows_cell(&reader->rows, reader->link_columns[i]);
        if (!span_is_empty(cell))
            strbuf_format(&cable, "%s%s", cable.length ? ", " : "",
                          printable_name(file->arena, cell));
    }
    link.cable = strbuf_finish(&cable, file->arena);
    add_link(reader->plan, &link);
}

static void read_sheet_line(struct reader *reader, struct user_file *file)
{
    struct span line = file->line.text;
    if (reader->syntax != SYNTAX_SHEET && !file->open_row_line)
        csv_rows_begin(&reader->rows, csv_guess_separator(line));
    /* Lines come trimmed, and tabs at the start are empty cells. */
    if (reader->rows.separator == '\t')
        line.start -= file->line.indent;
    if (!csv_rows_feed_from(&reader->rows, file, line))
        return;
    uint64_t hash = hash_span(strbuf_span(&reader->rows.cells));
    if (reader->syntax == SYNTAX_SHEET && hash != reader->header_hash)
        read_row(reader, file);
    /* Beside two better headings, "Name" is the cable's. */
    if (reader->syntax != SYNTAX_SHEET &&
        (read_header(reader, false) || read_header(reader, true))) {
        reader->syntax = SYNTAX_SHEET;
        reader->header_hash = hash;
    }
}

static const char *group_text(struct user_file *file, const struct pattern *match, unsigned group)
{
    return printable_name(file->arena, pattern_group(match, group));
}

/* In "HCA_mlx5_3 node07 mlx5_0/P1", it is not known which of the two names the adapter. */
static struct planned_end make_topo_end(const char *type, const char *name, const char *port)
{
    struct span adapter = span_of(type);
    const char *slash = strchr(port, '/');
    bool is_in_doubt = span_take(&adapter, "HCA_") && span_starts_with(adapter, "mlx") && slash &&
                       !span_equals((struct span){port, slash}, adapter.start);
    return (struct planned_end){name, is_in_doubt ? slash + 1 : port, .guid = 0};
}

static void read_topo_line(struct reader *reader, struct user_file *file)
{
    struct pattern *match = pattern_find(topo_cable, file->line.text);
    if (match && reader->system) {
        struct planned_link link = {
            {make_topo_end(reader->system_type, reader->system, group_text(file, match, 1)),
             make_topo_end(group_text(file, match, 4), group_text(file, match, 5),
                           group_text(file, match, 6))},
            .line = file->line.number};
        rate_from_text(pattern_group(match, 2), &link.rate);
        link.rate.speed = (uint8_t)speed_from_lane_rate(pattern_group(match, 3));
        add_link(reader->plan, &link);
    } else if ((match = pattern_find(topo_system, file->line.text))) {
        reader->system_type = group_text(file, match, 1);
        reader->system = group_text(file, match, 2);
    } else {
        user_file_reject(file, "expected 'TYPE NAME', or 'PORT -> PEERTYPE PEERNAME PEERPORT'");
    }
}

/* A sheet's first cell can be the heading "#", or an error such as #REF!. */
static bool is_comment(const struct reader *reader, struct span line)
{
    if (!span_take(&line, "#"))
        return false;
    if (reader->syntax == SYNTAX_SHEET)
        return span_peek(line) == ' ';
    return span_peek(span_trim(line)) != csv_guess_separator(line) && span_peek(line) != '\t';
}

/* A sheet can begin with a title that looks like a system line, so the first cable decides. */
static void read_line(struct user_file *file, void *context)
{
    struct reader *reader = context;
    struct span line = file->line.text;
    if (!file->open_row_line && is_comment(reader, line))
        return;
    if (reader->syntax == SYNTAX_UNKNOWN && reader->system && pattern_find(topo_cable, line)) {
        reader->syntax = SYNTAX_TOPO;
        file->open_row_line = 0; /* a quote in a title opened no cell */
    }
    if (reader->syntax == SYNTAX_TOPO ||
        (reader->syntax == SYNTAX_UNKNOWN && pattern_find(topo_system, line)))
        read_topo_line(reader, file);
    else
        read_sheet_line(reader, file);
}

const char *cabling_plan_read(struct cabling_plan *plan, struct arena *arena, const char *path)
{
    *plan = (struct cabling_plan){.path = printable_copy(arena, span_of(path))};
    struct reader reader = {.plan = plan};
    const char *error = user_file_read(arena, path, USER_LINES_MAX, read_line, &reader);
    if (!error && !plan->links.count)
        error =
            arena_format(arena,
                         "%s: it plans no link; expected a .topo file, or a CSV file with "
                         "headings such as node, port, peer and peer port; see ibtriage-plan(5)",
                         plan->path);
    csv_rows_release(&reader.rows);
    return error;
}

void cabling_plan_release(struct cabling_plan *plan)
{
    free(plan->links.items);
    index_map_release(&plan->by_ends);
}
