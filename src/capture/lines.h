/* Splits a stream into sanitized lines, without an allocation per line. */
#ifndef IBTRIAGE_CAPTURE_LINES_H
#define IBTRIAGE_CAPTURE_LINES_H

#include "src/base/span.h"
#include "src/capture/stream.h"

struct line {
    struct span text; /* trimmed; valid until the next line is read */
    uint32_t number;
    uint32_t indent;      /* the blanks, and any prefix, that were taken from its start */
    bool is_unterminated; /* the stream ended in it, so it may be cut */
};

struct line_reader {
    struct stream *stream;
    size_t longest;
    bool met_long_line; /* reading stopped at a line longer than `longest` */
    uint32_t newlines;

    char *buffer;
    size_t capacity, start, end;
    size_t newline;      /* the next LF, or `end`; stale when below `start` */
    bool is_plain;       /* nothing in the buffer needs sanitizing */
    bool counts_returns; /* the file ends its lines with CR alone */
};

void line_reader_init(struct line_reader *reader, struct stream *stream, size_t longest);
bool line_reader_next(struct line_reader *reader, struct line *line);
void line_reader_release(struct line_reader *reader);

/* These take what mail, CI logs and parallel shells put before every line, if it is there. */

/* "2026-12-11T08:00:01.1234567Z ", "[08:00:01] ", "Dec 11 08:00:01 " and the like. */
bool prefix_take_timestamp(struct span *text);
/* "gpu017: " or "gpu[001-004]: ", but not the name of a program. */
bool prefix_take_hosts(struct span *text, struct span *hosts);

/* Makes `rest`, which ends where the line does, the line's text. */
void line_drop_prefix(struct line *line, struct span rest);
/* "> ", at any depth. */
bool line_drop_quotes(struct line *line);

/* Whether `text` holds anything but printable ASCII, tabs and newlines. */
bool sanitize_is_needed(struct span text);

/* Removes escape sequences, byte-order marks and pager prompts, applies backspaces, and restores
 * blanks and quotes from their typographic forms. Works in place, and returns the new length. */
size_t sanitize_line(char *line, size_t length);

#endif
