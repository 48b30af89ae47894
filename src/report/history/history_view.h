/* The reports of ibtriage history, and the wording that they share. */
#ifndef IBTRIAGE_REPORT_HISTORY_HISTORY_VIEW_H
#define IBTRIAGE_REPORT_HISTORY_HISTORY_VIEW_H

#include "src/analysis/history/history.h"
#include "src/report/report.h"

void history_as_text(FILE *out, const struct history *history,
                     const struct report_options *options);
void history_as_json(FILE *out, const struct history *history,
                     const struct report_options *options);
void history_as_html(FILE *out, const struct history *history,
                     const struct report_options *options);

struct condition_info {
    const char *name; /* in JSON */
    char sign;        /* in a strip with one place for each capture */
    const char *meaning;
};

const struct condition_info *condition_info(enum condition condition);
/* These names are stable. The second is NULL for TRANSITION_NONE. */
const char *standing_name(enum standing standing);
const char *transition_name(enum transition transition);

/* "leaf03 port 11 <-> spine02 port 5" */
const char *history_link_title(struct arena *arena, const struct tracked_link *link);
const char *history_link_guids(struct arena *arena, const struct tracked_link *link);
/* "broke 2 times" */
const char *history_link_story(struct arena *arena, const struct tracked_link *link);
/* "Down/Polling" */
const char *history_phase_state(struct arena *arena, const struct phase *phase);
/* "broke after 2026-12-14 06:40 UTC", or an empty text. */
const char *history_phase_transition(const struct history *history, struct arena *arena,
                                     const struct phase *phase);
/* "monday.tgz: iblinkinfo.txt:52", or an empty text. */
const char *history_phase_evidence(const struct history *history, struct arena *arena,
                                   const struct phase *phase);
/* "153 links, 2 not seen (partial)" */
const char *history_capture_counts(struct arena *arena, const struct history_capture *capture);
const char *history_capture_time(struct arena *arena, const struct history_capture *capture);
/* One past the last capture of the phase. */
uint32_t history_phase_end(const struct history *history, const struct phase *phase);

#endif
