/* Leaves, spines and cores. Tiers are derived from the cabling, and serve only for grouping. */
#ifndef IBTRIAGE_SITE_TIERS_H
#define IBTRIAGE_SITE_TIERS_H

#include "src/fabric/fabric.h"

void tiers_assign(struct fabric *fabric);

/* Whether the port leads from a switch to a higher tier, or from one leaf to another. */
bool tiers_is_uplink(const struct fabric *fabric, uint32_t port);

#endif
