#include "src/capture/limits.h"

static const struct limit_info table[LIMIT_COUNT] = {
    [LIMIT_DEPTH] = {"nesting depth", "max-depth", 12},
    [LIMIT_MEMBERS] = {"members", "max-members", 2000000},
    [LIMIT_BYTES] = {"expanded bytes", "max-bytes", UINT64_C(32) << 30},
    [LIMIT_LINE] = {"line length", "max-line", 1 << 20},
    [LIMIT_NODES] = {"nodes", "max-nodes", 2000000},
    [LIMIT_EVENTS] = {"events", "max-events", 20000000},
};

const struct limit_info *limit_info(enum limit limit)
{
    return &table[limit];
}

struct limits limits_usual(void)
{
    struct limits limits;
    for (int i = 0; i < LIMIT_COUNT; i++)
        limits.most[i] = table[i].usual;
    return limits;
}
