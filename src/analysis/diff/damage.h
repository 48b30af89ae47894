/* Damage in a partial scan that shows only beside the other capture. */
#ifndef IBTRIAGE_ANALYSIS_DIFF_DAMAGE_H
#define IBTRIAGE_ANALYSIS_DIFF_DAMAGE_H

#include "src/analysis/diff/match.h"

/* Fills in is_spliced and stray_names, once nodes and ports are paired by GUID. */
void damage_find(struct match *match, enum side side);

#endif
