/* A tool that predates FDR prints an old speed for every newer link. */
#ifndef IBTRIAGE_ANALYSIS_DIFF_OLD_TOOL_H
#define IBTRIAGE_ANALYSIS_DIFF_OLD_TOOL_H

#include "src/analysis/diff/match.h"

/* Whether AFTER knows no newer speed at all, where BEFORE has several links with one. */
bool old_tool_is_suspected(const struct match *match);
/* Whether such a tool could print `now` for a link that still runs at `was`. */
bool old_tool_explains(struct rate was, struct rate now);

#endif
