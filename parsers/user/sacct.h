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

/* Returns NULL or an error message. Both that and the jobs' strings live in `arena`. */
const char *sacct_read(job_array *jobs, struct arena *arena, const char *path,
                       const struct zone *zone);

#endif
