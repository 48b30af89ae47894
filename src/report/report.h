/* The output formats. Each renders the same assessment. */
#ifndef IBTRIAGE_REPORT_REPORT_H
#define IBTRIAGE_REPORT_REPORT_H

#include <stdio.h>

#include "src/analysis/assessment.h"
#include "src/capture/excerpts.h"

struct report_options {
    bool verbose, color, raw;
    const char *title, *case_name, *command_line; /* each may be NULL */
    const struct excerpts *excerpts;              /* one set for each side; may be NULL */
};

typedef void report_writer(FILE *out, const struct assessment *assessment,
                           const struct report_options *options);
typedef void trouble_writer(FILE *out, const char *command, const char *message);

struct report_format {
    const char *ending; /* of its file in a pack; NULL for one that is never packed */
    bool needs_sha256, quotes_sources;
    report_writer *write;
    /* Optional: for a format whose readers must also learn that there is no result, and why. */
    trouble_writer *write_trouble;
};

#define REPORT_FORMATS "text, json, markdown, csv, html, junit, prometheus, reply"

/* Those formats in turn, then NULL. */
const struct report_format *report_format_at(size_t index);

report_writer report_text, report_json, report_markdown, report_csv, report_html, report_junit,
    report_prometheus, report_reply;
trouble_writer report_junit_trouble, report_prometheus_trouble;

#endif
