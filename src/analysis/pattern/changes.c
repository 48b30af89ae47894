/* What the guesses of two captures say together. */
#include "src/analysis/pattern/pattern.h"

static bool was_linked(const struct result *result, uint32_t port)
{
    const struct port *was = match_twin_port(&result->match, AFTER, port);
    return was && was->peer != NONE;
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
    uint32_t node = fabric_port(site->fabric, port)->node;
    uint32_t host = site_thing(site, THING_HOST, node);
    if (host == NONE)
        return !match_twin_node(&result->match, AFTER, node);
    THING_EACH_MEMBER (site, THING_HOST, host, adapter) {
        if (match_twin_node(&result->match, AFTER, *adapter))
            return false;
    }
    return true;
}

static bool has_new_cable(const struct result *result, uint32_t node, uint32_t far)
{
    const struct site *site = result_site(result, AFTER);
    NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, node), port) {
        if (fabric_port(site->fabric, port)->peer_kind == KIND_SWITCH &&
            !was_linked(result, port) && (far == NONE || far_end_of_cable(site, port) == far))
            return true;
    }
    return false;
}

bool guess_is_made_good(const struct result *result, const struct finding *finding)
{
    const struct site *site = result_site(result, AFTER);
    const struct port *near = result_port_on(result, finding->ports[0], AFTER);
    const struct port *end = finding->class != CLASS_SWITCH_ABSENT && finding->port_count == 2
                                 ? result_port_on(result, finding->ports[1], AFTER)
                                 : NULL;
    uint32_t far = end ? site_box(site, end->node) : NONE;
    uint32_t host = near ? site_thing(site, THING_HOST, near->node) : NONE;
    if (host == NONE)
        return near && has_new_cable(result, near->node, far);
    THING_EACH_MEMBER (site, THING_HOST, host, adapter) {
        if (has_new_cable(result, *adapter, far))
            return true;
    }
    return false;
}
