/* The dates of one export. Whether day or month comes first shows only at its end. */
#ifndef IBTRIAGE_PARSERS_UFM_EVENT_DATES_H
#define IBTRIAGE_PARSERS_UFM_EVENT_DATES_H

#include "parsers/section.h"
#include "src/capture/capture.h"
#include "src/model/event.h"

/* An event that was added day first, and could be either. */
struct other_time {
    uint32_t event;
    int64_t day_first, month_first;
};

struct event_dates {
    uint32_t first_event;
    ARRAY(struct other_time) other_times;
    bool rules_out[DATE_ORDER_COUNT];
    uint32_t ambiguous_line;
    const char *ambiguous_date;
};

void event_dates_begin(struct event_dates *dates, const struct section *section);
/* Sets the time of the event that is added next, which has its line. Fails if `text` is no date. */
bool event_dates_read(struct event_dates *dates, struct section *section, struct span text,
                      struct event *event);
/* Corrects the events' times, or drops the events if the order stays unknown. Releases `dates`. */
void event_dates_settle(struct event_dates *dates, struct section *section);

#endif
