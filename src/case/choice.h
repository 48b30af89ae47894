/* Chooses which runs to analyse, where a capture holds several. */
#ifndef IBTRIAGE_CASE_CHOICE_H
#define IBTRIAGE_CASE_CHOICE_H

#include "src/case/input.h"

struct choice {
    const struct input *input;
    unsigned wanted; /* the user's run number, or 0 */
    const struct run *run;
};

/* Each returns NULL, or a message in `arena` that lists the runs for the user to choose from. */

/* The newest whole run of the largest subnet. */
const char *choose_run(struct choice *choice, struct arena *arena);
/* The newest whole run of each capture, in the subnet that both share most of. */
const char *choose_runs_across(struct choice choices[2], struct arena *arena);
/* A run of `after`, in another subnet than `compared`, that `before` has too and that may have
 * changed since; or NULL. */
const struct run *find_uncompared_change(const struct input *before, const struct input *after,
                                         const struct run *compared);
/* The oldest and the newest whole run of one subnet, within one capture. */
const char *choose_runs_within(struct choice choices[2], struct arena *arena);

#endif
