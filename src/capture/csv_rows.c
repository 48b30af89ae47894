#include "src/capture/csv_rows.h"

/* A stray quote must not swallow the rest of the file. */
enum { LINES_IN_ROW_MAX = 50 };

static void end_cell(void *bytes, size_t length, void *context)
{
    struct csv_rows *rows = context;
    if (length)
        strbuf_add_span(&rows->cells, (struct span){bytes, (char *)bytes + length});
    *ARRAY_PUSH(rows->cell_ends) = rows->cells.length;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((struct csv_rows *)context)->is_complete = true;
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

void csv_rows_begin(struct csv_rows *rows, char separator)
{
    csv_rows_release(rows);
    rows->separator = separator;
    csv_init(&rows->parser, 0);
    csv_set_delim(&rows->parser, (unsigned char)separator);
    csv_set_space_func(&rows->parser, is_space);
}

void csv_rows_release(struct csv_rows *rows)
{
    csv_free(&rows->parser);
    strbuf_release(&rows->cells);
    free(rows->cell_ends.items);
    *rows = (struct csv_rows){0};
}

bool csv_rows_feed(struct csv_rows *rows, struct span line)
{
    if (rows->is_complete) {
        strbuf_truncate(&rows->cells, 0);
        rows->cell_ends.count = rows->lines_in_row = 0;
        rows->is_complete = false;
    }
    csv_parse(&rows->parser, line.start, span_length(line), end_cell, end_row, rows);
    csv_parse(&rows->parser, "\n", 1, end_cell, end_row, rows);
    if (++rows->lines_in_row == LINES_IN_ROW_MAX)
        csv_fini(&rows->parser, end_cell, end_row, rows);
    return rows->is_complete;
}

bool csv_rows_was_cut_off(const struct csv_rows *rows)
{
    return rows->lines_in_row == LINES_IN_ROW_MAX;
}

bool csv_rows_feed_from(struct csv_rows *rows, struct user_file *file, struct span line)
{
    file->open_row_line = file->open_row_line ? file->open_row_line : file->line.number;
    if (!csv_rows_feed(rows, line))
        return false;
    if (csv_rows_was_cut_off(rows))
        user_file_reject_open_row(file);
    file->open_row_line = 0;
    return true;
}

void csv_rows_feed_whole(struct csv_rows *rows, struct span line)
{
    if (!csv_rows_feed(rows, line))
        csv_fini(&rows->parser, end_cell, end_row, rows);
    rows->is_complete = true;
}

struct span csv_rows_cell(const struct csv_rows *rows, uint32_t column)
{
    if (column >= rows->cell_ends.count)
        return span_of("");
    const char *text = strbuf_text(&rows->cells);
    return span_trim((struct span){text + (column ? rows->cell_ends.items[column - 1] : 0),
                                   text + rows->cell_ends.items[column]});
}

/* `name` is in lower case, with letters and digits only. */
static bool is_named(struct span cell, struct span name)
{
    for (; !span_is_empty(cell); cell.start++) {
        if (!is_letter(*cell.start) && !is_digit(*cell.start))
            continue;
        if ((*cell.start | 0x20) != span_peek(name))
            return false;
        name.start++;
    }
    return span_is_empty(name);
}

bool csv_rows_has_name(const struct csv_rows *rows, uint32_t column, const char *names)
{
    for (struct span rest = span_of(names); !span_is_empty(rest);) {
        if (is_named(csv_rows_cell(rows, column), span_take_field(&rest, '|')))
            return true;
    }
    return false;
}

static uint32_t find_column(const struct csv_rows *rows, struct span names)
{
    while (!span_is_empty(names)) {
        struct span name = span_take_field(&names, '|');
        for (uint32_t column = 0; column < rows->cell_ends.count; column++) {
            if (is_named(csv_rows_cell(rows, column), name))
                return column;
        }
    }
    return NONE;
}

uint32_t csv_rows_find_column(const struct csv_rows *rows, const char *names)
{
    return find_column(rows, span_of(names));
}

bool csv_rows_find_columns(const struct csv_rows *rows, const char *names, uint32_t *columns,
                           unsigned count)
{
    bool has_any = false;
    struct span rest = span_of(names);
    for (unsigned i = 0; i < count; i++) {
        columns[i] = find_column(rows, span_take_word(&rest));
        has_any |= columns[i] != NONE;
    }
    return has_any;
}

char csv_guess_separator(struct span header)
{
    char best = ',';
    size_t best_count = 0;
    for (const char *candidate = ",;\t|"; *candidate; candidate++) {
        size_t count = 0;
        for (const char *at = header.start; at < header.end; at++)
            count += *at == *candidate;
        if (count > best_count) {
            best_count = count;
            best = *candidate;
        }
    }
    return best;
}
