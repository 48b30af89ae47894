/* Reads a text source as people paste it: takes prefixes off its lines, and parts them by host. */
#ifndef IBTRIAGE_PARSERS_TEXT_SOURCE_H
#define IBTRIAGE_PARSERS_TEXT_SOURCE_H

#include "parsers/section.h"

/* What became of a line. */
enum line_use {
    USE_UNDERSTOOD,
    USE_NONE,    /* it has no effect */
    USE_PROMPT,  /* it ends a command's output */
    USE_DAMAGED, /* of the open format, but not readable */
    USE_FOREIGN, /* counted as not understood */
};

/* Reads all of `stream`, and tells `watch`, unless that is NULL, of each line that is not empty.
 * Returns why the source is of no use, for when no section was. */
const char *text_source_read(struct section *section, struct stream *stream,
                             void (*watch)(void *context, enum line_use use), void *context);

/* These read a text, or by the read_stream of the open format. Where the capture's options have a
 * spool, they copy to it what was understood. `stream` is not UTF-16. */
const char *understood_read_text(struct section *section, struct stream *stream);
void understood_read_stream(struct section *section, struct stream *stream);

#endif
