/* What was in one job's way, as an item of an explanation. */
#ifndef IBTRIAGE_REPORT_JOB_REPORT_H
#define IBTRIAGE_REPORT_JOB_REPORT_H

#include "src/analysis/history/history.h"
#include "src/report/explanation.h"

struct job_report {
    struct explanation_report *explanation; /* whose arena holds all texts */
    const struct job *job;
    happening_array obstacles;
    index_array run_minutes; /* of the runs that were used, since 1970 */
    uint32_t left_out;
    bool has_run_within, is_partial;
};

/* Adds the faults of one run, or of a diff of two, that may have held while the job ran. */
void job_report_add(struct job_report *report, const struct assessment *assessment);
/* Adds the history's events, and then the whole to the explanation. */
void job_report_finish(struct job_report *report, const struct history *history,
                       const char *jobs_path, bool is_verbose);

#endif
