/* Bounds on what one capture may cost. They stand well above real use, and each has an option. */
#ifndef IBTRIAGE_CAPTURE_QUOTAS_H
#define IBTRIAGE_CAPTURE_QUOTAS_H

#include <stdint.h>

enum quota {
    QUOTA_DEPTH,
    QUOTA_MEMBERS,
    QUOTA_BYTES,
    QUOTA_LINE,
    QUOTA_NODES,
    QUOTA_EVENTS,
    QUOTA_READINGS,
    QUOTA_COUNT
};

struct quota_info {
    const char *name, *option;
    uint64_t usual;
};

struct quotas {
    uint64_t most[QUOTA_COUNT];
};

const struct quota_info *quota_info(enum quota quota);
struct quotas quotas_usual(void);

#endif
