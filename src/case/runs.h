/* Groups a capture's scans into runs: the sources of one subnet, taken within about 15 minutes. */
#ifndef IBTRIAGE_CASE_RUNS_H
#define IBTRIAGE_CASE_RUNS_H

#include "src/model/observations.h"

struct run {
    scan_array scans; /* the first is a whole one, if there is any */
    struct timestamp time;
    int64_t files_modified; /* of the first scan's source */
    unsigned subnet;        /* from 0, within this capture */
    unsigned packed_in;     /* which of a pack's captures it is from, from 1; else 0 */
    bool is_whole;
    bool has_rates;
    bool lacks_scan; /* no source has a topology. It is then the only run of its capture */
};

/* Sources that lie further apart are of two runs. */
#define RUN_WINDOW (15 * MINUTE)

/* By subnet, then from old to new. Users number them from 1. */
typedef ARRAY(struct run) run_array;

void runs_group(run_array *runs, const struct observations *observations, struct capture *capture);

/* The one that stands for the run. */
static inline const struct scan *run_scan(const struct run *run)
{
    return run->scans.items[0];
}

static inline bool runs_share_subnet(const struct run *a, const struct run *b)
{
    return a->subnet == b->subnet && a->packed_in == b->packed_in;
}

enum age { OLDEST = -1, NEWEST = 1 };

/* The run that stands for one subnet of one side. */
struct candidate {
    const struct run *run;
    bool is_tied;  /* a rival has the same age */
    bool is_taken; /* by a subnet of the case */
};

/* Of the subnet that `like` is of, and never `except`. Its run is NULL if none is left. */
struct candidate runs_pick(const run_array *runs, const struct run *like, enum age age,
                           const struct run *except);

/* Negative if `a` is the older; 0 where their order cannot be told. */
int runs_compare_age(const struct run *a, const struct run *b);
/* Copying resets a file's time, so that says nothing against a date in a header. */
bool runs_are_dated_alike(const struct run *a, const struct run *b);

/* Whether the run has a fuller source of what the scan says. */
bool run_overrules(const struct run *run, const struct scan *scan);
/* Its sources, each once. The caller frees the items. */
index_array run_sources(const struct run *run);

#endif
