/* Cages that hold several ports, which share one module. */
#include "src/fabric/panel.h"
#include "src/site/stages.h"

static unsigned ports_of_cage(struct panel panel)
{
    return panel.ports_per_cage * panel.splits;
}

void site_find_modules(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *node = fabric_node(fabric, *index);
        struct panel panel = panel_of(fabric, node);
        uint32_t module = NONE;
        for (unsigned number = 1;
             ports_of_cage(panel) > 1 && number <= MIN(panel.last_port, node->port_count - 1U);
             number++) {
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
