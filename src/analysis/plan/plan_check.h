/* Holds the subnets of one capture against a cabling plan. */
#ifndef IBTRIAGE_ANALYSIS_PLAN_PLAN_CHECK_H
#define IBTRIAGE_ANALYSIS_PLAN_PLAN_CHECK_H

#include "src/analysis/result.h"

/* For each planned link, the number of the subnet that has most of it. The caller frees it. */
unsigned *plan_assign_subnets(const struct cabling_plan *plan, const struct case_file *case_file);
/* Adds the missing, miswired and unplanned links of the last snapshot. In a diff, which must have
 * compared the two already, it tells what was repaired, and takes back the moves. */
void check_plan(struct result *result, const unsigned *subnet_of_link);

#endif
