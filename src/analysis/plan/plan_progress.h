/* Two captures against one plan: what was repaired, what is still open, and what is new. */
#ifndef IBTRIAGE_ANALYSIS_PLAN_PLAN_PROGRESS_H
#define IBTRIAGE_ANALYSIS_PLAN_PLAN_PROGRESS_H

#include "src/analysis/result.h"

/* Adds the repairs to the result, and drops its findings that the plan speaks for. It marks those
 * of `now` that `was` has too. `is_fulfilled` is for each planned link, in AFTER. */
void plan_compare(struct result *result, const finding_array *was, finding_array *now,
                  const bool *is_fulfilled);

#endif
