/* The one table of what kernels, jobs, OpenSM and the diagnostic tools write into logs. */
#ifndef IBTRIAGE_MODEL_MESSAGES_H
#define IBTRIAGE_MODEL_MESSAGES_H

#include "src/base/span.h"

/* What the analysis makes of a message. */
enum message_effect {
    HOST_HARMLESS, /* nothing is stored */
    HOST_DRIVER_LOADED,
    HOST_CABLE_PLUGGED,
    HOST_CABLE_UNPLUGGED,
    HOST_MODULE_ERROR,
    HOST_TOO_HOT,
    HOST_ADAPTER_FAULT,
    HOST_SYNDROME, /* the part of a health dump that names the fault */
    HOST_RECOVERED,
    HOST_LINK_DOWN,
    HOST_LINK_UP,
    HOST_IS_INFINIBAND,
    HOST_IS_ETHERNET,
    /* These are stored as readings of their own kinds. */
    HOST_PCIE_LIMIT,
    HOST_ADDRESS,
    HOST_TIMEOUT_TO_HOST,
    HOST_TIMEOUT_TO_LID,
    HOST_PEER_LID, /* of that process's last timeout */
    /* These are findings as they stand, from the mildest to the worst. */
    HOST_NOTICE,
    HOST_UNEXPLAINED,
    HOST_DOUBT,
    HOST_FAULT,
};

enum message_writer { BY_KERNEL, BY_JOB, BY_TOOL, BY_MANAGER };
enum message_target { AT_NOTHING, AT_LINK, AT_ADAPTER, AT_MANAGER, AT_SETUP, AT_PROGRAM };

struct message {
    const char *name; /* stored in packs, and part of findings' ids */
    enum message_writer writer;
    enum message_effect effect;
    /* The pattern is tried on lines that hold one of these, which "|" parts. Its optional groups
     * are text (to quote, in place of the whole match), host, device, peer and number. */
    const char *phrases, *pattern;
    enum message_target target;
    const char *meaning; /* follows the name of a host or a device */
    const char *step, *command;
};

enum { MESSAGES_MAX = 96 };

/* The first row that fits a line counts. NULL past the last. */
const struct message *message_at(uint64_t index);
/* MESSAGES_MAX for a name that no row has. */
unsigned message_from_name(struct span name);

#endif
