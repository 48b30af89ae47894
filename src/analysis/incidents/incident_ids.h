/* The ids of incidents. Users' waivers hold them. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENT_IDS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENT_IDS_H

#include "src/analysis/incidents/groups.h"

/* Each finding's `incident` is still its group, and each group's is its incident. */
void name_incidents(const struct grouping *grouping);

#endif
