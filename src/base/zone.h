/* Time zones as plain data, and the rules by which the user assigns them to sources. */
#ifndef IBTRIAGE_BASE_ZONE_H
#define IBTRIAGE_BASE_ZONE_H

#include "src/base/timestamp.h"

struct zone_period {
    int64_t from;
    int32_t offset;
};

struct zone {
    const char *name;
    const struct zone_period *periods;
    uint32_t count;
};

/* From an offset or a name in the system's zone database; NULL if it is neither. For a name it sets
 * TZ for a moment, so do that before any thread starts. */
const struct zone *zone_load(struct arena *arena, const char *name);

/* The offsets at which `clock` can have been read: the same twice, except in the hour that
 * repeats when daylight saving ends. The first gives the earlier moment. NULL stands for UTC. */
void zone_offsets_for_clock(const struct zone *zone, int64_t clock, int32_t offsets[2]);
/* Gives a time that has no zone this one. Does nothing if `zone` is NULL. */
void zone_apply(const struct zone *zone, struct timestamp *time);

struct zone_rule {
    const char *sources; /* a shell pattern for paths; NULL for all */
    const struct zone *zone;
};

typedef ARRAY(struct zone_rule) zone_rules;

/* The last rule that names `path`, else the last rule for all, else NULL. Either may be NULL. */
const struct zone *zone_for_source(const zone_rules *rules, const char *path);
/* "+05:30" */
const char *zone_offset_text(struct arena *arena, int64_t offset);

#endif
