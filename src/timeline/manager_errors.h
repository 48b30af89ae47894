/* OpenSM's errors, summed up by their codes. */
#ifndef IBTRIAGE_TIMELINE_MANAGER_ERRORS_H
#define IBTRIAGE_TIMELINE_MANAGER_ERRORS_H

#include "src/timeline/timeline.h"

struct manager_error {
    const struct event *first, *last;
    uint64_t count;
    /* The ports, LIDs and routes that they name, each once. A route is followed where a scan shows
     * the master. */
    text_array places;
};

typedef ARRAY(struct manager_error) manager_error_array;

/* Of the events at these indexes, the commonest first. */
manager_error_array manager_errors_sum(const struct timeline *timeline, struct arena *arena,
                                       const index_array *events);
void manager_errors_release(manager_error_array *errors);

#endif
