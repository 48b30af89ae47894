/* The fabric of one chosen run, with the capture that it came from. */
#ifndef IBTRIAGE_CASE_SNAPSHOT_H
#define IBTRIAGE_CASE_SNAPSHOT_H

#include "parsers/user/name_map.h"
#include "src/case/input.h"
#include "src/fabric/fabric.h"

struct snapshot {
    struct input *input;
    const struct run *run;
    bool run_was_named; /* by the user, who then needs no word about the others */
    struct timestamp time;
    struct fabric fabric;
    bool *uses_source; /* for each of the capture's sources */
};

/* Builds the fabrics of one or two snapshots whose input and run are set. Each of two lends the
 * other the port numbers and node types that it lacks. A time that is already set is kept. */
void snapshots_build(struct snapshot *snapshots, unsigned count, const struct name_map *names);
void snapshot_release(struct snapshot *snapshot);

/* Whether the fabric is only partly seen, or the capture only partly read. */
bool snapshot_is_partial(const struct snapshot *snapshot);
bool snapshot_is_baseline(const struct snapshot *snapshot);
/* Whether it is a baseline that says nothing of when it was taken. */
bool snapshot_is_timeless(const struct snapshot *snapshot);
bool snapshot_uses_source(const struct snapshot *snapshot, uint32_t source);

#endif
