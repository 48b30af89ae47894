/* The steps from a loaded request to a report, which several commands share. */
#ifndef IBTRIAGE_CLI_REPORTING_H
#define IBTRIAGE_CLI_REPORTING_H

#include "src/cli/loading.h"

/* Returns the exit status. `format` is the caller's own index. */
typedef int delivery(struct request *request, const struct loaded *loaded, int format,
                     const struct result *result);

/* Loads the request's operands as `snapshot_count` snapshots, analyses them, and returns what
 * `deliver` does. Where loading fails, it complains and returns STATUS_TROUBLE. */
int analyse_and_deliver(struct request *request, unsigned snapshot_count, int format,
                        delivery *deliver);

/* Writes the result in `format`, having fetched the source lines that the format quotes. */
void write_report(FILE *out, struct request *request, const struct loaded *loaded,
                  const struct report_format *format, const struct result *result);

#endif
