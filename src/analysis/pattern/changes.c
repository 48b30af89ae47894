/* What the guesses of two captures say together. */
#include "src/analysis/pattern/pattern.h"

static bool was_linked(const struct result *result, uint32_t port)
{
    const struct port *was = match_twin_port(&result->match, AFTER, port);
    return was && was->peer != NONE;
}

/* The adapters of the node's host, or else the node alone. Returns their number. */
static uint32_t list_parts(const struct site *site, const uint32_t *node, const uint32_t **parts)
{
    uint32_t host = site_thing(site, THING_HOST, *node);
    *parts = host == NONE ? node : site_members(site, THING_HOST, host);
    return host == NONE ? 1 : site_size(site, THING_HOST, host);
}

bool guess_is_of_new_part(const struct result *result, const struct finding *finding)
{
    const struct site *site = result_site(result, AFTER);
    uint32_t port = finding->witness.port;
    if (finding->witness.side != AFTER)
        return false;
    if (finding_is_link(finding))
        return !was_linked(result, port) &&
               !was_linked(result, fabric_port(site->fabric, port)->peer);
    const uint32_t *parts;
    for (uint32_t i = list_parts(site, &fabric_port(site->fabric, port)->node, &parts); i-- > 0;) {
        if (match_twin_node(&result->match, AFTER, parts[i]))
            return false;
    }
    return true;
}

bool guess_is_made_good(const struct result *result, const struct finding *finding)
{
    const struct site *site = result_site(result, AFTER);
    const struct port *near = result_port_on(result, finding->ports[0], AFTER);
    const struct port *end = finding->class != CLASS_SWITCH_ABSENT && finding->port_count == 2
                                 ? result_port_on(result, finding->ports[1], AFTER)
                                 : NULL;
    uint32_t far = end ? site_box(site, end->node) : NONE;
    const uint32_t *parts;
    for (uint32_t i = near ? list_parts(site, &near->node, &parts) : 0; i-- > 0;) {
        NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, parts[i]), port) {
            if (fabric_port(site->fabric, port)->peer_kind == KIND_SWITCH &&
                !was_linked(result, port) && (far == NONE || far_end_of_cable(site, port) == far))
                return true;
        }
    }
    return false;
}
