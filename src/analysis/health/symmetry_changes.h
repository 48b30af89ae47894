/* What a diff needs to know of a guess from symmetry. Such a guess also comes and goes with names,
 * and with what happens to its peers, and neither is a change at its own place. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_SYMMETRY_CHANGES_H
#define IBTRIAGE_ANALYSIS_HEALTH_SYMMETRY_CHANGES_H

#include "src/analysis/result.h"

/* Whether a guess of AFTER is about a leaf, hosts or a link that have been added. */
bool guess_is_of_new_part(const struct result *result, const struct finding *finding);
/* Whether the leaf or hosts of a guess of BEFORE now have the cables that they lacked. */
bool host_got_its_adapters(const struct result *result, const struct finding *finding);
bool host_got_its_leaves(const struct result *result, const struct finding *finding);
bool leaf_got_its_uplinks(const struct result *result, const struct finding *finding);

#endif
