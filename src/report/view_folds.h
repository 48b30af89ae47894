/* Which findings the reports for people leave out. */
#ifndef IBTRIAGE_REPORT_VIEW_FOLDS_H
#define IBTRIAGE_REPORT_VIEW_FOLDS_H

#include "src/analysis/result.h"

/* Whether it only follows from another entry, and so is counted or left to the title. */
bool finding_is_folded(const struct result *result, const struct incident *incident,
                       const struct finding *finding);

#endif
