#include "parsers/user/plan_sheet.h"

#include "src/base/printable.h"

/* What spreadsheets make of the labels 1/20/1 and 20/1. */
static const char date[] = "^(?:\\d\\d?[/.]\\d\\d?[/.](?:\\d{4}|0\\d)|\\d{4}-\\d\\d-\\d\\d.*|"
                           "\\d\\d?[-. ]+[A-Z][a-z]{2}|[A-Z][a-z]{2}[- ]\\d\\d)$";

/* What people write for a port without a cable. */
static const char placeholder[] =
    "(?i)^(?:[-?]+|n/?[ac]|none|spare|empty|unused|free|reserved|tbd)$";

/* "200G", "400 Gb/s" or "HDR100": all lanes together. */
static const char bandwidth[] =
    "(?i)^(?:[a-z]DR[ -]?)?(\\d{1,4})\\s*(?:G(?:b(?:it)?(?:/?s|ps)?)?)?$";

static bool read_header(struct plan_sheet *sheet, bool takes_vague_names)
{
    plan_headings_find(sheet->columns, &sheet->rows, takes_vague_names);
    sheet->width_column = csv_rows_find_column(&sheet->rows, "width|linkwidth");
    sheet->speed_column = csv_rows_find_column(&sheet->rows, "speed|linkspeed|rate");

    static const char *const of_cable[] = {"cableid|cable|cablelabel|cableno|cablenumber|id",
                                           "length|cablelength",
                                           "cablepn|pn|partnumber|cablepartnumber|part"};
    for (size_t i = 0; i < COUNT_OF(of_cable); i++)
        sheet->cable_columns[i] = csv_rows_find_column(&sheet->rows, of_cable[i]);
    uint32_t bare_port = csv_rows_find_column(&sheet->rows, "port|portnumber|portnum|portno");
    sheet->has_loose_port = bare_port != NONE && MAX(sheet->columns[0][FIELD_PORT],
                                                     sheet->columns[1][FIELD_PORT]) == NONE;

    bool has_port = false;
    for (int end = 0; end < 2; end++) {
        const uint32_t *columns = sheet->columns[end];
        if (columns[FIELD_NAME] == NONE && columns[FIELD_GUID] == NONE)
            return false;
        has_port |= columns[FIELD_PORT] != NONE || columns[FIELD_LABEL] != NONE;
    }
    return has_port;
}

/* Without the marks that keep a spreadsheet from changing a text: 'text, ="text" and (text). */
static const char *cell_text(struct plan_sheet *sheet, struct user_file *file, int end,
                             enum sheet_field field)
{
    struct span cell = csv_rows_cell(&sheet->rows, sheet->columns[end][field]);
    bool is_wrapped = span_length(cell) > 2 &&
                      ((span_ends_with(cell, "\"") && span_take(&cell, "=\"")) ||
                       (field != FIELD_NAME && span_ends_with(cell, ")") && span_take(&cell, "(")));
    cell.end -= is_wrapped;
    span_take(&cell, "'");
    return pattern_find(placeholder, cell) ? "" : printable_name(file->arena, cell);
}

/* Its port is in the column of `port_side`. */
static struct planned_end read_end(struct plan_sheet *sheet, struct user_file *file, int side,
                                   int port_side)
{
    struct planned_end end = {
        cell_text(sheet, file, side, FIELD_NAME), cell_text(sheet, file, port_side, FIELD_PORT), 0,
        cell_text(sheet, file, side, FIELD_RACK), cell_text(sheet, file, side, FIELD_UNIT)};
    const char *adapter = cell_text(sheet, file, side, FIELD_ADAPTER);
    struct span guid = span_of(cell_text(sheet, file, side, FIELD_GUID));
    if (!*end.name)
        end.name = guid.start;
    if (!*end.port)
        end.port = cell_text(sheet, file, side, FIELD_LABEL);
    if (pattern_find(date, span_of(end.port)))
        user_file_reject(file,
                         "the port '%s' is a label that a spreadsheet took for a date; "
                         "format its column as text, and enter it again",
                         end.port);
    if (*adapter)
        end.port = arena_format(file->arena, "%s%s%s", adapter, *end.port ? "/" : "", end.port);
    if (!span_to_hex(guid, &end.guid))
        end.guid = 0;
    return end;
}

static void read_rate(struct plan_sheet *sheet, struct user_file *file, struct planned_link *link)
{
    struct span width = csv_rows_cell(&sheet->rows, sheet->width_column);
    struct span speed = csv_rows_cell(&sheet->rows, sheet->speed_column);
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

static bool read_row(struct plan_sheet *sheet, struct user_file *file, struct planned_link *link)
{
    *link = (struct planned_link){{read_end(sheet, file, 0, 0), read_end(sheet, file, 1, 1)},
                                  .line = file->line.number};
    for (int end = 0; end < 2; end++) {
        if (!*link->ends[end].name && *link->ends[end].port && *link->ends[!end].name)
            user_file_reject(file, "the port '%s' has no node", link->ends[end].port);
    }
    /* Sheets have rows for headings and for spare ports. */
    if (!*link->ends[0].name || !*link->ends[1].name || file->error)
        return false;
    read_rate(sheet, file, link);
    for (int end = 0; sheet->has_loose_port && end < 2; end++)
        link->other_ports[end] = read_end(sheet, file, end, !end).port;
    struct strbuf cable = {0};
    for (size_t i = 0; i < COUNT_OF(sheet->cable_columns); i++) {
        struct span cell = csv_rows_cell(&sheet->rows, sheet->cable_columns[i]);
        if (!span_is_empty(cell))
            strbuf_format(&cable, "%s%s", cable.length ? ", " : "",
                          printable_name(file->arena, cell));
    }
    link->cable = strbuf_finish(&cable, file->arena);
    return true;
}

bool plan_sheet_read(struct plan_sheet *sheet, struct user_file *file, struct planned_link *link)
{
    struct span line = file->line.text;
    if (!sheet->has_header && !sheet->open_row_line) {
        csv_rows_release(&sheet->rows);
        csv_rows_init(&sheet->rows, csv_guess_separator(line));
    }
    /* Lines come trimmed, and tabs at the start are empty cells. */
    if (csv_get_delim(&sheet->rows.parser) == '\t')
        line.start -= file->line.indent;
    if (!csv_rows_feed(&sheet->rows, line)) {
        sheet->open_row_line = sheet->open_row_line ? sheet->open_row_line : file->line.number;
        return false;
    }
    if (csv_rows_was_cut_off(&sheet->rows)) {
        file->line.number = sheet->open_row_line;
        user_file_reject(file, "a quote is not closed");
    }
    sheet->open_row_line = 0;
    if (sheet->has_header)
        return hash_span(strbuf_span(&sheet->rows.cells)) != sheet->header_hash &&
               read_row(sheet, file, link);
    /* Beside two better headings, "Name" is the cable's. */
    sheet->has_header = read_header(sheet, false) || read_header(sheet, true);
    sheet->header_hash = hash_span(strbuf_span(&sheet->rows.cells));
    return false;
}

void plan_sheet_release(struct plan_sheet *sheet)
{
    csv_rows_release(&sheet->rows);
}
