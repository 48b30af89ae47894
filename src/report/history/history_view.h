/* The reports of ibtriage history, and the names and signs that they share. */
#ifndef IBTRIAGE_REPORT_HISTORY_HISTORY_VIEW_H
#define IBTRIAGE_REPORT_HISTORY_HISTORY_VIEW_H

#include "src/analysis/history/history.h"
#include "src/report/view.h"
#include "src/wording/history.h"

typedef void history_writer(FILE *out, const struct history *history,
                            const struct report_options *options);
history_writer history_as_text, history_as_json, history_as_html, history_as_prometheus;

/* Keeps the words and the JSON of the faults that began in this step. */
void history_keep_faults(struct history *history, const struct assessment *assessment);
/* The titles of the incidents that the last capture shows new, still open or repaired, each with
 * that word. */
fact_array history_latest(const struct history *history, struct arena *arena);
/* Adds the marks and the latest `limit` events, under their times. Returns whether that is a cut.
 */
bool history_list_events(struct view *view, const struct history *history, uint32_t limit,
                         fact_array *rows);

struct condition_info {
    const char *name; /* in JSON */
    char sign;        /* in a strip with one place for each capture */
    const char *meaning;
};

const struct condition_info *condition_info(enum condition condition);
/* These names are stable. */
const char *standing_name(enum standing standing);

/* What is harmless in the last step alone is left out, and so is an exchange that was undone. */
static inline bool history_shows_incidents(const struct history *history)
{
    const struct assessment *last = history->last;
    if (last->verdict == VERDICT_FAULTS)
        return history->verdict == VERDICT_FAULTS;
    return last->verdict == VERDICT_INCONCLUSIVE || last->options.policy->waivers.count;
}

#endif
