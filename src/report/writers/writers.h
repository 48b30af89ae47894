/* The syntax of each format. In all of them, whatever a customer wrote stays text. */
#ifndef IBTRIAGE_REPORT_WRITERS_WRITERS_H
#define IBTRIAGE_REPORT_WRITERS_WRITERS_H

#include <jansson.h>
#include <libxml/xmlwriter.h>
#include <stdio.h>

#include "src/base/infiniband.h"
#include "src/base/timestamp.h"

/* The arguments of a function that takes cells, of which any may be NULL, and their count. */
#define CELLS(...)                                                                                 \
    (const char *const[]){__VA_ARGS__}, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)

/* Writes one object member by member, and its large arrays element by element, so that the whole
 * document is never in memory. */
struct json_writer {
    FILE *out;
    const char *array_end; /* what closes the array that is open; or NULL */
};

/* Opens the document, and writes its "schema" and its "kind": see ibtriage.schema.json. */
struct json_writer json_begin(FILE *out, const char *kind);
void json_end(struct json_writer *json);
/* Writes the members of the object that json_pack makes of these arguments. */
void json_members(struct json_writer *json, const char *format, ...);
/* The array stays open until the next member, or the end. */
void json_begin_array(struct json_writer *json, const char *key);
/* These two take over the reference to `value`. The caller frees the text. */
void json_element(struct json_writer *json, json_t *value);
char *json_encode(json_t *value);
/* For arrays of millions, where jansson's trees take most of the time: an element that is printed.
 * Each text that ibtriage did not word itself must have passed through json_quoted. */
void json_print_element(struct json_writer *json, const char *format, ...) PRINTF_LIKE(2, 3);
/* The JSON of a text, or null. */
const char *json_quoted(struct arena *arena, const char *text);

/* Appends what json_pack makes of these arguments. */
void json_append(json_t *array, const char *format, ...);
json_t *json_texts(const text_array *texts);
/* A place in a capture, which is given by its index. */
json_t *json_evidence(uint32_t capture, const char *source, uint32_t line);
/* Each is null where the value is unknown. */
json_t *json_guid(uint64_t guid);
json_t *json_time(int64_t time);
json_t *json_nonzero(uint64_t number);
/* Else NULL, which json_pack leaves out for "o*", and makes null for "o?". */
json_t *json_integer_if(bool is_known, uint64_t number);

/* For libxml2 to write into. Write errors are left on `out`. */
xmlOutputBuffer *xml_buffer_for(FILE *out);
/* With `indents`, each element gets its own line. */
xmlTextWriter *xml_begin(FILE *out, bool indents);
/* Closes the elements that are still open, and frees the writer. */
void xml_end(xmlTextWriter *xml);
/* `tag` is the element's name, and then each attribute's name and value. A NULL value is left out.
 */
void xml_open(xmlTextWriter *xml, const char *const *tag, size_t count);
#define XML_OPEN(xml, ...) xml_open(xml, CELLS(__VA_ARGS__))
/* `text` is the last thing in the element, and may be NULL. */
void xml_close(xmlTextWriter *xml, const char *text);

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
