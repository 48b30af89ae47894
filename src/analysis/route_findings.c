/* The findings that forwarding tables give. */
#include "src/analysis/detectors.h"
#include "src/analysis/host_filter.h"

static bool are_complete(const struct snapshot *snapshot)
{
    return snapshot->routes.pairs && !snapshot->routes.unknown_pairs;
}

static struct finding make(struct result *result, enum finding_class class,
                           const struct port_ref *ports, unsigned count)
{
    const struct snapshot *snapshot = result->snapshots[AFTER];
    struct finding finding = class_info(class)->shape == SHAPE_LINK
                                 ? finding_of_link(result, class, *ports)
                                 : finding_of_ports(result, class, ports, count);
    for (unsigned i = 0; i < count; i++)
        finding_cite(result, &finding, ports[i].side,
                     snapshot->tables.of_node[result_port(result, ports[i])->node].origin);
    for (unsigned i = 0; i < finding.port_count; i++)
        finding.ports[i] = result_as_before(result, finding.ports[i]);
    /* The subnet manager may have routed again since, without writing them. */
    if (snapshot->tables.are_old)
        finding.severity = finding.severity == SEVERITY_CRITICAL ? SEVERITY_UNKNOWN : SEVERITY_INFO;
    return finding;
}

/* The ports of links that went or changed, to their findings. */
static struct index_map index_changed_links(const struct result *result)
{
    struct index_map changed = {0};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        bool is_change = class_has(finding->class, TRAIT_CHANGE) && finding_is_link(finding) &&
                         finding->explains == NONE && finding->severity >= SEVERITY_WARNING &&
                         !class_has(finding->class, TRAIT_OF_RATE);
        for (unsigned i = 0; is_change && i < finding->port_count + finding->now_count; i++)
            index_map_claim(&changed, result_port_key(result, finding_port(finding, i)), index);
    }
    return changed;
}

static uint64_t break_key(const struct result *result, uint32_t side,
                          const struct route_break *broken)
{
    return hash_mix(result_port_key(result, (struct port_ref){side, broken->step.port}),
                    broken->step.fate);
}

static void report_breaks(struct result *result)
{
    static const char *const qualifiers[] = {[ROUTE_WRONG_NODE] = "astray", [ROUTE_LOOP] = "loop"};
    const struct routes *old = &result->snapshots[BEFORE]->routes;
    SCOPED(index_map) changed = index_changed_links(result);
    SCOPED(index_map) stood = {0};
    for (uint32_t i = 0; result->is_diff && i < old->breaks.count; i++)
        index_map_set(&stood, break_key(result, BEFORE, &old->breaks.items[i]), i);
    ARRAY_EACH (const struct route_break, broken, result->snapshots[AFTER]->routes.breaks) {
        struct port_ref place = {AFTER, broken->step.port};
        struct finding finding = make(result, CLASS_ROUTE_BROKEN, &place, 1);
        finding.facts.route = broken;
        finding.qualifier = qualifiers[broken->step.fate];
        finding.subject.kind = fabric_is_switch_itself(result_fabric(result, AFTER), place.port)
                                   ? SUBJECT_NODE
                                   : SUBJECT_PORT;
        finding.explains = broken->step.fate == ROUTE_LOOP
                               ? NONE
                               : index_map_get(&changed, result_port_key(result, place));
        uint32_t was = index_map_get(&stood, break_key(result, AFTER, broken));
        bool stands = was != NONE && broken->pairs < 2 * old->breaks.items[was].pairs;
        result->standing_count += stands && finding_touches_hosts(result, &finding);
        findings_add(stands ? &result->standing : &result->findings, finding);
    }
}

/* Which cycle is shown can change with every sweep, so any in BEFORE makes it an old fault. */
static void report_credit_loop(struct result *result)
{
    const index_array *cycle = &result->snapshots[AFTER]->routes.credit_loop;
    if (!cycle->count)
        return;
    bool stands = result->is_diff && result->snapshots[BEFORE]->routes.credit_loop.count;
    result->standing_count += stands;
    AUTO_FREE struct port_ref *ports = allocate(cycle->count, sizeof *ports);
    for (uint32_t i = 0; i < cycle->count; i++)
        ports[i] = (struct port_ref){AFTER, cycle->items[i]};
    findings_add(stands ? &result->standing : &result->findings,
                 make(result, CLASS_CREDIT_LOOP, ports, cycle->count));
}

static bool is_link_used(const struct snapshot *snapshot, uint32_t port)
{
    return snapshot->routes.is_used[port] ||
           snapshot->routes.is_used[fabric_port(&snapshot->fabric, port)->peer];
}

/* The pairs on each link to another switch that is in use, on average. */
static double mean_load(const struct snapshot *snapshot, uint32_t port)
{
    double pairs = 0;
    unsigned links = 0;
    NODE_EACH_PORT (&snapshot->fabric, fabric_owner(&snapshot->fabric, port), own) {
        if (fabric_port(&snapshot->fabric, own)->peer_kind != KIND_SWITCH ||
            !is_link_used(snapshot, own))
            continue;
        pairs += (double)routes_pairs_on_link(&snapshot->routes, &snapshot->fabric, own);
        links++;
    }
    return links ? pairs / links : 0;
}

/* Where hosts are gone, or the same routes are only redistributed, the other links carry no more.
 */
static bool burdens_others(const struct result *result, uint32_t port)
{
    uint32_t was = result->match.port_twin[AFTER][port];
    return mean_load(result->snapshots[AFTER], port) >
           1.01 * mean_load(result->snapshots[BEFORE], was);
}

static bool is_idle_link(const struct snapshot *snapshot, uint32_t index)
{
    const struct fabric *fabric = &snapshot->fabric;
    const struct port *port = fabric_port(fabric, index);
    return fabric_leads_link(fabric, index) && port->peer_kind == KIND_SWITCH &&
           port->peer_node != port->node && node_is_switch(fabric_owner(fabric, index)) &&
           !logical_is_waiting(port->logical) && !port->disputes &&
           !is_link_used(snapshot, index) &&
           !(fabric_owner(fabric, index)->plane && site_is_internal(&snapshot->site, index));
}

static void report_idle_links(struct result *result)
{
    const struct snapshot *snapshot = result->snapshots[AFTER];
    bool is_diff = result->is_diff;
    /* Routes that break or cannot be followed never reach the links that they were meant for. */
    if (!are_complete(snapshot) || snapshot->routes.broken_pairs ||
        !fabric_is_fully_seen(&snapshot->fabric) ||
        (is_diff && !result->snapshots[BEFORE]->routes.pairs))
        return;
    for (uint32_t port = 0; port < snapshot->fabric.ports.count; port++) {
        if (!is_idle_link(snapshot, port))
            continue;
        bool stands = is_diff && (!match_keeps_link(&result->match, AFTER, port) ||
                                  !is_link_used(result->snapshots[BEFORE],
                                                result->match.port_twin[AFTER][port]));
        struct finding finding = make(result, CLASS_LINK_IDLE, &(struct port_ref){AFTER, port}, 1);
        bool is_harmful = is_diff && !stands &&
                          (burdens_others(result, port) ||
                           burdens_others(result, fabric_port(&snapshot->fabric, port)->peer));
        finding.severity = is_harmful ? finding.severity : SEVERITY_INFO;
        findings_add(stands ? &result->standing : &result->findings, finding);
    }
}

void judge_routes(struct result *result)
{
    if (!result->snapshots[AFTER]->routes.pairs || (result->is_diff && !result->match.shared_nodes))
        return;
    report_breaks(result);
    report_credit_loop(result);
    report_idle_links(result);
}

bool finding_routed_pairs(const struct result *result, const struct finding *finding,
                          uint64_t *pairs)
{
    bool is_lost = !class_has(finding->class, TRAIT_OF_RATE);
    if (!finding_is_link(finding) || finding->class == CLASS_PLANE_MISSING ||
        !class_has_any(finding->class, TRAIT_TAKES_BANDWIDTH | TRAIT_OF_ROUTES))
        return false;
    for (uint32_t side = is_lost && result->is_diff ? AFTER : AFTER + 1;
         side-- > result_first_side(result);) {
        const struct snapshot *snapshot = result->snapshots[side];
        uint32_t port = result_port_index_on(result, finding->ports[0], side);
        if (port != NONE && fabric_port(&snapshot->fabric, port)->peer != NONE &&
            are_complete(snapshot)) {
            *pairs = routes_pairs_on_link(&snapshot->routes, &snapshot->fabric, port);
            return true;
        }
    }
    return false;
}
