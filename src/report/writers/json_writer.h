/* Writes one JSON object member by member, and its large arrays element by element, so that the
 * whole document is never in memory. jansson encodes every value. */
#ifndef IBTRIAGE_REPORT_WRITERS_JSON_WRITER_H
#define IBTRIAGE_REPORT_WRITERS_JSON_WRITER_H

#include <jansson.h>
#include <stdio.h>

#include "src/base/arena.h"

enum { JSON_SCHEMA_VERSION = 1 };

struct json_writer {
    FILE *out;
    bool array_is_empty;
};

/* Opens the document, and writes its "schema" and its "kind": see ibtriage.schema.json. */
struct json_writer json_begin(FILE *out, const char *kind);
void json_end(struct json_writer *writer);

/* These take over the reference to `value`. */
void json_member(struct json_writer *writer, const char *key, json_t *value);
void json_element(struct json_writer *writer, json_t *value);
/* For arrays of millions, where jansson's trees take most of the time: an element that is printed.
 * Each text that ibtriage did not word itself must have passed through json_quoted. */
void json_print_element(struct json_writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
/* The JSON of a text, or null. */
const char *json_quoted(struct arena *arena, const char *text);

void json_begin_array(struct json_writer *writer, const char *key);
void json_end_array(struct json_writer *writer);

/* Each is null where the value is unknown. */
json_t *json_guid(uint64_t guid);
json_t *json_time(int64_t time);
json_t *json_nonzero(uint64_t number);
json_t *json_texts(const text_array *texts);
/* A place in a capture, which is given by its index. */
json_t *json_evidence(uint32_t capture, const char *source, uint32_t line);

#endif
