/* The mlxlink commands that would show a cable's two ends. They only read. */
#include "src/analysis/finding.h"
#include "src/analysis/signal/signal.h"
#include "src/site/names.h"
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

const char *mlxlink_command(const struct result *result, struct arena *arena, struct port_ref ref)
{
    const struct fabric *fabric = result_fabric(result, ref.side);
    const struct node *node = result_node(result, ref);
    if (!is_asked_by_lid(result, ref))
        return node->kind == KIND_ADAPTER ? arena_format(arena, "mlxlink -d %s -m -c",
                                                         tool_device_argument(arena, node->device))
                                          : NULL;
    if (!node_is_switch(node))
        return arena_format(arena, "mlxlink -d lid-%u -m -c", fabric_lid(fabric, ref.port));
    return result_port(result, ref)->number
               ? arena_format(arena, "mlxlink -d lid-%u -p %s -m -c", fabric_lid(fabric, ref.port),
                              panel_label(fabric, arena, ref.port))
               : NULL;
}

/* mlxlink does not know adapters and switches from before EDR. */
static bool can_be_asked(const struct result *result, struct port_ref ref)
{
    const struct port *port = result_port(result, ref);
    const struct node *node = result_node(result, ref);
    bool is_recent = !port->rate.speed;
    NODE_EACH_PORT (result_fabric(result, ref.side), node, other)
        is_recent |= fabric_port(result_fabric(result, ref.side), other)->rate.speed >= SPEED_EDR;
    return is_recent && !node->is_built_in && !node->is_unplaced &&
           !site_is_internal(result_site(result, ref.side), ref.port);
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

static void add_command(struct story *story, struct strbuf *by_lid, const char **on_host,
                        struct port_ref ref)
{
    const struct result *result = story->result;
    uint32_t now = result_port_index_on(result, ref, AFTER);
    bool is_askable = can_be_asked(result, ref);
    if (now != NONE)
        ref = (struct port_ref){AFTER, now};
    const char *command = is_askable && !has_light_or_copper(result, ref)
                              ? mlxlink_command(result, story->arena, ref)
                              : NULL;
    if (!command || (story->incident->command && strcmp(command, story->incident->command) == 0))
        return;
    if (is_asked_by_lid(result, ref)) {
        strbuf_separate(by_lid, "; ");
        strbuf_add(by_lid, command);
    } else if (result_node(result, ref)->host) {
        *on_host = arena_format(story->arena, "on %s: %s", result_node(result, ref)->host, command);
    }
}

void offer_mlxlink(struct story *story)
{
    struct incident *incident = story->incident;
    const struct finding *cable =
        cause_has(incident->cause, CAUSE_IS_PHYSICAL) ? find_cable(story) : NULL;
    struct strbuf by_lid = {0};
    const char *on_host = NULL;
    if (!cable)
        return;
    struct port_ref far =
        finding_is_link(cable)
            ? cable->ports[1]
            : (struct port_ref){cable->ports[0].side,
                                result_port(story->result, cable->ports[0])->peer};
    add_command(story, &by_lid, &on_host, cable->ports[0]);
    if (far.port != NONE)
        add_command(story, &by_lid, &on_host, far);
    const char *label = by_lid.length && incident->command ? "" : "measure";
    if (by_lid.length && !incident->command)
        incident->command = strbuf_finish(&by_lid, story->arena);
    else if (by_lid.length)
        *ARRAY_PUSH(incident->facts) =
            (struct fact){"measure", strbuf_finish(&by_lid, story->arena)};
    if (on_host)
        *ARRAY_PUSH(incident->facts) = (struct fact){label, on_host};
    strbuf_release(&by_lid);
}
