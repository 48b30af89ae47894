/* The rows of a work list for the cables that a plan has. */
#ifndef IBTRIAGE_REPORT_PLAN_WORK_H
#define IBTRIAGE_REPORT_PLAN_WORK_H

#include "src/report/work_list.h"

/* The planned link that the finding is about; or NULL. */
const struct planned_link *planned_link_of(const struct result *result,
                                           const struct finding *finding);
/* What the plan calls the cable, and then its serials. Either may be NULL, and so may the result.
 */
const char *phrase_planned_cable(struct arena *arena, const struct planned_link *link,
                                 const char *serials);
/* Puts a planned link's item into the plan's words. Fails where another row has the same task. */
bool plan_work_describe(struct work_item *item, struct arena *arena, const struct result *result,
                        const struct finding *finding);
/* By rack, and from the top of each down. Rows that the plan does not place come last. */
void plan_work_sort(struct work_list *work);

#endif
