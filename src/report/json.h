/* The parts of the JSON report. A history has most of them too. */
#ifndef IBTRIAGE_REPORT_JSON_H
#define IBTRIAGE_REPORT_JSON_H

#include "src/analysis/assessment.h"
#include "src/report/writers/writers.h"

json_t *json_of_finding(const struct result *result, const struct finding *finding);
json_t *json_of_incident(const struct incident *incident);
json_t *json_of_capture(const struct case_file *case_file, unsigned side);
json_t *json_of_facts(const fact_array *facts);
/* `restored` may be NULL. */
json_t *json_of_impact(const struct impact *impact, const text_array *restored);
json_t *json_of_limits(const struct assessment *assessment, const limit_array *limits);

/* These write the array of their name, and more elements may follow. */
void json_incidents(struct json_writer *json, const struct assessment *assessment);
void json_findings(struct json_writer *json, const struct assessment *assessment);
void json_waivers(struct json_writer *json, const struct assessment *assessment);
/* Those of the last capture that no scan has. */
void json_host_ports(struct json_writer *json, const struct assessment *assessment);

#endif
