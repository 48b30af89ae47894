#include "src/analysis/diff/match.h"

const struct port *match_twin_port(const struct match *match, enum side side, uint32_t port)
{
    uint32_t twin = match->port_twin[side][port];
    return twin == NONE ? NULL : fabric_port(match->fabric[other_side(side)], twin);
}

const struct node *match_twin_node(const struct match *match, enum side side, uint32_t node)
{
    uint32_t twin = match->node_twin[side][node];
    return twin == NONE ? NULL : fabric_node(match->fabric[other_side(side)], twin);
}

bool match_names_elsewhere(const struct match *match, enum side side, const char *name)
{
    return index_map_has(&match->stray_names[other_side(side)], hash_text(name));
}

bool match_doubts_link(const struct match *match, enum side side, uint32_t port)
{
    const struct port *own = fabric_port(match->fabric[side], port);
    const bool *is_spliced = match->is_spliced[side];
    return port_is_disputed(own, CONFLICT_LINK) || is_spliced[own->node] ||
           (own->peer != NONE && is_spliced[own->peer_node]);
}

static bool doubts_twin(const struct match *match, enum side side, uint32_t port)
{
    return match_doubts_link(match, other_side(side), match->port_twin[side][port]);
}

bool match_keeps_link(const struct match *match, enum side side, uint32_t port)
{
    const struct port *twin = match_twin_port(match, side, port);
    return twin && twin->peer != NONE &&
           twin->peer == match->port_twin[side][fabric_port(match->fabric[side], port)->peer];
}

bool match_is_seen_unlinked(const struct match *match, enum side side, uint32_t port)
{
    const struct port *twin = match_twin_port(match, side, port);
    const struct fabric *other = match->fabric[other_side(side)];
    /* Where every link is left out, the omission of one proves nothing. */
    if (twin && twin->presence != PORT_DOWN && fabric_is_partial(other) && !other->counts.links)
        return false;
    return twin && port_is_unlinked(twin) && !doubts_twin(match, side, port);
}

bool match_is_out_of_sight(const struct match *match, enum side side, uint32_t port)
{
    const struct port *twin = match_twin_port(match, side, port);
    if (twin)
        return twin->presence == PORT_UNSEEN || port_is_blind(twin) ||
               doubts_twin(match, side, port);
    const struct node *node =
        match_twin_node(match, side, fabric_port(match->fabric[side], port)->node);
    if (node && !node_is_switch(node))
        return node_is_switch(fabric_owner(match->fabric[side], port));
    return node && !node->all_ports_known;
}

bool match_is_vague(const struct match *match, enum side side, uint32_t port)
{
    const struct port *own = fabric_port(match->fabric[side], port);
    const struct node *node = fabric_node(match->fabric[side], own->node);
    const struct node *twin_node = match_twin_node(match, side, own->node);
    const struct port *twin = match_twin_port(match, side, port);
    if (!twin_node)
        return node->guid_is_assumed && !node_is_switch(node);
    return node_is_switch(node) && (!twin || twin->presence == PORT_UNSEEN) &&
           (!own->number || twin_node->unnumbered_count || !node_is_switch(twin_node));
}

/* Whether only one side's scan has the node, although the other has a scan too. It has then left
 * the fabric or joined it, whatever its host says. */
static bool is_scanned_once(const struct match *match, uint32_t before, uint32_t after)
{
    bool was_pasted = fabric_node(match->fabric[BEFORE], before)->is_pasted;
    return was_pasted != fabric_node(match->fabric[AFTER], after)->is_pasted &&
           match->fabric[was_pasted ? BEFORE : AFTER]->has_scan;
}

static void pair_nodes(struct match *match, uint32_t before, uint32_t after)
{
    /* Without node GUIDs, each port of a dual-port adapter is a node; all share the one twin. */
    if (match->node_twin[BEFORE][before] == NONE) {
        match->node_twin[BEFORE][before] = after;
        match->shared_nodes += before < match->fabric[BEFORE]->scanned_count;
    }
    if (match->node_twin[AFTER][after] == NONE)
        match->node_twin[AFTER][after] = before;
}

static void pair_ports(struct match *match, uint32_t before, uint32_t after)
{
    if (after != NONE && match->port_twin[BEFORE][before] == NONE &&
        match->port_twin[AFTER][after] == NONE) {
        match->port_twin[BEFORE][before] = after;
        match->port_twin[AFTER][after] = before;
    }
}

static uint32_t find_port_of(const struct match *match, uint32_t after_node, uint64_t guid,
                             const struct port *port)
{
    const struct fabric *after = match->fabric[AFTER];
    return fabric_find_port(after, fabric_node(after, after_node), guid, port->number, port->label);
}

static void pair_ports_by_number(struct match *match, uint32_t before_node, uint32_t after_node)
{
    const struct fabric *before = match->fabric[BEFORE];
    const struct node *old = fabric_node(before, before_node);
    const struct node *new = fabric_node(match->fabric[AFTER], after_node);
    NODE_EACH_PORT (before, old, port) {
        unsigned number = port - old->first_port;
        if (node_is_switch(old) && node_is_switch(new) && number < old->port_count) {
            pair_ports(match, port, number < new->port_count ? new->first_port + number : NONE);
        } else if ((number || !node_is_switch(old)) && match->port_twin[BEFORE][port] == NONE) {
            /* A partial list can make a switch look like an adapter, which has no port 0. Without
             * a number, that adapter's port could be any of the switch's. */
            uint32_t twin = find_port_of(match, after_node, 0, fabric_port(before, port));
            bool is_guess = twin != NONE && node_is_switch(old) && !node_is_switch(new) &&
                            !fabric_port(match->fabric[AFTER], twin)->number;
            pair_ports(match, port, is_guess ? NONE : twin);
        }
    }
}

static void match_by_guid(struct match *match, uint32_t index)
{
    const struct fabric *before = match->fabric[BEFORE];
    const struct fabric *after = match->fabric[AFTER];
    const struct node *node = fabric_node(before, index);
    uint32_t same_node =
        node->node_guid ? index_map_get(&after->by_node_guid, node->node_guid) : NONE;
    if (node_is_switch(node)) {
        same_node = same_node != NONE ? same_node : index_map_get(&after->by_port_guid, node->guid);
    } else {
        NODE_EACH_PORT (before, node, port) {
            const struct port *own = fabric_port(before, port);
            /* The node GUID goes first, in case two nodes claim one port GUID. */
            bool is_on_same_node =
                same_node != NONE && find_port_of(match, same_node, own->guid, own) != NONE;
            uint32_t owner =
                is_on_same_node ? same_node : index_map_get(&after->by_port_guid, own->guid);
            uint32_t twin = owner == NONE ? NONE : find_port_of(match, owner, own->guid, own);
            if (owner != NONE && !is_scanned_once(match, index, owner)) {
                pair_nodes(match, index, owner);
                pair_ports(match, port, twin);
            } else if (twin != NONE && (own->presence == PORT_DOWN ||
                                        fabric_port(after, twin)->presence == PORT_DOWN)) {
                pair_ports(match, port, twin);
            }
        }
    }
    if (same_node != NONE && !is_scanned_once(match, index, same_node)) {
        pair_nodes(match, index, same_node);
        pair_ports_by_number(match, index, same_node);
    }
}

/* The port of AFTER on which the cable of this BEFORE port now ends, judging by its far end. */
static uint32_t new_end_of_cable(const struct match *match, uint32_t port)
{
    uint32_t far = fabric_port(match->fabric[BEFORE], port)->peer;
    const struct port *far_now = far == NONE ? NULL : match_twin_port(match, BEFORE, far);
    return far_now && !doubts_twin(match, BEFORE, far) &&
                   !match->is_spliced[BEFORE][fabric_port(match->fabric[BEFORE], far)->node]
               ? far_now->peer
               : NONE;
}

/* The new node of the same kind that sits on most of the cables that are still linked, or NONE. */
static uint32_t find_successor(const struct match *match, const struct node *vanished)
{
    const struct fabric *after = match->fabric[AFTER];
    /* A majority vote in two passes, without a tally per candidate. */
    uint32_t candidate = NONE;
    uint32_t lead = 0;
    uint32_t votes = 0;
    uint32_t cables = 0;
    for (int pass = 0; pass < 2; pass++) {
        NODE_EACH_PORT (match->fabric[BEFORE], vanished, port) {
            uint32_t end = new_end_of_cable(match, port);
            if (end == NONE)
                continue;
            uint32_t node = fabric_port(after, end)->node;
            if (pass == 0) {
                candidate = lead ? candidate : node;
                lead = node == candidate ? lead + 1 : lead - 1;
            } else {
                votes += node == candidate;
                cables++;
            }
        }
    }
    if (votes * 2 <= cables || match->node_twin[AFTER][candidate] != NONE)
        return NONE;
    const struct node *successor = fabric_node(after, candidate);
    bool rests_on_guess =
        !node_is_switch(vanished) && vanished->guid_is_assumed != successor->guid_is_assumed;
    return successor->kind == vanished->kind && !rests_on_guess ? candidate : NONE;
}

static void match_exchanged_nodes(struct match *match)
{
    const struct fabric *before = match->fabric[BEFORE];
    AUTO_FREE index_array queue = {0};
    for (uint32_t node = 0; node < before->nodes.count; node++) {
        if (match->node_twin[BEFORE][node] == NONE)
            *ARRAY_PUSH(queue) = node;
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        uint32_t old = queue.items[next];
        const struct node *node = fabric_node(before, old);
        uint32_t successor =
            match->node_twin[BEFORE][old] == NONE ? find_successor(match, node) : NONE;
        if (successor == NONE)
            continue;
        pair_nodes(match, old, successor);
        match->is_exchanged[BEFORE][old] = match->is_exchanged[AFTER][successor] = true;
        pair_ports_by_number(match, old, successor);
        NODE_EACH_PORT (before, node, port) {
            uint32_t end = new_end_of_cable(match, port);
            if (!node_is_switch(node) && end != NONE &&
                fabric_port(match->fabric[AFTER], end)->node == successor)
                pair_ports(match, port, end);
            /* The nodes behind it can now be told by their cables too. */
            uint32_t far = fabric_port(before, port)->peer;
            if (far != NONE && match->node_twin[BEFORE][fabric_port(before, far)->node] == NONE)
                *ARRAY_PUSH(queue) = fabric_port(before, far)->node;
        }
    }
}

static bool faces_blind_spot(const struct match *match, enum side side, const struct node *node)
{
    const struct fabric *fabric = match->fabric[side];
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        if (port->peer != NONE && (match_doubts_link(match, side, index) ||
                                   match_is_out_of_sight(match, side, port->peer)))
            return true;
    }
    return false;
}

static void find_hidden_nodes(struct match *match, enum side side)
{
    const struct fabric *fabric = match->fabric[side];
    bool *is_hidden = match->is_hidden[side];
    AUTO_FREE index_array queue = {0};
    for (uint32_t node = 0; node < fabric->nodes.count; node++) {
        is_hidden[node] = match->node_twin[side][node] == NONE &&
                          (match_names_elsewhere(match, side, fabric_node(fabric, node)->name) ||
                           faces_blind_spot(match, side, fabric_node(fabric, node)));
        if (is_hidden[node])
            *ARRAY_PUSH(queue) = node;
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        const struct node *node = fabric_node(fabric, queue.items[next]);
        NODE_EACH_PORT (fabric, node, port) {
            uint32_t behind = node_is_switch(node) && fabric_neighbour(fabric, port)
                                  ? fabric_port(fabric, port)->peer_node
                                  : NONE;
            if (behind != NONE && match->node_twin[side][behind] == NONE && !is_hidden[behind]) {
                is_hidden[behind] = true;
                *ARRAY_PUSH(queue) = behind;
            }
        }
    }
}

static void list_changed_links(struct match *match)
{
    const struct fabric *before = match->fabric[BEFORE];
    for (uint32_t port = 0; port < before->ports.count; port++) {
        if (fabric_leads_link(before, port) &&
            (!match_keeps_link(match, BEFORE, port) ||
             !rates_equal(fabric_port(before, port)->rate,
                          match_twin_port(match, BEFORE, port)->rate)))
            *ARRAY_PUSH(match->changed_links) = port;
    }
}

static void match_with_itself(struct match *match)
{
    const struct fabric *fabric = match->fabric[AFTER];
    for (uint32_t node = 0; node < fabric->nodes.count; node++)
        pair_nodes(match, node, node);
    for (uint32_t port = 0; port < fabric->ports.count; port++)
        pair_ports(match, port, port);
}

void match_build(struct match *match, const struct fabric *before, const struct fabric *after)
{
    *match = (struct match){.fabric = {before, after}};
    for (enum side side = BEFORE; side <= AFTER; side++) {
        const struct fabric *fabric = match->fabric[side];
        match->node_twin[side] = allocate_indexes(fabric->nodes.count);
        match->port_twin[side] = allocate_indexes(fabric->ports.count);
        match->is_exchanged[side] = allocate(fabric->nodes.count, sizeof(bool));
        match->is_spliced[side] = allocate(fabric->nodes.count, sizeof(bool));
        match->is_hidden[side] = allocate(fabric->nodes.count, sizeof(bool));
    }
    if (before == after) {
        match_with_itself(match);
        return;
    }
    for (uint32_t node = 0; node < before->nodes.count; node++) {
        if (node + LOOKAHEAD < before->nodes.count)
            index_map_prefetch(&after->by_node_guid,
                               fabric_node(before, node + LOOKAHEAD)->node_guid);
        match_by_guid(match, node);
    }
    damage_find(match, BEFORE);
    damage_find(match, AFTER);
    match_exchanged_nodes(match);
    find_hidden_nodes(match, BEFORE);
    find_hidden_nodes(match, AFTER);
    list_changed_links(match);
    for (uint32_t port = 0; fabric_is_partial(after) && port < before->ports.count; port++) {
        const struct port *now = match_twin_port(match, BEFORE, port);
        match->hides_switch_port |=
            node_is_switch(fabric_owner(before, port)) && fabric_port(before, port)->presence &&
            (now ? now->presence == PORT_UNSEEN
                 : match->is_hidden[BEFORE][fabric_port(before, port)->node]);
    }
}

void match_release(struct match *match)
{
    for (enum side side = BEFORE; side <= AFTER; side++) {
        free(match->node_twin[side]);
        free(match->port_twin[side]);
        free(match->is_exchanged[side]);
        free(match->is_hidden[side]);
        free(match->is_spliced[side]);
        index_map_release(&match->stray_names[side]);
    }
    free(match->changed_links.items);
    *match = (struct match){0};
}

bool match_may_be_same_link(const struct match *match, uint32_t old_far, uint32_t new_far)
{
    if (!match_is_vague(match, BEFORE, old_far) && !match_is_vague(match, AFTER, new_far))
        return false;
    uint32_t old_twin = match->node_twin[BEFORE][fabric_port(match->fabric[BEFORE], old_far)->node];
    uint32_t new_node = fabric_port(match->fabric[AFTER], new_far)->node;
    return old_twin == new_node || (old_twin == NONE && match->node_twin[AFTER][new_node] == NONE);
}
