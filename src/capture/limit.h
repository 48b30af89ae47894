/* A limit is one reason why the evidence cannot tell. Evidence that was sent, but is cut, filtered
 * or unread, is a limit. What was not sent is only "not checked". */
#ifndef IBTRIAGE_CAPTURE_LIMIT_H
#define IBTRIAGE_CAPTURE_LIMIT_H

#include "src/base/memory.h"

/* The place of a fact. Line 0 stands for a binary source. */
struct origin {
    uint32_t source, line;
};

/* From the one that hides the most to the one that hides the least. */
enum limit_kind {
    LIMIT_UNKNOWN_HOSTS,
    LIMIT_NO_SCAN,
    LIMIT_UNLIKE_GRAPHS, /* one capture has the chips of XDR boxes, and the other only the boxes */
    LIMIT_NO_COMMON_GUID,
    LIMIT_UNKNOWN_FINDING,
    LIMIT_PARTIAL_SCAN,
    LIMIT_BLIND_PORTS, /* they are up, and their peers are silent or unidentified */
    LIMIT_UNREAD,      /* cut, encrypted, unreadable or left unused */
    LIMIT_NEW_SUBNET,  /* BEFORE has nothing to compare it with */
    LIMIT_UNSCANNED_SWITCH,
    LIMIT_PLAN_UNPLACED,
    LIMIT_NO_LIDS,
    LIMIT_REQUIRED_EVIDENCE,
    /* These are of a history. */
    LIMIT_CAPTURE_LEFT_OUT,
    LIMIT_ORDER,
    LIMIT_OLD_SUBNET, /* only earlier captures have it */
    LIMIT_KIND_COUNT
};

struct limit {
    enum limit_kind kind;
    const char *cause; /* in the reader's words; NULL where the kind says it all */
    struct origin origin;
    /* The analysis adds the scope. */
    const struct result *result; /* the subnet's; NULL for a whole capture, or the case */
    uint32_t side;               /* of the case */
    uint32_t item;               /* the first port, node or incident, where the kind has one */
};

typedef ARRAY(struct limit) limit_array;

#endif
