#include "src/analysis/health/fault_rules.h"

#include "src/analysis/pattern/pattern.h"
#include "src/fabric/port_phy.h"
#include "src/fabric/readings.h"
#include "src/site/node_readings.h"

static const struct port *port_on(const struct result *result, const struct finding *finding,
                                  enum side side)
{
    return result_port_on(result, finding->ports[0], side);
}

static bool was_as_slow(const struct result *result, const struct finding *finding)
{
    const struct port *was = port_on(result, finding, BEFORE);
    const struct port *now = port_on(result, finding, AFTER);
    return was && now && was->peer != NONE && rate_change(was->rate, now->rate) >= 0;
}

static bool was_waiting(const struct result *result, const struct finding *finding)
{
    const struct port *was = port_on(result, finding, BEFORE);
    return was && logical_is_waiting(was->logical);
}

static bool had_no_lid(const struct result *result, const struct finding *finding)
{
    const struct port *was = port_on(result, finding, BEFORE);
    return was && was->lid == LID_UNASSIGNED;
}

/* BEFORE did not read the node's firmware, or its PSID, without which it has other peers. */
static bool had_unjudged_firmware(const struct result *result, const struct finding *finding)
{
    struct port_ref old = result_as_before(result, finding->ports[0]);
    if (old.side != BEFORE)
        return false;
    const struct fabric *before = result_fabric(result, BEFORE);
    const struct fabric *after = result_fabric(result, AFTER);
    const struct placed_reading *was =
        reading_of_node(before, result_node(result, old), READING_FIRMWARE);
    const struct placed_reading *now = &after->readings.items[finding->facts.majority.own];
    return !was || (strcmp(was->value.text, now->value.text) == 0 &&
                    !reading_of_node(before, result_node(result, old), READING_BOARD) &&
                    reading_of_node(after, fabric_owner(after, now->port), READING_BOARD));
}

/* Neither scan has the port, so nothing suggests that it was up before. */
static bool was_never_seen_up(const struct result *result, const struct finding *finding)
{
    return result_has_scan(result, AFTER) && result_node(result, finding->ports[0])->is_pasted &&
           !port_on(result, finding, BEFORE) && finding->facts.end->reason != DOWN_HAD_LID;
}

static const char *qualifier_of(const struct finding *finding)
{
    return finding->qualifier;
}

static const char *kind_of_conflict(const struct finding *finding)
{
    return conflict_kind_name(finding->facts.conflict->kind);
}

static const struct fault_rule rules[CLASS_COUNT] = {
    [CLASS_PORT_DOWN] = {CHECK_STATE, BY_LINK, was_never_seen_up, .aspect = ASPECT_LINK},
    [CLASS_PORT_NOT_ACTIVE] = {CHECK_STATE, BY_ITSELF, was_waiting, .aspect = ASPECT_STATE},
    [CLASS_LID_UNASSIGNED] = {CHECK_LID, BY_ITSELF, had_no_lid, .aspect = ASPECT_LID},
    [CLASS_LID_DUPLICATE] = {CHECK_LID, .aspect = ASPECT_LID},
    [CLASS_GUID_DUPLICATE] = {.aspect = ASPECT_CABLING},
    [CLASS_MANAGER_MISSING] = {.aspect = ASPECT_TOOL_CHECKS},
    [CLASS_MANAGER_DOWN] = {.aspect = ASPECT_MASTER},
    [CLASS_MANAGER_DUPLICATE] = {.aspect = ASPECT_TOOL_CHECKS},
    [CLASS_PLANE_MISSING] = {.explained_by = BY_LINK, .kind_in_mark = qualifier_of},
    [CLASS_LINK_SLOW] = {.explained_by = BY_RATE, .stood_unseen = was_as_slow},
    [CLASS_MODULE_FAULT] = {.aspect = ASPECT_MODULE},
    [CLASS_LIGHT_LOW] = {.aspect = ASPECT_LIGHT},
    [CLASS_LIGHT_HIGH] = {.aspect = ASPECT_LIGHT},
    [CLASS_HARDWARE_ALARM] = {.kind_in_mark = qualifier_of},
    [CLASS_BER_HIGH] = {.aspect = ASPECT_BER},
    [CLASS_SWITCH_ABSENT] = {.aspect = ASPECT_CABLING,
                             .is_made_good = guess_is_made_good,
                             .is_of_cabling = true},
    [CLASS_TIER_MISMATCH] = {.is_of_cabling = true},
    [CLASS_UPLINKS_FEWER] = {.aspect = ASPECT_CABLING,
                             .is_made_good = guess_is_made_good,
                             .is_of_cabling = true},
    [CLASS_ADAPTERS_FEWER] = {.aspect = ASPECT_CABLING,
                              .is_made_good = guess_is_made_good,
                              .is_of_cabling = true},
    [CLASS_LINK_CROSSED] = {.is_of_cabling = true},
    [CLASS_RAIL_MISMATCH] = {.is_of_cabling = true},
    [CLASS_FIRMWARE_MIXED] = {.stood_unseen = had_unjudged_firmware, .needs_readings_before = true},
    [CLASS_TOOL_WARNING] = {.explained_by = BY_ANY,
                            .aspect = ASPECT_TOOL_CHECKS,
                            .kind_in_mark = qualifier_of,
                            .may_be_skipped = true},
    [CLASS_SOURCE_CONFLICT] = {.kind_in_mark = kind_of_conflict},
};

const struct fault_rule *fault_rule(enum finding_class class)
{
    return &rules[class];
}
