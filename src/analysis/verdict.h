/* The limits of the evidence, and the verdict. */
#ifndef IBTRIAGE_ANALYSIS_VERDICT_H
#define IBTRIAGE_ANALYSIS_VERDICT_H

#include "src/analysis/assessment.h"

/* Fills in the limits and the missing evidence, once the incidents are ranked. */
void limits_gather(struct assessment *assessment);

/* Faults if a finding fails; else inconclusive if a limit could hide one; else clean. */
static inline enum verdict verdict_of(bool has_failing_finding, const limit_array *limits)
{
    return has_failing_finding ? VERDICT_FAULTS
           : limits->count     ? VERDICT_INCONCLUSIVE
                               : VERDICT_CLEAN;
}

/* These names are in JSON. */
const char *limit_kind_name(enum limit_kind kind);

#endif
