/* A baseline leaves out LIDs and most readings, and with them the proof of some faults. It keeps a
 * mark for each such fault, so that the fault is standing when a later capture shows it too. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_KNOWN_FAULTS_H
#define IBTRIAGE_ANALYSIS_HEALTH_KNOWN_FAULTS_H

#include "src/analysis/result.h"

/* The mark for the node of one of the finding's ports, as in "ber-high/17". It is stored. */
const char *fault_mark(const struct result *result, struct arena *arena,
                       const struct finding *finding, struct port_ref port);
/* Whether BEFORE has a mark for each port of this finding of AFTER. */
bool fault_is_known(struct result *result, const struct finding *finding);

#endif
