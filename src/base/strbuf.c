#include "src/base/strbuf.h"

#include <inttypes.h>
#include <stdio.h>

static char *reserve(struct strbuf *buffer, size_t more)
{
    if (!buffer->bytes || buffer->length + more >= buffer->capacity) {
        buffer->capacity = (buffer->length + more) * 2 + 64;
        buffer->bytes = reallocate(buffer->bytes, buffer->capacity, 1);
    }
    return buffer->bytes + buffer->length;
}

void strbuf_add_span(struct strbuf *buffer, struct span text)
{
    size_t length = span_length(text);
    char *tail = reserve(buffer, length);
    if (length)
        memcpy(tail, text.start, length);
    tail[length] = '\0';
    buffer->length += length;
}

void strbuf_add(struct strbuf *buffer, const char *text)
{
    strbuf_add_span(buffer, span_of(text));
}

void strbuf_add_char(struct strbuf *buffer, char c)
{
    char *tail = reserve(buffer, 1);
    tail[0] = c;
    tail[1] = '\0';
    buffer->length++;
}

void strbuf_format(struct strbuf *buffer, const char *format, ...)
{
    for (size_t room = 128;;) {
        va_list arguments;
        va_start(arguments, format);
        int written = vsnprintf(reserve(buffer, room), room + 1, format, arguments);
        va_end(arguments);
        size_t length = (size_t)MAX(written, 0);
        if (length <= room) {
            buffer->length += length;
            return;
        }
        room = length;
    }
}

void strbuf_separate(struct strbuf *buffer, const char *separator)
{
    if (buffer->length)
        strbuf_add(buffer, separator);
}

void strbuf_add_count(struct strbuf *buffer, uint64_t count, const char *noun)
{
    struct span word = span_of(noun);
    bool takes_es =
        span_ends_with(word, "ch") || span_ends_with(word, "sh") || span_ends_with(word, "s");
    strbuf_format(buffer, "%" PRIu64 " %s", count, noun);
    if (count != 1)
        strbuf_add(buffer, takes_es ? "es" : "s");
}

void strbuf_add_list_separator(struct strbuf *buffer, size_t index, size_t count)
{
    if (index > 0)
        strbuf_add(buffer, index + 1 == count ? " and " : ", ");
}

const char *strbuf_text(const struct strbuf *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

struct span strbuf_span(const struct strbuf *buffer)
{
    const char *text = strbuf_text(buffer);
    return (struct span){text, text + buffer->length};
}

void strbuf_truncate(struct strbuf *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

char *strbuf_finish(struct strbuf *buffer, struct arena *arena)
{
    char *text = arena_text(arena, strbuf_text(buffer), buffer->length);
    strbuf_release(buffer);
    return text;
}

void strbuf_release(struct strbuf *buffer)
{
    free(buffer->bytes);
    *buffer = (struct strbuf){0};
}

const char *counted(struct arena *arena, uint64_t count, const char *noun)
{
    struct strbuf text = {0};
    strbuf_add_count(&text, count, noun);
    return strbuf_finish(&text, arena);
}
