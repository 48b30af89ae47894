/* The verdict, and the one or two sentences that lead a report. */
#ifndef IBTRIAGE_ANALYSIS_VERDICT_H
#define IBTRIAGE_ANALYSIS_VERDICT_H

#include "src/analysis/result.h"

void verdict_reach(struct result *result);

#endif
