/* What the events add to an incident: when it began, on what evidence, and who else was hit. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_ONSET_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_ONSET_H

#include "src/analysis/result.h"

void onset_find(struct result *result, struct incident *incident);
/* The subnet manager's last restart or failover between the captures, or NULL. */
const struct interruption *onset_manager_change(const struct result *result);

/* The alarm that came last, shortly before the incident began; or NULL. */
const struct finding *onset_likely_cause(const struct incident *incident);

#endif
