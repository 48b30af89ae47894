/* The passes that add findings to a result. Those named diff_* need its match. */
#ifndef IBTRIAGE_ANALYSIS_DETECTORS_H
#define IBTRIAGE_ANALYSIS_DETECTORS_H

#include "src/analysis/result.h"

/* Lost, unobserved, moved and added links. */
void diff_cabling(struct result *result);
/* Rates and logical states of the links that AFTER has. */
void diff_link_quality(struct result *result);
/* Missing, unobserved, exchanged, added and renamed nodes, and LIDs. */
void diff_nodes(struct result *result);
void diff_counters(struct result *result);
/* Firmware, cables, and the master subnet manager. */
void diff_inventory(struct result *result);
/* Runs the checks of src/analysis/health/ on each snapshot. Over two, it keeps what AFTER alone
 * has and no other finding explains, counts what stands in both, and reports as repaired what
 * BEFORE alone had. */
void judge_health(struct result *result);
/* A source-conflict for each contradiction within one capture. */
void find_conflicts(struct result *result, uint32_t side);

/* Whether the sources of AFTER or BEFORE disagree so that a fall in rate is neither sure nor ruled
 * out. `port` is BEFORE's, and its link is one that AFTER has too. */
bool rate_drop_is_in_doubt(const struct result *result, uint32_t port);

#endif
