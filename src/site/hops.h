/* Distances in a fabric. Without its forwarding tables, the shortest paths are the likely ones. */
#ifndef IBTRIAGE_SITE_HOPS_H
#define IBTRIAGE_SITE_HOPS_H

#include "src/fabric/fabric.h"

/* For each node, the links between it and the nearest of `starts`; NONE where there is no way. Only
 * switches forward. The caller frees the array. */
uint32_t *hops_from_nodes(const struct fabric *fabric, const uint32_t *starts, uint32_t count);

#endif
