/* The fabric of one chosen run, with the capture that it came from. */
#ifndef IBTRIAGE_CASE_SNAPSHOT_H
#define IBTRIAGE_CASE_SNAPSHOT_H

#include "parsers/user/name_map.h"
#include "src/case/input.h"
#include "src/fabric/edit.h"
#include "src/fabric/fabric.h"
#include "src/fabric/subjects.h"
#include "src/routing/routes.h"
#include "src/site/naming_rules.h"
#include "src/site/site.h"

/* The user's names. Either may be NULL. */
struct naming {
    const struct name_map *map;
    const struct naming_rules *rules;
};

struct snapshot {
    struct input *input;
    const struct run *run;
    unsigned side;   /* of its case */
    uint32_t number; /* among the captures of a history */
    struct timestamp time;
    struct fabric fabric;
    struct site site;
    struct tables tables;
    struct routes routes;
};

/* Builds the graphs and things of one or two snapshots whose input and run are set. Each of two
 * lends the other the port numbers and node types that it lacks. A snapshot must not move once it
 * is built. */
void snapshots_build_graphs(struct snapshot *snapshots, unsigned count, struct naming naming);
/* Places the readings of each, and follows its routes. A time that is already set is kept.
 * `subjects` are by the sides of the case. */
void snapshots_take_readings(struct snapshot *snapshots, unsigned count,
                             const struct subjects *subjects);
/* Gives the snapshot the edit's fabric in place of its own, and releases the edit. */
void snapshot_apply_edit(struct snapshot *snapshot, struct fabric_edit *edit, struct naming naming);
/* The same for a new snapshot, which shares all else with `base`, and has no routes. */
void snapshot_derive(struct snapshot *snapshot, const struct snapshot *base,
                     struct fabric_edit *edit, const struct naming_rules *rules);
void snapshot_release(struct snapshot *snapshot);

/* Whether the fabric is only partly seen, or the capture only partly read. */
bool snapshot_is_partial(const struct snapshot *snapshot);
bool snapshot_is_baseline(const struct snapshot *snapshot);
/* Whether it is a baseline that says nothing of when it was taken. */
bool snapshot_is_timeless(const struct snapshot *snapshot);

#endif
