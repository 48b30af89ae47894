/* Counters that rise: between two captures, or while ibdiagnet ran. */
#ifndef IBTRIAGE_ANALYSIS_DIFF_COUNTERS_H
#define IBTRIAGE_ANALYSIS_DIFF_COUNTERS_H

#include "src/analysis/result.h"

/* Adds errors-rising and drops-rising for the links of the last capture. */
void find_rising_counters(struct result *result, finding_array *findings);

#endif
