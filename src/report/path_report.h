/* The reports of ibtriage path. */
#ifndef IBTRIAGE_REPORT_PATH_REPORT_H
#define IBTRIAGE_REPORT_PATH_REPORT_H

#include "src/analysis/path.h"
#include "src/report/report.h"

/* `remark` says how the ends were chosen, and may be NULL. */
typedef void path_writer(FILE *out, const struct path *path, const char *remark,
                         const struct report_options *options);
path_writer path_as_text, path_as_json;

#endif
