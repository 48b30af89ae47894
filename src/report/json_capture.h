/* The JSON of a capture: its time, counts, runs and sources. */
#ifndef IBTRIAGE_REPORT_JSON_CAPTURE_H
#define IBTRIAGE_REPORT_JSON_CAPTURE_H

#include "src/case/case.h"
#include "src/case/snapshot.h"
#include "src/report/writers/json_writer.h"

json_t *json_of_capture(const struct case_file *case_file, unsigned side);

#endif
