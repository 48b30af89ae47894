/* Rows of a CSV file, assembled by libcsv from its lines. */
#ifndef IBTRIAGE_CAPTURE_CSV_ROWS_H
#define IBTRIAGE_CAPTURE_CSV_ROWS_H

#include <csv.h>

#include "src/base/strbuf.h"
#include "src/capture/user_file.h"

struct csv_rows {
    struct csv_parser parser;
    struct strbuf cells;
    ARRAY(size_t) cell_ends;
    bool is_complete;
    unsigned lines_in_row;
    char separator;
};

/* `rows` is zeroed, or has been begun before. */
void csv_rows_begin(struct csv_rows *rows, char separator);
void csv_rows_release(struct csv_rows *rows);

/* Whether the line completes a row. A quoted cell can span lines. */
bool csv_rows_feed(struct csv_rows *rows, struct span line);
/* The same for the line of a user's file, which is rejected if a quote is never closed. */
bool csv_rows_feed_from(struct csv_rows *rows, struct user_file *file, struct span line);
/* Whether the row ended only because a quoted cell had run over too many lines. */
bool csv_rows_was_cut_off(const struct csv_rows *rows);
/* For a format in which every line is a row, whatever its quotes. */
void csv_rows_feed_whole(struct csv_rows *rows, struct span line);
/* Trimmed; empty for NONE and past the row's end. */
struct span csv_rows_cell(const struct csv_rows *rows, uint32_t column);
/* The first column of the current row that has one of the names in "a|b", whatever its case and
 * punctuation; the names are tried in order. NONE if there is none. */
uint32_t csv_rows_find_column(const struct csv_rows *rows, const char *names);
/* The same for `count` columns, whose names blanks part. Fails if the row has none of them. */
bool csv_rows_find_columns(const struct csv_rows *rows, const char *names, uint32_t *columns,
                           unsigned count);
bool csv_rows_has_name(const struct csv_rows *rows, uint32_t column, const char *names);

/* The commonest of comma, semicolon, tab and bar in a header line. */
char csv_guess_separator(struct span header);

#endif
