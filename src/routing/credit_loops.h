/* Which buffers wait for which: a packet that leaves by one port needs credit at the next exit. */
#ifndef IBTRIAGE_ROUTING_CREDIT_LOOPS_H
#define IBTRIAGE_ROUTING_CREDIT_LOOPS_H

#include "src/fabric/fabric.h"

/* For one port, a bit for each port number of the switch that it leads to. */
struct waits {
    uint64_t bits[(PORT_NUMBER_MAX + 1) / 64];
};

static inline void waits_add(struct waits *waits, unsigned number)
{
    waits->bits[number / 64] |= UINT64_C(1) << number % 64;
}

/* The ports of one short cycle, in order; none if there is no cycle. The caller frees the items. */
index_array credit_loop_find(const struct fabric *fabric, const struct waits *of_port);

#endif
