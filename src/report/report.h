/* The output formats. Each renders the same assessment. */
#ifndef IBTRIAGE_REPORT_REPORT_H
#define IBTRIAGE_REPORT_REPORT_H

#include <stdio.h>

#include "src/analysis/assessment.h"
#include "src/analysis/result.h"
#include "src/capture/excerpts.h"

struct report_options {
    bool verbose, color, raw;
    const char *title, *case_name, *command_line; /* each may be NULL */
    const struct excerpts *excerpts;              /* one set for each side; may be NULL */
};

struct report_format {
    const char *ending; /* of its file in a pack; NULL for one that is never packed */

    bool needs_sha256, quotes_sources;
    void (*write)(FILE *out, const struct assessment *assessment,
                  const struct report_options *options);
    /* Optional: for a format whose readers must also learn that there is no result, and why. */
    void (*write_trouble)(FILE *out, const char *command, const char *message);
};

#define REPORT_FORMATS "text, json, markdown, csv, html, junit, prometheus, reply"

/* Those formats in turn, then NULL. */
const struct report_format *report_format_at(size_t index);

void report_text(FILE *out, const struct assessment *assessment,
                 const struct report_options *options);
void report_markdown(FILE *out, const struct assessment *assessment,
                     const struct report_options *options);
void report_csv(FILE *out, const struct assessment *assessment,
                const struct report_options *options);
void report_html(FILE *out, const struct assessment *assessment,
                 const struct report_options *options);
void report_junit(FILE *out, const struct assessment *assessment,
                  const struct report_options *options);
void report_junit_trouble(FILE *out, const char *command, const char *message);
void report_prometheus(FILE *out, const struct assessment *assessment,
                       const struct report_options *options);
void report_prometheus_trouble(FILE *out, const char *command, const char *message);
void report_json(FILE *out, const struct assessment *assessment,
                 const struct report_options *options);

void report_reply(FILE *out, const struct assessment *assessment,
                  const struct report_options *options);

#endif
