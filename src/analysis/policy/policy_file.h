/* Reads a policy file. Its syntax is a stored format: only ever add to it. */
#ifndef IBTRIAGE_ANALYSIS_POLICY_POLICY_FILE_H
#define IBTRIAGE_ANALYSIS_POLICY_POLICY_FILE_H

#include "src/analysis/policy/policy.h"

/* Waivers that ended before the day of `today` are expired. Returns NULL, or a message in `arena`
 * that names the line. Release the policy either way. */
const char *policy_read(struct policy *policy, struct arena *arena, const char *path,
                        int64_t today);

#endif
