/* Copies a source while it is read, with only what a parser understood, on the same lines, and with
 * its keys blanked. */
#ifndef IBTRIAGE_PARSERS_UNDERSTOOD_H
#define IBTRIAGE_PARSERS_UNDERSTOOD_H

#include "parsers/format.h"

/* Both write to the spool in the capture's options, and leave the part open. `stream` is not
 * UTF-16. */

/* In place of text_source_read. */
const char *understood_copy_text(struct source_copy *copy, struct section *section,
                                 struct stream *stream);
/* In place of the read_stream of the open format. */
void understood_copy_stream(struct source_copy *copy, struct section *section,
                            struct stream *stream);

#endif
