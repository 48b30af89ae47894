/* A node's readings, which may be filed under the name of its host or switch. */
#ifndef IBTRIAGE_SITE_NODE_READINGS_H
#define IBTRIAGE_SITE_NODE_READINGS_H

#include "src/fabric/readings.h"

const struct placed_reading *reading_of_node(const struct fabric *fabric, const struct node *node,
                                             enum reading_kind kind);
/* By the name of a node's host or switch; the node may be another fabric's. */
const struct placed_reading *reading_by_name(const struct fabric *fabric, const struct node *node,
                                             enum reading_kind kind);

/* When the node last booted; TIME_UNKNOWN without an uptime or a capture time. */
int64_t reading_boot_time(const struct fabric *fabric, const struct node *node);

#endif
