/* Where one subnet's findings take bandwidth away: at hosts' own ports, and at uplinks. */
#include "src/analysis/finding.h"
#include "src/analysis/incidents/impact.h"
#include "src/site/names.h"

enum node_mark {
    MARK_MISSING = 1,   /* a finding proves that the switch is gone */
    MARK_MAY_BE_UP = 2, /* it lies behind a port that AFTER cannot see past */
    MARK_CUT_OFF = 4,
    MARK_THINNED = 8,
};

struct search {
    const struct result *result;
    const struct finding *finding;
    unsigned *marks[2]; /* for each node of each side */
    shortfall_array found;
};

bool bandwidth_loss_is_allowed(const struct finding *finding)
{
    return finding->waiver || finding->severity == SEVERITY_INFO;
}

static void add_adapter(struct search *search, enum shortfall_kind kind, struct port_ref ref)
{
    const struct result *result = search->result;
    const struct node *node = result_node(result, ref);
    if (node->kind != KIND_ADAPTER || node->is_built_in || (node->is_pasted && !node->host))
        return;
    /* An exchanged adapter may have its factory name yet, and is still its host's. */
    struct port_ref old = result_as_before(result, ref);
    ref = result_node(result, old)->host || !node->host ? old : ref;
    *ARRAY_PUSH(search->found) =
        (struct shortfall){kind, search->finding, node_host(result_node(result, ref)), ref};
}

static void add_named_host(struct search *search, struct span host)
{
    if (!span_is_empty(host))
        *ARRAY_PUSH(search->found) =
            (struct shortfall){SHORTFALL_OWN, search->finding, host, {0, NONE}};
}

static bool is_gone(const struct result *result, uint32_t side, uint32_t node)
{
    return result_has_both_scans(result) && side == BEFORE &&
           !match_twin_node(&result->match, BEFORE, node);
}

static bool takes_mark(const struct search *search, uint32_t side, uint32_t node,
                       enum node_mark mark)
{
    static const unsigned barriers[] = {
        [MARK_MAY_BE_UP] = MARK_MISSING, [MARK_CUT_OFF] = MARK_MAY_BE_UP, [MARK_THINNED] = 0};
    return node_is_switch(fabric_node(result_fabric(search->result, side), node)) &&
           !(search->marks[side][node] & (mark | barriers[mark])) &&
           is_gone(search->result, side, node) == (mark != MARK_THINNED);
}

/* Marks a switch and those that share its fate, each once, and notes their adapters. Thinner
 * uplinks are felt downwards; the other marks spread among the switches that are gone. */
static void spread(struct search *search, uint32_t side, uint32_t start, enum node_mark mark)
{
    const struct fabric *fabric = result_fabric(search->result, side);
    if (!takes_mark(search, side, start, mark))
        return;
    AUTO_FREE index_array pending = {0};
    search->marks[side][start] |= mark;
    *ARRAY_PUSH(pending) = start;
    while (pending.count) {
        const struct node *node = fabric_node(fabric, pending.items[--pending.count]);
        fabric_prefetch_adapters(fabric, node);
        NODE_EACH_PORT (fabric, node, index) {
            const struct port *port = fabric_port(fabric, index);
            if (port->peer == NONE)
                continue;
            if (mark != MARK_MAY_BE_UP && port->peer_kind == KIND_ADAPTER)
                add_adapter(search, mark == MARK_THINNED ? SHORTFALL_UPLINKS : SHORTFALL_LINK_GONE,
                            (struct port_ref){side, port->peer});
            if (port->peer_kind == KIND_SWITCH && takes_mark(search, side, port->peer_node, mark) &&
                (mark != MARK_THINNED || fabric_neighbour(fabric, index)->tier < node->tier)) {
                search->marks[side][port->peer_node] |= mark;
                *ARRAY_PUSH(pending) = port->peer_node;
            }
        }
    }
}

/* So much is out of sight that nothing is known of the hosts there. */
static bool hides_fabric(const struct result *result, const struct finding *finding)
{
    return result->incidents.items[finding->incident].cause == CAUSE_CUT_OFF;
}

static void mark_switches_that_may_be_up(struct search *search)
{
    const struct result *result = search->result;
    const struct fabric *before = result_fabric(result, BEFORE);
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->class == CLASS_NODE_MISSING && finding->port_count &&
            !hides_fabric(result, finding))
            search->marks[finding->ports[0].side][result_port(result, finding->ports[0])->node] |=
                MARK_MISSING;
    }
    for (uint32_t node = 0; node < before->nodes.count; node++) {
        if (!takes_mark(search, BEFORE, node, MARK_MAY_BE_UP))
            continue;
        NODE_EACH_PORT (before, fabric_node(before, node), port) {
            if (node_is_switch(fabric_neighbour(before, port)) &&
                match_is_out_of_sight(&result->match, BEFORE, fabric_port(before, port)->peer))
                spread(search, BEFORE, node, MARK_MAY_BE_UP);
        }
    }
}

static void thin_uplinks(struct search *search, struct port_ref ref)
{
    if (!bandwidth_loss_is_allowed(search->finding) &&
        !hides_fabric(search->result, search->finding))
        spread(search, ref.side, result_port(search->result, ref)->node, MARK_THINNED);
}

/* Only the plan tells where a port without a link should lead. */
static void follow_plan(struct search *search, struct port_ref ref)
{
    const struct finding *finding = search->finding;
    struct span host = name_host(finding->facts.plan.link->ends[finding->facts.plan.far_end].name);
    if (site_find_host(result_site(search->result, ref.side), host) != NONE)
        add_named_host(search, host);
    else if (!finding->facts.plan.far_name_is_unknown &&
             result_node(search->result, ref)->tier == 1)
        thin_uplinks(search, ref);
}

/* The scanning host's own link hides a switch, but takes nothing from the other hosts on it. */
static bool may_cut_off(const struct search *search, struct port_ref ref)
{
    const struct port *port = result_port(search->result, ref);
    return port->peer_kind != KIND_ADAPTER || search->marks[BEFORE][port->node] & MARK_MISSING;
}

static void follow_switch_port(struct search *search, struct port_ref ref)
{
    const struct result *result = search->result;
    const struct finding *finding = search->finding;
    uint32_t node = result_port(result, ref)->node;
    if (class_has(finding->class, TRAIT_OF_PLAN))
        follow_plan(search, ref);
    else if (is_gone(result, ref.side, node) && !hides_fabric(result, finding) &&
             may_cut_off(search, ref))
        spread(search, ref.side, node, MARK_CUT_OFF);
    else if (finding->class == CLASS_UPLINKS_FEWER || finding->class == CLASS_SWITCH_ABSENT ||
             site_is_uplink(result_site(result, ref.side), ref.port))
        thin_uplinks(search, ref);
}

static void follow_finding(struct search *search, const struct finding *finding)
{
    const struct result *result = search->result;
    search->finding = finding;
    for (unsigned i = 0; i < finding->absent_count; i++)
        add_named_host(search, result_absent_host(result, &finding->absent[i]));
    for (unsigned i = 0; i < (finding_guesses_cable(finding) ? 1U : finding->port_count); i++) {
        struct port_ref ref = finding->ports[i];
        bool was_linked = result_has_expectation(result) && ref.side == BEFORE &&
                          result_port(result, ref)->peer != NONE;
        if (finding->seen_by == SEEN_AT_ONE_END && node_is_switch(result_node(result, ref)))
            add_named_host(search, end_peer_host(finding->facts.end));
        else if (node_is_switch(result_node(result, ref)))
            follow_switch_port(search, ref);
        else if (was_linked && class_has(finding->class, TRAIT_PROVEN))
            add_adapter(search, SHORTFALL_LINK_GONE, ref);
        else
            add_adapter(search, SHORTFALL_OWN, ref);
    }
}

/* What is unknown, or harmless in itself, is no loss; nor is a guess from symmetry in a diff. */
static bool is_loss(const struct result *result, const struct finding *finding)
{
    bool is_lowered =
        finding->severity == SEVERITY_INFO && result->options.policy->sets_severity[finding->class];
    return class_has(finding->class, TRAIT_TAKES_BANDWIDTH) &&
           (finding->severity >= SEVERITY_WARNING || is_lowered) &&
           !(finding->is_guess && result->case_file->side_count == 2);
}

shortfall_array bandwidth_find_shortfalls(const struct result *result)
{
    struct search search = {.result = result};
    for (uint32_t side = BEFORE; side <= AFTER; side++)
        search.marks[side] = allocate(result_fabric(result, side)->nodes.count, sizeof(unsigned));
    if (result_has_expectation(result) && result->findings.count)
        mark_switches_that_may_be_up(&search);
    /* What several findings lead to goes to the first, so those that fail go first. */
    for (int is_allowed = 0; is_allowed < 2; is_allowed++) {
        ARRAY_EACH (const struct finding, finding, result->findings) {
            if (is_loss(result, finding) && bandwidth_loss_is_allowed(finding) == is_allowed)
                follow_finding(&search, finding);
        }
    }
    ARRAY_EACH (const struct finding, finding, result->findings) {
        search.finding = finding;
        if (finding->class == CLASS_NODE_UNOBSERVED && finding->port_count &&
            is_gone(result, finding->ports[0].side, result_port(result, finding->ports[0])->node))
            add_adapter(&search, SHORTFALL_UNSEEN, finding->ports[0]);
    }
    free(search.marks[BEFORE]);
    free(search.marks[AFTER]);
    return search.found;
}
