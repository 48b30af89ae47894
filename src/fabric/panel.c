#include "src/fabric/panel.h"

enum { QUANTUM2_DEVICE_ID = 0xd2f2, SPLIT_QUANTUM_PORTS = 80 };

static bool has_cage_labels(const struct fabric *fabric, const struct node *node)
{
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        if (port->label && port->number > 2)
            return label_number_on_quantum2(span_of(port->label)) == port->number;
    }
    return false;
}

/* The chip decides, and its links may all be slower than it is. */
static bool shows_quantum2(const struct fabric *fabric, const struct node *node)
{
    if (node->device_id || strstr(node->name, "QM97"))
        return !node->device_id || node->device_id == QUANTUM2_DEVICE_ID;
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        if (port->rate.speed == SPEED_NDR || port->supported_rate.speed == SPEED_NDR)
            return true;
    }
    return has_cage_labels(fabric, node);
}

/* A switch may count one port more, for its aggregation node. */
static bool has_ports(const struct node *node, unsigned ports)
{
    return node->port_count == ports + 1 || node->port_count == ports + 2;
}

struct panel panel_of(const struct fabric *fabric, const struct node *node)
{
    if (node->plane)
        return (struct panel){2, 1, QUANTUM3_PORTS};
    if (has_ports(node, SPLIT_QUANTUM_PORTS))
        return (struct panel){1, 2, SPLIT_QUANTUM_PORTS};
    bool is_quantum2 = shows_quantum2(fabric, node);
    if (is_quantum2 && has_ports(node, 2 * QUANTUM2_PORTS))
        return (struct panel){2, 2, 2 * QUANTUM2_PORTS};
    if (is_quantum2 && (has_ports(node, QUANTUM2_PORTS) || !node->all_ports_known ||
                        has_cage_labels(fabric, node)))
        return (struct panel){2, 1, QUANTUM2_PORTS};
    return (struct panel){1, 1, node->port_count - 1U};
}

struct panel panel_of_label(const char *label)
{
    const char *slash = strchr(label, '/');
    return (struct panel){slash ? 2 : 1, slash && strchr(slash + 1, '/') ? 2 : 1, PORT_NUMBER_MAX};
}

uint8_t panel_number(struct panel panel, const char *label)
{
    const unsigned sizes[] = {PORT_NUMBER_MAX, panel.ports_per_cage, panel.splits};
    struct span rest = span_of(label);
    uint64_t index = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint64_t place = 1;
        if ((!i || (sizes[i] > 1 && span_take(&rest, "/"))) &&
            (!span_take_decimal(&rest, sizes[i], &place) || !place))
            return 0;
        index = index * sizes[i] + place - 1;
    }
    /* amBER writes 3/1 for port 3 of a switch whose cages have one port. */
    if (span_equals(rest, "/1"))
        rest.start = rest.end;
    return span_is_empty(rest) && index < MIN(panel.last_port, (unsigned)PORT_NUMBER_MAX)
               ? (uint8_t)(index + 1)
               : 0;
}

static struct panel panel_at(const struct fabric *fabric, uint32_t port)
{
    const char *label = fabric_port(fabric, port)->label;
    return fabric_owner(fabric, port)->is_pasted && label
               ? panel_of_label(label)
               : panel_of(fabric, fabric_owner(fabric, port));
}

const char *panel_label(const struct fabric *fabric, struct arena *arena, uint32_t port)
{
    struct panel panel = panel_at(fabric, port);
    unsigned index = fabric_port(fabric, port)->number - 1U;
    const char *half = index % panel.splits ? "/2" : "";
    index /= panel.splits;
    return panel.ports_per_cage > 1
               ? arena_format(arena, "%u/%u%s", index / 2 + 1, index % 2 + 1, half)
               : arena_format(arena, "%u%s", index + 1, half);
}

const char *panel_face(const struct fabric *fabric, struct arena *arena, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    unsigned number = fabric_port(fabric, port)->number;
    /* How an XDR switch numbers its labels is unconfirmed. */
    if (!node_is_switch(node) || !number || node->plane)
        return NULL;
    struct panel panel = panel_at(fabric, port);
    return panel.ports_per_cage * panel.splits > 1 && number <= panel.last_port
               ? panel_label(fabric, arena, port)
               : NULL;
}

unsigned panel_first_lane(const struct fabric *fabric, uint32_t port)
{
    if (!node_is_switch(fabric_owner(fabric, port)) || !fabric_port(fabric, port)->number)
        return 0;
    struct panel panel = panel_at(fabric, port);
    return (fabric_port(fabric, port)->number - 1U) % (panel.ports_per_cage * panel.splits) *
           LANES_OF_PORT / panel.splits;
}
