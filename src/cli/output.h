/* Where a command writes. Each function complains when it fails. */
#ifndef IBTRIAGE_CLI_OUTPUT_H
#define IBTRIAGE_CLI_OUTPUT_H

#include "src/cli/request.h"

/* Fails if `path` is one of the request's inputs. Call it before the work starts. */
bool output_spares_inputs(const struct request *request, const char *path);
/* Sets the request's format: that of --format, or of -o's ending, or else the first. */
bool output_choose_format(struct request *request, const char *formats);

/* `path` is NULL or "-" for standard output. Returns the stream, or NULL. */
FILE *output_open(struct output *output, const char *path);
/* Fails if anything could not be written, and then leaves the old file as it was. */
bool output_close(struct output *output);

/* The same for the request's own output, which is finished once its command returns. Beside an
 * anonymised file, OUTPUT.map then maps the pseudonyms back. */
FILE *output_begin(struct request *request);
bool output_finish(struct request *request);

#endif
