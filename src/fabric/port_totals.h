/* The ports of one fabric, ranked by their counters. */
#ifndef IBTRIAGE_FABRIC_PORT_TOTALS_H
#define IBTRIAGE_FABRIC_PORT_TOTALS_H

#include "src/fabric/fabric.h"

struct port_total {
    uint32_t port;
    uint64_t total;
};
typedef ARRAY(struct port_total) port_total_array;

/* The ports at which the sum of `counters`, a bit for each, is not zero; the largest sum first.
 * The caller frees the items. */
port_total_array port_totals(const struct fabric *fabric, unsigned counters);

#endif
