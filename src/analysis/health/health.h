/* The checks that judge one capture alone. Each adds findings about the fabric of `side`. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_HEALTH_H
#define IBTRIAGE_ANALYSIS_HEALTH_HEALTH_H

#include "src/analysis/result.h"

/* GUIDs, LIDs, states and subnet managers. */
void check_addresses(struct result *result, uint32_t side);
void check_rates(struct result *result, uint32_t side);
/* Bit error rates, disabled ports, firmware, and ibdiagnet's own warnings. */
void check_links(struct result *result, uint32_t side);
/* Guesses from symmetry: uplinks, adapters and rails. They need a whole scan. */
void check_symmetry(struct result *result, uint32_t side);

/* Runs them all. Over two captures, keeps what AFTER alone has and no other finding explains,
 * counts what stands in both, and reports as repaired what BEFORE alone had. */
void check_health(struct result *result);

#endif
