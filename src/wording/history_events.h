/* What happened between the captures of a history: interruptions, marks and jobs. */
#ifndef IBTRIAGE_WORDING_HISTORY_EVENTS_H
#define IBTRIAGE_WORDING_HISTORY_EVENTS_H

#include "src/analysis/history/history.h"

/* Adds the interruptions that can touch the history's hosts. What two captures tell counts once. */
void history_add_events(struct history *history, const struct timeline *timeline);
/* The interruptions and marks between `from` and `to`, sorted by their start. A link that went down
 * several times is listed once. The caller frees the items. */
happening_array history_happenings(const struct history *history, struct arena *arena, int64_t from,
                                   int64_t to);
/* Its text, with its evidence and its jobs. */
const char *phrase_happening(struct arena *arena, const struct happening *happening);
/* The jobs on the hosts of a faulty link while the phase held, in words; or NULL. */
const char *history_phase_jobs(const struct history *history, struct arena *arena,
                               const struct tracked_link *link, const struct phase *phase);

#endif
