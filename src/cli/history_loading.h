/* Reads many captures for history and for a job, with only one or two in memory at a time. */
#ifndef IBTRIAGE_CLI_HISTORY_LOADING_H
#define IBTRIAGE_CLI_HISTORY_LOADING_H

#include "src/analysis/history/history.h"
#include "src/cli/user_files.h"

/* Learns the runs of the request's operands, and on request their events. An operand that has only
 * events joins the request's event files. Complains and fails for a pipe, which cannot be read
 * again. */
bool history_load(struct history *history, struct request *request, const struct user_files *files,
                  bool wants_events);

#endif
