#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"
#include "src/analysis/hosts/hosts.h"

/* Links are named by their leading port. Only those that the other side lacks are listed. */
struct cabling {
    struct result *result;
    const struct match *match;
    index_array changed[2];
    bool *is_settled[2];
};

static const struct port *port_on(const struct cabling *cabling, enum side side, uint32_t port)
{
    return fabric_port(cabling->match->fabric[side], port);
}

static uint32_t link_of(const struct cabling *cabling, enum side side, uint32_t port)
{
    return MIN(port, port_on(cabling, side, port)->peer);
}

/* The port and its twin both have a link. */
static bool may_be_same_link(const struct cabling *cabling, enum side side, uint32_t port)
{
    uint32_t far[2];
    far[side] = port_on(cabling, side, port)->peer;
    far[other_side(side)] = match_twin_port(cabling->match, side, port)->peer;
    return match_may_be_same_link(cabling->match, far[BEFORE], far[AFTER]);
}

/* The port on the other side that `port` became, if it carries a link that can be its move. */
static uint32_t successor(const struct cabling *cabling, enum side side, uint32_t port)
{
    enum side other = other_side(side);
    uint32_t twin = cabling->match->port_twin[side][port];
    if (twin == NONE || port_on(cabling, other, twin)->peer == NONE ||
        match_doubts_link(cabling->match, side, port) ||
        match_doubts_link(cabling->match, other, twin) ||
        cabling->is_settled[other][link_of(cabling, other, twin)] ||
        may_be_same_link(cabling, side, port))
        return NONE;
    return twin;
}

static void report_move(struct cabling *cabling, uint32_t old_end, uint32_t new_end)
{
    struct result *result = cabling->result;

    cabling->is_settled[BEFORE][link_of(cabling, BEFORE, old_end)] = true;
    cabling->is_settled[AFTER][link_of(cabling, AFTER, new_end)] = true;
    if (!(result->options.checks & CHECK_PORT))
        return;
    finding_set_new_link(
        result, finding_add_change(result, CLASS_LINK_MOVED, (struct port_ref){BEFORE, old_end}),
        new_end);
}

/* Old and new links that share ports form chains. Following one leaves no link in it unpaired. */
static void pair_along_chain(struct cabling *cabling, uint32_t old_end)
{
    for (uint32_t new_end; (new_end = successor(cabling, BEFORE, old_end)) != NONE;) {
        report_move(cabling, old_end, new_end);
        uint32_t displaced = successor(cabling, AFTER, port_on(cabling, AFTER, new_end)->peer);
        if (displaced == NONE)
            return;
        old_end = port_on(cabling, BEFORE, displaced)->peer;
    }
}

enum round { ROUND_ADAPTERS, ROUND_CHAIN_ENDS, ROUND_REST };

static void pair_moves(struct cabling *cabling, enum round round)
{
    ARRAY_EACH (const uint32_t, link, cabling->changed[BEFORE]) {
        uint32_t ends[] = {*link, port_on(cabling, BEFORE, *link)->peer};
        for (int i = 0; i < 2 && !cabling->is_settled[BEFORE][*link]; i++) {
            uint32_t new_end = successor(cabling, BEFORE, ends[i]);
            if (new_end == NONE)
                continue;
            bool ends_chain =
                successor(cabling, BEFORE, ends[!i]) == NONE ||
                successor(cabling, AFTER, port_on(cabling, AFTER, new_end)->peer) == NONE;
            if (round == ROUND_ADAPTERS &&
                !node_is_switch(fabric_owner(cabling->match->fabric[BEFORE], ends[i])))
                report_move(cabling, ends[i], new_end);
            else if (round == ROUND_REST || (round == ROUND_CHAIN_ENDS && ends_chain))
                pair_along_chain(cabling, ends[i]);
        }
    }
}

/* The end that the other side sees unlinked, or NONE. A Down row is better proof than an omission,
 * and Disabled says more than Polling. */
static uint32_t unlinked_end(const struct cabling *cabling, enum side side, uint32_t link)
{
    uint32_t ends[] = {link, port_on(cabling, side, link)->peer};
    uint32_t best = NONE;
    int best_score = 0;
    for (int i = 0; i < 2 && ends[i] != NONE && !match_doubts_link(cabling->match, side, link);
         i++) {
        if (!match_is_seen_unlinked(cabling->match, side, ends[i]))
            continue;
        const struct port *twin = match_twin_port(cabling->match, side, ends[i]);
        int score = 2 + 2 * (twin->presence == PORT_DOWN) +
                    2 * (twin->physical == PHYSICAL_DISABLED) -
                    port_on(cabling, side, ends[i])->is_assumed;
        if (score > best_score) {
            best_score = score;
            best = ends[i];
        }
    }
    return best;
}

static void report_loss(struct cabling *cabling, struct port_ref end)
{
    struct result *result = cabling->result;
    const struct port *now = result_port_on(result, end, AFTER);
    struct port_ref far = {BEFORE, result_port(result, end)->peer};
    struct finding *finding = findings_add(
        &result->findings, far.port == NONE
                               ? finding_of_changed_end(result, CLASS_LINK_LOST, end, DOWN_WAS_UP)
                               : finding_of_link(result, CLASS_LINK_LOST, end));
    finding->basis = now->presence == PORT_DOWN ? BASIS_OBSERVED : BASIS_INFERRED;
    finding_cite_port(result, finding, end);
    const struct port *far_now = far.port == NONE ? NULL : result_port_on(result, far, AFTER);
    if (far_now && far_now->presence == PORT_DOWN)
        finding_cite(result, finding, AFTER, far_now->origin);
    if (far.port != NONE &&
        (result_port(result, end)->is_assumed || result_port(result, far)->is_assumed)) {
        finding->ports[0] = result_port(result, end)->is_assumed ? far : end;
        finding->port_count = finding->id_port_count = 1;
    }
}

static void report_unobserved(struct cabling *cabling, enum side side, uint32_t link)
{
    struct result *result = cabling->result;
    struct port_ref end = {side, link};
    struct port_ref far = {side, port_on(cabling, side, link)->peer};
    /* Without a scan no link is seen, which the limit says once. */
    if (!result_has_both_scans(result) || far.port == NONE ||
        result_port(result, end)->is_assumed || result_port(result, far)->is_assumed)
        return;
    const struct port *twin = result_port_on(result, end, other_side(side));
    if (!twin || (twin->presence == PORT_UNSEEN && result_port_on(result, far, other_side(side)))) {
        end = far;
        twin = result_port_on(result, end, other_side(side));
    }
    struct finding *finding = finding_add_change(result, CLASS_LINK_UNOBSERVED, end);

    if (port_is_disputed(result_port(result, end), CONFLICT_LINK) ||
        (twin && port_is_disputed(twin, CONFLICT_LINK)))
        finding->facts.unobserved = UNOBSERVED_DISPUTED;
    else if (twin && twin->peer != NONE)
        finding->facts.unobserved = may_be_same_link(cabling, side, end.port)
                                        ? UNOBSERVED_UNMATCHED
                                        : UNOBSERVED_OTHER_CABLE;
}

static bool is_lost_aggregation_link(const struct cabling *cabling, uint32_t end)
{
    const struct port *port = port_on(cabling, BEFORE, end);
    if (port->peer == NONE)
        return describes_aggregation_node(
            fabric_peer_hint(cabling->match->fabric[BEFORE], end)->name);
    return port->peer_kind == KIND_AGGREGATION &&
           cabling->match->node_twin[BEFORE][port->peer_node] == NONE;
}

/* Whether a partial AFTER shows the far end of this link up, without saying what it is linked to.
 */
static bool far_end_may_have_moved(const struct cabling *cabling, uint32_t end)
{
    const struct match *match = cabling->match;
    const struct node *far = fabric_neighbour(match->fabric[BEFORE], end);
    if (!far)
        return match_names_elsewhere(match, BEFORE,
                                     fabric_peer_hint(match->fabric[BEFORE], end)->name);
    const struct port *now = match_twin_port(match, BEFORE, port_on(cabling, BEFORE, end)->peer);
    if (now)
        return fabric_is_partial(match->fabric[AFTER]) && now->presence == PORT_PEER_UNKNOWN;
    return !node_is_switch(far) &&
           !match_twin_node(match, BEFORE, port_on(cabling, BEFORE, end)->peer_node) &&
           match_names_elsewhere(match, BEFORE, far->name);
}

/* The one rule for a lost link, whatever expected it and whatever shows its end. `link` may be a
 * port whose peer has only a name. */
static void report_gone_link(struct cabling *cabling, uint32_t link)
{
    uint32_t end = unlinked_end(cabling, BEFORE, link);
    if (end == NONE || far_end_may_have_moved(cabling, end))
        report_unobserved(cabling, BEFORE, link);
    else if (!is_lost_aggregation_link(cabling, end)) /* no cable: diff_nodes reports it */
        report_loss(cabling, (struct port_ref){BEFORE, end});
}

static void report_new_link(struct cabling *cabling, uint32_t link)
{
    const struct match *match = cabling->match;
    uint32_t ends[] = {link, port_on(cabling, AFTER, link)->peer};
    bool is_in_doubt = fabric_is_partial(match->fabric[BEFORE]);
    for (int i = 0; i < 2; i++) {
        const struct port *was = match_twin_port(match, AFTER, ends[i]);
        if (was && was->peer != NONE && may_be_same_link(cabling, AFTER, ends[i]))
            return; /* reported once, as BEFORE names it */
        is_in_doubt |= match_is_out_of_sight(match, AFTER, ends[i]) ||
                       match_is_vague(match, AFTER, ends[i]) ||
                       match->is_hidden[AFTER][port_on(cabling, AFTER, ends[i])->node];
    }
    uint32_t end = unlinked_end(cabling, AFTER, link);
    if (end == NONE && (is_in_doubt || match_doubts_link(match, AFTER, link)))
        report_unobserved(cabling, AFTER, link);
    else
        finding_add_change(cabling->result, CLASS_LINK_ADDED,
                           (struct port_ref){AFTER, end == NONE ? link : end});
}

static void list_links_of_one_side(struct cabling *cabling)
{
    const struct match *match = cabling->match;
    const struct fabric *after = match->fabric[AFTER];
    ARRAY_EACH (const uint32_t, link, match->changed_links) {
        if (!match_keeps_link(match, BEFORE, *link))
            *ARRAY_PUSH(cabling->changed[BEFORE]) = *link;
    }
    /* If AFTER has only the links that it kept, none is new. */
    uint32_t kept = match->fabric[BEFORE]->counts.links - cabling->changed[BEFORE].count;
    for (uint32_t port = 0; after->counts.links != kept && port < after->ports.count; port++) {
        if (fabric_leads_link(after, port) && !match_keeps_link(match, AFTER, port))
            *ARRAY_PUSH(cabling->changed[AFTER]) = port;
    }
}

void diff_cabling(struct result *result)
{
    struct cabling cabling = {.result = result, .match = &result->match};
    for (enum side side = BEFORE; side <= AFTER; side++)
        cabling.is_settled[side] = allocate(result->match.fabric[side]->ports.count, sizeof(bool));
    list_links_of_one_side(&cabling);
    for (enum round round = ROUND_ADAPTERS; round <= ROUND_REST; round++)
        pair_moves(&cabling, round);
    /* To iblinkinfo, a link that went down or came up is a change of state. */
    for (enum side side = BEFORE; side <= AFTER; side++) {
        ARRAY_EACH (const uint32_t, link, cabling.changed[side]) {
            if (!cabling.is_settled[side][*link] &&
                result->options.checks & (CHECK_PORT | CHECK_STATE))
                (side == BEFORE ? report_gone_link : report_new_link)(&cabling, *link);
        }
    }
    const struct fabric *before = result_fabric(result, BEFORE);
    for (uint32_t port = 0; before->peer_hints.count && port < before->ports.count &&
                            result->options.checks & (CHECK_PORT | CHECK_STATE);
         port++) {
        const struct port *now = match_twin_port(&result->match, BEFORE, port);
        if (is_lone_end(before, port) && fabric_peer_hint(before, port) && now &&
            now->presence == PORT_DOWN)
            report_gone_link(&cabling, port);
    }
    for (enum side side = BEFORE; side <= AFTER; side++) {
        free(cabling.changed[side].items);
        free(cabling.is_settled[side]);
    }
}
