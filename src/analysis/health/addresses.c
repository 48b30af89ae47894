#include "src/analysis/finding.h"
#include "src/analysis/health/health.h"
#include "src/fabric/readings.h"
#include "src/wording/phrases.h"

static struct finding *report_pair(struct result *result, enum finding_class class, uint32_t side,
                                   uint32_t a, uint32_t b)
{
    struct port_ref ports[] = {{side, a}, {side, b}};
    struct finding *finding = finding_add(result, class, ports, 2);
    finding_cite_own(result, finding, ports[0]);
    finding_cite_own(result, finding, ports[1]);
    return finding;
}

/* The tools take two adapters with one GUID for one, which then seems to have two cables. */
static void check_guids(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    for (uint32_t index = 1; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        if (node->guid == node[-1].guid && !node->guid_is_assumed && !node[-1].guid_is_assumed) {
            struct finding *finding = report_pair(result, CLASS_GUID_DUPLICATE, side,
                                                  node[-1].first_port, node->first_port);
            finding->qualifier = arena_format(&result->arena, "%016" PRIx64, node->node_guid);
            finding->detail = "two nodes have this port GUID";
        }
    }
    ARRAY_EACH (const struct conflict, conflict, fabric->conflicts) {
        const struct port *port = fabric_port(fabric, conflict->port);
        if (conflict->kind != CONFLICT_LINK || conflict->first.source != conflict->second.source ||
            port->peer == NONE || conflict->rival.peer == NONE ||
            node_is_switch(fabric_node(fabric, port->node)))
            continue;
        struct finding *finding =
            finding_add(result, CLASS_GUID_DUPLICATE, &(struct port_ref){side, conflict->port}, 1);
        finding_cite(result, finding, side, conflict->first);
        finding_cite(result, finding, side, conflict->second);
        finding_describe(
            result, finding, "this GUID answers at both %s and %s",
            phrase_port(result, &result->arena, (struct port_ref){side, port->peer}),
            phrase_port(result, &result->arena, (struct port_ref){side, conflict->rival.peer}));
    }
}

/* With LMC n, a port owns 2^n LIDs from its first. */
static void claim_lids(struct result *result, uint32_t side, uint32_t index, uint32_t *owners)
{
    const struct fabric *fabric = result_fabric(result, side);
    const struct port *port = fabric_port(fabric, index);
    bool is_reported = false;
    for (uint32_t lid = port->lid; lid < port->lid + (1U << port->lmc) && lid <= LID_LAST_UNICAST;
         lid++) {
        if (owners[lid] != NONE && !is_reported &&
            fabric_port(fabric, owners[lid])->guid != port->guid) {
            struct finding *finding =
                report_pair(result, CLASS_LID_DUPLICATE, side, owners[lid], index);
            finding_describe(result, finding, "both answer to LID %u%s", lid,
                             fabric_port(fabric, owners[lid])->lid == port->lid
                                 ? ""
                                 : ", as their LMC ranges overlap");
            is_reported = true;
        }
        owners[lid] = MIN(owners[lid], index);
    }
}

/* A switch has its LID on port 0 alone. */
static uint32_t next_with_lid(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    return port + (node_is_switch(node) ? node->port_count + node->unnumbered_count : 1U);
}

static void check_lids(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    uint32_t *owners = allocate_indexes(LID_LAST_UNICAST + 1);
    for (uint32_t index = 0; index < fabric->ports.count; index = next_with_lid(fabric, index)) {
        const struct port *port = fabric_port(fabric, index);
        /* XDR planes share one GUID and one LID; a port that is down keeps its LID to no effect. */
        if (!port->lid || port_is_unlinked(port) || port->disputes ||
            (index && port[-1].guid == port->guid && port[-1].node == port->node))
            continue;
        if (lid_is_valid(port->lid)) {
            claim_lids(result, side, index, owners);
            continue;
        }
        struct finding *finding =
            finding_add(result, CLASS_LID_UNASSIGNED, &(struct port_ref){side, index}, 1);
        finding_cite_own(result, finding, finding->ports[0]);
        finding->detail = "has no LID";
    }
    free(owners);
}

static void check_states(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    for (uint32_t index = 0;
         fabric->shows_state && fabric->counts.waiting_ports && index < fabric->ports.count;
         index++) {
        const struct port *port = fabric_port(fabric, index);
        if (!port_awaits_manager(fabric, index) || port->peer == NONE)
            continue;
        struct finding *finding =
            finding_add_link(result, CLASS_PORT_NOT_ACTIVE, (struct port_ref){side, index});
        finding_cite(result, finding, side, port->origin);
        finding_describe(result, finding, "is in %s/LinkUp", logical_state_name(port->logical));
    }
}

static void check_managers(struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    const struct placed_reading *first = reading_master(fabric, NULL);
    const struct placed_reading *list = reading_of_guid(fabric, 0, READING_ALL_MANAGERS);
    if (!first && list && fabric->nodes.count && !fabric->gap) {
        struct finding *finding =
            finding_add_node(result, CLASS_MANAGER_MISSING, side,
                             fabric->start_node == NONE ? 0 : fabric->start_node);
        finding_cite(result, finding, side, list->origin);
        finding->detail = "ibdiagnet finds no master subnet manager in this fabric";
    }
    for (const struct placed_reading *other = first;
         other && (other = reading_master(fabric, other));) {
        struct finding *finding =
            finding_add(result, CLASS_MANAGER_DUPLICATE,
                        (struct port_ref[]){{side, first->port}, {side, other->port}}, 2);
        finding_cite(result, finding, side, first->origin);
        finding_cite(result, finding, side, other->origin);
        finding->detail = "both act as the master subnet manager";
    }
}

void check_addresses(struct result *result, uint32_t side)
{
    check_guids(result, side);
    check_lids(result, side);
    check_states(result, side);
    check_managers(result, side);
}
