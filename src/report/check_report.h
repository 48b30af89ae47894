/* The reports of ibtriage check. */
#ifndef IBTRIAGE_REPORT_CHECK_REPORT_H
#define IBTRIAGE_REPORT_CHECK_REPORT_H

#include "src/analysis/expectations.h"
#include "src/report/report.h"

enum case_outcome { CASE_PASSED, CASE_UPDATED, CASE_FAILED, CASE_ERROR, CASE_OUTCOMES };

struct checked_case {
    const char *name;
    enum case_outcome outcome;
    const char *error; /* why it could not run; it may have several lines */
    difference_array differences;
};

/* A zeroed report is empty. */
struct check_report {
    struct arena arena;
    ARRAY(struct checked_case) cases;
    uint32_t counts[CASE_OUTCOMES];
};

typedef void check_writer(FILE *out, const struct check_report *report,
                          const struct report_options *options);
check_writer check_text, check_tap, check_junit, check_json;
void check_report_release(struct check_report *report);

/* The file that expectations_read reads. */
void expectations_write(FILE *out, const struct expectations *expectations);

#endif
