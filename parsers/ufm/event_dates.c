#include "parsers/ufm/event_dates.h"

#include "parsers/ufm/date_spelling.h"

void event_dates_begin(struct event_dates *dates, const struct section *section)
{
    *dates = (struct event_dates){.first_event = section->observations->events.count};
}

bool event_dates_read(struct event_dates *dates, struct section *section, struct span text,
                      struct event *event)
{
    struct spelled_date date;
    if (!date_spelling_read(text, &date))
        return false;
    struct timestamp day_first = date.as[DATE_DAY_FIRST];
    struct timestamp month_first = date.as[DATE_MONTH_FIRST];
    dates->rules_out[DATE_DAY_FIRST] |= !day_first.basis;
    dates->rules_out[DATE_MONTH_FIRST] |= !month_first.basis;
    if (day_first.basis && month_first.basis && day_first.utc != month_first.utc) {
        if (!dates->ambiguous_date) {
            dates->ambiguous_line = event->origin.line;
            dates->ambiguous_date = section_text(section, span_trim(text));
        }
        *ARRAY_PUSH(dates->other_times) = (struct other_time){section->observations->events.count,
                                                              day_first.utc, month_first.utc};
    }
    struct timestamp valid = day_first.basis ? day_first : month_first;
    event->time = valid.utc;
    event->offset = valid.offset;
    event->has_zone = valid.basis == TIME_WITH_ZONE;
    event->lacks_seconds = date.lacks_seconds;
    return true;
}

void event_dates_settle(struct event_dates *dates, struct section *section)
{
    struct observations *observations = section->observations;
    enum date_order order = section->capture->options.date_order;
    if (dates->rules_out[DATE_DAY_FIRST] != dates->rules_out[DATE_MONTH_FIRST])
        order = dates->rules_out[DATE_DAY_FIRST] ? DATE_MONTH_FIRST : DATE_DAY_FIRST;
    if (!order && dates->ambiguous_date) {
        capture_limit(section->capture,
                      "%s:%u: \"%s\" can be read day first or month first, so the file is not "
                      "used; choose with --date-order",
                      section_path(section), dates->ambiguous_line, dates->ambiguous_date);
        section_drop_events(section, dates->first_event);
    }
    ARRAY_EACH (const struct other_time, other, dates->other_times) {
        if (order == DATE_MONTH_FIRST && other->event < observations->events.count &&
            observations->events.items[other->event].time == other->day_first)
            observations->events.items[other->event].time = other->month_first;
    }
    free(dates->other_times.items);
    *dates = (struct event_dates){0};
}
