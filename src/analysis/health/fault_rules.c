#include "src/analysis/health/fault_rules.h"

#include "src/analysis/health/symmetry_changes.h"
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
    return result_is_beside_scans(result) && !port_on(result, finding, BEFORE) &&
           finding->facts.end->reason != DOWN_HAD_LID;
}

static bool is_up(const struct fabric *after, uint32_t port)
{
    return fabric_port(after, port)->peer != NONE || port_is_blind(fabric_port(after, port));
}

static bool is_active(const struct fabric *after, uint32_t port)
{
    return fabric_port(after, port)->logical == LOGICAL_ACTIVE;
}

static bool has_lid(const struct fabric *after, uint32_t port)
{
    return lid_is_valid(fabric_port(after, port)->lid) && !fabric_is_partial(after);
}

static bool has_ber(const struct fabric *after, uint32_t port)
{
    struct port_phy end;
    return port_phy_read(after, port, &end) && !end.is_down &&
           (phy_has(&end.phy, PHY_SYMBOL_BER) || phy_has(&end.phy, PHY_EFFECTIVE_BER));
}

static bool has_light(const struct fabric *after, uint32_t port)
{
    struct port_phy end;
    return port_phy_read(after, port, &end) && !end.is_down && phy_has(&end.phy, PHY_RX_POWER);
}

static bool has_module_status(const struct fabric *after, uint32_t port)
{
    struct port_phy end;
    return port_phy_read(after, port, &end) && !end.is_down && phy_has(&end.phy, PHY_TEMPERATURE);
}

static bool has_ibdiagnet(const struct fabric *after, uint32_t port)
{
    (void)port;
    return reading_of_guid(after, 0, READING_ALL_MANAGERS) && !fabric_is_partial(after);
}

static bool has_master(const struct fabric *after, uint32_t port)
{
    (void)port;
    return reading_master(after, NULL);
}

static bool is_whole(const struct fabric *after, uint32_t port)
{
    (void)port;
    return !fabric_is_partial(after);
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
    [CLASS_PORT_DOWN] = {CHECK_STATE, BY_LINK, was_never_seen_up, .would_show = is_up},
    [CLASS_PORT_NOT_ACTIVE] = {CHECK_STATE, BY_ITSELF, was_waiting, .would_show = is_active},
    [CLASS_LID_UNASSIGNED] = {CHECK_LID, BY_ITSELF, had_no_lid, .would_show = has_lid},
    [CLASS_LID_DUPLICATE] = {CHECK_LID, .would_show = has_lid},
    [CLASS_GUID_DUPLICATE] = {.would_show = is_whole},
    [CLASS_MANAGER_MISSING] = {.would_show = has_ibdiagnet},
    [CLASS_MANAGER_DOWN] = {.would_show = has_master},
    [CLASS_MANAGER_DUPLICATE] = {.would_show = has_ibdiagnet},
    [CLASS_PLANE_MISSING] = {.explained_by = BY_LINK, .kind_in_mark = qualifier_of},
    [CLASS_LINK_SLOW] = {.explained_by = BY_RATE, .stood_unseen = was_as_slow},
    [CLASS_MODULE_FAULT] = {.would_show = has_module_status},
    [CLASS_LIGHT_LOW] = {.would_show = has_light},
    [CLASS_BER_HIGH] = {.would_show = has_ber},
    [CLASS_SWITCH_ABSENT] = {.would_show = is_whole,
                             .is_made_good = host_got_its_leaves,
                             .is_of_cabling = true},
    [CLASS_TIER_MISMATCH] = {.is_of_cabling = true},
    [CLASS_UPLINKS_FEWER] = {.would_show = is_whole,
                             .is_made_good = leaf_got_its_uplinks,
                             .is_of_cabling = true},
    [CLASS_ADAPTERS_FEWER] = {.would_show = is_whole,
                              .is_made_good = host_got_its_adapters,
                              .is_of_cabling = true},
    [CLASS_RAIL_MISMATCH] = {.is_of_cabling = true},
    [CLASS_FIRMWARE_MIXED] = {.stood_unseen = had_unjudged_firmware, .needs_readings_before = true},
    [CLASS_TOOL_WARNING] = {.explained_by = BY_ANY,
                            .would_show = has_ibdiagnet,
                            .kind_in_mark = qualifier_of,
                            .may_be_skipped = true},
    [CLASS_SOURCE_CONFLICT] = {.kind_in_mark = kind_of_conflict},
};

const struct fault_rule *fault_rule(enum finding_class class)
{
    return &rules[class];
}
