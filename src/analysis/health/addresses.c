/* The faults that a scan shows in GUIDs, LIDs, the states of ports, and subnet managers. */
#include "src/analysis/health/health.h"
#include "src/fabric/readings.h"

static struct finding *report_clash(struct health *health, enum finding_class class, uint32_t a,
                                    uint32_t b)
{
    struct finding *finding =
        health_add_ports(health, class, a, b, fabric_port(health->fabric, a)->origin);
    finding_cite_own(health->result, finding, finding->ports[1]);
    return finding;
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
            health_add_ports(health, CLASS_GUID_DUPLICATE, conflict->port, NONE, conflict->first);
        finding_cite(health->result, finding, health->side, conflict->second);
        finding->facts.conflict = conflict;
    }
}

static void check_lid(struct health *health, uint32_t index, uint32_t *owners)
{
    const struct port *port = fabric_port(health->fabric, index);
    /* XDR planes share one GUID and one LID; a port that is down keeps its LID to no effect. */
    if (!port->lid || port_is_unlinked(port) || port->disputes ||
        site_connector(health->site, index) != index)
        return;
    if (!lid_is_valid(port->lid))
        health_add_ports(health, CLASS_LID_UNASSIGNED, index, NONE, port->origin);
    bool is_reported = false;
    for (uint16_t lid = port->lid; lid <= LID_LAST_UNICAST && port_answers_to(port, lid); lid++) {
        if (owners[lid] != NONE && !is_reported &&
            fabric_port(health->fabric, owners[lid])->guid != port->guid) {
            report_clash(health, CLASS_LID_DUPLICATE, owners[lid], index)->facts.lid = lid;
            is_reported = true;
        }
        owners[lid] = MIN(owners[lid], index);
    }
}

static void check_lids(struct health *health)
{
    AUTO_FREE uint32_t *owners = allocate_indexes(LID_LAST_UNICAST + 1);
    ARRAY_EACH (const struct node, node, health->fabric->nodes) {
        for (unsigned i = 0; !node->is_pasted && i < node_addressed_ports(node); i++)
            check_lid(health, node->first_port + i, owners);
    }
}

static void check_states(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    bool has_any = fabric->shows_state && fabric->counts.waiting_ports;
    for (uint32_t index = 0; has_any && index < fabric->ports.count; index++) {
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

/* Its id names the fabric by that node. */
static void report_fabric(struct health *health, enum finding_class class, uint32_t node,
                          struct origin origin)
{
    struct finding finding = finding_of_node(health->result, class, health->side, node);
    health_add(health, finding_of_fabric(finding), origin);
}

static void check_managers(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    const struct placed_reading *first = reading_master(fabric, NULL);
    const struct placed_reading *list = reading_of_guid(fabric, 0, READING_ALL_MANAGERS);
    uint32_t start_node = fabric->start_node == NONE ? 0 : fabric->start_node;
    if (!first && list && fabric->nodes.count && !fabric_is_partial(fabric))
        report_fabric(health, CLASS_MANAGER_MISSING, start_node, list->origin);
    const struct placed_reading *silence = reading_of_guid(fabric, 0, READING_NO_MANAGER);
    if (silence && fabric->counts.links && !has_master(fabric))
        report_fabric(health, CLASS_MANAGER_DOWN, 0, silence->origin);
    const struct placed_reading *other = first;
    while (other && (other = reading_master(fabric, other))) {
        struct finding *finding = health_add_ports(health, CLASS_MANAGER_DUPLICATE, first->port,
                                                   other->port, first->origin);
        finding_cite(health->result, finding, health->side, other->origin);
    }
}

void check_addresses(struct health *health)
{
    check_guids(health);
    check_lids(health);
    check_states(health);
    check_managers(health);
}

void check_disabled_ports(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    uint32_t first = health->findings.count;
    uint32_t empty = 0;
    /* A pasted port is judged by its own end. */
    uint32_t end = fabric->shows_state ? fabric_first_pasted_port(fabric) : 0;
    for (uint32_t index = 0; index < end; index++) {
        const struct port *port = fabric_port(fabric, index);
        empty += port->presence == PORT_DOWN;
        if (port->presence == PORT_DOWN && port->physical == PHYSICAL_DISABLED)
            health_add_ports(health, CLASS_PORT_DISABLED, index, NONE, port->origin);
    }
    /* Where most empty ports are disabled, that is the site's policy. */
    uint32_t disabled = health->findings.count - first;
    for (uint32_t i = 0; disabled > 3 && disabled * 2 > empty && i < disabled; i++)
        health->findings.items[first + i].severity = SEVERITY_INFO;
}
