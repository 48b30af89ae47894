#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/site/names.h"

/* The ports that faced a node, as the other side sees them. */
struct surroundings {
    uint32_t facing, facing_switches, unlinked, observed_down;
    uint32_t witness; /* one of the unlinked, or else of those that the other side has; or NONE */
    bool neighbour_is_gone_too;
};

static struct surroundings survey(const struct match *match, enum side side,
                                  const struct node *node)
{
    const struct fabric *fabric = match->fabric[side];
    struct surroundings around = {.witness = NONE};
    NODE_EACH_PORT (fabric, node, port) {
        uint32_t far = fabric_port(fabric, port)->peer;
        const struct node *neighbour = fabric_neighbour(fabric, port);
        /* A switch's built-in nodes, and its loopback cables, can only be seen through it. */
        if (!neighbour || neighbour == node || neighbour->is_built_in)
            continue;
        around.facing++;
        around.facing_switches += node_is_switch(neighbour);
        around.neighbour_is_gone_too |=
            !match_twin_node(match, side, fabric_port(fabric, far)->node);
        if (match_is_seen_unlinked(match, side, far)) {
            around.witness = around.unlinked++ ? around.witness : far;
            around.observed_down += match_twin_port(match, side, far)->presence == PORT_DOWN;
        } else if (around.witness == NONE && match_twin_port(match, side, far)) {
            around.witness = far;
        }
    }
    return around;
}

/* Whether the other side would have named the node, had it been there. */
static bool is_surely_absent(const struct match *match, enum side side, uint32_t index,
                             const struct surroundings *around)
{
    const struct fabric *fabric = match->fabric[side];
    /* An adapter's cable may have moved into the part that was cut. */
    if (match->is_hidden[side][index] || (side == BEFORE && match->hides_switch_port &&
                                          fabric_node(fabric, index)->kind == KIND_ADAPTER))
        return false;
    if (around->facing && around->unlinked == around->facing)
        return true;
    /* Some logs say that a node left, and not from which port. */
    const struct node *node = fabric_node(fabric, index);
    if (node->is_restored && !around->facing_switches && fabric_is_fully_seen(match->fabric[AFTER]))
        return true;
    if (fabric_is_partial(match->fabric[other_side(side)]) ||
        match_is_vague(match, side, fabric_node(fabric, index)->first_port))
        return false;
    return side == AFTER || around->unlinked > 0;
}

static void report_unmatched_node(struct result *result, enum side side, uint32_t index)
{
    const struct match *match = &result->match;
    const struct node *node = fabric_node(match->fabric[side], index);
    struct surroundings around = survey(match, side, node);
    enum finding_class class = CLASS_NODE_UNOBSERVED;
    bool is_absent = is_surely_absent(match, side, index, &around);
    if (is_absent && side == AFTER)
        class = CLASS_NODE_ADDED;
    else if (is_absent)
        class = node->kind == KIND_AGGREGATION ? CLASS_AGGREGATION_NODE_LOST : CLASS_NODE_MISSING;

    struct finding *finding = finding_add_node(result, class, side, index);
    if (around.witness != NONE && side == BEFORE)
        finding_cite(result, finding, AFTER, match_twin_port(match, side, around.witness)->origin);
    finding_cite(result, finding, side, node->origin);
    if (!is_absent || side == AFTER)
        return;
    finding->basis = around.observed_down ? BASIS_OBSERVED : BASIS_INFERRED;
    finding->witness.port = around.witness == NONE ? finding->witness.port : around.witness;
    finding->facts.neighbour_is_gone_too = around.neighbour_is_gone_too;
}

/* For a node of BEFORE that has a twin. */
static struct finding *report_change(struct result *result, enum finding_class class,
                                     uint32_t index)
{
    struct finding *finding = finding_add_node(result, class, BEFORE, index);
    finding_cite(result, finding, AFTER, match_twin_node(&result->match, BEFORE, index)->origin);
    finding_cite(result, finding, BEFORE,
                 fabric_node(result_fabric(result, BEFORE), index)->origin);
    return finding;
}

static void diff_lid(struct result *result, struct port_ref ref)
{
    const struct port *was = result_port(result, ref);
    const struct port *now = result_port_on(result, ref, AFTER);
    if (!now || !was->lid || !now->lid || port_is_disputed(was, CONFLICT_LID) ||
        port_is_disputed(now, CONFLICT_LID))
        return;

    /* A port that is down keeps or loses its LID to no effect. */
    if (!lid_is_valid(was->lid) || was->lid == now->lid || port_is_unlinked(now))
        return;
    struct finding *finding = finding_add(
        result, lid_is_valid(now->lid) ? CLASS_LID_CHANGED : CLASS_LID_UNASSIGNED, &ref, 1);
    finding_cite_port(result, finding, ref);
    finding->facts.lid = was->lid;
}

static void diff_lids(struct result *result, const struct node *node)
{
    for (uint32_t port = node->first_port; port < node->first_port + node_addressed_ports(node);
         port++) {
        if (site_connector(result_site(result, BEFORE), port) == port) /* planes share a LID */
            diff_lid(result, (struct port_ref){BEFORE, port});
    }
}

void diff_nodes(struct result *result)
{
    const struct match *match = &result->match;
    unsigned checks = result_has_both_scans(result) ? result->options.checks : 0;
    /* Churn makes a finding of every node. */
    ARRAY_RESERVE(result->findings, result->findings.count + match->fabric[BEFORE]->nodes.count);
    for (enum side side = BEFORE; side <= AFTER && checks & CHECK_PORT; side++) {
        for (uint32_t node = 0; node < match->fabric[side]->scanned_count; node++) {
            if (match->node_twin[side][node] == NONE)
                report_unmatched_node(result, side, node);
            else if (side == BEFORE && match->is_exchanged[side][node])
                finding_set_new_node(result, report_change(result, CLASS_NODE_REPLACED, node),
                                     match->node_twin[BEFORE][node]);
        }
    }
    for (uint32_t node = 0; node < match->fabric[BEFORE]->scanned_count; node++) {
        /* Both sides have their nodes in the order of GUIDs, so the twin lies near by. */
        fabric_prefetch_name(match->fabric[BEFORE], node + LOOKAHEAD);
        fabric_prefetch_name(match->fabric[AFTER], match->node_twin[BEFORE][node] + LOOKAHEAD);
        if (match->node_twin[BEFORE][node] == NONE || match->is_exchanged[BEFORE][node])
            continue;
        const struct node *old = fabric_node(match->fabric[BEFORE], node);
        if (checks & CHECK_NODEDESC && !names_agree(old, match_twin_node(match, BEFORE, node)))
            report_change(result, CLASS_NODE_RENAMED, node);
        if (checks & CHECK_LID)
            diff_lids(result, old);
    }
}
