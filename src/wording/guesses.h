/* Words for what the fabric's pattern suggests. */
#ifndef IBTRIAGE_WORDING_GUESSES_H
#define IBTRIAGE_WORDING_GUESSES_H

#include "src/analysis/result.h"

/* "leaves" for tier 1, "spines" for tier 2, and so on. */
const char *phrase_tier(unsigned tier);
/* A host, a switch, or a switch's port where the vote tells it. */
const char *phrase_guessed_end(const struct result *result, struct arena *arena,
                               struct port_ref end);
/* The one name that its siblings skip; or NULL. */
const char *guess_name_of_absent_switch(const struct result *result, struct arena *arena,
                                        const struct finding *finding);

#endif
