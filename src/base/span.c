#include "src/base/span.h"

#include <endian.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

/* A digit's value plus one; 0 for any other byte. */
static const uint8_t hex_digits[256] = {
    ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,  ['6'] = 7,  ['7'] = 8,
    ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12, ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
    ['A'] = 11, ['B'] = 12, ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16,
};

bool span_equals_nocase(struct span text, const char *other)
{
    size_t length = strlen(other);
    return span_length(text) == length && (!length || strncasecmp(text.start, other, length) == 0);
}

const char *span_find(struct span text, const char *needle)
{
    /* memmem takes longer to set itself up than a line takes to search. */
    enum { LINE_LENGTH = 512 };
    size_t length = strlen(needle);
    size_t lead = needle[0] == ' ' && needle[1]; /* blanks are too common to look for */
    if (span_length(text) > LINE_LENGTH)
        return memmem(text.start, span_length(text), needle, length);
    for (const char *at = text.start; length && (size_t)(text.end - at) >= length; at++) {
        at = memchr(at + lead, needle[lead], (size_t)(text.end - at) - length + 1);
        if (!at)
            break;
        at -= lead;
        if (at[length - 1] == needle[length - 1] && memcmp(at, needle, length) == 0)
            return at;
    }
    return length || span_is_empty(text) ? NULL : text.start;
}

const char *span_find_last(struct span text, char needle)
{
    return span_is_empty(text) ? NULL : memrchr(text.start, needle, span_length(text));
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* GUIDs are most of a topology, so eight digits are checked and converted as one word. */
static inline bool read_eight_hex_digits(const char *text, uint64_t *value)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    word = be64toh(word);
    /* Adding 0x80 - n sets the top bit of each ASCII byte that is at least n. */
    uint64_t lower = word | EACH_BYTE(0x20);
    uint64_t digits = (word + EACH_BYTE(0x80 - '0')) & ~(word + EACH_BYTE(0x7f - '9'));
    uint64_t letters = (lower + EACH_BYTE(0x80 - 'a')) & ~(lower + EACH_BYTE(0x7f - 'f'));
    if ((word | ~(digits | letters)) & EACH_BYTE(0x80))
        return false;
    word = (word & EACH_BYTE(0xf)) + (letters >> 7 & EACH_BYTE(1)) * 9;
    word = (word | word >> 4) & 0x00ff00ff00ff00ffU;
    word = (word | word >> 8) & 0x0000ffff0000ffffU;
    *value = (uint32_t)(word | word >> 16);
    return true;
}

bool span_take_hex(struct span *text, uint64_t *value)
{
    struct span rest = *text;
    span_skip_blanks(&rest);
    if (span_length(rest) >= 2 && (rest.start[1] | 0x20) == 'x' && rest.start[0] == '0')
        rest.start += 2;
    const char *at = rest.start;
    uint64_t number = 0;
    for (uint64_t eight;
         at - rest.start < 16 && rest.end - at >= 8 && read_eight_hex_digits(at, &eight); at += 8)
        number = number << 32 | eight;
    for (; at < rest.end && hex_digits[(uint8_t)*at]; at++)
        number = number << 4 | (hex_digits[(uint8_t)*at] - 1U);
    if (at == rest.start || at - rest.start > 16)
        return false;
    *value = number;
    text->start = at;
    return true;
}

struct span span_take_word(struct span *text)
{
    span_skip_blanks(text);
    struct span word = {text->start, text->start};
    while (word.end < text->end && !is_blank(*word.end))
        word.end++;
    text->start = word.end;
    return word;
}

bool span_take_until(struct span *text, char separator, struct span *taken)
{
    const char *at =
        span_is_empty(*text) ? NULL : memchr(text->start, separator, span_length(*text));
    if (!at)
        return false;
    *taken = (struct span){text->start, at};
    text->start = at + 1;
    return true;
}

struct span span_take_field(struct span *text, char separator)
{
    struct span field = *text;
    if (!span_take_until(text, separator, &field))
        text->start = text->end;
    return span_trim(field);
}

bool span_to_hex(struct span text, uint64_t *value)
{
    uint64_t number;
    if (!span_take_hex(&text, &number) || !span_is_empty(text))
        return false;
    *value = number;
    return true;
}

bool span_to_decimal(struct span text, uint64_t most, uint64_t *value)
{
    uint64_t number;
    if (!span_take_decimal(&text, most, &number) || !span_is_empty(span_trim(text)))
        return false;
    *value = number;
    return true;
}

bool span_to_real(struct span text, double *value)
{
    char digits[32];
    char *end = NULL;
    text = span_trim(text);
    if (!is_digit(span_peek(text)) || span_length(text) >= sizeof digits)
        return false;
    snprintf(digits, sizeof digits, "%.*s", SPAN_ARGUMENTS(text));
    double number = strtod(digits, &end);
    if (*end || !isfinite(number))
        return false;
    *value = number;
    return true;
}
