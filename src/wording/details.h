/* A finding's facts as a sentence. */
#ifndef IBTRIAGE_WORDING_DETAILS_H
#define IBTRIAGE_WORDING_DETAILS_H

#include "src/analysis/result.h"

const char *finding_detail(const struct result *result, struct arena *arena,
                           const struct finding *finding);

#endif
