/* The reports of ibtriage history, and the names and signs that they share. */
#ifndef IBTRIAGE_REPORT_HISTORY_HISTORY_VIEW_H
#define IBTRIAGE_REPORT_HISTORY_HISTORY_VIEW_H

#include "src/analysis/history/history.h"
#include "src/report/report.h"
#include "src/wording/history.h"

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
/* These names are stable. */
const char *standing_name(enum standing standing);

#endif
