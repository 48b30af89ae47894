/* The titles of incidents that one capture guesses from symmetry. */
#ifndef IBTRIAGE_WORDING_TITLES_GUESSES_H
#define IBTRIAGE_WORDING_TITLES_GUESSES_H

#include "src/wording/titles/story.h"

story_writer tell_switch_absent, tell_tiers, tell_few_uplinks, tell_few_adapters;

/* "leaves" for tier 1, "spines" for tier 2, and so on. */
const char *phrase_tier(unsigned tier);

#endif
