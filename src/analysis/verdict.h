/* The verdict, and what could keep it from being clean. */
#ifndef IBTRIAGE_ANALYSIS_VERDICT_H
#define IBTRIAGE_ANALYSIS_VERDICT_H

#include "src/analysis/assessment.h"
#include "src/analysis/result.h"

enum { ALL_CLASSES = INT32_MAX };

/* These two count only the classes that `version` of expected.ids knows. */
enum verdict verdict_reach(const struct assessment *assessment, unsigned version);
struct doubt verdict_doubt(const struct assessment *assessment, unsigned version);
/* What the subnet's sources cannot show, as bits of enum evidence_kind. It also sets the
 * result's counter_coverage. */
unsigned find_missing_evidence(struct result *result);

#endif
