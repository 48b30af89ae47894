/* A case: one capture or two, the subnets in them, and one timeline. Its verdict is reached in
 * src/analysis/. */
#ifndef IBTRIAGE_CASE_CASE_H
#define IBTRIAGE_CASE_CASE_H

#include "src/case/host_log.h"
#include "src/case/snapshot.h"
#include "src/timeline/timeline.h"

/* Real captures have a few subnets, and each is compared with each. */
enum { SUBNETS_MAX = 64 };

enum side { BEFORE, AFTER };

/* BEFORE or AFTER; or the one capture that is judged alone. Both sides can have the same input. */
struct case_side {
    struct input *input;
    unsigned run;          /* that the user named, from 1; else 0 */
    struct timestamp time; /* that the user gave; else zero */
    unsigned packed_in;    /* set for a pack: which of its captures this is */
    bool *uses_source;     /* for each of the input's sources, once the graphs are built */
};

struct subnet {
    unsigned number; /* from 1, as the last capture numbers it */
    bool is_main;    /* the largest; the ids of its incidents need no subnet's name */
    struct snapshot snapshots[2];
    unsigned snapshot_count; /* in a diff, 1 where only one side has the subnet */
};

/* Zero it, and set its sides, whose inputs must be usable. Then take the three steps below. */
struct case_file {
    struct case_side sides[2];
    unsigned side_count;
    ARRAY(struct subnet) subnets; /* by their numbers */
    struct host_log host_log;
    struct timeline timeline;
};

/* Takes the newest whole run of each subnet and side, and pairs the subnets; or the oldest and the
 * newest within one capture. A named run chooses its subnet alone. Returns NULL, or a message in
 * `arena` that lists the runs for the user to choose from; the subnets are then a best guess. */
const char *case_choose_runs(struct case_file *case_file, struct arena *arena);
void case_build_graphs(struct case_file *case_file, struct naming naming);
/* Its two halves, between which a graph can be edited. */
void case_build_scans(struct case_file *case_file, struct naming naming);
void case_take_readings(struct case_file *case_file, struct naming naming);
/* `workload` may be NULL. */
void case_build_timeline(struct case_file *case_file, const struct workload *workload);
void case_release(struct case_file *case_file);

/* The two halves of case_build_timeline, for more captures than a case has. `input` may be NULL, to
 * keep an index free. */
void timeline_add_input(struct timeline *timeline, struct input *input);
void case_finish_timeline(struct case_file *case_file, const struct workload *workload);

const struct subnet *case_main_subnet(const struct case_file *case_file);
/* The subnet as that side of the case has it, or NULL. */
const struct snapshot *subnet_snapshot(const struct subnet *subnet, unsigned side);
/* That of the main subnet, which both sides have. */
const struct snapshot *case_main_snapshot(const struct case_file *case_file, unsigned side);
/* The subnet in which the last capture has this port GUID, where subnets were joined or split. */
const struct subnet *case_find_in_other_subnet(const struct case_file *case_file,
                                               const struct subnet *own, uint64_t guid);
/* In any subnet. */
bool case_uses_run(const struct case_file *case_file, unsigned side, const struct run *run);
/* "before" or "after"; "capture" where there is only one. */
const char *case_side_name(const struct case_file *case_file, unsigned side);

static inline const struct capture *case_capture(const struct case_file *case_file, unsigned side)
{
    return &case_file->sides[side].input->capture;
}

static inline bool case_uses_source(const struct case_file *case_file, unsigned side,
                                    uint32_t source)
{
    return case_file->sides[side].uses_source[source];
}

/* How much one subnet holds, or all subnets of one capture. A zeroed inventory is empty. */
struct inventory {
    struct fabric_counts counts; /* nodes and links, as the tools count them */
    /* As people count: an XDR box is one switch, and nothing inside it is a cable or a router. */
    uint32_t switches, routers, cables, hosts;
    uint32_t subnets;
    bool has_planes, is_partial;
};

void inventory_add(struct inventory *inventory, const struct site *site);
struct inventory inventory_of_side(const struct case_file *case_file, unsigned side);

#endif
