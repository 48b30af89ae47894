/* The parts of the JSON report that a history has too. */
#ifndef IBTRIAGE_REPORT_JSON_H
#define IBTRIAGE_REPORT_JSON_H

#include "src/analysis/assessment.h"
#include "src/report/writers/json_writer.h"

json_t *json_of_limits(const struct assessment *assessment, const limit_array *limits);
json_t *json_of_finding(const struct result *result, const struct finding *finding);
json_t *json_of_incident(const struct incident *incident);
/* Each adds elements to an array that is open. */
void json_add_incidents(struct json_writer *writer, const struct assessment *assessment);
void json_add_findings(struct json_writer *writer, const struct assessment *assessment);
void json_waivers(struct json_writer *writer, const struct assessment *assessment);

#endif
