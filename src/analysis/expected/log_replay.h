/* Plays a capture's log backwards, to find the fabric as it was. */
#ifndef IBTRIAGE_ANALYSIS_EXPECTED_LOG_REPLAY_H
#define IBTRIAGE_ANALYSIS_EXPECTED_LOG_REPLAY_H

#include "src/analysis/result.h"

/* If events name links or nodes that went down and that the scan lacks, makes BEFORE the scan with
 * those restored. */
void expect_from_log(struct result *result);

#endif
