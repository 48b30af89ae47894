/* The sentences and phrases of ibtriage history. */
#ifndef IBTRIAGE_WORDING_HISTORY_H
#define IBTRIAGE_WORDING_HISTORY_H

#include "src/analysis/history/history.h"
#include "src/analysis/history/trends.h"

const char *history_summary(const struct history *history, struct arena *arena);
const char *history_note_text(const struct history *history, struct arena *arena,
                              const struct history_note *note);
/* "cable" where some fabric has XDR planes, and else "link". */
const char *history_unit(const struct history *history);

/* These names are stable. NULL for TRANSITION_NONE. */
const char *transition_name(enum transition transition);
/* "leaf03 port 11 <-> spine02 port 5" */
const char *history_link_title(const struct history *history, struct arena *arena,
                               const struct tracked_link *link);
const char *history_link_guids(struct arena *arena, const struct tracked_link *link);
/* "broke once" */
const char *history_link_story(struct arena *arena, const struct tracked_link *link);
/* "Down/Polling", or "plane 3: Down/Polling" */
const char *history_phase_state(struct arena *arena, const struct tracked_link *link,
                                const struct phase *phase);
/* "broke after 2026-12-14 06:40 UTC", or an empty text. */
const char *history_phase_transition(const struct history *history, struct arena *arena,
                                     const struct phase *phase);
/* "monday.tgz: iblinkinfo.txt:52", or an empty text. */
const char *history_phase_evidence(const struct history *history, struct arena *arena,
                                   const struct phase *phase);
/* "monday.tgz", or "week.tgz, run 2" */
const char *history_capture_name(struct arena *arena, const struct history_capture *capture);
/* "153 links, 2 not seen (partial)" */
const char *history_capture_counts(const struct history *history, struct arena *arena,
                                   const struct history_capture *capture);
const char *history_capture_time(struct arena *arena, const struct history_capture *capture);

/* "Rx light of lane 2" */
const char *phrase_quantity(struct arena *arena, const struct series *series);
/* One of the series' values, with its unit. */
const char *phrase_series_value(struct arena *arena, const struct series *series, float value);
const char *phrase_trend(struct arena *arena, const struct trend *trend);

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
