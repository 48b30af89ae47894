/* CSV that is safe to open in a spreadsheet. */
#ifndef IBTRIAGE_REPORT_WRITERS_CSV_WRITER_H
#define IBTRIAGE_REPORT_WRITERS_CSV_WRITER_H

#include <stdio.h>

#include "src/base/arena.h"

/* Writes one row of `count` cells, of which any may be NULL. */
void csv_write_row(FILE *out, const char *const *cells, size_t count);

/* A panel label in parentheses, or a spreadsheet would take 1/20/1 for a date. NULL stays NULL. */
const char *csv_label(struct arena *arena, const char *label);

#define CSV_ROW(out, ...)                                                                          \
    csv_write_row(out, (const char *const[]){__VA_ARGS__},                                         \
                  sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

#endif
