/* The wording of incidents whose title is just a count: "3 ports are disabled". */
#ifndef IBTRIAGE_WORDING_COUNT_TITLES_H
#define IBTRIAGE_WORDING_COUNT_TITLES_H

#include "src/analysis/classes.h"

struct plain_story {
    const char *noun, *one, *many;
    const char *next_step, *command; /* either may be NULL */
};

/* All NULL for a cause whose own writer needs none of these words. */
const struct plain_story *plain_story(enum cause cause);

#endif
