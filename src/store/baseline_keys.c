#include "src/store/baseline_keys.h"

static const struct baseline_key_info keys[KEY_COUNT] = {
    [KEY_VERSION] = {BASELINE_MAGIC, true},
    [KEY_PARTIAL] = {"partial", false},
    [KEY_TIME] = {"time", false},

    [KEY_NAME] = {"name", false},
    [KEY_TYPE] = {"type", false},
    [KEY_DESCRIPTION] = {"description", false},
    [KEY_ALIAS] = {"alias", false},
    [KEY_PORT_GUID] = {"port_guid", false},
    [KEY_NODE_GUID] = {"node_guid", false},
    [KEY_SYSTEM_GUID] = {"system_guid", false},
    [KEY_DEVICE_ID] = {"device_id", true},
    [KEY_PORTS] = {"ports", true},
    [KEY_UNSEEN_PORTS] = {"unseen_ports", false},
    [KEY_FIRMWARE] = {"firmware", false},
    [KEY_PSID] = {"psid", false},
    [KEY_SUBNET] = {"subnet", true},
    [KEY_KNOWN_FAULTS] = {"known_faults", false},
    [KEY_TIER] = {"tier", true},
    [KEY_HOST] = {"host", false},
    [KEY_RACK] = {"rack", false},
    [KEY_LID] = {"lid", true},
    [KEY_LMC] = {"lmc", true},
    [KEY_UPTIME] = {"uptime", true},

    [KEY_END_A + END_GUID] = {"a_guid", false},
    [KEY_END_A + END_PORT] = {"a_port", true},
    [KEY_END_A + END_LABEL] = {"a_label", false},
    [KEY_END_A + END_CABLE] = {"a_cable", false},
    [KEY_END_A + END_LID] = {"a_lid", true},
    [KEY_END_A + END_LMC] = {"a_lmc", true},
    [KEY_END_A + END_COUNTERS] = {"a_counters", false},
    [KEY_END_B + END_GUID] = {"b_guid", false},
    [KEY_END_B + END_PORT] = {"b_port", true},
    [KEY_END_B + END_LABEL] = {"b_label", false},
    [KEY_END_B + END_CABLE] = {"b_cable", false},
    [KEY_END_B + END_LID] = {"b_lid", true},
    [KEY_END_B + END_LMC] = {"b_lmc", true},
    [KEY_END_B + END_COUNTERS] = {"b_counters", false},
    [KEY_WIDTH] = {"width", true},
    [KEY_SPEED] = {"speed", false},
    [KEY_STATE] = {"state", false},
};

const struct baseline_key_info *baseline_key_info(enum baseline_key key)
{
    return &keys[key];
}

enum baseline_key baseline_key_from_name(struct span name)
{
    enum baseline_key key = 0;
    while (key < KEY_COUNT && !span_equals(name, keys[key].name))
        key++;
    return key;
}
