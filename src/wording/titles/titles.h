/* Gives an incident its title, its next step and a command to paste. */
#ifndef IBTRIAGE_WORDING_TITLES_H
#define IBTRIAGE_WORDING_TITLES_H

#include "src/analysis/result.h"

void word_incident(struct result *result, struct incident *incident);

#endif
