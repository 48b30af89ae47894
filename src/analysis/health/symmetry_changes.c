#include "src/analysis/health/symmetry_changes.h"

#include "src/analysis/health/symmetry.h"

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

/* The cables of a host of AFTER that BEFORE did not have, whatever it called the host. */
static uint32_t count_new_cables(const struct result *result, uint32_t host)
{
    const struct site *site = result_site(result, AFTER);
    uint32_t count = 0;
    THING_EACH_MEMBER (site, THING_HOST, host, adapter) {
        NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, *adapter), port)
            count += fabric_port(site->fabric, port)->peer != NONE &&
                     site_connector(site, port) == port && !was_linked(result, port);
    }
    return count;
}

static bool host_got_cables(const struct result *result, const struct finding *finding,
                            uint32_t lacked)
{
    const struct port *now = match_twin_port(&result->match, BEFORE, finding->witness.port);
    uint32_t host = now ? site_thing(result_site(result, AFTER), THING_HOST, now->node) : NONE;
    return host != NONE && count_new_cables(result, host) >= lacked;
}

bool host_got_its_adapters(const struct result *result, const struct finding *finding)
{
    return host_got_cables(result, finding,
                           finding->facts.majority.usual - finding->facts.majority.own);
}

bool host_got_its_leaves(const struct result *result, const struct finding *finding)
{
    const struct absent_leaves *absent = finding->facts.absent_leaves;
    return host_got_cables(result, finding, absent->usual_cables - absent->cables);
}

bool leaf_got_its_uplinks(const struct result *result, const struct finding *finding)
{
    const struct site *site = result_site(result, AFTER);
    const struct port *now = match_twin_port(&result->match, BEFORE, finding->witness.port);
    return now && count_cables(site, site_box(site, now->node)).up >= finding->facts.majority.usual;
}
