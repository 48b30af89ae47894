#include "parsers/tokens.h"

static bool may_stand_for_digit(char c)
{
    return is_digit(c) || is_letter(c) || c == '*' || c == '?' || c == '.' || c == '#';
}

enum line_verdict take_guid(struct span *text, uint64_t *guid)
{
    struct span rest = {text->start, text->end};
    span_skip_blanks(&rest);
    const char *start = rest.start;
    *guid = 0;
    if (span_take_hex(&rest, guid) && *guid && !may_stand_for_digit(span_peek(rest))) {
        text->start = rest.start;
        return LINE_READ;
    }
    *guid = 0;
    while (may_stand_for_digit(span_peek(rest)))
        rest.start++;
    if (rest.start - start < 4 || rest.start - start > 18)
        return LINE_BROKEN;
    text->start = rest.start;
    return LINE_MASKED;
}

bool take_lid(struct span *text, uint16_t *lid)
{
    uint64_t number;
    if (span_take_decimal(text, UINT32_MAX, &number)) {
        *lid = lid_from_number(number);
        return true;
    }
    struct span rest = {text->start, text->end};
    struct span word = span_take_word(&rest);
    if (!span_peek(word) || !strchr("-xX*?", span_peek(word)))
        return false;
    *lid = LID_UNKNOWN;
    text->start = rest.start;
    return true;
}

bool take_width(struct span *text, uint8_t *width)
{
    struct span rest = {text->start, text->end};
    uint64_t lanes = 0;
    if (span_take_decimal(&rest, 12, &lanes)
            ? (span_peek(rest) | 0x20) != 'x'
            : !span_take(&rest, "??") && !span_take(&rest, "UNKNOWN"))
        return false;
    rest.start += (span_peek(rest) | 0x20) == 'x';
    *width = (uint8_t)lanes;
    text->start = rest.start;
    return true;
}

bool take_number(struct span *text, uint64_t most, uint64_t *number)
{
    return span_starts_with(*text, "0x") ? span_take_hex(text, number) && *number <= most
                                         : span_take_decimal(text, most, number);
}

bool take_quoted(struct span *text, char quote, struct span *inside)
{
    struct span rest = {text->start, text->end};
    span_skip_blanks(&rest);
    const char *last = span_find_last(rest, quote);
    if (span_peek(rest) != quote || last == rest.start)
        return false;
    *inside = (struct span){rest.start + 1, last};
    text->start = last + 1;
    return true;
}

bool find_quoted(struct span text, struct span *inside)
{
    text.start = span_find(text, "\"");
    return text.start && take_quoted(&text, '"', inside);
}
