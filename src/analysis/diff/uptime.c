/* Reboots, as uptimes prove them. */
#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/site/node_readings.h"

static const struct placed_reading *uptime_of(const struct result *result, enum side side,
                                              const struct node *node)
{
    return node ? reading_of_node(result_fabric(result, side), node, READING_UPTIME) : NULL;
}

bool uptime_is_known(const struct result *result, const struct node *node)
{
    return node && (reading_boot_time(result_fabric(result, AFTER), node) != TIME_UNKNOWN ||
                    uptime_shows_reboot(result, node));
}

static const struct node *old_self(const struct result *result, const struct node *node)
{
    uint32_t index = (uint32_t)(node - result_fabric(result, AFTER)->nodes.items);
    return result->match.is_exchanged[AFTER][index] ? NULL
                                                    : match_twin_node(&result->match, AFTER, index);
}

static bool has_booted_since(const struct result *result, const struct node *node, int64_t time)
{
    int64_t boot = reading_boot_time(result_fabric(result, AFTER), node);
    return boot != TIME_UNKNOWN && boot > time;
}

/* Copying changes the times of files, so those do not overrule the order that the user gave. */
static bool are_captures_swapped(const struct result *result)
{
    struct timestamp before = result->snapshots[BEFORE]->time;
    struct timestamp after = result->snapshots[AFTER]->time;
    return MIN(before.basis, after.basis) > TIME_FROM_FILE && before.utc > after.utc;
}

bool uptime_shows_reboot(const struct result *result, const struct node *node)
{
    if (!result->is_diff)
        return has_booted_since(result, node, result->window[BEFORE]);
    const struct placed_reading *now = uptime_of(result, AFTER, node);
    if (!now || !old_self(result, node) || are_captures_swapped(result))
        return false;
    const struct placed_reading *was = uptime_of(result, BEFORE, old_self(result, node));
    if (was && now->value.number < was->value.number)
        return true;
    return result->window[BEFORE] != INT64_MIN &&
           has_booted_since(result, node, result->window[BEFORE] + (was ? RUN_WINDOW : 0));
}

bool uptime_shows_reboot_at_link(const struct result *result, uint32_t port)
{
    const struct fabric *after = result_fabric(result, AFTER);
    return uptime_shows_reboot(result, fabric_owner(after, port)) ||
           (fabric_neighbour(after, port) &&
            uptime_shows_reboot(result, fabric_neighbour(after, port)));
}

void diff_uptimes(struct result *result)
{
    const struct fabric *after = result_fabric(result, AFTER);
    for (uint32_t index = 0; after->readings.count && index < after->nodes.count; index++) {
        const struct node *node = fabric_node(after, index);
        /* Against a baseline without a time, only events can tell that a boot is news. */
        if (snapshot_is_timeless(result->snapshots[BEFORE]) || node->kind == KIND_AGGREGATION ||
            !uptime_shows_reboot(result, node))
            continue;
        struct finding *finding = finding_add_node(
            result, node_is_switch(node) ? CLASS_SWITCH_REBOOTED : CLASS_ADAPTER_RESTARTED, BEFORE,
            result->match.node_twin[AFTER][index]);
        finding_set_readings(result, finding, uptime_of(result, BEFORE, old_self(result, node)),
                             uptime_of(result, AFTER, node));
    }
}
