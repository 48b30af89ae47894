/* The times that syslog, dmesg, journalctl, job launchers and ibdiagnet write. */
#include "parsers/tokens.h"

enum { FIRST_EPOCH_SECOND = 1000000000 };

static const char in_seconds[] = "\\[ *(\\d{1,10})\\.\\d+\\]";
static const char as_ctime[] = "\\[(\\w{3} \\w{3} +\\d+ \\d\\d:\\d\\d:\\d\\d \\d{4})\\]";
static const char as_iso[] =
    "(\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d)(?:[.,]\\d+)?(Z| UTC|[+-]\\d\\d:?\\d\\d)?";
static const char without_year[] = "\\b[A-Z][a-z]{2} +\\d\\d? \\d\\d:\\d\\d:\\d\\d";

static void add_zone(struct timestamp *stamp, struct span zone)
{
    if (stamp->basis == TIME_WITHOUT_ZONE && time_take_offset(&zone, &stamp->offset)) {
        stamp->utc -= stamp->offset;
        stamp->basis = TIME_WITH_ZONE;
    }
}

bool take_syslog_time(struct span *text, int year, int64_t *time)
{
    struct calendar_time calendar = {year, .month = time_month_number(span_take_word(text))};
    uint64_t day;
    if (!calendar.month || !span_take_decimal(text, 31, &day))
        return false;
    calendar.day = (int)day;
    return time_take_clock(text, &calendar) && time_from_calendar(&calendar, time);
}

/* Empty where the pattern does not match. */
static struct span find_group(const char *pattern, struct span text, unsigned group)
{
    const struct pattern *found = pattern_find(pattern, text);
    return found ? pattern_group(found, group) : span_of("");
}

struct log_time log_time_find(struct span prefix)
{
    uint64_t seconds;
    if (span_to_decimal(find_group(in_seconds, prefix, 1), UINT64_MAX, &seconds))
        return (struct log_time){(int64_t)seconds * SECOND,
                                 .clock = seconds < FIRST_EPOCH_SECOND ? LOG_SINCE_BOOT : LOG_UTC};
    struct span text = find_group(as_ctime, prefix, 1);
    struct timestamp stamp;
    if (!span_is_empty(text) && timestamp_take_ctime(&text, &stamp))
        return (struct log_time){stamp.utc, .clock = LOG_WITHOUT_ZONE};
    const struct pattern *found = pattern_find(as_iso, prefix);
    if (found) {
        text = pattern_group(found, 1);
        if (!timestamp_take_iso(&text, &stamp))
            return (struct log_time){0};
        add_zone(&stamp, pattern_group(found, 2));
        return (struct log_time){stamp.utc, stamp.offset,
                                 stamp.basis == TIME_WITH_ZONE ? LOG_UTC : LOG_WITHOUT_ZONE};
    }
    text = find_group(without_year, prefix, 0);
    bool is_dated = take_syslog_time(&text, STAND_IN_YEAR, &stamp.utc);
    return is_dated ? (struct log_time){stamp.utc, .clock = LOG_WITHOUT_YEAR}
                    : (struct log_time){0};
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
