/* Turns a result's findings into its ordered, worded incidents. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENTS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENTS_H

#include "src/analysis/result.h"

void incidents_build(struct result *result);

#endif
