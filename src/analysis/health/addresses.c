#include "src/analysis/finding.h"
#include "src/analysis/health/health.h"
#include "src/fabric/readings.h"

static struct finding *report_pair(struct health *health, enum finding_class class, uint32_t a,
                                   uint32_t b, const struct origin origins[2])
{
    struct port_ref ports[] = {{health->side, a}, {health->side, b}};
    struct finding *finding =
        health_add(health, finding_of_ports(health->result, class, ports, 2), origins[0]);
    finding_cite(health->result, finding, health->side, origins[1]);
    return finding;
}

static struct finding *report_clash(struct health *health, enum finding_class class, uint32_t a,
                                    uint32_t b)
{
    return report_pair(health, class, a, b,
                       (struct origin[]){fabric_port(health->fabric, a)->origin,
                                         fabric_port(health->fabric, b)->origin});
}

/* The tools take two adapters with one GUID for one, which then seems to have two cables. */
static void check_guids(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    for (uint32_t index = 1; index < fabric->scanned_count; index++) {
        const struct node *node = fabric_node(fabric, index);
        if (node->guid == node[-1].guid && !node->guid_is_assumed && !node[-1].guid_is_assumed) {
            struct finding *finding =
                report_clash(health, CLASS_GUID_DUPLICATE, node[-1].first_port, node->first_port);
            finding->qualifier =
                arena_format(&health->result->arena, "%016" PRIx64, node->node_guid);
            finding->real_qualifier = arena_format(&health->result->arena, "%016" PRIx64,
                                                   real_guid(fabric->real_names, node->node_guid));
        }
    }
    ARRAY_EACH (const struct conflict, conflict, fabric->conflicts) {
        const struct port *port = fabric_port(fabric, conflict->port);
        if (conflict->kind != CONFLICT_LINK || conflict->first.source != conflict->second.source ||
            port->peer == NONE || conflict->rival.peer == NONE ||
            node_is_switch(fabric_node(fabric, port->node)))
            continue;
        struct finding *finding =
            health_add(health,
                       finding_of_ports(health->result, CLASS_GUID_DUPLICATE,
                                        &(struct port_ref){health->side, conflict->port}, 1),
                       conflict->first);
        finding_cite(health->result, finding, health->side, conflict->second);
        finding->facts.conflict = conflict;
    }
}

/* With LMC n, a port owns 2^n LIDs from its first. */
static void claim_lids(struct health *health, uint32_t index, uint32_t *owners)
{
    const struct fabric *fabric = health->fabric;
    const struct port *port = fabric_port(fabric, index);
    bool is_reported = false;
    for (uint32_t lid = port->lid; lid < port->lid + (1U << port->lmc) && lid <= LID_LAST_UNICAST;
         lid++) {
        if (owners[lid] != NONE && !is_reported &&
            fabric_port(fabric, owners[lid])->guid != port->guid) {
            report_clash(health, CLASS_LID_DUPLICATE, owners[lid], index)->facts.lid =
                (uint16_t)lid;
            is_reported = true;
        }
        owners[lid] = MIN(owners[lid], index);
    }
}

static void check_lid(struct health *health, uint32_t index, uint32_t *owners)
{
    const struct port *port = fabric_port(health->fabric, index);
    /* XDR planes share one GUID and one LID; a port that is down keeps its LID to no effect. */
    if (!port->lid || port_is_unlinked(port) || port->disputes ||
        site_connector(health->site, index) != index)
        return;
    if (lid_is_valid(port->lid))
        claim_lids(health, index, owners);
    else
        health_add_port(health, CLASS_LID_UNASSIGNED, index);
}

static void check_lids(struct health *health)
{
    uint32_t *owners = allocate_indexes(LID_LAST_UNICAST + 1);
    ARRAY_EACH (const struct node, node, health->fabric->nodes) {
        for (unsigned i = 0; !node->is_pasted && i < node_addressed_ports(node); i++)
            check_lid(health, node->first_port + i, owners);
    }
    free(owners);
}

static void check_states(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    for (uint32_t index = 0;
         fabric->shows_state && fabric->counts.waiting_ports && index < fabric->ports.count;
         index++) {
        if (port_awaits_manager(fabric, index) && fabric_port(fabric, index)->peer != NONE)
            health_add_link(health, CLASS_PORT_NOT_ACTIVE, index);
    }
}

/* Unlike reading_master, this counts a master that a partial scan does not reach. */
static bool has_master(const struct fabric *fabric)
{
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        if (reading->kind == READING_MANAGER && reading->value.number == MANAGER_MASTER)
            return true;
    }
    return false;
}

static void check_managers(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    const struct placed_reading *first = reading_master(fabric, NULL);
    const struct placed_reading *list = reading_of_guid(fabric, 0, READING_ALL_MANAGERS);
    uint32_t start_node = fabric->start_node == NONE ? 0 : fabric->start_node;
    if (!first && list && fabric->nodes.count && !fabric_is_partial(fabric))
        health_add(health,
                   finding_of_fabric(finding_of_node(health->result, CLASS_MANAGER_MISSING,
                                                     health->side, start_node)),
                   list->origin);
    const struct placed_reading *silence = reading_of_guid(fabric, 0, READING_NO_MANAGER);
    if (silence && fabric->counts.links && !has_master(fabric))
        health_add(
            health,
            finding_of_fabric(finding_of_node(health->result, CLASS_MANAGER_DOWN, health->side, 0)),
            silence->origin);
    for (const struct placed_reading *other = first;
         other && (other = reading_master(fabric, other));)
        report_pair(health, CLASS_MANAGER_DUPLICATE, first->port, other->port,
                    (struct origin[]){first->origin, other->origin});
}

void check_addresses(struct health *health)
{
    if (!health->fabric->has_scan)
        return;
    check_guids(health);
    check_lids(health);
    check_states(health);
    check_managers(health);
}
