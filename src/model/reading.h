/* A fact about a port, a node or a host that is no part of the topology. */
#ifndef IBTRIAGE_MODEL_READING_H
#define IBTRIAGE_MODEL_READING_H

#include "src/base/span.h"

enum reading_kind {
    /* Counters. One that is zero is not stored: READING_COUNTED vouches for it. */
    COUNTER_SYMBOL_ERRORS,
    COUNTER_ERROR_RECOVERIES,
    COUNTER_RECEIVE_ERRORS,
    COUNTER_INTEGRITY_ERRORS,
    COUNTER_LINK_DOWNED,
    COUNTER_DISCARDS,
    COUNTER_TRANSMIT_WAIT,
    COUNTER_COUNT,

    READING_COUNTED = COUNTER_COUNT, /* value: a bit for each counter that the port reported */
    READING_BER,                     /* text: after error correction */
    READING_CABLE_SERIAL,
    READING_CABLE_PART,
    READING_OWN_STATE,    /* value: the physical state, as the adapter's own host sees it */
    READING_MANAGER,      /* value: the state of a subnet manager on the port */
    READING_TOOL_WARNING, /* text; value: 1 for an error */

    READING_UPTIME, /* value: seconds. From here on, they are about a whole node */
    READING_FIRMWARE,
    READING_LISTED, /* text: its name in a list of nodes */
    READING_REMARK, /* text: what a host or a switch says of its own health */

    READING_ALL_COUNTED,  /* value: nodes checked by a tool that prints only those with errors */
    READING_ALL_MANAGERS, /* the source lists every subnet manager */

    READING_KNOWN_FAULT, /* text: a baseline's mark on a node; see known_faults.h */
};

enum { MANAGER_STANDBY = 2, MANAGER_MASTER = 3 };

struct reading {
    /* Its subject is a GUID, of a port or of a node; else a LID; else a name, or the source's path.
     */
    uint64_t guid;
    const char *name;
    uint64_t value;
    const char *text;
    uint32_t line;
    uint16_t lid;
    uint8_t number;
    uint8_t kind;
    bool is_of_node_guid; /* known to be, where most sources leave it open */
};

struct counter_info {
    const char *name;
    const char *ibdiagnet_name; /* in .pm */
    uint64_t ceiling;           /* at which the short counter sticks */
};

const struct counter_info *counter_info(enum reading_kind counter);
/* By either name, with or without the ending of an extended counter; else COUNTER_COUNT. */
enum reading_kind counter_from_name(struct span name);

#endif
