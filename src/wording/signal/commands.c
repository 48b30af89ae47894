/* The commands that read a cable's two ends, and that clear their counters. */
#include "src/wording/hosts/hosts.h"
#include "src/wording/signal/signal.h"

/* An adapter whose link is down answers to no LID, so it is asked on its own host. */
static bool is_asked_by_lid(const struct result *result, struct port_ref ref)
{
    const struct node *node = result_node(result, ref);
    return ref.side == AFTER &&
           lid_is_valid(fabric_lid(result_fabric(result, ref.side), ref.port)) &&
           (node_is_switch(node) || !port_is_unlinked(result_port(result, ref)));
}

static const char *mlxlink_with(const struct result *result, struct arena *arena,
                                struct port_ref ref, const char *options)
{
    const struct fabric *fabric = result_fabric(result, ref.side);
    const struct node *node = result_node(result, ref);
    if (!is_asked_by_lid(result, ref))
        return node->kind == KIND_ADAPTER
                   ? arena_format(arena, "mlxlink -d %s %s",
                                  tool_device_argument(arena, node->device), options)
                   : NULL;
    if (!node_is_switch(node))
        return arena_format(arena, "mlxlink -d lid-%u %s", fabric_lid(fabric, ref.port), options);
    return result_port(result, ref)->number
               ? arena_format(arena, "mlxlink -d lid-%u -p %s %s", fabric_lid(fabric, ref.port),
                              panel_label(fabric, arena, ref.port), options)
               : NULL;
}

const char *mlxlink_command(const struct result *result, struct arena *arena, struct port_ref ref)
{
    return mlxlink_with(result, arena, ref, "-m -c");
}

/* The port as the last capture has it, if it does. Its `port` is NONE where mlxlink cannot be
 * asked, which does not know adapters and switches from before EDR. */
static struct port_ref askable_end(const struct result *result, struct port_ref ref)
{
    const struct node *node = result_node(result, ref);
    bool is_recent = !result_port(result, ref)->rate.speed;
    NODE_EACH_PORT (result_fabric(result, ref.side), node, other)
        is_recent |= fabric_port(result_fabric(result, ref.side), other)->rate.speed >= SPEED_EDR;
    if (!is_recent || node->is_built_in || node->is_unplaced ||
        site_is_internal(result_site(result, ref.side), ref.port))
        return (struct port_ref){AFTER, NONE};
    uint32_t now = result_port_index_on(result, ref, AFTER);
    return now == NONE ? ref : (struct port_ref){AFTER, now};
}

static bool has_light_or_copper(const struct result *result, struct port_ref ref)
{
    struct port_phy end;
    return ref.side == AFTER && port_phy_read(result_fabric(result, ref.side), ref.port, &end) &&
           (end.phy.medium || phy_has(&end.phy, PHY_RX_POWER));
}

static const struct finding *find_cable(const struct story *story)
{
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if ((finding_is_link_fault(finding) || class_has(finding->class, TRAIT_PHYSICAL)) &&
            finding->port_count && finding->severity >= SEVERITY_WARNING && !finding->waiver &&
            !fabric_is_switch_itself(result_fabric(story->result, finding->ports[0].side),
                                     finding->ports[0].port))
            return finding->was_disabled || (finding->suspect && finding->suspect->part) ? NULL
                                                                                         : finding;
    }
    return NULL;
}

static void offer_mlxlink(struct story *story, struct port_ref end)
{
    const struct result *result = story->result;
    struct incident *incident = story->incident;
    struct port_ref ref = end.port == NONE ? end : askable_end(result, end);
    if (ref.port == NONE || has_light_or_copper(result, ref))
        return;
    struct shell_command command = {.text = mlxlink_command(result, story->arena, ref)};
    if (!command.text || (incident->command && strcmp(command.text, incident->command) == 0))
        return;
    if (!is_asked_by_lid(result, ref)) {
        if (!result_node(result, ref)->host)
            return;
        command.remark = arena_format(story->arena, "on %s", result_node(result, ref)->host);
    }
    if (incident->command || command.remark)
        *ARRAY_PUSH(incident->further_commands) = command;
    else
        incident->command = command.text;
}

/* Bit error rates have counters of their own, which only mlxlink clears. */
static void offer_clearing(struct story *story, bool is_ber, struct port_ref end)
{
    const struct result *result = story->result;
    if (end.port == NONE)
        return;
    struct port_ref ref = askable_end(result, end);
    uint64_t guid = result_port(result, end)->guid;
    uint8_t number = result_port_number(result, end);
    const char *command = NULL;
    if (!is_ber && !guid_is_stand_in(guid) && number)
        command = arena_format(story->arena, "perfquery -R -G " GUID_FORMAT " %u", guid, number);
    if (is_ber && ref.port != NONE &&
        (is_asked_by_lid(result, ref) || !result_has_scan(result, AFTER)))
        command = mlxlink_with(result, story->arena, ref, "--pc");
    const char *remark = arena_format(story->arena, "clears the counters of %s",
                                      phrase_connector_owner(result, story->arena, end));
    if (command)
        *ARRAY_PUSH(story->incident->further_commands) =
            (struct shell_command){command, remark, true};
}

void offer_commands(struct story *story)
{
    const struct incident *incident = story->incident;
    const struct finding *cable =
        cause_has(incident->cause, CAUSE_IS_PHYSICAL) ? find_cable(story) : NULL;
    for (unsigned end = 0; cable && end < 2; end++)
        offer_mlxlink(story, finding_end(story->result, cable, end));
    /* Cleared counters show whether a repair has worked. */
    POINTER_EACH (const struct finding, finding, incident->findings) {
        bool is_ber = finding->class == CLASS_BER_HIGH;
        if (!finding->port_count || !incident->next_step ||
            !(is_ber || finding->class == CLASS_ERRORS_RISING ||
              finding->class == CLASS_ERRORS_HIGH))
            continue;
        for (unsigned end = 0; end < 2; end++)
            offer_clearing(story, is_ber, finding_end(story->result, finding, end));
        return;
    }
}
