/* Cuts a stream of JSON into pieces that jansson then parses one at a time, so that a large array
 * is never in memory, and a file that is cut short yields all its whole elements. */
#ifndef IBTRIAGE_PARSERS_JSON_PIECES_H
#define IBTRIAGE_PARSERS_JSON_PIECES_H

#include <jansson.h>

#include "parsers/section.h"

/* Where the JSON starts in `head`, past a prompt or HTTP headers; NULL if it does not. */
const char *json_pieces_find_start(struct span head);

/* Parses one value. All its numbers are read as reals. */
json_t *json_parse_piece(struct span text, json_error_t *error);

/* Visits each object that is an element of an outermost array, and then each top-level value
 * without those. section->line.number is where the piece began. Fails, with a problem recorded,
 * if anything could not be read. */
bool json_pieces_read(struct section *section, struct stream *stream,
                      void (*visit)(struct section *, json_t *piece));

/* The string at the first of the keys in "a|b" that has one; empty for none, and for "N/A". */
struct span json_text_at(const json_t *object, const char *keys);
/* A whole number, be it written as a number or as a string. */
bool json_number_at(const json_t *object, const char *key, uint64_t most, uint64_t *value);

#endif
