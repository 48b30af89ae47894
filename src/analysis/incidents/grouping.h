/* One cause, one incident. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_GROUPING_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_GROUPING_H

#include "src/analysis/result.h"

/* Puts every finding into exactly one incident. */
void group_findings(struct result *result);

#endif
