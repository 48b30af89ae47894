/* How much one subnet holds, or all subnets of one capture. */
#ifndef IBTRIAGE_CASE_INVENTORY_H
#define IBTRIAGE_CASE_INVENTORY_H

#include "src/case/case.h"

/* A zeroed inventory is empty. */
struct inventory {
    struct fabric_counts counts; /* nodes and links, as the tools count them */
    /* As people count: an XDR box is one switch, and nothing inside a box is a cable or a router.
     */
    uint32_t switches, routers, cables, hosts;
    uint32_t subnets;
    bool has_planes, is_partial;
};

void inventory_add(struct inventory *inventory, const struct site *site);
struct inventory inventory_of_side(const struct case_file *case_file, unsigned side);

#endif
