#include "src/analysis/diff/damage.h"

/* Whether the link is one that the other side has on the same port of a switch whose header this
 * side lacks. */
static bool is_row_of_lost_switch(const struct match *match, enum side side,
                                  const struct port *port)
{
    const struct fabric *own = match->fabric[side];
    const struct fabric *other = match->fabric[other_side(side)];
    const struct port *far = port->peer == NONE ? NULL : match_twin_port(match, side, port->peer);
    if (!port->is_described || !far || far->peer == NONE)
        return false;
    const struct node *owner = fabric_node(other, far->peer_node);
    const struct node *twin = match_twin_node(match, other_side(side), far->peer_node);
    if (!node_is_switch(owner) || (twin && twin->is_described) ||
        fabric_port(other, far->peer)->number != port->number)
        return false;
    /* The peer's own row vouches for the link, if its names can tell the two switches apart. */
    return !fabric_port(own, port->peer)->is_described ||
           strcmp(owner->name, fabric_node(own, port->node)->name) == 0;
}

/* Whether the other side has a peer of this name on the port too. */
static bool is_usual_peer(const struct match *match, enum side side, uint32_t port,
                          const char *name)
{
    const struct port *twin = match_twin_port(match, side, port);
    return twin && twin->peer != NONE &&
           strcmp(fabric_node(match->fabric[other_side(side)], twin->peer_node)->name, name) == 0;
}

void damage_find(struct match *match, enum side damaged)
{
    const struct fabric *fabric = match->fabric[damaged];
    enum side side = other_side(damaged);
    struct index_map stray_names = {0};
    if (!fabric_is_partial(fabric))
        return;
    for (uint32_t index = 0; index < fabric->ports.count; index++) {
        const struct port *port = fabric_port(fabric, index);
        const struct peer_hint *hint = port_is_blind(port) ? fabric_peer_hint(fabric, index) : NULL;
        if (hint && !is_usual_peer(match, damaged, index, hint->name))
            index_map_claim(&stray_names, hash_text(hint->name), index);
        if (node_is_switch(fabric_node(fabric, port->node)) &&
            is_row_of_lost_switch(match, damaged, port))
            match->is_spliced[damaged][port->node] = true;
    }
    for (uint32_t node = 0; node < match->fabric[side]->nodes.count; node++)
        match->is_named_elsewhere[side][node] =
            match->node_twin[side][node] == NONE &&
            index_map_get(&stray_names, hash_text(fabric_node(match->fabric[side], node)->name)) !=
                NONE;
    index_map_release(&stray_names);
}
