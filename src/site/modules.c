/* Cages that hold several ports, which share one module. */
#include "src/fabric/labels.h"
#include "src/site/stages.h"

enum { QUANTUM2_DEVICE_ID = 0xd2f2, SPLIT_QUANTUM_PORTS = 80 };

/* How a switch's ports fill its cages. */
struct cages {
    unsigned ports_each, last_port; /* the first is 0 where each port has its own */
};

static bool has_ndr_link(const struct fabric *fabric, const struct node *node)
{
    NODE_EACH_PORT (fabric, node, port) {
        if (fabric_port(fabric, port)->rate.speed == SPEED_NDR)
            return true;
    }
    return false;
}

/* A switch may count one port more, for its aggregation node. */
static bool has_ports(const struct node *node, unsigned ports)
{
    return node->port_count == ports + 1 || node->port_count == ports + 2;
}

static struct cages cages_of(const struct fabric *fabric, const struct node *node)
{
    if (node->plane)
        return (struct cages){2, QUANTUM3_PORTS};
    if (has_ports(node, SPLIT_QUANTUM_PORTS))
        return (struct cages){2, SPLIT_QUANTUM_PORTS};
    if (node->device_id ? node->device_id != QUANTUM2_DEVICE_ID : !has_ndr_link(fabric, node))
        return (struct cages){0};
    if (has_ports(node, 2 * QUANTUM2_PORTS))
        return (struct cages){4, 2 * QUANTUM2_PORTS};
    return (struct cages){has_ports(node, QUANTUM2_PORTS) ? 2 : 0, QUANTUM2_PORTS};
}

void site_find_modules(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        struct cages cages = node_is_switch(node) ? cages_of(fabric, node) : (struct cages){0};
        uint32_t module = NONE;
        for (unsigned number = 1;
             cages.ports_each && number <= MIN(cages.last_port, node->port_count - 1U); number++) {
            uint32_t port = node->first_port + number;
            if (site_connector(site, port) != port)
                module = site_thing(site, THING_MODULE, site_connector(site, port));
            else if ((number - 1) % cages.ports_each == 0)
                module = NONE;
            module = site_add_member(site, THING_MODULE, module, port);
        }
    }
    site_list_members(site, THING_MODULE);
}

unsigned site_cage_number(const struct site *site, uint32_t port)
{
    unsigned ports_each = cages_of(site->fabric, fabric_owner(site->fabric, port)).ports_each;
    return (fabric_port(site->fabric, port)->number - 1U) / MAX(ports_each, 1U) + 1;
}
