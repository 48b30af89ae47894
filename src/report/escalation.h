/* What Markdown and HTML add to the view: a work list, and the limits of the evidence. */
#ifndef IBTRIAGE_REPORT_ESCALATION_H
#define IBTRIAGE_REPORT_ESCALATION_H

#include "src/report/report.h"
#include "src/report/view.h"

struct work_item {
    const char *task, *ends[2], *guids[2], *cable; /* the other end and the cable may be NULL */
    const struct planned_link *link;               /* may be NULL */
    uint32_t rank;
};

typedef ARRAY(struct work_item) work_list;

/* The cables that a technician should look at: all with a plan or --verbose, and else at most
 * `most`. The caller frees the items. */
work_list escalation_work(struct view *view, uint32_t most, uint32_t *left_out);
/* Whether any cable is known, and so deserves a column. */
bool work_has_cables(const work_list *work);
/* What the evidence does not prove, and what to collect next. The caller frees the items. */
text_array escalation_limits(struct view *view);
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
