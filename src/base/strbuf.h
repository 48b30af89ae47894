/* A growing string. A zeroed strbuf is empty. */
#ifndef IBTRIAGE_BASE_STRBUF_H
#define IBTRIAGE_BASE_STRBUF_H

#include "src/base/arena.h"
#include "src/base/span.h"

struct strbuf {
    char *bytes;
    size_t length, capacity;
};

void strbuf_add(struct strbuf *buffer, const char *text);
void strbuf_add_span(struct strbuf *buffer, struct span text);
void strbuf_add_char(struct strbuf *buffer, char c);
void strbuf_format(struct strbuf *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds `separator` unless the buffer is empty. */
void strbuf_separate(struct strbuf *buffer, const char *separator);
/* "1 switch", "2 switches": the plural is formed on the last word of `noun`. */
void strbuf_add_count(struct strbuf *buffer, uint64_t count, const char *noun);
/* What precedes item `index` of `count` in "a, b and c". */
void strbuf_add_list_separator(struct strbuf *buffer, size_t index, size_t count);

/* Both stay valid until the buffer changes. */
const char *strbuf_text(const struct strbuf *buffer);
struct span strbuf_span(const struct strbuf *buffer);

void strbuf_truncate(struct strbuf *buffer, size_t length);
/* Moves the text into `arena` and releases the buffer. */
char *strbuf_finish(struct strbuf *buffer, struct arena *arena);
void strbuf_release(struct strbuf *buffer);

/* strbuf_add_count as a string in `arena`. */
const char *counted(struct arena *arena, uint64_t count, const char *noun);

#endif
