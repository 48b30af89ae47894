#include "parsers/ufm/dates.h"

/* 1970-01-01 as a spreadsheet counts days. */
enum { SERIAL_OF_1970 = 25569 };

struct date_part {
    int value;
    size_t digits; /* 0 for a month's name */
};

static void skip_punctuation(struct span *text)
{
    while (span_peek(*text) && strchr(" ,./-", span_peek(*text)))
        text->start++;
}

static bool take_part(struct span *text, struct date_part *part)
{
    /* A weekday may stand first. */
    for (int words = 0; words < 2 && is_letter(span_peek(*text)); words++) {
        struct span word = {text->start, text->start};
        while (is_letter(span_peek(*text)))
            word.end = ++text->start;
        *part = (struct date_part){time_month_number(word), 0};
        if (part->value)
            return true;
        skip_punctuation(text);
    }
    const char *start = text->start;
    uint64_t value;
    if (!span_take_decimal(text, 9999, &value))
        return false;
    *part = (struct date_part){(int)value, (size_t)(text->start - start)};
    return true;
}

static bool take_time_of_day(struct span *text, struct calendar_time *calendar, bool *lacks_seconds)
{
    skip_punctuation(text);
    if (!span_take(text, "T"))
        span_take(text, "at");
    span_skip_blanks(text);
    const char *start = text->start;
    if (!time_take_clock(text, calendar))
        return false;
    *lacks_seconds = text->start - start <= 5;
    time_take_fraction(text, ',', calendar);
    span_take(text, "\xe2\x80\xaf"); /* browsers put a narrow blank before AM */
    if (span_take(text, "AM") || span_take(text, "am"))
        calendar->hour %= 12;
    else if (span_take(text, "PM") || span_take(text, "pm"))
        calendar->hour = calendar->hour % 12 + 12;
    return true;
}

static bool read_number(struct span text, struct spelled_date *date)
{
    uint64_t whole;
    if (!span_take_decimal(&text, UINT64_C(9999999999999), &whole))
        return false;
    double fraction = 0;
    double weight = 1;
    bool has_fraction = span_take(&text, ".") || span_take(&text, ",");
    while (has_fraction && is_digit(span_peek(text)))
        fraction += (*text.start++ - '0') * (weight /= 10);
    struct timestamp stamp = {(int64_t)whole * (whole < UINT64_C(10000000000) ? SECOND : 1), 0,
                              TIME_WITH_ZONE};
    if (whole > SERIAL_OF_1970 && whole < 100000)
        stamp = (struct timestamp){((int64_t)whole - SERIAL_OF_1970) * DAY +
                                       (int64_t)(fraction * 86400 + 0.5) * SECOND,
                                   0, TIME_WITHOUT_ZONE};
    else if (whole < 100000000)
        return false;
    date->as[DATE_DAY_FIRST] = date->as[DATE_MONTH_FIRST] = stamp;
    return span_is_empty(text);
}

bool date_spelling_read(struct span text, struct spelled_date *date)
{
    *date = (struct spelled_date){0};
    text = span_trim(text);
    if (read_number(text, date))
        return true;
    struct date_part parts[3];
    bool is_dotted = false;
    for (int i = 0; i < 3; i++) {
        is_dotted |= span_peek(text) == '.';
        skip_punctuation(&text);
        if (!take_part(&text, &parts[i]))
            return false;
    }
    struct calendar_time calendar = {0};
    struct timestamp zone = {.basis = TIME_WITHOUT_ZONE};
    if (!take_time_of_day(&text, &calendar, &date->lacks_seconds))
        return false;
    if (time_take_offset(&text, &zone.offset))
        zone.basis = TIME_WITH_ZONE;

    bool year_leads = parts[0].digits == 4;
    calendar.year =
        parts[year_leads ? 0 : 2].value + (year_leads || parts[2].digits == 4 ? 0 : 2000);
    for (enum date_order order = DATE_DAY_FIRST; order < DATE_ORDER_COUNT; order++) {
        bool month_leads = year_leads || !parts[0].digits ||
                           (order == DATE_MONTH_FIRST && parts[1].digits && !is_dotted);
        calendar.month = parts[year_leads + !month_leads].value;
        calendar.day = parts[year_leads + month_leads].value;
        date->as[order] = zone;
        if (time_from_calendar(&calendar, &date->as[order].utc))
            date->as[order].utc -= zone.offset;
        else
            date->as[order].basis = TIME_NONE;
    }
    return date->as[DATE_DAY_FIRST].basis || date->as[DATE_MONTH_FIRST].basis;
}

/* An event that was added day first, and could be either. */
struct other_time {
    uint32_t event;
    int64_t month_first;
};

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
        if (!dates->ambiguous_date)
            dates->ambiguous_date = section_text(section, span_trim(text));
        *ARRAY_PUSH(dates->other_times) =
            (struct other_time){section->observations->events.count, month_first.utc};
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
    struct event *events = section->observations->events.items;
    enum date_order order = section->capture->options.date_order;
    if (dates->rules_out[DATE_DAY_FIRST] != dates->rules_out[DATE_MONTH_FIRST])
        order = dates->rules_out[DATE_DAY_FIRST] ? DATE_MONTH_FIRST : DATE_DAY_FIRST;
    if (!order && dates->ambiguous_date) {
        capture_limit(section->capture,
                      "%s:%u: \"%s\" can be read day first or month first, so the file is not "
                      "used; choose with --date-order",
                      section_path(section), events[dates->other_times.items[0].event].origin.line,
                      dates->ambiguous_date);
        section_event_log(section)->count -=
            section->observations->events.count - dates->first_event;
        section->observations->events.count = dates->first_event;
        section->has_output = false;
    }
    for (uint32_t i = 0; order == DATE_MONTH_FIRST && i < dates->other_times.count; i++)
        events[dates->other_times.items[i].event].time = dates->other_times.items[i].month_first;
    free(dates->other_times.items);
}
