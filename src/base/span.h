/* A view of bytes that doubles as a scanner: each span_take_* consumes what it matches, and
 * consumes nothing when it fails. */
#ifndef IBTRIAGE_BASE_SPAN_H
#define IBTRIAGE_BASE_SPAN_H

#include "src/base/memory.h"

struct span {
    const char *start, *end;
};

/* For printf's "%.*s". */
#define SPAN_ARGUMENTS(text) (int)span_length(text), (text).start

static inline struct span span_of(const char *text)
{
    return (struct span){text, text + strlen(text)};
}

static inline size_t span_length(struct span text)
{
    return (size_t)(text.end - text.start);
}

static inline bool span_is_empty(struct span text)
{
    return text.start == text.end;
}

static inline bool is_blank(char c)
{
    return (uint8_t)c <= ' ' && (c == ' ' || c == '\t');
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/* The first byte, or 0 at the end. */
static inline char span_peek(struct span text)
{
    return (char)(text.start < text.end ? *text.start : 0);
}

static inline void span_skip_blanks(struct span *text)
{
    while (text->start < text->end && is_blank(*text->start))
        text->start++;
}

static inline struct span span_trim(struct span text)
{
    span_skip_blanks(&text);
    while (text.end > text.start && is_blank(text.end[-1]))
        text.end--;
    return text;
}

static inline bool span_starts_with(struct span text, const char *prefix)
{
    size_t length = strlen(prefix);
    return span_length(text) >= length && memcmp(text.start, prefix, length) == 0;
}

static inline bool span_ends_with(struct span text, const char *suffix)
{
    size_t length = strlen(suffix);
    return span_length(text) >= length && memcmp(text.end - length, suffix, length) == 0;
}

static inline bool span_equals(struct span text, const char *other)
{
    return span_length(text) == strlen(other) && span_starts_with(text, other);
}

static inline bool spans_equal(struct span a, struct span b)
{
    return span_length(a) == span_length(b) &&
           (span_is_empty(a) || memcmp(a.start, b.start, span_length(a)) == 0);
}

/* Takes `literal` after any blanks, since pasting adds and removes those freely. */
static inline bool span_take(struct span *text, const char *literal)
{
    struct span rest = *text;
    if (span_peek(rest) != *literal || is_blank(*literal))
        span_skip_blanks(&rest);
    if (!span_starts_with(rest, literal))
        return false;
    text->start = rest.start + strlen(literal);
    return true;
}

bool span_equals_nocase(struct span text, const char *other);
/* Where `needle` first or last stands, or NULL. */
const char *span_find(struct span text, const char *needle);
const char *span_find_last(struct span text, char needle);

/* These skip leading blanks too. Numbers that overflow, or exceed `most`, are refused. */
static inline bool span_take_decimal(struct span *text, uint64_t most, uint64_t *value)
{
    struct span rest = *text;
    span_skip_blanks(&rest);
    const char *first = rest.start;
    uint64_t number = 0;
    for (; rest.start < rest.end && is_digit(*rest.start); rest.start++) {
        unsigned digit = (unsigned)(*rest.start - '0');
        bool overflows = most > UINT32_MAX && number > (UINT64_MAX - digit) / 10;
        number = number * 10 + digit;
        if (overflows || number > most)
            return false;
    }
    if (rest.start == first)
        return false;
    *value = number;
    text->start = rest.start;
    return true;
}
bool span_take_hex(struct span *text, uint64_t *value); /* "0x" is optional */
struct span span_take_word(struct span *text);

/* Takes what stands before `separator`, and the separator. */
bool span_take_until(struct span *text, char separator, struct span *taken);
/* Like span_take_until, but the last field needs no separator, and blanks are trimmed. */
struct span span_take_field(struct span *text, char separator);

/* Whether all of `text`, blanks aside, is one decimal number of at most `most`. */
bool span_to_decimal(struct span text, uint64_t most, uint64_t *value);
/* Whether `text` is one hexadecimal number with nothing after it. */
bool span_to_hex(struct span text, uint64_t *value);
/* Whether it is one finite number without a sign, such as 3e-09. These three write only then. */
bool span_to_real(struct span text, double *value);

#endif
