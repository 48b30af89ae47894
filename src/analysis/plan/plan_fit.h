/* Settles what a plan leaves open, by the scans. */
#ifndef IBTRIAGE_ANALYSIS_PLAN_PLAN_FIT_H
#define IBTRIAGE_ANALYSIS_PLAN_PLAN_FIT_H

#include "parsers/user/cabling_plan.h"
#include "src/case/case.h"

/* Gives the planned names to switches that have only a factory description, and a lone Port column
 * to the end that it fits. Fails if it fits both alike, and neither wholly. */
bool plan_fit(struct cabling_plan *plan, struct case_file *case_file);

#endif
