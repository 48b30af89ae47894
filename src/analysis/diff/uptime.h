/* Reboots, as uptimes prove them. */
#ifndef IBTRIAGE_ANALYSIS_DIFF_UPTIME_H
#define IBTRIAGE_ANALYSIS_DIFF_UPTIME_H

#include "src/analysis/result.h"

/* Whether the node of AFTER restarted between the captures. With one capture, whether it did in the
 * time for which events count. */
bool uptime_shows_reboot(const struct result *result, const struct node *node);
/* The same for either end of the link at a port of AFTER. */
bool uptime_shows_reboot_at_link(const struct result *result, uint32_t port);
/* Whether its uptime confirms or refutes a reboot. One without a date cannot refute it. */
bool uptime_is_known(const struct result *result, const struct node *node);

/* switch-rebooted and adapter-restarted. */
void diff_uptimes(struct result *result);

#endif
