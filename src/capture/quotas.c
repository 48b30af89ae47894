#include "src/capture/quotas.h"

static const struct quota_info table[QUOTA_COUNT] = {
    [QUOTA_DEPTH] = {"nesting depth", "max-depth", 12},
    [QUOTA_MEMBERS] = {"members", "max-members", 2000000},
    [QUOTA_BYTES] = {"expanded bytes", "max-bytes", UINT64_C(32) << 30},
    [QUOTA_LINE] = {"line length", "max-line", 1 << 20},
    [QUOTA_NODES] = {"nodes", "max-nodes", 2000000},
    [QUOTA_EVENTS] = {"events", "max-events", 4000000},
    [QUOTA_READINGS] = {"readings", "max-readings", 8000000},
};

const struct quota_info *quota_info(enum quota quota)
{
    return &table[quota];
}

struct quotas quotas_usual(void)
{
    struct quotas quotas;
    for (int i = 0; i < QUOTA_COUNT; i++)
        quotas.most[i] = table[i].usual;
    return quotas;
}
