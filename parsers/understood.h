/* Makes a copy of a source that holds only what a parser understood, on the same lines. */
#ifndef IBTRIAGE_PARSERS_UNDERSTOOD_H
#define IBTRIAGE_PARSERS_UNDERSTOOD_H

#include "src/base/strbuf.h"
#include "src/capture/capture.h"

/* Adds the copy of `bytes`, which are not UTF-16, to `copy`. Returns how many keys were blanked in
 * it. */
unsigned understood_copy(struct strbuf *copy, const char *path, struct span bytes,
                         const struct read_options *options);

#endif
