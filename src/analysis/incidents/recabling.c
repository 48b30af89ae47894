/* What someone has changed by hand: nodes that were exchanged, and cables that were moved. */
#include "src/analysis/incidents/grouping.h"
#include "src/base/disjoint_sets.h"

static bool is_exchanged_switch(const struct result *result, struct port_ref ref)
{
    return ref.port != NONE && node_is_switch(result_node(result, ref)) &&
           result->match.is_exchanged[ref.side][result_port(result, ref)->node] &&
           result->options.checks & CHECK_PORT;
}

static void claim_new_node(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    const struct node *node = result_node(result, finding->ports[0]);
    struct port_ref far = finding_end(result, finding, 1);
    if (node->is_built_in && is_exchanged_switch(result, far))
        claim_for_box(grouping, finding, CAUSE_EXCHANGED, far);
    else if (node->host)
        claim_for_thing(
            grouping, finding,
            incident_of_thing(grouping, CAUSE_EXCHANGED, hash_text(node->host), finding->ports[0]));
    else
        claim_for_box(grouping, finding, CAUSE_EXCHANGED, finding->ports[0]);
}

/* What is wrong with the cables of a new switch is part of its exchange. */
void group_exchanges(struct grouping *grouping)
{
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (finding->class == CLASS_NODE_REPLACED)
            claim_new_node(grouping, finding);
        for (unsigned i = 0;
             (finding_is_link_fault(finding) || finding->class == CLASS_LINK_MOVED) &&
             i < finding->port_count && finding->incident == NONE;
             i++) {
            if (is_exchanged_switch(grouping->result, finding->ports[i]))
                claim_for_box(grouping, finding, CAUSE_EXCHANGED, finding->ports[i]);
        }
    }
}

/* Moves that share a port are one swap, and a link that one of them pushed out belongs to it. */
void group_moves(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    AUTO_FREE uint32_t *swaps = sets_create(grouping->open.count);
    SCOPED(index_map) move_at = {0};
    for (uint32_t index = 0; index < grouping->open.count; index++) {
        const struct finding *move = grouping->open.items[index];
        for (unsigned i = 0; move->class == CLASS_LINK_MOVED && i < 4; i++)
            sets_join(swaps, index,
                      index_map_claim(&move_at, result_connector_key(result, finding_port(move, i)),
                                      index));
    }
    for (uint32_t index = 0; move_at.count && index < grouping->open.count; index++) {
        struct finding *finding = grouping->open.items[index];
        uint32_t move = finding->class == CLASS_LINK_MOVED ? index : NONE;
        for (unsigned i = 0;
             class_has(finding->class, TRAIT_UNSEEN) && i < finding->port_count && move == NONE;
             i++) {
            struct port_ref end =
                finding_is_link(finding) ? finding->ports[i] : finding_end(result, finding, 1);
            if (end.port != NONE)
                move = index_map_get(&move_at, result_connector_key(result, end));
        }
        move = move == NONE ? NONE : sets_find(swaps, move);
        if (move != NONE)
            claim_for_thing(grouping, finding,
                            incident_of_thing(grouping, CAUSE_RECABLED, move,
                                              grouping->open.items[move]->ports[0]));
    }
}
