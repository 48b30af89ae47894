/* One cause, one incident: joins the parts that share a thing. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_GROUPING_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_GROUPING_H

#include "src/analysis/result.h"

/* Puts every finding into exactly one part and one incident, and gives each its id. */
void group_findings(struct result *result);

#endif
