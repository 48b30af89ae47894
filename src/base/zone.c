#include "src/base/zone.h"

#include <fnmatch.h>
#include <stdio.h>
#include <time.h>

/* The years 1995 to 2100, sampled more finely than any zone changes. */
#define FIRST_MOMENT (INT64_C(788918400) * SECOND)
#define LAST_MOMENT (INT64_C(4102444800) * SECOND)
#define SAMPLE_STEP (5 * DAY)

static bool is_in_database(struct arena *arena, const char *name)
{
    const char *directory = getenv("TZDIR");
    FILE *file = strstr(name, "..")
                     ? NULL
                     : fopen(arena_format(arena, "%s/%s",
                                          directory ? directory : "/usr/share/zoneinfo", name),
                             "rbe");
    char magic[4];
    bool is_zone = file && fread(magic, 1, sizeof magic, file) == sizeof magic &&
                   memcmp(magic, "TZif", sizeof magic) == 0;
    if (file)
        fclose(file);
    return is_zone;
}

static int32_t system_offset(int64_t time)
{
    time_t seconds = time / SECOND;
    struct tm local = {0};
    localtime_r(&seconds, &local);
    return (int32_t)(local.tm_gmtoff * SECOND);
}

static void sample_system_zone(struct arena *arena, struct zone *zone)
{
    AUTO_FREE ARRAY(struct zone_period) periods = {0};
    int32_t offset = system_offset(FIRST_MOMENT);
    *ARRAY_PUSH(periods) = (struct zone_period){INT64_MIN, offset};
    for (int64_t time = FIRST_MOMENT; time < LAST_MOMENT; time += SAMPLE_STEP) {
        int64_t low = time;
        int64_t high = time + SAMPLE_STEP;
        if (system_offset(high) == offset)
            continue;
        while (high - low > 1) {
            int64_t middle = low + (high - low) / 2;
            *(system_offset(middle) == offset ? &low : &high) = middle;
        }
        offset = system_offset(high);
        *ARRAY_PUSH(periods) = (struct zone_period){high, offset};
    }
    zone->periods = arena_copy(arena, periods.items, periods.count * sizeof *periods.items);
    zone->count = periods.count;
}

const struct zone *zone_load(struct arena *arena, const char *name)
{
    struct zone *zone = arena_allocate(arena, sizeof *zone);
    struct zone_period fixed = {INT64_MIN, 0};
    struct span text = span_of(name);
    zone->name = arena_text(arena, name, strlen(name));
    if (time_take_offset(&text, &fixed.offset) && span_is_empty(text)) {
        zone->periods = arena_copy(arena, &fixed, sizeof fixed);
        zone->count = 1;
        return zone;
    }
    if (!is_in_database(arena, name))
        return NULL;
    setenv("TZ", arena_format(arena, ":%s", name), 1);
    tzset();
    sample_system_zone(arena, zone);
    setenv("TZ", "UTC0", 1);
    tzset();
    return zone;
}

static int32_t offset_at(const struct zone *zone, int64_t time)
{
    uint32_t low = 0;
    for (uint32_t high = zone->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(zone->periods[middle].from <= time ? &low : &high) = middle;
    }
    return zone->periods[low].offset;
}

void zone_offsets_for_clock(const struct zone *zone, int64_t clock, int32_t offsets[2])
{
    offsets[0] = zone ? offset_at(zone, clock - DAY) : 0;
    offsets[1] = zone ? offset_at(zone, clock + DAY) : 0;
    if (offsets[0] == offsets[1])
        return;
    if (offset_at(zone, clock - offsets[1]) != offsets[1])
        offsets[1] = offsets[0];
    else if (offset_at(zone, clock - offsets[0]) != offsets[0])
        offsets[0] = offsets[1];
}

void zone_apply(const struct zone *zone, struct timestamp *time)
{
    if (!zone || time->basis != TIME_WITHOUT_ZONE)
        return;
    int32_t offsets[2];
    zone_offsets_for_clock(zone, time->utc, offsets);
    *time = (struct timestamp){time->utc - offsets[0], offsets[0], TIME_WITH_ZONE};
}

/* A pattern may match the whole path, or any of its trailing parts. */
static bool names_path(const char *pattern, const char *path)
{
    while (fnmatch(pattern, path, 0) != 0 && strcmp(pattern, path) != 0) {
        const char *separator = strpbrk(path, "/!");
        if (!separator)
            return false;
        path = separator + 1;
    }
    return true;
}

const struct zone *zone_for_source(const zone_rules *rules, const char *path)
{
    const struct zone *general = NULL;
    const struct zone *named = NULL;
    for (uint32_t i = 0; rules && i < rules->count; i++) {
        if (!rules->items[i].sources)
            general = rules->items[i].zone;
        else if (path && names_path(rules->items[i].sources, path))
            named = rules->items[i].zone;
    }
    return named ? named : general;
}

const char *zone_offset_text(struct arena *arena, int64_t offset)
{
    int64_t minutes = llabs(offset) / MINUTE;
    return arena_format(arena, "%c%02d:%02d", offset < 0 ? '-' : '+', (int)(minutes / 60),
                        (int)(minutes % 60));
}
