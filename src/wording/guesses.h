/* Words for what the fabric's pattern suggests. */
#ifndef IBTRIAGE_WORDING_GUESSES_H
#define IBTRIAGE_WORDING_GUESSES_H

#include "src/wording/detail_writers.h"

#define GUESS " (a guess from symmetry)"

detail_writer detail_missing_cable, detail_crossed, detail_switch_absent, detail_tier_mismatch,
    detail_rail_mismatch;

/* "leaves" for tier 1, "spines" for tier 2, and so on. */
const char *phrase_tier(unsigned tier);
/* A host, a switch, or a switch's port where the vote tells it. */
const char *phrase_guessed_end(const struct result *result, struct arena *arena,
                               struct port_ref end);
/* "rail mlx5_2"; NULL where the names tell none. */
const char *phrase_absent_rails(struct arena *arena, const struct absent_switches *facts);
/* The one name that its siblings skip; or NULL. */
const char *guess_name_of_absent_switch(const struct result *result, struct arena *arena,
                                        const struct finding *finding);

#endif
