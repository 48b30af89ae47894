/* The parts of the JSON report. A history has most of them too. */
#ifndef IBTRIAGE_REPORT_JSON_H
#define IBTRIAGE_REPORT_JSON_H

#include "src/analysis/assessment.h"
#include "src/report/writers/writers.h"

/* These write one object each. */
void json_finding(struct json_writer *json, const struct result *result,
                  const struct finding *finding);
void json_incident(struct json_writer *json, const struct incident *incident);
void json_capture(struct json_writer *json, const struct case_file *case_file, unsigned side);

/* These write the member of their name. `restored` may be NULL. */
void json_impact(struct json_writer *json, const struct impact *impact, const text_array *restored);
void json_limits(struct json_writer *json, const struct assessment *assessment,
                 const limit_array *limits);
void json_waivers(struct json_writer *json, const struct assessment *assessment);
/* Those of the last capture that no scan has. */
void json_host_ports(struct json_writer *json, const struct assessment *assessment);

/* These write theirs too, and leave its array open. */
void json_begin_incidents(struct json_writer *json, const struct assessment *assessment);
void json_begin_findings(struct json_writer *json, const struct assessment *assessment);
void json_begin_facts(struct json_writer *json, const fact_array *facts);

#endif
