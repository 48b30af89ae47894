/* Groups findings by single nodes. Users' waivers hold the ids of these parts, so what goes into
 * which part must not change; grouping.c builds larger incidents from them. */
#ifndef IBTRIAGE_ANALYSIS_INCIDENTS_PARTS_H
#define IBTRIAGE_ANALYSIS_INCIDENTS_PARTS_H

#include "src/analysis/causes.h"
#include "src/analysis/result.h"

/* Puts every finding into exactly one part. */
void parts_find(struct result *result);
/* `prefix` goes before the subject's GUID. With `real`, it is the id without pseudonyms. */
const char *incident_id(struct result *result, enum cause cause, struct port_ref subject,
                        const char *prefix, const struct real_names *real);

#endif
