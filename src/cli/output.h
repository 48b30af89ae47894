/* Where a command writes. */
#ifndef IBTRIAGE_CLI_OUTPUT_H
#define IBTRIAGE_CLI_OUTPUT_H

#include "src/cli/request.h"

/* Each of these complains when it fails. */

/* Fails if -o names one of the request's inputs. Call it before the work starts. */
bool output_spares_inputs(const struct request *request);
/* Sets the request's format: that of --format, or of -o's ending, or else the first. */
bool output_choose_format(struct request *request, const char *formats);
/* The request's own output, which is closed once its command returns. NULL if it fails. */
FILE *output_begin(struct request *request);
/* `path` is NULL or "-" for standard output. */
bool output_open(struct output *output, const char *path);
/* The same for a file that only its owner may read. */
bool output_open_private(struct output *output, const char *path);
/* Fails if anything could not be written, and then leaves the old file as it was. */
bool output_close(struct output *output);

#endif
