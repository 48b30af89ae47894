/* The steps from a loaded request to a report, which several commands share. */
#ifndef IBTRIAGE_CLI_REPORTING_H
#define IBTRIAGE_CLI_REPORTING_H

#include "src/cli/loading.h"

/* Analyses the case, and words the outcome. The caller releases the assessment. */
void assess(struct assessment *assessment, const struct loaded *loaded,
            const struct request *request);

/* Returns the exit status. */
typedef int delivery(struct request *request, const struct loaded *loaded,
                     const struct assessment *assessment);

/* Loads the request's operands as a case of `side_count` sides, analyses it, and returns what
 * `deliver` does. Where loading fails, it complains and returns STATUS_TROUBLE. */
int analyse_and_deliver(struct request *request, unsigned side_count, delivery *deliver);

/* Writes the assessment in `format`, having fetched the source lines that the format quotes. */
void write_report(FILE *out, struct request *request, const struct loaded *loaded,
                  const struct report_format *format, const struct assessment *assessment);

#endif
