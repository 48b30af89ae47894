/* A finding's facts as a sentence. */
#ifndef IBTRIAGE_WORDING_DETAILS_H
#define IBTRIAGE_WORDING_DETAILS_H

#include "src/analysis/result.h"

const char *finding_detail(const struct result *result, struct arena *arena,
                           const struct finding *finding);

/* "power supply PS 2 has failed", for a finding that only events show. */
const char *phrase_alarm(const struct result *result, struct arena *arena,
                         const struct finding *finding);
/* "leaf03 port 39" */
const char *phrase_absent_port(struct arena *arena, const struct absent_port *port);

/* A host, a switch, or a switch's port where the vote tells it. */
const char *phrase_guessed_end(const struct result *result, struct arena *arena,
                               struct port_ref end);

#endif
