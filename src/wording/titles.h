/* Gives an incident its title, its next step and a command to paste. */
#ifndef IBTRIAGE_WORDING_TITLES_H
#define IBTRIAGE_WORDING_TITLES_H

#include "src/analysis/result.h"

/* The incident's findings, hosts and uplinks must be in place. */
void narrate_incident(struct result *result, struct incident *incident);
/* The stable name of a cause, as in "switch-off". */
const char *cause_name(enum cause cause);

#endif
