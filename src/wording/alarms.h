/* Findings and ports that only events show, in words. */
#ifndef IBTRIAGE_WORDING_ALARMS_H
#define IBTRIAGE_WORDING_ALARMS_H

#include "src/analysis/result.h"

/* "power supply PS 2 has failed", for a finding that only events show. */
const char *phrase_alarm(const struct result *result, struct arena *arena,
                         const struct finding *finding);
/* "leaf03 port 39" */
const char *phrase_absent_port(struct arena *arena, const struct absent_port *port);

#endif
