/* One capture, read: its sources, what they observed, and the runs that those form. */
#ifndef IBTRIAGE_CASE_INPUT_H
#define IBTRIAGE_CASE_INPUT_H

#include "src/case/runs.h"

struct input {
    struct capture capture;
    struct observations observations;
    run_array runs;
};

/* Reading always yields an input. Ask input_is_usable before analysing it. */
void input_read_path(struct input *input, const char *path, const struct read_options *options);
void input_read_memory(struct input *input, const char *name, struct span bytes,
                       const struct read_options *options);
/* The last step of both: groups what was observed. */
void input_finish_reading(struct input *input);
bool input_is_usable(const struct input *input);
/* Whether it has a topology, and not only hosts' views, counters or events. */
bool input_has_scan(const struct input *input);
/* Leaves it zeroed, and takes one that is. */
void input_release(struct input *input);

/* "run 2: 2026-12-14 06:40 UTC, subnet 1, 95 nodes, after/ibnetdiscover.txt and 6 more" */
const char *input_describe_run(const struct input *input, struct arena *arena,
                               const struct run *run);
/* That of its first scan. */
const char *input_path_of_run(const struct input *input, const struct run *run);

#endif
