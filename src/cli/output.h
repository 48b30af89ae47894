/* Where a command writes: standard output, or a file that is replaced only by a complete one. */
#ifndef IBTRIAGE_CLI_OUTPUT_H
#define IBTRIAGE_CLI_OUTPUT_H

#include "src/cli/request.h"

struct output {
    FILE *stream;
    const char *name;
    char *target, *temporary; /* NULL unless a file is being replaced */
    bool has_failed;          /* set by a writer that could not finish */
};

/* Each of these complains when it fails. */

/* Fails if -o names one of the request's inputs. Call it before the work starts. */
bool output_spares_inputs(const struct request *request);
/* What follows the last dot in -o's file; may be empty. */
struct span output_ending(const struct request *request);
/* The index in `names`, which ends in NULL, of the format that --format or -o's ending asks for;
 * else 0. Negative for a format that is not there. */
int output_choose_format(const struct request *request, const char *const *names);
/* `path` is NULL or "-" for standard output. */
bool output_open(struct output *output, const char *path);
/* The same for a file that only its owner may read. */
bool output_open_private(struct output *output, const char *path);
/* Fails if anything could not be written, and then leaves the old file as it was. */
bool output_close(struct output *output);

bool output_wants_color(const struct output *output, enum color_choice choice);

#endif
