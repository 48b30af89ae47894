/* Fields that several formats spell alike. Like span_take_*, each consumes only what it matches. */
#ifndef IBTRIAGE_PARSERS_TOKENS_H
#define IBTRIAGE_PARSERS_TOKENS_H

#include "parsers/format.h"

/* LINE_READ, LINE_BROKEN, or LINE_MASKED for one like b8cef60300xxxxxx, which is consumed too. */
enum line_verdict take_guid(struct span *text, uint64_t *guid);
/* An edited LID, such as -1 or xx, is taken as LID_UNKNOWN. */
bool take_lid(struct span *text, uint16_t *lid);
/* "4x", "4X", "??" or "UNKNOWN". */
bool take_width(struct span *text, uint8_t *width);
/* From the first quote to the last, as quotes inside a description are not escaped. */
bool take_quoted(struct span *text, char quote, struct span *inside);

static inline bool take_port_number(struct span *text, uint8_t *number)
{
    uint64_t value;
    if (!span_take_decimal(text, PORT_NUMBER_MAX, &value))
        return false;
    *number = (uint8_t)value;
    return true;
}

/* What grep -A, -B or -C prints where it has left out lines. */
static inline bool is_grep_separator(struct span line)
{
    return span_equals(line, "--");
}

#endif
