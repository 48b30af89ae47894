/* Slurm's accounting, as sacct -P prints it. */
#ifndef IBTRIAGE_PARSERS_USER_SACCT_H
#define IBTRIAGE_PARSERS_USER_SACCT_H

#include "src/base/zone.h"

struct job {
    const char *id, *state, *nodes;
    int64_t start, end; /* `end` is INT64_MAX while it runs */
};

/* In the order of their start. */
typedef ARRAY(struct job) job_array;

/* Without -S it starts at midnight, and without -D it has only the last run of a requeued job. */
#define SACCT_COMMAND "sacct -a -X -D -S DATE -P -o JobID,Start,End,State,NodeList"

/* Whether the time lies between the first start and the last end. An empty list is no claim. */
bool jobs_cover(const job_array *jobs, int64_t time);
/* Returns NULL or an error message. Both that and the jobs' strings live in `arena`. */
const char *sacct_read(job_array *jobs, struct arena *arena, const char *path,
                       const struct zone *zone);

#endif
