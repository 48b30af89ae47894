#include "src/analysis/health/health.h"

#include "src/analysis/hosts/hosts.h"
#include "src/analysis/signal/signal.h"

struct finding *health_add(struct health *health, struct finding finding, struct origin origin)
{
    finding_cite(health->result, &finding, health->side, origin);
    return findings_add(&health->findings, finding);
}

struct finding *health_add_port(struct health *health, enum finding_class class, uint32_t port)
{
    return health_add(
        health, finding_of_ports(health->result, class, &(struct port_ref){health->side, port}, 1),
        fabric_port(health->fabric, port)->origin);
}

struct finding *health_add_link(struct health *health, enum finding_class class, uint32_t port)
{
    return health_add(health,
                      finding_of_link(health->result, class, (struct port_ref){health->side, port}),
                      fabric_port(health->fabric, port)->origin);
}

struct health health_of(struct result *result, uint32_t side)
{
    struct health health = {.result = result,
                            .side = side,
                            .site = result_site(result, side),
                            .fabric = result_fabric(result, side)};
    if (health.fabric->has_scan) {
        check_addresses(&health);
        check_rates(&health);
        check_planes(&health);
        check_disabled_ports(&health);
    }
    check_firmware(&health);
    check_tool_warnings(&health);
    check_signal(&health);
    check_port_ends(&health);
    return health;
}
