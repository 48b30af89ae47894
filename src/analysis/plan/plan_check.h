/* Holds the subnets of one capture against a cabling plan. */
#ifndef IBTRIAGE_ANALYSIS_PLAN_PLAN_CHECK_H
#define IBTRIAGE_ANALYSIS_PLAN_PLAN_CHECK_H

#include "parsers/user/cabling_plan.h"
#include "src/analysis/result.h"
#include "src/case/case.h"

/* For each planned link, the number of the subnet that has most of it. The caller frees it. */
unsigned *plan_assign_subnets(const struct cabling_plan *plan, const struct case_file *case_file);
/* Adds the missing, miswired and unplanned links of the last snapshot. In a diff, which must have
 * compared the two already, it tells what was repaired, and takes back the moves. */
void check_plan(struct result *result, const unsigned *subnet_of_link);

/* Gives the planned names to switches that have only a factory description, and a lone Port column
 * to the end that it fits. Fails if it fits both alike, and neither wholly. */
bool plan_fit(struct cabling_plan *plan, struct case_file *case_file);

#endif
