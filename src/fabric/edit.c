#include "src/fabric/edit.h"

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

static bool is_unnumbered(const struct node *node, const struct port *port)
{
    return node_is_switch(node) && !port->number && (port->label || port->peer != NONE);
}

/* Sets `moved_port` to each port's place among the numbered or the unnumbered ones of its node. */
static void count_ports(struct fabric_edit *edit)
{
    ARRAY_EACH (struct node, node, edit->nodes) {
        node->port_count = node_is_switch(node) ? node->port_count : 0;
        node->unnumbered_count = 0;
    }
    for (uint32_t i = 0; i < edit->ports.count; i++) {
        const struct port *port = &edit->ports.items[i];
        struct node *node = &edit->nodes.items[port->node];
        if (is_unnumbered(node, port)) {
            edit->moved_port[i] = node->unnumbered_count++;
        } else {
            edit->moved_port[i] = node_is_switch(node) ? port->number : node->port_count;
            node->port_count = (uint16_t)MAX(node->port_count, edit->moved_port[i] + 1);
        }
    }
}

struct sort_key {
    uint64_t guid, node_guid;
    uint32_t index;
    bool is_pasted;
};

static int compare_sort_keys(const void *left, const void *right)
{
    const struct sort_key *a = left;
    const struct sort_key *b = right;
    if (a->is_pasted != b->is_pasted)
        return a->is_pasted - b->is_pasted;
    if (a->guid != b->guid)
        return COMPARE(a->guid, b->guid);
    return a->node_guid != b->node_guid ? COMPARE(a->node_guid, b->node_guid)
                                        : COMPARE(a->index, b->index);
}

/* The ports are allocated zeroed, and setting fields is faster than copying a whole port. */
static uint32_t place_node(struct fabric *fabric, struct node *node)
{
    uint32_t index = fabric->nodes.count++;
    node->first_port = fabric->ports.count;
    fabric->nodes.items[index] = *node;
    NODE_EACH_PORT (fabric, node, at) {
        struct port *port = &fabric->ports.items[fabric->ports.count++];
        port->guid = node->guid;
        port->origin = node->origin;
        port->node = index;
        port->peer = NONE;
        port->number = (uint8_t)(at - node->first_port);
    }
    if (node->node_guid)
        index_map_claim(&fabric->by_node_guid, node->node_guid, index);
    return index;
}

/* Sorting by GUID makes every later result independent of the order of the records. Ids name the
 * first of several nodes, so a policy's ids fit an anonymised fabric only in the real order. */
static void place_nodes(struct fabric_edit *edit, struct fabric *fabric)
{
    uint32_t count = edit->nodes.count;
    AUTO_FREE struct sort_key *order = allocate(count, sizeof *order);
    size_t ports = 0;
    size_t node_guids = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct node *node = &edit->nodes.items[i];
        order[i] = (struct sort_key){real_guid(fabric->real_names, node->guid), node->node_guid, i,
                                     node->is_pasted};
        /* An adapter whose record was cut before its port still needs one, to be named by. */
        node->port_count = MAX(node->port_count, 1);
        ports += (size_t)node->port_count + node->unnumbered_count;
        node_guids += node->node_guid != 0;
    }
    qsort(order, count, sizeof *order, compare_sort_keys);
    fabric->nodes.items = allocate(count, sizeof(struct node));
    fabric->ports.items = allocate(ports, sizeof(struct port));
    index_map_reserve(&fabric->by_node_guid, node_guids);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * LOOKAHEAD < count) {
            prefetch(&edit->nodes.items[order[i + 2 * LOOKAHEAD].index], sizeof(struct node));
            index_map_prefetch(&fabric->by_node_guid, order[i + LOOKAHEAD].node_guid);
        }
        edit->moved_node[order[i].index] = place_node(fabric, &edit->nodes.items[order[i].index]);
    }
}

void fabric_edit_lay_out(struct fabric_edit *edit, struct fabric *fabric)
{
    edit->moved_node = allocate_indexes(edit->nodes.count);
    edit->moved_port = allocate_indexes(edit->ports.count);
    count_ports(edit);
    place_nodes(edit, fabric);
    for (uint32_t i = 0; i < edit->ports.count; i++) {
        struct port port = edit->ports.items[i];
        const struct node *node = &edit->nodes.items[port.node];
        edit->moved_port[i] +=
            node->first_port + (is_unnumbered(node, &port) ? node->port_count : 0);
        port.node = edit->moved_node[port.node];
        fabric->ports.items[edit->moved_port[i]] = port;
    }
}

/* The ports that were laid out still name their peers as the edit does. */
static void relink_ports(const struct fabric_edit *edit, struct fabric *fabric)
{
    ARRAY_EACH (struct port, port, fabric->ports) {
        index_map_claim(&fabric->by_port_guid, port->guid, port->node);
        port->peer_kind = KIND_UNKNOWN;
        if (port->peer != NONE) {
            port->peer = edit->moved_port[port->peer];
            port->peer_node = fabric_port(fabric, port->peer)->node;
        }
    }
    /* Where a switch's port was added twice, the later link holds. */
    ARRAY_EACH (struct port, port, fabric->ports) {
        if (port->peer != NONE &&
            fabric_port(fabric, port->peer)->peer != (uint32_t)(port - fabric->ports.items)) {
            port->peer = NONE;
            port->presence = PORT_UNSEEN;
        }
    }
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
    ARRAY_EACH (struct node, node, edit->nodes) {
        node->tier = node->plane = 0;
        /* A pasted node's device may be all that names it. */
        node->device = node->is_pasted && !node->host ? node->device : NULL;
        node->host = NULL;
    }
    fabric_edit_lay_out(edit, fabric);
    relink_ports(edit, fabric);
    fabric->start_node = base->start_node == NONE ? NONE : edit->moved_node[base->start_node];
    carry_over(base, fabric, edit->moved_port);
    fabric_summarise(fabric);
}

void fabric_edit_release(struct fabric_edit *edit)
{
    free(edit->nodes.items);
    free(edit->ports.items);
    free(edit->moved_node);
    free(edit->moved_port);
}
