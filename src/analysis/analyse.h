/* The whole analysis, from snapshots to a verdict. */
#ifndef IBTRIAGE_ANALYSIS_ANALYSE_H
#define IBTRIAGE_ANALYSIS_ANALYSE_H

#include "src/analysis/result.h"

/* Compares two snapshots, or judges one. The snapshots must outlive the result, which the caller
 * releases with result_release. */
void analyse(struct result *result, const struct snapshot *snapshots, unsigned count,
             const struct analysis_options *options);

#endif
