#include "parsers/log_time.h"

#include <stdio.h>

enum { FIRST_EPOCH_SECOND = 1000000000 };

static const char in_seconds[] = "\\[ *(\\d{1,10})\\.\\d+\\]";
static const char as_ctime[] = "\\[(\\w{3} \\w{3} +\\d+ \\d\\d:\\d\\d:\\d\\d \\d{4})\\]";
static const char as_iso[] =
    "(\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d)(?:[.,]\\d+)?(Z| UTC|[+-]\\d\\d:?\\d\\d)?";
static const char without_year[] = "\\b([A-Z][a-z]{2}) +(\\d\\d?) (\\d\\d:\\d\\d:\\d\\d)";

static struct log_time of_timestamp(struct timestamp stamp)
{
    return (struct log_time){stamp.utc, stamp.offset,
                             stamp.basis == TIME_WITH_ZONE ? LOG_UTC : LOG_WITHOUT_ZONE};
}

static struct log_time find_calendar_time(struct span prefix)
{
    struct pattern *found = pattern_find(as_iso, prefix);
    struct timestamp stamp;
    if (found) {
        char text[32];
        snprintf(text, sizeof text, "%.*s%.*s", SPAN_ARGUMENTS(pattern_group(found, 1)),
                 SPAN_ARGUMENTS(pattern_group(found, 2)));
        struct span whole = span_of(text);
        return timestamp_take_iso(&whole, &stamp) ? of_timestamp(stamp) : (struct log_time){0};
    }
    found = pattern_find(without_year, prefix);
    struct calendar_time calendar = {.year = STAND_IN_YEAR};
    struct log_time time = {.clock = LOG_WITHOUT_YEAR};
    uint64_t day;
    if (!found || !span_to_decimal(pattern_group(found, 2), 31, &day))
        return (struct log_time){0};
    struct span clock = pattern_group(found, 3);
    calendar.month = time_month_number(pattern_group(found, 1));
    calendar.day = (int)day;
    return calendar.month && time_take_clock(&clock, &calendar) &&
                   time_from_calendar(&calendar, &time.time)
               ? time
               : (struct log_time){0};
}

struct log_time log_time_find(struct span prefix)
{
    struct pattern *found = pattern_find(in_seconds, prefix);
    uint64_t seconds;
    if (found && span_to_decimal(pattern_group(found, 1), UINT64_MAX, &seconds))
        return (struct log_time){(int64_t)seconds * SECOND,
                                 .clock = seconds < FIRST_EPOCH_SECOND ? LOG_SINCE_BOOT : LOG_UTC};
    found = pattern_find(as_ctime, prefix);
    struct span text = found ? pattern_group(found, 1) : span_of("");
    struct timestamp stamp;
    return found && timestamp_take_ctime(&text, &stamp) ? of_timestamp(stamp)
                                                        : find_calendar_time(prefix);
}
