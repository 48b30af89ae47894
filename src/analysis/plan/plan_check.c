#include "src/analysis/plan/plan_check.h"

#include "src/analysis/finding.h"
#include "src/analysis/plan/plan_lookup.h"
#include "src/analysis/plan/plan_progress.h"
#include "src/base/disjoint_sets.h"
#include "src/site/names.h"

struct plan_check {
    struct result *result;
    const struct fabric *fabric;
    const struct cabling_plan *plan;
    enum side side;
    finding_array findings;
    bool *is_accounted_for, *is_reported; /* for each port */
    const struct planned_link **link_at,
        **planned_at;   /* likewise: that it fulfils, and that names it */
    bool *is_fulfilled; /* for each link */

    const struct planned_link *link; /* being judged */
    struct found_end ends[2];

    /* Links that share a name which the capture lacks form a set. The extra last member is joined
     * with every link of which a port was found. */
    uint32_t *sets;
    struct index_map link_by_absent_name;
    const unsigned *subnet_of_link;
    uint32_t own_links;
    index_array unplaced; /* links of which no port was found */
};

static bool contains(const index_array *indexes, uint32_t wanted)
{
    ARRAY_EACH (const uint32_t, index, *indexes) {
        if (*index == wanted)
            return true;
    }
    return false;
}

/* A plan that names one plane accounts for the whole cable. */
static void account_for(struct plan_check *check, uint32_t port)
{
    uint32_t planes[PLANES_MAX];
    for (unsigned count =
             site_planes_of_connector(result_site(check->result, check->side), port, planes);
         count-- > 0;) {
        uint32_t peer = fabric_port(check->fabric, planes[count])->peer;
        check->is_accounted_for[planes[count]] = true;
        if (peer != NONE)
            check->is_accounted_for[peer] = true;
    }
}

static bool leads_as_planned(const struct plan_check *check, int side, uint32_t port)
{
    return contains(&check->ends[!side].ports, fabric_port(check->fabric, port)->peer);
}

static void count_link(struct planned_links *links, const struct planned_link *link)
{
    links->first = links->count++ ? links->first : link;
}

static bool has_other_guid(const struct plan_check *check, int side)
{
    const struct found_end *end = &check->ends[side];
    uint64_t guid = check->link->ends[side].guid;
    return guid && end->is_one_port &&
           guid != fabric_port(check->fabric, end->ports.items[0])->guid &&
           guid != fabric_owner(check->fabric, end->ports.items[0])->node_guid;
}

static void record_fulfilled_link(struct plan_check *check)
{
    for (int end = 0; end < 2; end++) {
        if (check->ends[end].is_one_port)
            check->planned_at[check->ends[end].ports.items[0]] = check->link;
    }
    if (check->side == AFTER && (has_other_guid(check, 0) || has_other_guid(check, 1)))
        count_link(&check->result->plan.with_other_guid, check->link);
    ARRAY_EACH (const uint32_t, port, check->ends[0].ports) {
        uint32_t peer = fabric_port(check->fabric, *port)->peer;
        check->is_fulfilled[check->link - check->plan->links.items] |=
            leads_as_planned(check, 0, *port);
        if (leads_as_planned(check, 0, *port) && !check->link_at[*port])
            check->link_at[*port] = check->link_at[peer] = check->link;
    }
}

/* Whether what the port leads to may be the planned peer, under a spelling that was not found. */
static bool may_be_planned_peer(const struct plan_check *check, uint32_t port, int far_side)
{
    const struct found_end *far = &check->ends[far_side];
    const struct node *actual = fabric_neighbour(check->fabric, port);
    if (contains(&far->nodes, (uint32_t)(actual - check->fabric->nodes.items)))
        return !far->ports.count;
    return !far->ports.count && !actual->mapped_name && name_is_factory(actual->name);
}

/* `port` is the one port that end `side` means, and it does not lead to the other end. */
static void report_port(struct plan_check *check, int side, uint32_t index)
{
    struct result *result = check->result;
    const struct port *port = fabric_port(check->fabric, index);
    const struct found_end *far = &check->ends[!side];
    struct port_ref ref = {check->side, index};
    if (check->is_reported[index])
        return;
    check->is_reported[index] = true;
    enum finding_class class = port_is_unlinked(port) ? CLASS_LINK_MISSING : CLASS_LINK_UNCONFIRMED;
    if (port->peer != NONE && !may_be_planned_peer(check, index, !side))
        class = CLASS_LINK_MISWIRED;
    const struct planned_link *rival = check->link_at[index];
    if (rival || port_is_disputed(port, CONFLICT_LINK))
        class = CLASS_LINK_UNCONFIRMED;

    struct finding *finding =
        findings_add(&check->findings, finding_of_ports(result, class, &ref, 1));
    uint32_t far_port = far->is_one_port ? far->ports.items[0] : NONE;
    uint32_t intruder = far_port == NONE ? NONE : fabric_port(check->fabric, far_port)->peer;
    finding->facts.plan.far_port = far_port;
    if (class == CLASS_LINK_MISWIRED && intruder != NONE &&
        check->planned_at[intruder] == check->planned_at[port->peer])
        finding->facts.plan.swapped_with = check->planned_at[intruder];
    finding_cite_own(result, finding, ref);
    finding->facts.plan.link = check->link;
    finding->facts.plan.rival = rival;
    finding->facts.plan.far_end = !side;
    finding->facts.plan.far_name_is_unknown = !far->nodes.count;
    if (class_has(class, TRAIT_PROVEN))
        finding->basis = port->presence == PORT_DOWN ? BASIS_OBSERVED : BASIS_INFERRED;
}

/* Higher for the end whose port says most: one with planes; then one that is wired wrongly, an
 * adapter's before a switch's; then one that is seen unlinked. 0 unless the end means one port. */
static int weigh_end(const struct plan_check *check, int side)
{
    const struct found_end *end = &check->ends[side];
    if (end->are_planes)
        return node_is_switch(fabric_owner(check->fabric, end->ports.items[0])) ? 6 : 5;
    if (!end->is_one_port)
        return 0;
    const struct port *port = fabric_port(check->fabric, end->ports.items[0]);
    if (port->peer != NONE)
        return node_is_switch(fabric_node(check->fabric, port->node)) ? 3 : 4;
    return port_is_unlinked(port) ? 2 : 1;
}

static void judge_link(struct plan_check *check)
{
    int side = weigh_end(check, 1) > weigh_end(check, 0);
    const struct found_end *near = &check->ends[side];
    const struct found_end *far = &check->ends[!side];
    bool is_there = false;
    ARRAY_EACH (const uint32_t, port, near->ports) {
        bool is_right = leads_as_planned(check, side, *port);
        bool is_meant = near->are_planes || near->is_one_port;
        if (!is_right && is_meant)
            report_port(check, side, *port);
        if (is_right || is_meant)
            account_for(check, *port);
        is_there |= is_right || is_meant;
    }
    for (uint32_t i = 0; (far->is_one_port || far->are_planes) && i < far->ports.count; i++)
        account_for(check, far->ports.items[i]);

    uint32_t index = (uint32_t)(check->link - check->plan->links.items);
    check->own_links++;
    if (is_there)
        sets_join(check->sets, index, check->plan->links.count);
    else
        *ARRAY_PUSH(check->unplaced) = index;
    for (int end = 0; end < 2; end++) {
        if (!check->ends[end].nodes.count)
            sets_join(check->sets, index,
                      index_map_claim(&check->link_by_absent_name,
                                      plan_name_key(span_of(check->link->ends[end].name)), index));
    }
}

/* What lies behind a missing link is part of that finding. The rest leaves the plan in doubt. */
static void count_unplaced_links(struct plan_check *check)
{
    struct plan_outcome *outcome = &check->result->plan;
    ARRAY_EACH (const uint32_t, index, check->unplaced) {
        bool is_explained =
            sets_find(check->sets, *index) == sets_find(check->sets, check->plan->links.count);
        count_link(is_explained ? &outcome->out_of_sight : &outcome->unplaced,
                   &check->plan->links.items[*index]);
    }
}

static bool lacks_number(const struct fabric *fabric, uint32_t port)
{
    return !fabric_port(fabric, port)->number && node_is_switch(fabric_owner(fabric, port));
}

/* A plan that gives numbers cannot find a port of which the capture has only the label. */
static bool may_be_unplaced_link(const struct plan_check *check, uint32_t port)
{
    return check->unplaced.count &&
           (lacks_number(check->fabric, port) ||
            lacks_number(check->fabric, fabric_port(check->fabric, port)->peer));
}

static void report_unplanned_links(struct plan_check *check)
{
    struct result *result = check->result;
    const struct fabric *fabric = check->fabric;
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        if (!fabric_leads_link(fabric, port) || check->is_accounted_for[port] ||
            site_is_internal(result_site(result, check->side), port) ||
            may_be_unplaced_link(check, port))
            continue;
        struct finding *finding =
            findings_add(&check->findings, finding_of_link(result, CLASS_LINK_UNPLANNED,
                                                           (struct port_ref){check->side, port}));
        finding_cite_own(result, finding, finding->ports[0]);
    }
}

static void visit_links(struct plan_check *check, const struct plan_lookup *lookup,
                        void (*visit)(struct plan_check *check))
{
    ARRAY_EACH (const struct planned_link, link, check->plan->links) {
        if (check->subnet_of_link[link - check->plan->links.items] != check->result->subnet->number)
            continue;
        check->link = link;
        plan_lookup_find_link(lookup, link, check->ends);
        visit(check);
    }
}

/* The caller frees the findings and is_fulfilled. */
static struct plan_check check_side(struct result *result, const unsigned *subnet_of_link,
                                    enum side side)
{
    const struct fabric *fabric = result_fabric(result, side);
    const struct cabling_plan *plan = result->options.plan;
    struct plan_check check = {.result = result,
                               .fabric = fabric,
                               .plan = plan,
                               .side = side,
                               .subnet_of_link = subnet_of_link,
                               .is_accounted_for = allocate(fabric->ports.count, sizeof(bool)),
                               .is_reported = allocate(fabric->ports.count, sizeof(bool)),
                               .planned_at =
                                   allocate(fabric->ports.count, sizeof *check.planned_at),
                               .is_fulfilled = allocate(plan->links.count, sizeof(bool)),
                               .sets = sets_create(plan->links.count + 1)};
    check.link_at = result->plan.link_at[side] =
        arena_allocate(&result->arena, fabric->ports.count * sizeof *check.link_at);
    struct plan_lookup lookup;
    plan_lookup_init(&lookup, result_site(result, side));
    visit_links(&check, &lookup, record_fulfilled_link);
    visit_links(&check, &lookup, judge_link);
    if (side == AFTER)
        count_unplaced_links(&check);
    /* A plan that names nothing in the capture is another fabric's. */
    if (check.unplaced.count < check.own_links)
        report_unplanned_links(&check);
    result->plan.differing[side] = check.findings.count;

    plan_lookup_release(&lookup);
    found_ends_release(check.ends);
    index_map_release(&check.link_by_absent_name);
    free(check.unplaced.items);
    free(check.sets);
    free(check.is_accounted_for);
    free(check.is_reported);
    free((void *)check.planned_at);
    return check;
}

void check_plan(struct result *result, const unsigned *subnet_of_link)
{
    struct plan_check now = check_side(result, subnet_of_link, AFTER);
    for (uint32_t i = 0; i < now.plan->links.count; i++)
        result->plan.matching += now.is_fulfilled[i];
    if (result->is_diff) {
        struct plan_check was = check_side(result, subnet_of_link, BEFORE);
        plan_compare(result, &was.findings, &now.findings, now.is_fulfilled);
        free(was.findings.items);
        free(was.is_fulfilled);
    }
    ARRAY_EACH (const struct finding, finding, now.findings)
        findings_add(&result->findings, *finding);
    free(now.findings.items);
    free(now.is_fulfilled);
}

/* A host can be in several subnets, so a switch says more. */
static unsigned weigh_presence(const struct fabric *fabric, const struct found_end *end)
{
    if (!end->nodes.count)
        return 0;
    return (node_is_switch(fabric_node(fabric, end->nodes.items[0])) ? 3U : 1U) +
           (end->ports.count > 0);
}

unsigned *plan_assign_subnets(const struct cabling_plan *plan, const struct case_file *case_file)
{
    unsigned *subnet_of_link = allocate(plan->links.count, sizeof *subnet_of_link);
    unsigned *best = allocate(plan->links.count, sizeof *best);
    struct found_end ends[2] = {{.is_one_port = false}, {.is_one_port = false}};
    for (uint32_t i = 0; i < plan->links.count; i++)
        subnet_of_link[i] = case_main_subnet(case_file)->number;
    for (uint32_t index = 0; case_file->subnets.count > 1 && index < case_file->subnets.count;
         index++) {
        const struct subnet *subnet = &case_file->subnets.items[index];
        const struct site *site = &subnet->snapshots[subnet->snapshot_count - 1].site;
        struct plan_lookup lookup;
        plan_lookup_init(&lookup, site);
        for (uint32_t i = 0; i < plan->links.count; i++) {
            plan_lookup_find_link(&lookup, &plan->links.items[i], ends);
            unsigned presence =
                weigh_presence(site->fabric, &ends[0]) + weigh_presence(site->fabric, &ends[1]);
            subnet_of_link[i] = presence > best[i] ? subnet->number : subnet_of_link[i];
            best[i] = MAX(best[i], presence);
        }
        plan_lookup_release(&lookup);
    }
    found_ends_release(ends);
    free(best);
    return subnet_of_link;
}
