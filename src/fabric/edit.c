#include "src/fabric/edit.h"

#include "src/base/disjoint_sets.h"

void fabric_edit_begin(struct fabric_edit *edit, const struct fabric *base)
{
    *edit = (struct fabric_edit){.base = base};
    ARRAY_EACH (const struct node, node, base->nodes)
        *ARRAY_PUSH(edit->nodes) = *node;
    ARRAY_EACH (const struct port, port, base->ports)
        *ARRAY_PUSH(edit->ports) = *port;
}

uint32_t fabric_edit_add_node(struct fabric_edit *edit, struct node node)
{
    *ARRAY_PUSH(edit->nodes) = node;
    return edit->nodes.count - 1;
}

uint32_t fabric_edit_add_port(struct fabric_edit *edit, uint32_t node, struct port port)
{
    port.node = node;
    port.peer = NONE;
    port.disputes = 0;
    *ARRAY_PUSH(edit->ports) = port;
    return edit->ports.count - 1;
}

static void unlink_port(struct fabric_edit *edit, uint32_t port)
{
    const uint32_t ends[] = {port, edit->ports.items[port].peer};
    for (size_t i = 0; ends[1] != NONE && i < COUNT_OF(ends); i++) {
        edit->ports.items[ends[i]].peer = NONE;
        edit->ports.items[ends[i]].presence = PORT_UNSEEN;
    }
}

void fabric_edit_link(struct fabric_edit *edit, const uint32_t ends[2], struct rate rate,
                      struct origin origin)
{
    for (int i = 0; i < 2; i++) {
        struct port *port = &edit->ports.items[ends[i]];
        if (port->peer != ends[!i])
            unlink_port(edit, ends[i]);
        port->peer = ends[!i];
        port->presence = PORT_LINKED;
        port->logical = port->physical = 0;
        port->disputes = 0;
        port->rate = rate;
        port->origin = origin;
        edit->nodes.items[port->node].is_pasted = false;
    }
}

static int compare_nodes(const void *left, const void *right, void *context)
{
    const struct node *a = (const struct node *)context + *(const uint32_t *)left;
    const struct node *b = (const struct node *)context + *(const uint32_t *)right;
    if (a->is_pasted != b->is_pasted)
        return a->is_pasted - b->is_pasted;
    return a->guid != b->guid ? COMPARE(a->guid, b->guid) : COMPARE(a, b);
}

/* Returns the new index of each node. The caller frees them. */
static uint32_t *lay_out_nodes(const struct fabric_edit *edit, struct fabric *fabric)
{
    uint32_t *order = sets_create(edit->nodes.count);
    uint32_t *moved = allocate_indexes(edit->nodes.count);
    qsort_r(order, edit->nodes.count, sizeof *order, compare_nodes, edit->nodes.items);
    for (uint32_t i = 0; i < edit->nodes.count; i++) {
        struct node *node = ARRAY_PUSH(fabric->nodes);
        *node = edit->nodes.items[order[i]];
        node->port_count = node_is_switch(node);
        node->unnumbered_count = node->tier = node->plane = 0;
        /* A pasted node's device may be all that names it. */
        node->device = node->is_pasted && !node->host ? node->device : NULL;
        node->host = NULL;
        moved[order[i]] = i;
        if (node->node_guid)
            index_map_claim(&fabric->by_node_guid, node->node_guid, i);
    }
    free(order);
    return moved;
}

static bool is_unnumbered(const struct node *node, const struct port *port)
{
    return node_is_switch(node) && !port->number && (port->label || port->peer != NONE);
}

/* Returns the new index of each port. The caller frees them. */
static uint32_t *lay_out_ports(const struct fabric_edit *edit, struct fabric *fabric,
                               const uint32_t *moved_node)
{
    uint32_t *moved = allocate_indexes(edit->ports.count);
    for (uint32_t i = 0; i < edit->ports.count; i++) {
        const struct port *port = &edit->ports.items[i];
        struct node *node = &fabric->nodes.items[moved_node[port->node]];
        if (is_unnumbered(node, port))
            moved[i] = node->unnumbered_count++;
        else
            moved[i] = node_is_switch(node) ? port->number : node->port_count;
        if (!is_unnumbered(node, port))
            node->port_count = (uint16_t)MAX(node->port_count, moved[i] + 1);
    }
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        struct node *node = &fabric->nodes.items[index];
        node->first_port = fabric->ports.count;
        NODE_EACH_PORT (fabric, node, port)
            *ARRAY_PUSH(fabric->ports) =
                (struct port){.guid = node->guid,
                              .origin = node->origin,
                              .node = index,
                              .peer = NONE,
                              .number = (uint8_t)(port - node->first_port)};
    }
    for (uint32_t i = 0; i < edit->ports.count; i++) {
        const struct node *node = fabric_node(fabric, moved_node[edit->ports.items[i].node]);
        moved[i] +=
            node->first_port + (is_unnumbered(node, &edit->ports.items[i]) ? node->port_count : 0);
    }
    for (uint32_t i = 0; i < edit->ports.count; i++) {
        struct port port = edit->ports.items[i];
        port.node = moved_node[port.node];
        port.peer_kind = KIND_UNKNOWN;
        if (port.peer != NONE) {
            port.peer_node = moved_node[edit->ports.items[port.peer].node];
            port.peer = moved[port.peer];
        }
        fabric->ports.items[moved[i]] = port;
    }
    ARRAY_EACH (struct port, port, fabric->ports) {
        index_map_claim(&fabric->by_port_guid, port->guid, port->node);
        /* Where a switch's port was added twice, the later link holds. */
        if (port->peer != NONE &&
            fabric_port(fabric, port->peer)->peer != (uint32_t)(port - fabric->ports.items)) {
            port->peer = NONE;
            port->presence = PORT_UNSEEN;
        }
    }
    return moved;
}

/* What the base knows of its ports besides their links. */
static void carry_over(const struct fabric *base, struct fabric *fabric, const uint32_t *moved)
{
    ARRAY_EACH (const struct placed_reading, reading, base->readings) {
        struct placed_reading *copy = ARRAY_PUSH(fabric->readings);
        *copy = *reading;
        copy->port = reading->port == NONE ? NONE : moved[reading->port];
    }
    fabric->reading_by_subject = index_map_copy(&base->reading_by_subject);
    fabric->reading_kinds = base->reading_kinds;
    ARRAY_EACH (const struct conflict, conflict, base->conflicts) {
        struct port rival = conflict->rival;
        rival.peer =
            rival.peer == NONE || conflict->kind == CONFLICT_LID ? NONE : moved[rival.peer];
        if (port_is_disputed(fabric_port(fabric, moved[conflict->port]), conflict->kind))
            fabric_dispute(fabric, conflict->kind, moved[conflict->port], rival);
    }
    for (uint32_t port = 0; base->peer_hints.count && port < base->ports.count; port++) {
        if (!fabric_peer_hint(base, port) || fabric_port(fabric, moved[port])->peer != NONE)
            continue;
        index_map_set(&fabric->peer_hint_by_port, moved[port], fabric->peer_hints.count);
        *ARRAY_PUSH(fabric->peer_hints) = *fabric_peer_hint(base, port);
    }
    ARRAY_EACH (const struct limit, limit, base->limits)
        *ARRAY_PUSH(fabric->limits) = *limit;
}

void fabric_edit_finish(struct fabric_edit *edit, struct fabric *fabric)
{
    const struct fabric *base = edit->base;
    *fabric = (struct fabric){.has_scan = base->has_scan,
                              .has_counters = base->has_counters,
                              .has_phy = base->has_phy,
                              .has_named_readings = base->has_named_readings,
                              .start_node_is_assumed = base->start_node_is_assumed,
                              .real_names = base->real_names};
    uint32_t *moved_node = lay_out_nodes(edit, fabric);
    uint32_t *moved_port = lay_out_ports(edit, fabric, moved_node);
    fabric->start_node = base->start_node == NONE ? NONE : moved_node[base->start_node];
    carry_over(base, fabric, moved_port);
    fabric_summarise(fabric);
    free(moved_node);
    free(moved_port);
}

void fabric_edit_release(struct fabric_edit *edit)
{
    free(edit->nodes.items);
    free(edit->ports.items);
}
