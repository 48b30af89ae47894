#include "src/analysis/plan/plan_check.h"

#include "src/analysis/finding.h"
#include "src/analysis/plan/plan_lookup.h"
#include "src/base/disjoint_sets.h"

struct plan_check {
    struct result *result;
    const struct fabric *fabric;
    enum side side;
    struct plan_lookup lookup;
    finding_array findings;
    const struct planned_link **link_at; /* for each port, the link that it fulfils */
    struct checked_port {
        const struct planned_link *planned; /* that names it */
        bool is_accounted_for, is_reported;
    } * ports;

    /* Links that share a name which the capture lacks form a set. The extra last member is joined
     * with every link of which a port was found. */
    uint32_t *sets;
    struct index_map link_by_absent_name;
    index_array unplaced; /* links of which no port was found */
};

/* A plan that names one plane accounts for the whole cable. */
static void account_for(struct plan_check *check, uint32_t port)
{
    uint32_t planes[PLANES_MAX];
    for (unsigned count = site_planes_of_connector(check->lookup.site, port, planes);
         count-- > 0;) {
        uint32_t peer = fabric_port(check->fabric, planes[count])->peer;
        check->ports[planes[count]].is_accounted_for = true;
        if (peer != NONE)
            check->ports[peer].is_accounted_for = true;
    }
}

static void count_link(struct planned_links *links, const struct planned_link *link)
{
    links->first = links->count++ ? links->first : link;
}

static void record_link(struct plan_check *check, const struct planned_link *link)
{
    const struct found_end *ends = check->lookup.ends;
    bool has_other_guid = false;
    for (int end = 0; end < 2; end++) {
        if (!ends[end].is_one_port)
            continue;
        uint32_t port = ends[end].ports.items[0];
        uint64_t guid = link->ends[end].guid;
        check->ports[port].planned = link;
        has_other_guid |= guid && guid != fabric_port(check->fabric, port)->guid &&
                          guid != fabric_owner(check->fabric, port)->node_guid;
    }
    if (check->side == AFTER && has_other_guid)
        count_link(&check->result->plan.with_other_guid, link);
    ARRAY_EACH (const uint32_t, port, ends[0].ports) {
        uint32_t peer = fabric_port(check->fabric, *port)->peer;
        if (indexes_contain(&ends[1].ports, peer) && !check->link_at[*port])
            check->link_at[*port] = check->link_at[peer] = link;
    }
}

/* Of a port that does not lead to `far`. */
static enum finding_class class_of_port(const struct plan_check *check, uint32_t index,
                                        const struct found_end *far)
{
    const struct port *port = fabric_port(check->fabric, index);
    if (check->link_at[index] || port_is_disputed(port, CONFLICT_LINK))
        return CLASS_LINK_UNCONFIRMED;
    if (port->peer == NONE)
        return port_is_unlinked(port) ? CLASS_LINK_MISSING : CLASS_LINK_UNCONFIRMED;
    /* It may lead to the planned peer, under a spelling that was not found. */
    bool may_be_right =
        !far->ports.count && (indexes_contain(&far->nodes, port->peer_node) ||
                              node_is_unnamed(fabric_neighbour(check->fabric, index)));
    return may_be_right ? CLASS_LINK_UNCONFIRMED : CLASS_LINK_MISWIRED;
}

/* `index` is the one port that end `side` means, and it does not lead to the other end. */
static void report_port(struct plan_check *check, const struct planned_link *link, int side,
                        uint32_t index)
{
    const struct port *port = fabric_port(check->fabric, index);
    const struct found_end *far = &check->lookup.ends[!side];
    struct port_ref ref = {check->side, index};
    enum finding_class class = class_of_port(check, index, far);
    struct finding *finding =
        findings_add(&check->findings, finding_of_ports(check->result, class, &ref, 1));
    uint32_t far_port = far->is_one_port ? far->ports.items[0] : NONE;
    uint32_t intruder = far_port == NONE ? NONE : fabric_port(check->fabric, far_port)->peer;
    check->ports[index].is_reported = true;
    finding->facts.plan.far_port = far_port;
    if (class == CLASS_LINK_MISWIRED && intruder != NONE &&
        check->ports[intruder].planned == check->ports[port->peer].planned)
        finding->facts.plan.swapped_with = check->ports[intruder].planned;
    finding_cite_own(check->result, finding, ref);
    finding->facts.plan.link = link;
    finding->facts.plan.rival = check->link_at[index];
    finding->facts.plan.far_end = !side;
    finding->facts.plan.far_name_is_unknown = !far->nodes.count;
    if (class_has(class, TRAIT_PROVEN))
        finding->basis = port->presence == PORT_DOWN ? BASIS_OBSERVED : BASIS_INFERRED;
}

/* Higher for the end whose port says most: one with planes; then one that is wired wrongly, an
 * adapter's before a switch's; then one that is seen unlinked. 0 unless the end means one port. */
static int weigh_end(const struct plan_check *check, int side)
{
    const struct found_end *end = &check->lookup.ends[side];
    if (end->are_planes)
        return node_is_switch(fabric_owner(check->fabric, end->ports.items[0])) ? 6 : 5;
    if (!end->is_one_port)
        return 0;
    const struct port *port = fabric_port(check->fabric, end->ports.items[0]);
    if (port->peer != NONE)
        return node_is_switch(fabric_node(check->fabric, port->node)) ? 3 : 4;
    return port_is_unlinked(port) ? 2 : 1;
}

static void judge_link(struct plan_check *check, uint32_t index)
{
    const struct cabling_plan *plan = check->result->options.plan;
    const struct planned_link *link = &plan->links.items[index];
    int side = weigh_end(check, 1) > weigh_end(check, 0);
    const struct found_end *near = &check->lookup.ends[side];
    const struct found_end *far = &check->lookup.ends[!side];
    bool is_meant = near->are_planes || near->is_one_port;
    ARRAY_EACH (const uint32_t, port, near->ports) {
        bool is_right = indexes_contain(&far->ports, fabric_port(check->fabric, *port)->peer);
        if (!is_right && is_meant && !check->ports[*port].is_reported)
            report_port(check, link, side, *port);
        if (is_right || is_meant)
            account_for(check, *port);
    }
    for (uint32_t i = 0; (far->is_one_port || far->are_planes) && i < far->ports.count; i++)
        account_for(check, far->ports.items[i]);

    if (is_meant || check->lookup.is_fulfilled)
        sets_join(check->sets, index, plan->links.count);
    else
        *ARRAY_PUSH(check->unplaced) = index;
    for (int end = 0; end < 2; end++) {
        if (!check->lookup.ends[end].nodes.count)
            sets_join(check->sets, index,
                      index_map_claim(&check->link_by_absent_name,
                                      plan_name_key(span_of(link->ends[end].name)), index));
    }
}

static bool lacks_number(const struct fabric *fabric, uint32_t port)
{
    return !fabric_port(fabric, port)->number && node_is_switch(fabric_owner(fabric, port));
}

static void report_unplanned_links(struct plan_check *check)
{
    const struct fabric *fabric = check->fabric;
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (!fabric_leads_link(fabric, port) || check->ports[port].is_accounted_for ||
            site_is_internal(check->lookup.site, port))
            continue;
        /* A plan that gives numbers cannot find a port of which the capture has only the label. */
        if (check->unplaced.count &&
            (lacks_number(fabric, port) || lacks_number(fabric, fabric_port(fabric, port)->peer)))
            continue;
        struct finding finding = finding_of_link(check->result, CLASS_LINK_UNPLANNED,
                                                 (struct port_ref){check->side, port});
        finding_cite_own(check->result, &finding, finding.ports[0]);
        findings_add(&check->findings, finding);
    }
}

/* It sets `is_fulfilled` for the subnet's links. The caller frees the items. */
static finding_array check_side(struct result *result, const unsigned *subnet_of_link,
                                enum side side, bool *is_fulfilled)
{
    const struct fabric *fabric = result_fabric(result, side);
    const struct cabling_plan *plan = result->options.plan;
    struct plan_check check = {result,
                               fabric,
                               side,
                               plan_lookup_of(result_site(result, side)),
                               .ports = allocate(fabric->ports.count, sizeof *check.ports),
                               .sets = sets_create(plan->links.count + 1)};
    AUTO_FREE index_array own = {0};
    check.link_at = result->plan.link_at[side] =
        arena_allocate(&result->arena, fabric->ports.count * sizeof *check.link_at);
    for (uint32_t i = 0; i < plan->links.count; i++) {
        if (subnet_of_link[i] != result->subnet->number)
            continue;
        *ARRAY_PUSH(own) = i;
        plan_lookup_find(&check.lookup, &plan->links.items[i]);
        record_link(&check, &plan->links.items[i]);
        is_fulfilled[i] = check.lookup.is_fulfilled;
        result->plan.matching += side == AFTER && is_fulfilled[i];
    }
    ARRAY_EACH (const uint32_t, index, own) {
        plan_lookup_find(&check.lookup, &plan->links.items[*index]);
        judge_link(&check, *index);
    }
    /* What lies behind a missing link is part of its finding. The rest leaves the plan in doubt. */
    for (uint32_t i = 0; side == AFTER && i < check.unplaced.count; i++) {
        uint32_t index = check.unplaced.items[i];
        bool is_behind = sets_find(check.sets, index) == sets_find(check.sets, plan->links.count);
        count_link(is_behind ? &result->plan.out_of_sight : &result->plan.unplaced,
                   &plan->links.items[index]);
    }
    /* A plan that names nothing in the capture is another fabric's. */
    if (check.unplaced.count < own.count)
        report_unplanned_links(&check);
    result->plan.differing[side] = check.findings.count;

    plan_lookup_release(&check.lookup);
    index_map_release(&check.link_by_absent_name);
    free(check.unplaced.items);
    free(check.sets);
    free(check.ports);
    return check.findings;
}

/* The plan judges where a cable is now, and the port that lacks one. A loss is told only where it
 * takes a node out of sight. */
static bool is_left_to_plan(const struct result *result, const struct finding *finding)
{
    if (finding->class != CLASS_LINK_LOST)
        return finding->class == CLASS_LINK_MOVED;
    return finding_is_link(finding) && result_port_on(result, finding->ports[0], AFTER) &&
           result_port_on(result, finding->ports[1], AFTER);
}

static uint64_t key_of(const struct result *result, const struct finding *finding)
{
    return finding->class == CLASS_LINK_UNPLANNED ? result_port_key(result, finding->ports[0])
                                                  : (uintptr_t)finding->facts.plan.link;
}

void check_plan(struct result *result, const unsigned *subnet_of_link)
{
    AUTO_FREE bool *is_fulfilled =
        allocate(result->options.plan->links.count, sizeof *is_fulfilled);
    AUTO_FREE finding_array was = {0};
    if (result->is_diff)
        was = check_side(result, subnet_of_link, BEFORE, is_fulfilled);
    AUTO_FREE finding_array now = check_side(result, subnet_of_link, AFTER, is_fulfilled);
    SCOPED(index_map) open = {0};
    SCOPED(index_map) lost = {0};
    uint32_t kept = 0;
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (is_left_to_plan(result, finding))
            continue;
        for (unsigned i = 0; finding->class == CLASS_LINK_LOST && i < finding->port_count; i++)
            index_map_add(&lost, result_port_key(result, finding->ports[i]));
        result->findings.items[kept++] = *finding;
    }
    result->findings.count = kept;
    ARRAY_EACH (const struct finding, finding, was) {
        if (!index_map_add(&open, key_of(result, finding)) ||
            finding->class == CLASS_LINK_UNPLANNED || finding->severity < SEVERITY_WARNING ||
            !is_fulfilled[finding->facts.plan.link - result->options.plan->links.items])
            continue;
        result->plan.repaired++;
        findings_add(&result->findings, finding_as_repaired(result, *finding));
    }
    ARRAY_EACH (struct finding, finding, now) {
        finding->facts.plan.was_open = index_map_has(&open, key_of(result, finding));
        result->plan.still_open += finding->facts.plan.was_open;
        if (!index_map_has(&lost, result_port_key(result, finding->ports[0])))
            findings_add(&result->findings, *finding);
    }
}
