/* Bounds on what one capture may cost. They stand well above real use, and each has an option. */
#ifndef IBTRIAGE_CAPTURE_LIMITS_H
#define IBTRIAGE_CAPTURE_LIMITS_H

#include <stdint.h>

enum limit {
    LIMIT_DEPTH,
    LIMIT_MEMBERS,
    LIMIT_BYTES,
    LIMIT_LINE,
    LIMIT_NODES,
    LIMIT_EVENTS,
    LIMIT_COUNT
};

struct limit_info {
    const char *name, *option;
    uint64_t usual;
};

struct limits {
    uint64_t most[LIMIT_COUNT];
};

const struct limit_info *limit_info(enum limit limit);
struct limits limits_usual(void);

#endif
