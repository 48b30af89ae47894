/* Rows of text under named columns, written as aligned text, JSON, CSV or Markdown. */
#ifndef IBTRIAGE_REPORT_WRITERS_TABLE_H
#define IBTRIAGE_REPORT_WRITERS_TABLE_H

#include <stdio.h>

#include "src/base/arena.h"

struct table {
    const char *name;           /* its key in JSON */
    const char *const *columns; /* ends in NULL */
    text_array cells;           /* row after row; NULL for no value */
    ARRAY(bool) is_number;      /* for each cell; empty where all are text */
    struct arena arena;
};

/* Their names, for output_choose_format; it ends in NULL. */
extern const char *const table_formats[];

void table_write(FILE *out, const struct table *table, int format);
void table_release(struct table *table);

#endif
