/* What else is known of an incident: its racks, its beginning, its cables, and hosts' own words. */
#ifndef IBTRIAGE_WORDING_INCIDENT_FACTS_H
#define IBTRIAGE_WORDING_INCIDENT_FACTS_H

#include "src/analysis/result.h"

void word_incident_facts(struct result *result, struct incident *incident);

#endif
