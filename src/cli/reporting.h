/* The steps from a loaded request to a report, which diff, show and pack share. */
#ifndef IBTRIAGE_CLI_REPORTING_H
#define IBTRIAGE_CLI_REPORTING_H

#include "src/cli/loading.h"

/* Writes the result in `format`, having fetched the source lines that the format quotes. */
void write_report(FILE *out, struct request *request, const struct loaded *loaded,
                  const struct report_format *format, const struct result *result);

#endif
