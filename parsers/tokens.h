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
/* In decimal, or in hexadecimal after "0x". */
bool take_number(struct span *text, uint64_t most, uint64_t *number);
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

/* The one that the text starts with; else PORT_NUMBER_UNKNOWN. */
static inline uint8_t port_number_in(struct span text)
{
    uint8_t number = PORT_NUMBER_UNKNOWN;
    take_port_number(&text, &number);
    return number;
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

/* As syslog, dmesg, journalctl and job launchers put it before a line. */
struct log_time {
    int64_t time;
    int32_t offset;
    enum log_clock clock;
};

/* "Dec 14 06:40:00". It may consume a part of what it refuses. */
bool take_syslog_time(struct span *text, int year, int64_t *time);
/* The time in `prefix`. One in brackets goes first, since any other may be a CI server's. */
struct log_time log_time_find(struct span prefix);
/* "2025-01-02 03:04:05 KST +0900" */
bool ibdiagnet_read_time(struct span text, struct timestamp *time);

#endif
