#include "src/analysis/plan/plan_lookup.h"

/* A name that more nodes share than a director has chips identifies none of them. */
enum { NODES_OF_NAME_MAX = 128, QUANTUM_LAST_PORT = 41 };

struct named_node {
    uint32_t node, previous;
};

/* "mlx5_0/P1" is the device "mlx5_0" and port 1. Either can be missing. */
struct port_spelling {
    struct span device;
    uint8_t number;
};

uint64_t plan_name_key(struct span name)
{
    uint64_t key = 0;
    for (; !span_is_empty(name); name.start++)
        key = hash_mix(key, (uint8_t)(is_letter(*name.start) ? *name.start | 0x20 : *name.start));
    return key;
}

static void add_name(struct plan_lookup *lookup, struct span name, uint32_t node)
{
    uint32_t last = index_map_get(&lookup->last_by_name, plan_name_key(name));
    if (span_is_empty(name) ||
        (last < lookup->entries.count && lookup->entries.items[last].node == node))
        return;
    index_map_set(&lookup->last_by_name, plan_name_key(name), lookup->entries.count);
    *ARRAY_PUSH(lookup->entries) = (struct named_node){node, last};
}

struct plan_lookup plan_lookup_of(const struct site *site)
{
    const struct fabric *fabric = site->fabric;
    SCOPED(arena) arena = {0};
    struct plan_lookup lookup = {.site = site};
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        struct span system = node_system(node);
        add_name(&lookup, span_of(node->name), index);
        add_name(&lookup, span_of(node_short_name(&arena, node)), index);
        add_name(&lookup, system, index);
        add_name(&lookup, span_take_field(&system, '.'), index);
    }
    return lookup;
}

void plan_lookup_release(struct plan_lookup *lookup)
{
    index_map_release(&lookup->last_by_name);
    free(lookup->entries.items);
    for (int end = 0; end < 2; end++) {
        free(lookup->ends[end].nodes.items);
        free(lookup->ends[end].ports.items);
    }
}

/* "0x0002c90300bb0100", or ibdiagnet's "S0002c90300bb0100"; else 0. */
static uint64_t guid_in_name(struct span name)
{
    uint64_t guid = 0;
    if (span_take(&name, "S") || span_take(&name, "H"))
        span_take(&name, "-");
    return span_length(name) >= 12 && span_to_hex(name, &guid) ? guid : 0;
}

static void find_nodes(const struct plan_lookup *lookup, const struct planned_end *end,
                       index_array *nodes)
{
    struct span name = span_of(end->name);
    uint32_t entry = index_map_get(&lookup->last_by_name, plan_name_key(name));
    if (entry == NONE)
        entry = index_map_get(&lookup->last_by_name, plan_name_key(span_take_field(&name, '.')));
    for (; entry != NONE && nodes->count <= NODES_OF_NAME_MAX;
         entry = lookup->entries.items[entry].previous)
        *ARRAY_PUSH(*nodes) = lookup->entries.items[entry].node;

    /* A name outlives an exchange, so a GUID counts only where the name does not settle it. */
    uint32_t by_guid = fabric_find_node(lookup->site->fabric,
                                        end->guid ? end->guid : guid_in_name(span_of(end->name)));
    if (nodes->count == 1 || by_guid == NONE)
        return;
    /* The name of an XDR box means all its chips, whichever of them the GUID is of. */
    const struct node *node = fabric_node(lookup->site->fabric, by_guid);
    bool names_box = node->plane && *end->name && span_equals_nocase(node_system(node), end->name);
    nodes->count = 0;
    if (names_box) {
        uint32_t box = site_thing(lookup->site, THING_CHASSIS, by_guid);
        THING_EACH_MEMBER (lookup->site, THING_CHASSIS, box, chip)
            *ARRAY_PUSH(*nodes) = *chip;
    } else {
        *ARRAY_PUSH(*nodes) = by_guid;
    }
}

/* "7", "7.0", "P7" or "Port 7"; else 0. */
static uint8_t spelled_number(struct span text)
{
    uint64_t number = 0;
    if (span_length(text) > 4 &&
        span_equals_nocase((struct span){text.start, text.start + 4}, "port"))
        text.start += 4;
    else if (!span_take(&text, "P"))
        span_take(&text, "p");
    bool is_number = span_take_decimal(&text, PORT_NUMBER_MAX, &number) &&
                     (span_is_empty(text) || span_equals(text, ".0"));
    return is_number ? (uint8_t)number : 0;
}

static struct port_spelling read_spelling(struct span text)
{
    const char *cut = span_find_last(text, '/');
    cut = cut ? cut : span_find_last(text, ':');
    uint8_t number = spelled_number(cut ? (struct span){cut + 1, text.end} : text);
    if (!number)
        return (struct port_spelling){text, 0};
    return (struct port_spelling){{text.start, cut ? cut : text.start}, number};
}

static bool is_device(const struct node *node, struct span device)
{
    struct span own = node_device(node);
    uint64_t unit;
    if (span_is_empty(device) || plan_name_key(own) == plan_name_key(device))
        return true;
    /* A director's chip is "L07/U1", and .topo calls "HCA-3" U3. */
    if (node_is_switch(node))
        return span_is_empty(own)
                   ? span_equals(device, "U1")
                   : plan_name_key(span_take_field(&own, '/')) == plan_name_key(device);
    return span_is_empty(own) ||
           (span_take(&device, "U") && span_to_decimal(device, UINT8_MAX, &unit) &&
            span_take(&own, "HCA-") && spelled_number(own) == unit);
}

/* ibnetdiscover prints no labels, and ibdiagnet none for a port without a link. */
static uint8_t number_by_arithmetic(const struct fabric *fabric, const struct node *node,
                                    struct span label)
{
    /* How an XDR switch numbers its labels is unconfirmed. */
    if (node->plane)
        return 0;
    /* MLNX-OS calls its ports IB1/20/1, or IB1/7 where a cage has one. */
    span_take(&label, "IB");
    if (node->port_count <= QUANTUM_LAST_PORT + 1)
        return span_take(&label, "1/") ? spelled_number(label) : 0;
    if (node->port_count <= QUANTUM2_PORTS || node_has_split_ports(node))
        return 0;
    uint8_t number = label_number_on_quantum2(label);
    return fabric_port(fabric, node->first_port + number)->label ? 0 : number;
}

static void add_ports_by_number(const struct fabric *fabric, const struct node *node,
                                const struct planned_end *end, index_array *ports)
{
    struct port_spelling spelling = read_spelling(span_of(end->port));
    if (!is_device(node, spelling.device)) {
        spelling.number =
            node_is_switch(node) ? number_by_arithmetic(fabric, node, span_of(end->port)) : 0;
        if (!spelling.number)
            return;
    }
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        bool fits = node_is_switch(node)
                        ? spelling.number && port->number == spelling.number
                        : !spelling.number || !port->number || port->number == spelling.number;
        /* It may be there under its label. */
        if (fits && !(node->unnumbered_count && port->presence == PORT_UNSEEN))
            *ARRAY_PUSH(*ports) = index;
    }
}

static bool names_only_host(const struct node *node, const struct planned_end *end)
{
    return !node_is_switch(node) && !span_is_empty(node_device(node)) && !end->guid &&
           span_is_empty(read_spelling(span_of(end->port)).device) &&
           !guid_in_name(span_of(end->name)) &&
           !span_equals_nocase(span_of(node_description(node)), end->name);
}

static void find_end(const struct plan_lookup *lookup, const struct planned_end *end,
                     struct found_end *found)
{
    const struct fabric *fabric = lookup->site->fabric;
    found->nodes.count = found->ports.count = 0;
    find_nodes(lookup, end, &found->nodes);

    struct span wanted = span_of(end->port);
    span_take(&wanted, "IB");
    bool may_be_label = *end->port && !spelled_number(span_of(end->port));
    ARRAY_EACH (const uint32_t, index, found->nodes) {
        NODE_EACH_PORT (fabric, fabric_node(fabric, *index), port) {
            const char *label = fabric_port(fabric, port)->label;
            if (may_be_label && label && span_equals_nocase(wanted, label))
                *ARRAY_PUSH(found->ports) = port;
        }
    }
    if (!found->ports.count) {
        ARRAY_EACH (const uint32_t, index, found->nodes)
            add_ports_by_number(fabric, fabric_node(fabric, *index), end, &found->ports);
    }
    found->are_planes = found->ports.count > 1;
    ARRAY_EACH (const uint32_t, port, found->ports)
        found->are_planes &= site_connector(lookup->site, *port) ==
                             site_connector(lookup->site, found->ports.items[0]);
    found->is_one_port = found->ports.count == 1 &&
                         !names_only_host(fabric_owner(fabric, found->ports.items[0]), end);
}

/* "mlx5_0/P1" means all planes of that adapter where the other end is a whole XDR port. */
static void add_other_planes(const struct site *site, struct found_end *end)
{
    uint32_t named = end->ports.count;
    for (uint32_t i = 0; i < named; i++) {
        uint32_t planes[PLANES_MAX];
        unsigned count = node_is_switch(fabric_owner(site->fabric, end->ports.items[i]))
                             ? 0
                             : site_planes_of_connector(site, end->ports.items[i], planes);
        while (count-- > 0) {
            if (planes[count] != end->ports.items[i])
                *ARRAY_PUSH(end->ports) = planes[count];
        }
    }
}

bool indexes_contain(const index_array *indexes, uint32_t wanted)
{
    ARRAY_EACH (const uint32_t, index, *indexes) {
        if (*index == wanted)
            return true;
    }
    return false;
}

void plan_lookup_find(struct plan_lookup *lookup, const struct planned_link *link)
{
    struct found_end *ends = lookup->ends;
    find_end(lookup, &link->ends[0], &ends[0]);
    find_end(lookup, &link->ends[1], &ends[1]);
    if (ends[0].are_planes != ends[1].are_planes)
        add_other_planes(lookup->site, &ends[ends[0].are_planes]);
    lookup->is_fulfilled = false;
    ARRAY_EACH (const uint32_t, port, ends[0].ports)
        lookup->is_fulfilled |=
            indexes_contain(&ends[1].ports, fabric_port(lookup->site->fabric, *port)->peer);
}
