/* What can be known of a port, and whether a fabric's sources show it. */
#ifndef IBTRIAGE_FABRIC_ASPECTS_H
#define IBTRIAGE_FABRIC_ASPECTS_H

#include "src/fabric/fabric.h"

enum aspect {
    ASPECT_NONE, /* of a fault that happened, and that nothing can show undone */
    ASPECT_LINK, /* that the port is up */
    ASPECT_RATE,
    ASPECT_STATE,
    ASPECT_LID,
    ASPECT_BER,
    ASPECT_LIGHT,
    ASPECT_MODULE,
    /* These are of the whole fabric, and need no port. */
    ASPECT_CABLING,
    ASPECT_MASTER,
    ASPECT_TOOL_CHECKS, /* those of ibdiagnet */
};

/* A fault of that aspect that is not found there is then known to be gone. `port` may be NONE. */
bool fabric_shows(const struct fabric *fabric, uint32_t port, enum aspect aspect);

#endif
