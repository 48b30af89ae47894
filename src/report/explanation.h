/* The report of ibtriage explain. It keeps its own copies, so that one capture is in memory at a
 * time. A zeroed report is empty. */
#ifndef IBTRIAGE_REPORT_EXPLANATION_H
#define IBTRIAGE_REPORT_EXPLANATION_H

#include "src/analysis/assessment.h"
#include "src/report/writers/page.h"
#include "src/wording/explain.h"

struct explained {
    const char *capture, *time;
    const char *subject; /* NULL where the capture has no such thing */
    fact_array facts;
};

struct explanation_report {
    struct arena arena;
    ARRAY(struct explained) items;
    uint32_t found_count;
    bool is_inconclusive; /* no capture has some host of a job */
};

/* `path` is read again, for the source lines. */
void explanation_add(struct explanation_report *report, const struct assessment *assessment,
                     struct result *result, const index_array *ports, const char *path);
/* For a capture in which `what` names no port: what its hosts' logs say of it, or that nothing
 * does. */
void explanation_add_portless(struct explanation_report *report, struct assessment *assessment,
                              const char *what, const char *path);
void explanation_text(const struct page *page, const struct explanation_report *report);
void explanation_json(FILE *out, const struct explanation_report *report);
void explanation_release(struct explanation_report *report);

#endif
