/* The syntax of each format. In all of them, whatever a customer wrote stays text. */
#ifndef IBTRIAGE_REPORT_WRITERS_WRITERS_H
#define IBTRIAGE_REPORT_WRITERS_WRITERS_H

#include <jansson.h>
#include <stdio.h>

#include "src/base/infiniband.h"
#include "src/base/timestamp.h"

/* Adds HTML, SVG or XML. Within the format's tags, ' stands for ". Each %s is escaped, and NULL is
 * empty. It also takes %%, and what format_number does. */
void markup(struct strbuf *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds the next argument, for %d, %u, PRIu64 or %f. Returns the rest of the format. */
const char *format_number(struct strbuf *out, const char *conversion, va_list *arguments);

/* Writes a document element by element, so that it is never in memory as a whole. A zeroed writer
 * only collects its text. */
struct json_writer {
    FILE *out;
    struct strbuf text;
    struct arena arena;         /* for texts that last only until an object ends a line */
    unsigned depth, tall_depth; /* down to the second, each item has its own line */
};

/* Opens the document, and writes its "schema" and its "kind": see ibtriage.schema.json. */
struct json_writer json_begin(FILE *out, const char *kind);
/* Also closes an array that is the last member. */
void json_end(struct json_writer *json);
/* Adds any piece of JSON, such as "port: {guid: %s, lanes: [". Keys need no quotes, commas between
 * pieces are added, and "[\n" gives each element its own line. %s is a string or NULL, %d a
 * boolean, and %g a real or NAN. %.0u is null for zero, and other numbers are as format_number's.
 */
void json_write(struct json_writer *json, const char *format, ...) PRINTF_LIKE(2, 3);
/* Takes over the reference to `value`. */
void json_write_value(struct json_writer *json, json_t *value);
void json_write_texts(struct json_writer *json, const char *key, const text_array *texts);
/* A place in a capture, which is given by its index. */
void json_write_evidence(struct json_writer *json, uint32_t capture, const char *source,
                         uint32_t line);
/* Opens an object with "guid", "port" and "node". `number` may be NONE. */
void json_begin_port(struct json_writer *json, uint64_t guid, uint32_t number, const char *node);
/* Each is NULL where the value is unknown. */
const char *json_guid(struct json_writer *json, uint64_t guid);
const char *json_time(struct json_writer *json, int64_t time);

/* The arguments of a function that takes cells, of which any may be NULL, and their count. */
#define CELLS(...)                                                                                 \
    (const char *const[]){__VA_ARGS__}, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)

/* A row that is safe to open in a spreadsheet. */
void csv_write_row(FILE *out, const char *const *cells, size_t count);
#define CSV_ROW(out, ...) csv_write_row(out, CELLS(__VA_ARGS__))
/* A panel label in parentheses, or a spreadsheet would take 1/20/1 for a date. NULL stays NULL. */
const char *csv_label(struct arena *arena, const char *label);
const char *number_cell(struct arena *arena, uint64_t number);
/* These are NULL for zero. */
const char *nonzero_cell(struct arena *arena, uint64_t number);
const char *guid_cell(struct arena *arena, uint64_t guid);

/* `before` and `after` are Markdown, and `text` is escaped. */
void markdown_write(FILE *out, const char *before, const char *text, const char *after);
/* A line of a list. The label is ibtriage's own, and may be empty. */
void markdown_write_item(FILE *out, const char *label, const char *text);
void markdown_begin_table(FILE *out, const char *const *headings, size_t count);
void markdown_write_row(FILE *out, const char *const *cells, size_t count);

enum test_outcome { TEST_PASSED, TEST_FAILED, TEST_ERROR, TEST_SKIPPED, TEST_OUTCOMES };

struct test_case {
    const char *name; /* with the group, it identifies the case from run to run */
    enum test_outcome outcome;
    const char *message, *details; /* the second may be NULL */
};

typedef ARRAY(struct test_case) test_cases;

/* In the shape that Jenkins and GitLab read. `output` is what the suite as a whole has to say; it
 * may be NULL. */
void junit_write(FILE *out, const char *suite, const char *group, const test_cases *cases,
                 const char *output);

#endif
