/* The attributes of an exported graph. Their names are a stored format: only ever add to them. */
#ifndef IBTRIAGE_STORE_BASELINE_KEYS_H
#define IBTRIAGE_STORE_BASELINE_KEYS_H

#include "src/base/span.h"

/* A file of one subnet is written as version 1, which every release reads. */
enum { BASELINE_VERSION = 2 };

#define BASELINE_MAGIC "ibtriage_baseline"

/* Of one end of a link. */
enum end_key { END_GUID, END_PORT, END_LABEL, END_CABLE, END_LID, END_LMC, END_COUNTERS, END_KEYS };

enum baseline_key {
    KEY_VERSION,
    KEY_PARTIAL,
    KEY_TIME,

    KEY_NAME,
    KEY_TYPE,
    KEY_DESCRIPTION,
    KEY_ALIAS,
    KEY_PORT_GUID,
    KEY_NODE_GUID,
    KEY_SYSTEM_GUID,
    KEY_DEVICE_ID,
    KEY_PORTS,
    KEY_UNSEEN_PORTS,
    KEY_FIRMWARE,
    KEY_PSID,
    KEY_KNOWN_FAULTS,
    KEY_SUBNET,
    KEY_TIER,
    KEY_HOST,
    KEY_RACK,
    KEY_LID,
    KEY_LMC,
    KEY_UPTIME,

    KEY_END_A,
    KEY_END_B = KEY_END_A + END_KEYS,
    KEY_WIDTH = KEY_END_B + END_KEYS,
    KEY_SPEED,
    KEY_STATE,
    KEY_COUNT,

    FIRST_NODE_KEY = KEY_NAME,
    FIRST_LINK_KEY = KEY_END_A,
};

struct baseline_key_info {
    const char *name;
    bool is_number;
};

const struct baseline_key_info *baseline_key_info(enum baseline_key key);
/* KEY_COUNT for a name that this version does not know. */
enum baseline_key baseline_key_from_name(struct span name);

static inline enum baseline_key baseline_end_key(unsigned end, enum end_key key)
{
    return (enum baseline_key)(KEY_END_A + end * END_KEYS + key);
}

#endif
