/* The passes that add findings to a result. Those named diff_* need its match. */
#ifndef IBTRIAGE_ANALYSIS_DETECTORS_H
#define IBTRIAGE_ANALYSIS_DETECTORS_H

#include "src/analysis/finding.h"

/* Plays the log backwards. If events name links or nodes that went down and that the scan lacks,
 * makes BEFORE the scan with those restored. */
void expect_from_log(struct result *result);

/* Lost, unobserved, moved and added links. */
void diff_cabling(struct result *result);
/* Rates and logical states of the links that AFTER has. */
void diff_link_quality(struct result *result);
/* Missing, unobserved, exchanged, added and renamed nodes, and LIDs. */
void diff_nodes(struct result *result);
/* errors-rising and drops-rising: between two captures, or while ibdiagnet ran. */
void find_rising_counters(struct result *result, finding_array *findings);
/* switch-rebooted and adapter-restarted. */
void diff_uptimes(struct result *result);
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

/* Whether the node of AFTER restarted between the captures. With one capture, whether it did in the
 * time for which events count. */
bool uptime_shows_reboot(const struct result *result, const struct node *node);
/* The same for either end of the link at a port of AFTER. */
bool uptime_shows_reboot_at_link(const struct result *result, uint32_t port);
/* Whether its uptime confirms or refutes a reboot. One without a date cannot refute it. */
bool uptime_is_known(const struct result *result, const struct node *node);
/* By how much a counter of a port of AFTER has grown. Fails unless both captures have it. */
bool counter_measure(const struct result *result, uint32_t port, enum reading_kind counter,
                     struct counter_growth *growth);

/* After the detectors of links, whose findings may explain a broken route. */
void judge_routes(struct result *result);
/* The pairs of hosts that were routed over a lost or slow link. Fails without whole tables. */
bool finding_routed_pairs(const struct result *result, const struct finding *finding,
                          uint64_t *pairs);

#endif
