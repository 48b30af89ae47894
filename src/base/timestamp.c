#include "src/base/timestamp.h"

#include <strings.h>
#include <time.h>

const char *time_basis_name(enum time_basis basis)
{
    static const char *const names[] = {NULL, "file", "header-without-zone", "header", "option"};
    return names[basis];
}

/* A log has many lines of one day, and timegm is slow. A line without a year tries two. */
static _Thread_local struct known_day {
    struct calendar_time date;
    int64_t midnight;
} known_days[2];

bool time_from_calendar(const struct calendar_time *calendar, int64_t *time)
{
    if (calendar->year < 1970 || calendar->year > 9999 || calendar->hour > 23 ||
        calendar->minute > 59 || calendar->second > 60)
        return false;
    struct known_day *known = &known_days[calendar->year % 2];
    if (calendar->day != known->date.day || calendar->month != known->date.month ||
        calendar->year != known->date.year) {
        struct tm date = {.tm_year = calendar->year - 1900,
                          .tm_mon = calendar->month - 1,
                          .tm_mday = calendar->day};
        int64_t midnight = timegm(&date) * SECOND;
        /* timegm carries 30 February over into March. */
        if (date.tm_mon != calendar->month - 1 || date.tm_mday != calendar->day)
            return false;
        *known = (struct known_day){*calendar, midnight};
    }
    *time = known->midnight + calendar->hour * HOUR + calendar->minute * MINUTE +
            calendar->second * SECOND + calendar->millisecond;
    return true;
}

struct calendar_time time_to_calendar(int64_t time)
{
    time = MAX(time, 0);
    time_t seconds = time / SECOND;
    struct tm date = {0};
    gmtime_r(&seconds, &date);
    return (struct calendar_time){date.tm_year + 1900, date.tm_mon + 1, date.tm_mday,
                                  date.tm_hour,        date.tm_min,     date.tm_sec,
                                  (int)(time % SECOND)};
}

int time_month_number(struct span word)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    for (int i = 0; i < 12; i++) {
        if (span_equals_nocase(word, months[i]) ||
            (span_length(word) == 3 && strncasecmp(word.start, months[i], 3) == 0))
            return i + 1;
    }
    return 0;
}

static bool take_int(struct span *text, int most, int *value)
{
    uint64_t number;
    if (!span_take_decimal(text, (uint64_t)most, &number))
        return false;
    *value = (int)number;
    return true;
}

void time_take_fraction(struct span *text, char mark, struct calendar_time *calendar)
{
    if (span_peek(*text) != mark || span_length(*text) < 2 || !is_digit(text->start[1]))
        return;
    text->start++;
    for (int weight = 100; is_digit(span_peek(*text)); weight /= 10)
        calendar->millisecond += (*text->start++ - '0') * weight;
}

bool time_take_clock(struct span *text, struct calendar_time *calendar)
{
    struct span rest = *text;
    struct calendar_time taken = *calendar;
    if (!take_int(&rest, 23, &taken.hour) || !span_take(&rest, ":") ||
        !take_int(&rest, 59, &taken.minute))
        return false;
    if (span_peek(rest) == ':' && !(span_take(&rest, ":") && take_int(&rest, 60, &taken.second)))
        return false;
    time_take_fraction(&rest, '.', &taken);
    *calendar = taken;
    *text = rest;
    return true;
}

bool time_take_offset(struct span *text, int32_t *offset)
{
    struct span rest = *text;
    bool named = span_take(&rest, "UTC") || span_take(&rest, "GMT") || span_take(&rest, "Z");
    struct span after_name = rest;
    int sign = span_take(&rest, "+") ? 1 : -(int)span_take(&rest, "-");
    const char *digits = rest.start;
    int hours = 0;
    int minutes = 0;
    if (!sign || !is_digit(span_peek(rest)) || !take_int(&rest, 1459, &hours)) {
        if (!named || is_letter(span_peek(after_name)))
            return false;
        rest = after_name;
    } else if (rest.start - digits > 2) {
        minutes = hours % 100;
        hours /= 100;
    } else if (span_take(&rest, ":") && !take_int(&rest, 59, &minutes)) {
        return false;
    }
    if (hours > 14 || minutes > 59)
        return false;
    *offset = (int32_t)(sign * (hours * HOUR + minutes * MINUTE));
    *text = rest;
    return true;
}

bool timestamp_take_iso(struct span *text, struct timestamp *stamp)
{
    struct span rest = *text;
    struct calendar_time calendar = {0};
    struct timestamp taken = {.basis = TIME_WITHOUT_ZONE};
    if (!take_int(&rest, 9999, &calendar.year) || !span_take(&rest, "-") ||
        !take_int(&rest, 12, &calendar.month) || !span_take(&rest, "-") ||
        !take_int(&rest, 31, &calendar.day))
        return false;
    struct span clock = rest;
    span_take(&clock, "T");
    if (time_take_clock(&clock, &calendar)) {
        rest = clock;
        if (time_take_offset(&rest, &taken.offset))
            taken.basis = TIME_WITH_ZONE;
    }
    if (!time_from_calendar(&calendar, &taken.utc))
        return false;
    taken.utc -= taken.offset;
    *stamp = taken;
    *text = rest;
    return true;
}

bool timestamp_take_ctime(struct span *text, struct timestamp *stamp)
{
    struct span rest = *text;
    span_take_word(&rest);
    struct calendar_time calendar = {.month = time_month_number(span_take_word(&rest))};
    int64_t time;
    if (!take_int(&rest, 31, &calendar.day) || !time_take_clock(&rest, &calendar) ||
        !take_int(&rest, 9999, &calendar.year) || !time_from_calendar(&calendar, &time))
        return false;
    *stamp = (struct timestamp){.utc = time, .basis = TIME_WITHOUT_ZONE};
    *text = rest;
    return true;
}

bool time_is_whole_zones(int64_t difference, int64_t slack, int64_t *zones)
{
    *zones = (difference + (difference < 0 ? -ZONE_STEP : ZONE_STEP) / 2) / ZONE_STEP * ZONE_STEP;
    return llabs(*zones) <= WIDEST_ZONE && llabs(difference - *zones) <= slack;
}

/* Each digit of the layout stands for one of that part of the time. printf would take a sixth of
 * the time to list events. */
static char *print_time(struct arena *arena, int64_t time, const char *layout)
{
    struct calendar_time c = time_to_calendar(time);
    int parts[] = {c.year, c.month, c.day, c.hour, c.minute, c.second, c.millisecond};
    char *text = arena_text(arena, layout, strlen(layout));
    for (char *at = text + strlen(text); at-- > text;) {
        int *part = is_digit(*at) ? &parts[*at - '0'] : NULL;
        if (part) {
            *at = (char)('0' + *part % 10);
            *part /= 10;
        }
    }
    return text;
}

const char *time_to_second(struct arena *arena, int64_t time)
{
    return print_time(arena, time, "0000-11-22 33:44:55");
}

const char *time_duration_text(struct arena *arena, int64_t duration)
{
    static const struct {
        int64_t length;
        const char *name;
    } units[] = {{DAY, "d"}, {HOUR, "h"}, {MINUTE, "min"}, {SECOND, "s"}};
    duration += SECOND / 2;
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && duration < units[unit].length)
        unit++;
    const char *whole = arena_format(arena, "%lld %s", (long long)(duration / units[unit].length),
                                     units[unit].name);
    long long rest =
        unit + 1 < COUNT_OF(units) ? duration % units[unit].length / units[unit + 1].length : 0;
    return rest ? arena_format(arena, "%s %lld %s", whole, rest, units[unit + 1].name) : whole;
}

const char *time_rfc3339(struct arena *arena, int64_t time)
{
    return print_time(arena, time,
                      time % SECOND > 0 ? "0000-11-22T33:44:55.666Z" : "0000-11-22T33:44:55Z");
}

const char *time_to_minute(struct arena *arena, int64_t time)
{
    return print_time(arena, time, "0000-11-22 33:44 UTC");
}
