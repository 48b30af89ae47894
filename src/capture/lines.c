#include "src/capture/lines.h"

enum { FIRST_CAPACITY = 64 * 1024 };

void line_reader_init(struct line_reader *reader, struct stream *stream, size_t longest)
{
    struct span head = stream_head(stream);
    *reader = (struct line_reader){
        .stream = stream,
        .longest = longest,
        .buffer = reallocate(NULL, FIRST_CAPACITY, 1),
        .capacity = FIRST_CAPACITY,
        .counts_returns = span_find(head, "\r") && !span_find(head, "\n"),
    };
}

void line_reader_release(struct line_reader *reader)
{
    free(reader->buffer);
}

static size_t find_byte(const struct line_reader *reader, char byte, size_t end)
{
    const char *at = memchr(reader->buffer + reader->start, byte, end - reader->start);
    return at ? (size_t)(at - reader->buffer) : end;
}

static bool refill(struct line_reader *reader)
{
    size_t kept = reader->end - reader->start;
    memmove(reader->buffer, reader->buffer + reader->start, kept);
    if (kept > reader->capacity / 2) {
        reader->capacity *= 2;
        reader->buffer = reallocate(reader->buffer, reader->capacity, 1);
    }
    size_t count = stream_read(reader->stream, reader->buffer + kept, reader->capacity - kept);
    reader->start = 0;
    reader->end = kept + count;
    reader->is_plain =
        !sanitize_is_needed((struct span){reader->buffer, reader->buffer + reader->end});
    reader->newline = find_byte(reader, '\n', reader->end);
    return count > 0;
}

/* A CR ends a line as well: after a progress line, it is all that separates it from the next. */
static inline size_t find_line_end(struct line_reader *reader)
{
    if (reader->newline < reader->start)
        reader->newline = find_byte(reader, '\n', reader->end);
    return reader->is_plain ? reader->newline : find_byte(reader, '\r', reader->newline);
}

bool line_reader_next(struct line_reader *reader, struct line *line)
{
    size_t end = find_line_end(reader);
    for (bool more = true; end == reader->end && more && end - reader->start <= reader->longest;) {
        more = refill(reader);
        end = find_line_end(reader);
    }
    char *text = reader->buffer + reader->start;
    size_t length = end - reader->start;
    reader->met_long_line = length > reader->longest;
    if (reader->met_long_line || reader->start == reader->end)
        return false;

    line->number = reader->newlines + 1;
    line->is_unterminated = end == reader->end;
    reader->start = end + !line->is_unterminated;
    if (!line->is_unterminated && (reader->buffer[end] == '\n' || reader->counts_returns))
        reader->newlines += reader->newlines < NONE - 1;
    bool may_be_pager = length && *text == '-';
    if (may_be_pager ||
        (!reader->is_plain && sanitize_is_needed((struct span){text, text + length})))
        length = sanitize_line(text, length);
    line->text = span_trim((struct span){text, text + length});
    line->indent = (uint32_t)(line->text.start - text);
    return true;
}
