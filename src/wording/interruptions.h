/* Interruptions in words. */
#ifndef IBTRIAGE_WORDING_INTERRUPTIONS_H
#define IBTRIAGE_WORDING_INTERRUPTIONS_H

#include "src/timeline/manager_errors.h"

/* The stable name of a cause, as in "suspected-reboot". */
const char *interruption_cause_name(const struct interruption *interruption);
/* "leaf03 was down for 4 min, with 36 links: a suspected reboot; 1 link never came back" */
const char *interruption_title(const struct timeline *timeline, struct arena *arena,
                               const struct interruption *interruption);
/* What went down: "leaf01 port 44 <-> spine03 port 4", a switch or a host. */
const char *interruption_subject_name(const struct timeline *timeline, struct arena *arena,
                                      const struct interruption *interruption);
/* "event.log:212" */
const char *event_place(const struct timeline *timeline, struct arena *arena,
                        const struct event *event);

/* "4711 (FAILED), 4712 (COMPLETED) and 3 more" */
const char *phrase_jobs(struct arena *arena, const text_array *jobs);
/* "12 times from TIME to TIME, naming PLACES: "TEXT" (opensm.log:2)" */
const char *phrase_manager_error(const struct timeline *timeline, struct arena *arena,
                                 const struct manager_error *error);

#endif
