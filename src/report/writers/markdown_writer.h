/* Markdown in which whatever a customer wrote stays text. */
#ifndef IBTRIAGE_REPORT_WRITERS_MARKDOWN_WRITER_H
#define IBTRIAGE_REPORT_WRITERS_MARKDOWN_WRITER_H

#include <stdio.h>

void markdown_write_text(FILE *out, const char *text);
/* A row of a table. A cell may be NULL. */
void markdown_write_row(FILE *out, const char *const *cells, size_t count);

#endif
