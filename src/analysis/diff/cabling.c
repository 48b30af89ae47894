#include "src/analysis/detectors.h"
#include "src/analysis/finding.h"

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

/* The port on the other side that `port` became, if it carries a link that can be its move. */
static uint32_t successor(const struct cabling *cabling, enum side side, uint32_t port)
{
    enum side other = other_side(side);
    const struct port *own = port_on(cabling, side, port);
    const struct port *twin = match_twin_port(cabling->match, side, port);
    if (!twin || twin->peer == NONE || match_doubts_link(cabling->match, side, port) ||
        match_doubts_link(cabling->match, other, cabling->match->port_twin[side][port]))
        return NONE;
    uint32_t index = cabling->match->port_twin[side][port];
    if (cabling->is_settled[other][link_of(cabling, other, index)] ||
        (side == BEFORE ? match_may_be_same_link(cabling->match, own->peer, twin->peer)
                        : match_may_be_same_link(cabling->match, twin->peer, own->peer)))
        return NONE;
    return index;
}

static void report_move(struct cabling *cabling, uint32_t old_end, uint32_t new_end)
{
    struct result *result = cabling->result;

    cabling->is_settled[BEFORE][link_of(cabling, BEFORE, old_end)] = true;
    cabling->is_settled[AFTER][link_of(cabling, AFTER, new_end)] = true;
    if (!(result->options.checks & CHECK_PORT))
        return;
    struct finding *finding =
        finding_add_link(result, CLASS_LINK_MOVED, (struct port_ref){BEFORE, old_end});
    finding_set_new_link(result, finding, new_end);
    finding_cite_port(result, finding, (struct port_ref){BEFORE, old_end});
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
    for (int i = 0; i < 2 && !match_doubts_link(cabling->match, side, link); i++) {
        if (!match_is_seen_unlinked(cabling->match, side, ends[i]))
            continue;
        const struct port *twin = match_twin_port(cabling->match, side, ends[i]);
        int score = 1 + (twin->presence == PORT_DOWN) + (twin->physical == PHYSICAL_DISABLED);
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
    struct finding *finding = finding_add_link(result, CLASS_LINK_LOST, end);
    finding->basis = now->presence == PORT_DOWN ? BASIS_OBSERVED : BASIS_INFERRED;
    finding_cite_port(result, finding, end);
    struct port_ref far = {BEFORE, result_port(result, end)->peer};
    const struct port *far_now = result_port_on(result, far, AFTER);

    if (far_now && far_now->presence == PORT_DOWN)
        finding_cite(result, finding, AFTER, far_now->origin);
}

static void report_unobserved(struct cabling *cabling, enum side side, uint32_t link)
{
    struct result *result = cabling->result;
    struct port_ref end = {side, link};
    struct port_ref far = {side, port_on(cabling, side, link)->peer};
    const struct port *twin = result_port_on(result, end, other_side(side));
    if (!twin || (twin->presence == PORT_UNSEEN && result_port_on(result, far, other_side(side)))) {
        end = far;
        twin = result_port_on(result, end, other_side(side));
    }
    struct finding *finding = finding_add_link(result, CLASS_LINK_UNOBSERVED, end);
    finding_cite_port(result, finding, end);

    if (port_is_disputed(result_port(result, end), CONFLICT_LINK) ||
        (twin && port_is_disputed(twin, CONFLICT_LINK)))
        finding->facts.unobserved = UNOBSERVED_DISPUTED;
    else if (twin && twin->peer != NONE)
        finding->facts.unobserved =
            match_may_be_same_link(cabling->match,
                                   side == BEFORE ? result_port(result, end)->peer : twin->peer,
                                   side == BEFORE ? twin->peer : result_port(result, end)->peer)
                ? UNOBSERVED_UNMATCHED
                : UNOBSERVED_OTHER_CABLE;
}

static bool is_lost_aggregation_link(const struct cabling *cabling, uint32_t end)
{
    const struct port *far = port_on(cabling, BEFORE, port_on(cabling, BEFORE, end)->peer);
    return fabric_node(cabling->match->fabric[BEFORE], far->node)->kind == KIND_AGGREGATION &&
           cabling->match->node_twin[BEFORE][far->node] == NONE;
}

/* Whether a partial AFTER shows this end of a link up, without saying what it is linked to. */
static bool may_have_moved(const struct cabling *cabling, uint32_t end)
{
    const struct match *match = cabling->match;
    const struct port *now = match_twin_port(match, BEFORE, end);
    if (now)
        return fabric_is_partial(match->fabric[AFTER]) && now->presence == PORT_PEER_UNKNOWN;
    return match->is_named_elsewhere[BEFORE][port_on(cabling, BEFORE, end)->node] &&
           !node_is_switch(fabric_owner(match->fabric[BEFORE], end));
}

static void report_gone_link(struct cabling *cabling, uint32_t link)
{
    uint32_t end = unlinked_end(cabling, BEFORE, link);
    if (end == NONE || may_have_moved(cabling, port_on(cabling, BEFORE, end)->peer))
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
        if (was && was->peer != NONE && match_may_be_same_link(cabling->match, was->peer, ends[!i]))
            return; /* reported once, as BEFORE names it */
        is_in_doubt |= match_is_out_of_sight(match, AFTER, ends[i]) ||
                       match_is_vague(match, AFTER, ends[i]) ||
                       match->is_hidden[AFTER][port_on(cabling, AFTER, ends[i])->node];
    }
    uint32_t end = unlinked_end(cabling, AFTER, link);
    if (end == NONE && (is_in_doubt || match_doubts_link(match, AFTER, link))) {
        report_unobserved(cabling, AFTER, link);
        return;
    }
    struct result *result = cabling->result;
    struct port_ref cited = {AFTER, end == NONE ? link : end};
    struct finding *finding = finding_add_link(result, CLASS_LINK_ADDED, cited);
    finding_cite_port(result, finding, cited);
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
    for (enum side side = BEFORE; side <= AFTER; side++) {
        free(cabling.changed[side].items);
        free(cabling.is_settled[side]);
    }
}
