/* What Markdown and HTML add to the view: a title, the limits of the evidence, and the findings. */
#ifndef IBTRIAGE_REPORT_ESCALATION_H
#define IBTRIAGE_REPORT_ESCALATION_H

#include "src/report/view.h"

/* What the evidence does not prove, and what to collect next. */
fact_array escalation_limits(struct view *view);
const char *escalation_title(struct view *view, const struct report_options *options);

struct listed_finding {
    const struct incident *incident;
    const struct finding *finding;
};
typedef ARRAY(struct listed_finding) listed_findings;

/* The findings that a page lists, by incident. A long list of one kind is cut, unless it is
 * verbose. The caller frees the items. */
listed_findings escalation_findings(const struct assessment *assessment, bool is_verbose);

#endif
