/* Damage in a partial scan that shows only beside the other capture. */
#include "src/analysis/diff/match.h"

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

/* Of the port's peer, be it identified or not; NULL if there is none. */
static const char *peer_name(const struct fabric *fabric, uint32_t port)
{
    const struct node *peer = fabric_neighbour(fabric, port);
    const struct peer_hint *hint = fabric_peer_hint(fabric, port);
    if (peer)
        return peer->name;
    return hint ? hint->name : NULL;
}

void damage_find(struct match *match, enum side side)
{
    const struct fabric *fabric = match->fabric[side];
    const struct fabric *other = match->fabric[other_side(side)];
    if (!fabric_is_partial(fabric) && !other->peer_hints.count)
        return;
    for (uint32_t index = 0; index < fabric->ports.count; index++) {
        const struct port *port = fabric_port(fabric, index);
        const struct port *twin = match_twin_port(match, side, index);
        const char *name = peer_name(fabric, index);
        const char *usual = twin ? peer_name(other, match->port_twin[side][index]) : NULL;
        /* A peer with a GUID is followed by that, unless the other side has only names. */
        bool counts = port->peer == NONE || (other->peer_hints.count && twin && twin->presence &&
                                             !match_twin_node(match, side, port->peer_node));
        if (name && counts && (!usual || strcmp(name, usual) != 0))
            index_map_claim(&match->stray_names[side], hash_text(name), index);
        if (fabric_is_partial(fabric) && node_is_switch(fabric_node(fabric, port->node)) &&
            is_row_of_lost_switch(match, side, port))
            match->is_spliced[side][port->node] = true;
    }
}
