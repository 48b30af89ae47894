/* Who is affected, in JSON. */
#ifndef IBTRIAGE_REPORT_JSON_IMPACT_H
#define IBTRIAGE_REPORT_JSON_IMPACT_H

#include "src/analysis/assessment.h"
#include "src/report/writers/json_writer.h"

json_t *json_of_impact(const struct impact *impact);
json_t *json_of_hostlist(const text_array *hosts);

#endif
