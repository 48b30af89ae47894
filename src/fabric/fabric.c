#include "src/fabric/fabric.h"

static uint32_t find_switch_port(const struct fabric *fabric, const struct node *node,
                                 uint8_t number, const char *label)
{
    if (number || !label)
        return number < node->port_count ? node->first_port + number : NONE;
    NODE_EACH_PORT (fabric, node, port) {
        const char *known = fabric_port(fabric, port)->label;
        if (known && strcmp(known, label) == 0)
            return port;
    }
    return NONE;
}

uint32_t fabric_find_node(const struct fabric *fabric, uint64_t guid)
{
    uint32_t node = index_map_get(&fabric->by_port_guid, guid);
    return node != NONE ? node : index_map_get(&fabric->by_node_guid, guid);
}

bool fabric_has_scanned(const struct fabric *fabric, uint64_t guid)
{
    return fabric_find_node(fabric, guid) < fabric->scanned_count;
}

uint32_t fabric_find_port(const struct fabric *fabric, const struct node *node, uint64_t guid,
                          uint8_t number, const char *label)
{
    if (node_is_switch(node))
        return find_switch_port(fabric, node, number, label);
    uint32_t candidate = NONE;
    unsigned candidates = 0;
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        if (guid && port->guid != guid && !node->guid_is_assumed)
            continue;
        if (port->number == number)
            return index;
        candidate = index;
        candidates++;
    }
    /* The GUID alone identifies an adapter's port, provided that it has only one. */
    return candidates == 1 && (!number || !fabric_port(fabric, candidate)->number) ? candidate
                                                                                   : NONE;
}

void fabric_index_lids(const struct fabric *fabric, struct index_map *by_lid)
{
    if (by_lid->count)
        return;
    ARRAY_EACH (const struct port, port, fabric->ports) {
        if (lid_is_valid(port->lid))
            index_map_claim_uniquely(by_lid, port->lid, port->node);
    }
}

bool fabric_port_needs_number(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    if (node_is_switch(node))
        return true;
    NODE_EACH_PORT (fabric, node, sibling) {
        if (sibling != port &&
            fabric_port(fabric, sibling)->guid == fabric_port(fabric, port)->guid)
            return true;
    }
    return false;
}

bool fabric_is_switch_itself(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    return node_is_switch(node) && port == node->first_port;
}

const char *conflict_kind_name(enum conflict_kind kind)
{
    static const char *const names[] = {[CONFLICT_LINK] = "link",
                                        [CONFLICT_RATE] = "rate",
                                        [CONFLICT_STATE] = "state",
                                        [CONFLICT_LID] = "lid"};
    return names[kind];
}

static uint64_t conflict_key(enum conflict_kind kind, uint32_t port)
{
    return (uint64_t)kind << 32 | port;
}

const struct conflict *fabric_conflict(const struct fabric *fabric, enum conflict_kind kind,
                                       uint32_t port)
{
    uint32_t index = index_map_get(&fabric->conflict_by_port, conflict_key(kind, port));
    return index == NONE ? NULL : &fabric->conflicts.items[index];
}

static void mark_disputed(struct fabric *fabric, enum conflict_kind kind, uint32_t port,
                          uint32_t conflict)
{
    if (port == NONE)
        return;
    fabric->ports.items[port].disputes |= 1U << kind & 0xf;
    index_map_claim(&fabric->conflict_by_port, conflict_key(kind, port), conflict);
}

void fabric_dispute(struct fabric *fabric, enum conflict_kind kind, uint32_t port,
                    struct port rival)
{
    const struct port *disputed = fabric_port(fabric, port);
    uint32_t conflict = index_map_claim(&fabric->conflict_by_port, conflict_key(kind, port),
                                        fabric->conflicts.count);
    if (conflict == fabric->conflicts.count)
        *ARRAY_PUSH(fabric->conflicts) =
            (struct conflict){kind, port, disputed->origin, rival.origin, rival};
    mark_disputed(fabric, kind, port, conflict);
    if (kind != CONFLICT_LID)
        mark_disputed(fabric, kind, disputed->peer, conflict);
    if (kind == CONFLICT_LINK)
        mark_disputed(fabric, kind, rival.peer, conflict);
}

const struct peer_hint *fabric_peer_hint(const struct fabric *fabric, uint32_t port)
{
    uint32_t index = index_map_get(&fabric->peer_hint_by_port, port);
    return index == NONE ? NULL : &fabric->peer_hints.items[index];
}

static void summarise_ports(struct fabric *fabric, struct node *node, const uint8_t *kinds)
{
    struct fabric_counts *counts = &fabric->counts;
    const struct port *first_linked = NULL;
    NODE_EACH_PORT (fabric, node, index) {
        struct port *port = &fabric->ports.items[index];
        fabric->shows_state |=
            port->physical != PHYSICAL_UNKNOWN || port->logical != LOGICAL_UNKNOWN;
        counts->xdr_ports += port->rate.speed == SPEED_XDR;
        counts->blind_ports += port_is_blind(port);
        counts->waiting_ports += logical_is_waiting(port->logical);
        if (port->peer == NONE)
            continue;
        port->peer_kind = kinds[port->peer_node] & 7U;
        first_linked = first_linked ? first_linked : port;
        node->has_mixed_rates |= !rates_equal(port->rate, first_linked->rate);
        node->has_one_lane_link |= port->rate.width == 1;
        counts->links += index < port->peer;
        counts->links_with_speed += index < port->peer && port->rate.speed;
        counts->top_speed = MAX(counts->top_speed, port->rate.speed);
        if ((port->supported_rate.width || port->supported_rate.speed) && index < port->peer)
            counts->links_below_enabled +=
                rate_possible(port->rate, port->supported_rate).speed != 0;
    }
}

void fabric_summarise(struct fabric *fabric)
{
    struct fabric_counts *counts = &fabric->counts;
    /* The nodes themselves lie too far apart for the cache. */
    AUTO_FREE uint8_t *kinds = allocate(fabric->nodes.count, sizeof *kinds);
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        kinds[node - fabric->nodes.items] = node->kind;
        fabric->scanned_count += !node->is_pasted;
        if (node->is_pasted && (fabric->has_scan || node->is_ethernet || node->is_unplaced))
            continue;
        counts->switches += node->kind == KIND_SWITCH;
        counts->adapters += node->kind == KIND_ADAPTER;
        counts->aggregation_nodes += node->kind == KIND_AGGREGATION;
        counts->routers += node->kind == KIND_ROUTER;
    }
    for (uint32_t node = 0; node < fabric->scanned_count; node++)
        summarise_ports(fabric, &fabric->nodes.items[node], kinds);
}

void fabric_limit(struct fabric *fabric, enum limit_kind kind, const char *cause, uint32_t source)
{
    *ARRAY_PUSH(fabric->limits) =
        (struct limit){.kind = kind, .cause = cause, .origin.source = source};
}

bool fabric_is_fully_seen(const struct fabric *fabric)
{
    return !fabric_is_partial(fabric) && !fabric->counts.blind_ports;
}

void fabric_release(struct fabric *fabric)
{
    free(fabric->nodes.items);
    free(fabric->ports.items);
    free(fabric->limits.items);
    free(fabric->conflicts.items);
    free(fabric->peer_hints.items);
    free(fabric->readings.items);
    index_map_release(&fabric->reading_by_subject);
    index_map_release(&fabric->by_port_guid);
    index_map_release(&fabric->by_node_guid);
    index_map_release(&fabric->conflict_by_port);
    index_map_release(&fabric->peer_hint_by_port);
    *fabric = (struct fabric){0};
}

bool port_awaits_manager(const struct fabric *fabric, uint32_t index)
{
    const struct port *port = fabric_port(fabric, index);
    if (!logical_is_waiting(port->logical) ||
        port->disputes & (1U << CONFLICT_STATE | 1U << CONFLICT_LINK))
        return false;
    return port->peer == NONE || port->peer > index ||
           !logical_is_waiting(fabric_port(fabric, port->peer)->logical);
}
