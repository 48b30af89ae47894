/* Dates as browsers and spreadsheets write them. */
#ifndef IBTRIAGE_PARSERS_UFM_DATES_H
#define IBTRIAGE_PARSERS_UFM_DATES_H

#include "parsers/section.h"

struct spelled_date {
    /* The moment under each order of day and month, indexed by enum date_order; the basis is
     * TIME_NONE where that order gives no date. Both are equal for a spelling that leaves no doubt.
     */
    struct timestamp as[DATE_ORDER_COUNT];
    bool lacks_seconds;
};

/* Reads ISO dates, "14.12.2026 06:40", "12/14/26 6:40:00 AM", "Dec 14, 2026 06:40", "14-Dec-26",
 * seconds or milliseconds since 1970, and a spreadsheet's serial number. */
bool date_spelling_read(struct span text, struct spelled_date *date);

/* The dates of one export. Whether day or month comes first shows only at its end. Zero it, and set
 * `first_event`. */
struct event_dates {
    uint32_t first_event;
    ARRAY(struct other_time) other_times;
    bool rules_out[DATE_ORDER_COUNT];
    const char *ambiguous_date; /* the first */
};

/* Sets the time of the event that is added next, which has its line. Fails if `text` is no date. */
bool event_dates_read(struct event_dates *dates, struct section *section, struct span text,
                      struct event *event);
/* Corrects the events' times, or drops the events if the order stays unknown. Releases `dates`. */
void event_dates_settle(struct event_dates *dates, struct section *section);

#endif
