/* Picks the few waivers that could select a finding, so that a long policy costs little more. */
#ifndef IBTRIAGE_ANALYSIS_POLICY_WAIVER_INDEX_H
#define IBTRIAGE_ANALYSIS_POLICY_WAIVER_INDEX_H

#include "src/analysis/result.h"
#include "src/base/needles.h"

/* Each waiver stands in one of these, by its narrowest selector. */
struct waiver_index {
    struct needles by_id, by_guid, by_name;
};

void waiver_index_build(struct waiver_index *index, const struct policy *policy);
void waiver_index_release(struct waiver_index *index);
/* Sets `waivers` to their places in the policy, in order. `ids` are those that cover it. */
void waiver_index_find(const struct waiver_index *index, const struct result *result,
                       const struct finding *finding, const text_array *ids, index_array *waivers);

#endif
