/* Words for a finding of class switch-absent: what is known of a leaf that no scan shows. */
#ifndef IBTRIAGE_WORDING_ABSENT_LEAVES_H
#define IBTRIAGE_WORDING_ABSENT_LEAVES_H

#include "src/analysis/result.h"

/* "rail mlx5_2", or "rails mlx5_[2-3]"; NULL where the names show no rail. */
const char *phrase_absent_rails(struct arena *arena, const struct absent_leaves *facts);
/* The name that is missing from the numbering of the leaves beside it, if no switch has that
 * name; else NULL. Reads every node. */
const char *guess_name_of_absent_leaf(const struct result *result, struct arena *arena,
                                      const struct finding *finding);
/* The signs of it: the hosts' links, the leaves beside it, and the free ports above. */
const char *phrase_absent_leaves(const struct result *result, struct arena *arena,
                                 const struct finding *finding);

#endif
