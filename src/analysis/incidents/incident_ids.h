/* The ids of incidents. Users' waivers hold them. An id names a fate and a thing. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENT_IDS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_INCIDENT_IDS_H

#include "src/analysis/result.h"

/* Once all findings are grouped. Those that follow another do not make the id of a set. */
void name_incidents(struct result *result, const uint32_t *leader_of);

/* Adds the ids, without pseudonyms, that cover the finding: its incident's, and those that name its
 * own fate and thing. */
void finding_add_covering_ids(const struct result *result, struct arena *arena,
                              const struct finding *finding, text_array *ids);

#endif
