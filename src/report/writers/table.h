/* Rows of text under named columns, written as aligned text, JSON, CSV or Markdown. */
#ifndef IBTRIAGE_REPORT_WRITERS_TABLE_H
#define IBTRIAGE_REPORT_WRITERS_TABLE_H

#include "src/report/writers/writers.h"

struct table {
    const char *name;           /* its key in JSON */
    const char *const *columns; /* ends in NULL */
    text_array cells;           /* row after row; NULL for no value */
    ARRAY(bool) is_number;      /* for each cell; empty where all are text */
    struct arena arena;
};

#define TABLE_FORMATS "text, json, csv, markdown"
enum table_format { TABLE_TEXT, TABLE_JSON, TABLE_CSV, TABLE_MARKDOWN };

void table_write(FILE *out, const struct table *table, enum table_format format);
void table_release(struct table *table);

/* The cells are NULL or texts that outlive the table. */
#define TABLE_ADD(table, ...) table_add(table, CELLS(__VA_ARGS__))
void table_add(struct table *table, const char *const *cells, size_t count);
size_t table_width(const struct table *table);

#endif
