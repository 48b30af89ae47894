/* Words for what the fabric's pattern suggests. */
#ifndef IBTRIAGE_WORDING_GUESSES_H
#define IBTRIAGE_WORDING_GUESSES_H

#include "src/analysis/result.h"

/* A host, a switch, or a switch's port where the vote tells it. */
const char *phrase_guessed_end(const struct result *result, struct arena *arena,
                               struct port_ref end);

#endif
