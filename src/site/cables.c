/* What a person plugs. A cable is one link, or the planes of one XDR port, and a module fills a
 * cage of several ports. */
#include "src/base/disjoint_sets.h"
#include "src/site/stages.h"

/* Where no source numbers the ports, the chips still list their labels in one order. */
static uint32_t find_like_port(const struct fabric *fabric, const struct node *chip, uint32_t port)
{
    const struct port *own = fabric_port(fabric, port);
    if (own->number || !own->label)
        return own->number ? fabric_find_port(fabric, chip, 0, own->number, NULL) : NONE;
    uint32_t place = port - fabric_node(fabric, own->node)->first_port;
    const char *label = place < (uint32_t)chip->port_count + chip->unnumbered_count
                            ? fabric_port(fabric, chip->first_port + place)->label
                            : NULL;
    return label && strcmp(label, own->label) == 0
               ? chip->first_port + place
               : fabric_find_port(fabric, chip, 0, 0, own->label);
}

/* The port with the same number or label on each chip of an XDR box. */
static unsigned ports_of_chips(const struct site *site, uint32_t port, uint32_t ports[PLANES_MAX])
{
    uint32_t chassis = site_thing(site, THING_CHASSIS, fabric_port(site->fabric, port)->node);
    unsigned count = 0;
    THING_EACH_MEMBER (site, THING_CHASSIS, chassis, member) {
        uint32_t like = find_like_port(site->fabric, fabric_node(site->fabric, *member), port);
        if (like != NONE)
            ports[count++] = like;
    }
    return count;
}

static void join_planes_of_chip(struct site *site, const struct node *chip)
{
    NODE_EACH_PORT (site->fabric, chip, port) {
        uint32_t ports[PLANES_MAX] = {0};
        unsigned count = ports_of_chips(site, port, ports);
        bool are_planes = count;
        /* An NDR adapter, or the management port, hangs on one chip with all its lanes. */
        for (unsigned i = 0; i < count; i++) {
            const struct port *like = fabric_port(site->fabric, ports[i]);
            are_planes &=
                like->peer == NONE || (like->rate.width <= 1 && !site_is_internal(site, ports[i]));
        }
        site->connector_of[port] = are_planes ? ports[0] : port;
    }
}

/* An adapter's planes share one port GUID. */
static void join_planes_of_adapter(struct site *site, const struct node *node)
{
    for (uint32_t port = node->first_port + 1; port < node->first_port + node->port_count; port++) {
        if (fabric_port(site->fabric, port)->guid == fabric_port(site->fabric, port - 1)->guid &&
            port - site->connector_of[port - 1] < PLANES_MAX)
            site->connector_of[port] = site->connector_of[port - 1];
    }
}

static void find_connectors(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    bool has_planes = false;
    ARRAY_EACH (const uint32_t, index, site->switches)
        has_planes |= fabric_node(fabric, *index)->plane != 0;
    if (!has_planes)
        return;
    site->connector_of = sets_create(fabric->ports.count);
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        if (node->plane)
            join_planes_of_chip(site, node);
        else if (node->kind == KIND_ADAPTER && !node->guid_is_assumed)
            join_planes_of_adapter(site, node);
    }
}

void site_find_cables(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    bool may_have_inner_links = site->things[THING_CHASSIS].count < site->switches.count ||
                                fabric->counts.aggregation_nodes || fabric->counts.routers;
    find_connectors(site);
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (!fabric_leads_link(fabric, port) ||
            (may_have_inner_links && site_is_internal(site, port)))
            continue;
        uint32_t peer = fabric_port(fabric, port)->peer;
        uint64_t near = site_connector(site, port);
        uint64_t far = site_connector(site, peer);
        if (site->connector_of)
            site_join(site, THING_CABLE, MIN(near, far) << 32 | MAX(near, far), port);
        else
            site_add_member(site, THING_CABLE, NONE, port);
        site_add_member(site, THING_CABLE, site_thing(site, THING_CABLE, port), peer);
    }
    site_list_members(site, THING_CABLE);
}

static unsigned ports_of_cage(struct panel panel)
{
    return panel.ports_per_cage * panel.splits;
}

void site_find_modules(struct site *site)
{
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *node = fabric_node(site->fabric, *index);
        struct panel panel = panel_of(site->fabric, node);
        unsigned last = ports_of_cage(panel) > 1 ? MIN(panel.last_port, node->port_count - 1U) : 0;
        uint32_t module = NONE;
        for (unsigned number = 1; number <= last; number++) {
            uint32_t port = node->first_port + number;
            if (site_connector(site, port) != port)
                module = site_thing(site, THING_MODULE, site_connector(site, port));
            else if ((number - 1) % ports_of_cage(panel) == 0)
                module = NONE;
            module = site_add_member(site, THING_MODULE, module, port);
        }
    }
    site_list_members(site, THING_MODULE);
}

unsigned site_cage_number(const struct site *site, uint32_t port)
{
    struct panel panel = panel_of(site->fabric, fabric_owner(site->fabric, port));
    return (fabric_port(site->fabric, port)->number - 1U) / ports_of_cage(panel) + 1;
}

unsigned site_planes_of_connector(const struct site *site, uint32_t port,
                                  uint32_t planes[PLANES_MAX])
{
    const struct port *own = fabric_port(site->fabric, port);
    const struct node *node = fabric_node(site->fabric, own->node);
    uint32_t connector = site_connector(site, port);
    unsigned count = node->plane ? ports_of_chips(site, port, planes) : 0;
    if (count && site_connector(site, planes[count - 1]) == connector && planes[0] == connector)
        return count;
    count = 0;
    do
        planes[count] = connector + count;
    while (++count < PLANES_MAX && connector + count < node->first_port + node->port_count &&
           site_connector(site, connector + count) == connector);
    return count;
}

unsigned site_plane(const struct site *site, uint32_t port)
{
    if (!site->connector_of || site_thing(site, THING_CABLE, port) == NONE ||
        fabric_port(site->fabric, port)->rate.width > 1)
        return 0;
    unsigned plane = fabric_owner(site->fabric, port)->plane;
    return plane ? plane : fabric_neighbour(site->fabric, port)->plane;
}

unsigned site_crossed_planes(const struct site *site, uint32_t port)
{
    const struct fabric *fabric = site->fabric;
    unsigned planes = 0;
    if (!site_plane(site, port))
        return 0;
    THING_EACH_MEMBER (site, THING_CABLE, site_thing(site, THING_CABLE, port), end) {
        const struct node *far = fabric_neighbour(fabric, *end);
        unsigned own = fabric_owner(fabric, *end)->plane;
        unsigned met = node_is_switch(far)
                           ? far->plane
                           : fabric_port(fabric, fabric_port(fabric, *end)->peer)->number;
        planes |= own && met && met != own ? 1U << own : 0;
    }
    return planes;
}

unsigned site_cable_links(const struct site *site, uint32_t port)
{
    uint32_t cable = site_thing(site, THING_CABLE, port);
    return cable == NONE ? 0 : site_size(site, THING_CABLE, cable) / 2;
}

bool site_leads_cable(const struct site *site, uint32_t port)
{
    uint32_t cable = site_thing(site, THING_CABLE, port);
    return cable != NONE && *site_members(site, THING_CABLE, cable) == port;
}

uint32_t site_cables_of_node(const struct site *site, uint32_t node)
{
    uint32_t cables = 0;
    uint32_t previous = NONE;
    NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, node), port) {
        uint32_t cable = site_thing(site, THING_CABLE, port);
        cables += cable != NONE && cable != previous;
        previous = cable == NONE ? previous : cable;
    }
    return cables;
}
