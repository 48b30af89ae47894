/* One switch's linear forwarding table: the exit port for each LID, in one byte. */
#ifndef IBTRIAGE_MODEL_FORWARDING_TABLE_H
#define IBTRIAGE_MODEL_FORWARDING_TABLE_H

#include <stdbool.h>
#include <stdint.h>

/* 255 is InfiniBand's own. No switch has a port 254. */
enum { EXIT_UNREAD = 254, EXIT_NONE = 255 };

/* A table of this many entries takes as much memory as a node. */
enum { ENTRIES_OF_A_NODE = 512 };

struct forwarding_table {
    uint32_t size;
    bool is_whole; /* it is known to end at the highest LID that the switch routes */
    uint8_t exits[];
};

#endif
