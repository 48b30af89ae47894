/* A fabric is built from repeated parts, so what like parts agree on is expected of each. What
 * differs is a guess, and states its vote. An XDR box counts as one switch. */
#ifndef IBTRIAGE_ANALYSIS_PATTERN_PATTERN_H
#define IBTRIAGE_ANALYSIS_PATTERN_PATTERN_H

#include "src/analysis/health/health.h"
#include "src/base/majority.h"

/* It needs a whole scan. */
void check_pattern(struct health *health);

/* Whether a guess about AFTER is of a switch, host or cable that BEFORE does not have. */
bool guess_is_of_new_part(const struct result *result, const struct finding *finding);
/* Whether what a guess about BEFORE missed was plugged in. A new name can end a guess too. */
bool guess_is_made_good(const struct result *result, const struct finding *finding);

/* The rest is for this folder. */

/* What the cable at a switch's port leads to, on any of its planes; or NONE. */
uint32_t far_end_of_cable(const struct site *site, uint32_t port);
/* Also reports the cables that stay within a tier. Fails for a mesh, a torus and the like. */
bool check_tiers(struct health *health);
void check_rails(struct health *health);

#endif
