/* Copies a source while it is read, with only what a parser understood, on the same lines, and with
 * its keys blanked. */
#ifndef IBTRIAGE_PARSERS_UNDERSTOOD_H
#define IBTRIAGE_PARSERS_UNDERSTOOD_H

#include "parsers/format.h"

/* These read a text, or by the read_stream of the open format. They write the copy to the spool in
 * the capture's options, if there is one. `stream` is not UTF-16. */
const char *understood_read_text(struct section *section, struct stream *stream);
void understood_read_stream(struct section *section, struct stream *stream);

#endif
