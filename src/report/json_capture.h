/* The JSON of a capture: its time, counts, runs and sources. */
#ifndef IBTRIAGE_REPORT_JSON_CAPTURE_H
#define IBTRIAGE_REPORT_JSON_CAPTURE_H

#include "src/analysis/assessment.h"
#include "src/case/snapshot.h"
#include "src/report/writers/json_writer.h"

json_t *json_of_capture(const struct case_file *case_file, unsigned side);
/* "host_ports": those of the last capture that no scan has. */
void json_host_ports(struct json_writer *writer, const struct assessment *assessment);

#endif
