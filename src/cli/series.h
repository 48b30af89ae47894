/* A directory that gains a capture each night. */
#ifndef IBTRIAGE_CLI_SERIES_H
#define IBTRIAGE_CLI_SERIES_H

#include "src/cli/request.h"

/* Makes each of its captures an operand, so that one is read at a time. Entries whose names have
 * the same date, or else the same digits, are the parts of one capture. */
void split_series_of_captures(struct request *request);

#endif
