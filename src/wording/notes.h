/* Never guess silently: notes on what was skipped, assumed or cut short. */
#ifndef IBTRIAGE_WORDING_NOTES_H
#define IBTRIAGE_WORDING_NOTES_H

#include "src/analysis/result.h"

/* Fills the result's notes and its missing_evidence. */
void caveats_collect(struct result *result);

#endif
