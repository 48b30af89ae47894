/* What the reports for outside readers add to the view: a work list, and the limits of the proof.
 */
#ifndef IBTRIAGE_REPORT_ESCALATION_H
#define IBTRIAGE_REPORT_ESCALATION_H

#include "src/report/report.h"
#include "src/report/view.h"

struct work_item {
    const char *task, *ends[2], *guids[2], *cable;
};

typedef ARRAY(struct work_item) work_list;

/* The cables that a technician should look at. The caller frees the items. */
work_list escalation_work(struct view *view);
/* What the evidence does not prove, and what to collect next. The caller frees the items. */
text_array escalation_limits(struct view *view);
const char *escalation_title(struct view *view, const struct report_options *options);
/* The findings that a page lists, by incident. A long list of one kind is cut, unless the view is
 * verbose. The caller frees the items. */
index_array escalation_findings(const struct view *view);

#endif
