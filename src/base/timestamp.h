/* Moments as milliseconds since 1970 in UTC, and their written forms. */
#ifndef IBTRIAGE_BASE_TIMESTAMP_H
#define IBTRIAGE_BASE_TIMESTAMP_H

#include "src/base/strbuf.h"

#define TIME_UNKNOWN INT64_C(0)
#define SECOND INT64_C(1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define ZONE_STEP (15 * MINUTE)
#define WIDEST_ZONE (14 * HOUR)

/* How a time is known, from worst to best. */
enum time_basis { TIME_NONE, TIME_FROM_FILE, TIME_WITHOUT_ZONE, TIME_WITH_ZONE, TIME_FROM_OPTION };

struct timestamp {
    int64_t utc;    /* without a zone: the clock's reading, taken as UTC */
    int32_t offset; /* the stated zone, in milliseconds east of UTC */
    enum time_basis basis;
};

/* As JSON has it; NULL for TIME_NONE. */
const char *time_basis_name(enum time_basis basis);

/* For a date without a year. It is a leap year, so that 29 February exists. */
enum { STAND_IN_YEAR = 2000 };

struct calendar_time {
    int year, month, day, hour, minute, second, millisecond;
};

/* Fails on a date that does not exist. */
bool time_from_calendar(const struct calendar_time *calendar, int64_t *time);
struct calendar_time time_to_calendar(int64_t time);

/* 1 to 12 for an English month name, whole or of three letters; else 0. */
int time_month_number(struct span word);
/* The fraction of a second after the decimal mark `mark`, if one follows. */
void time_take_fraction(struct span *text, char mark, struct calendar_time *calendar);
/* "HH:MM[:SS[.fraction]]" */
bool time_take_clock(struct span *text, struct calendar_time *calendar);
/* "Z", "UTC", "GMT", "+01", "-0330" or "+05:30". */
bool time_take_offset(struct span *text, int32_t *offset);
/* "YYYY-MM-DD[( |T)clock]", then an offset if one follows. */
bool timestamp_take_iso(struct span *text, struct timestamp *stamp);
/* "Mon Dec 14 06:40:00 2026" */
bool timestamp_take_ctime(struct span *text, struct timestamp *stamp);

/* The latest that a line without a year can be, given a time of its capture. A log may be copied
 * weeks after a scan; without one, the time is the log's own file's. */
static inline int64_t time_latest_in_log(int64_t anchor, bool has_scan)
{
    return anchor + (has_scan ? 30 : 2) * DAY;
}

/* Whether `difference` is, within `slack`, one that two zones can have; `*zones` is that one. */
bool time_is_whole_zones(int64_t difference, int64_t slack, int64_t *zones);

const char *time_to_second(struct arena *arena, int64_t time);         /* 2026-12-14 06:40:00 */
const char *time_duration_text(struct arena *arena, int64_t duration); /* 4 min 35 s */
const char *time_rfc3339(struct arena *arena, int64_t time);           /* 2026-12-14T06:40:00Z */
const char *time_to_minute(struct arena *arena, int64_t time);         /* 2026-12-14 06:40 UTC */

#endif
