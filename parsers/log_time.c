#include "parsers/log_time.h"

enum { FIRST_EPOCH_SECOND = 1000000000 };

static const char in_seconds[] = "\\[ *(\\d{1,10})\\.\\d+\\]";
static const char as_ctime[] = "\\[(\\w{3} \\w{3} +\\d+ \\d\\d:\\d\\d:\\d\\d \\d{4})\\]";
static const char as_iso[] =
    "(\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d)(?:[.,]\\d+)?(Z| UTC|[+-]\\d\\d:?\\d\\d)?";
static const char without_year[] = "\\b([A-Z][a-z]{2}) +(\\d\\d?) (\\d\\d:\\d\\d:\\d\\d)";

static void add_zone(struct timestamp *stamp, struct span zone)
{
    if (stamp->basis == TIME_WITHOUT_ZONE && time_take_offset(&zone, &stamp->offset)) {
        stamp->utc -= stamp->offset;
        stamp->basis = TIME_WITH_ZONE;
    }
}

static struct log_time find_time_without_year(struct span prefix)
{
    struct pattern *found = pattern_find(without_year, prefix);
    struct log_time time = {0};
    uint64_t day;
    if (!found || !span_to_decimal(pattern_group(found, 2), 31, &day))
        return time;
    struct span clock = pattern_group(found, 3);
    struct calendar_time calendar = {STAND_IN_YEAR, time_month_number(pattern_group(found, 1)),
                                     .day = (int)day};
    if (calendar.month && time_take_clock(&clock, &calendar) &&
        time_from_calendar(&calendar, &time.time))
        time.clock = LOG_WITHOUT_YEAR;
    return time;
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
    if (!found || !timestamp_take_ctime(&text, &stamp)) {
        found = pattern_find(as_iso, prefix);
        if (!found)
            return find_time_without_year(prefix);
        text = pattern_group(found, 1);
        if (!timestamp_take_iso(&text, &stamp))
            return (struct log_time){0};
        add_zone(&stamp, pattern_group(found, 2));
    }
    return (struct log_time){stamp.utc, stamp.offset,
                             stamp.basis == TIME_WITH_ZONE ? LOG_UTC : LOG_WITHOUT_ZONE};
}

bool ibdiagnet_read_time(struct span text, struct timestamp *time)
{
    /* The zone's word varies, and can itself be an offset; the last word is always numeric. */
    text = span_trim(text);
    struct span rest = text;
    span_take_word(&rest);
    struct span reading = {text.start, span_take_word(&rest).end};
    if (!timestamp_take_iso(&reading, time))
        return false;
    if (span_find_last(text, ' '))
        add_zone(time, (struct span){span_find_last(text, ' '), text.end});
    return true;
}
