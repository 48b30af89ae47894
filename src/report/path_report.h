/* The reports of ibtriage path. */
#ifndef IBTRIAGE_REPORT_PATH_REPORT_H
#define IBTRIAGE_REPORT_PATH_REPORT_H

#include "src/analysis/path.h"
#include "src/report/report.h"

/* `remark` says how the ends were chosen, and may be NULL. */
void path_as_text(FILE *out, const struct path *path, const char *remark,
                  const struct report_options *options);
void path_as_json(FILE *out, const struct path *path, const char *remark,
                  const struct report_options *options);

#endif
