/* Ports that someone has turned off. */
#include "src/analysis/health/health.h"

void check_disabled_ports(struct health *health)
{
    const struct fabric *fabric = health->fabric;
    uint32_t first = health->findings.count;
    uint32_t empty = 0;
    for (uint32_t index = 0; fabric->shows_state && index < fabric->ports.count; index++) {
        const struct port *port = fabric_port(fabric, index);
        if (port->node >= fabric->scanned_count)
            break; /* a pasted port is judged by its own end */
        empty += port->presence == PORT_DOWN;
        if (port->presence == PORT_DOWN && port->physical == PHYSICAL_DISABLED)
            health_add_port(health, CLASS_PORT_DISABLED, index);
    }
    /* Where most empty ports are disabled, that is the site's policy. */
    uint32_t disabled = health->findings.count - first;
    for (uint32_t i = first; disabled > 3 && disabled * 2 > empty && i < health->findings.count;
         i++)
        health->findings.items[i].severity = SEVERITY_INFO;
}
