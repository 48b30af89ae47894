/* The whole analysis, from a case to a verdict. */
#ifndef IBTRIAGE_ANALYSIS_ANALYSE_H
#define IBTRIAGE_ANALYSIS_ANALYSE_H

#include "src/analysis/assessment.h"
#include "src/analysis/result.h"

/* The case must have its graphs and its timeline, and must outlive the assessment, which the
 * caller releases. */
void analyse(struct assessment *assessment, const struct case_file *case_file,
             const struct analysis_options *options);

#endif
