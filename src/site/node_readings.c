#include "src/site/node_readings.h"

#include "src/site/names.h"

const struct placed_reading *reading_by_name(const struct fabric *fabric, const struct node *node,
                                             enum reading_kind kind)
{
    return fabric->has_named_readings ? reading_of_name(fabric, node_system(node), kind) : NULL;
}

const struct placed_reading *reading_of_node(const struct fabric *fabric, const struct node *node,
                                             enum reading_kind kind)
{
    const struct placed_reading *reading = reading_of_guid(fabric, node->guid, kind);
    return reading || !node_is_switch(node) ? reading : reading_by_name(fabric, node, kind);
}

int64_t reading_boot_time(const struct fabric *fabric, const struct node *node)
{
    const struct placed_reading *uptime = reading_of_node(fabric, node, READING_UPTIME);
    return uptime && uptime->taken ? uptime->taken - reading_duration(uptime) : TIME_UNKNOWN;
}
