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
/* The same for double quotes, wherever the first one stands. */
bool find_quoted(struct span text, struct span *inside);

static inline bool take_port_number(struct span *text, uint8_t *number)
{
    uint64_t value;
    if (!span_take_decimal(text, PORT_NUMBER_MAX, &value))
        return false;
    *number = (uint8_t)value;
    return true;
}

/* By a format's words for the kinds; KIND_UNKNOWN for none of them. */
static inline enum node_kind take_kind(struct span *text, const char *of_switch,
                                       const char *of_adapter, const char *of_router)
{
    if (span_take(text, of_switch))
        return KIND_SWITCH;
    if (span_take(text, of_adapter))
        return KIND_ADAPTER;
    return span_take(text, of_router) ? KIND_ROUTER : KIND_UNKNOWN;
}

/* Takes all up to the end of `words`, wherever they first stand. */
static inline bool take_through(struct span *text, const char *words)
{
    const char *start = span_find(*text, words);
    text->start = start ? start + strlen(words) : text->start;
    return start;
}

#endif
