/* What is inside a chassis: built-in nodes, inner links, and the planes of an XDR switch. */
#include "src/site/names.h"
#include "src/site/stages.h"

static void find_built_in_nodes(struct fabric *fabric)
{
    ARRAY_EACH (struct node, node, fabric->nodes) {
        node->is_built_in = node->kind == KIND_AGGREGATION;
        if (node->kind != KIND_ROUTER)
            continue;
        NODE_EACH_PORT (fabric, node, port) {
            const struct node *chip = fabric_neighbour(fabric, port);
            node->is_built_in |= node_is_switch(chip) &&
                                 (span_ends_with(span_of(node->name), "/RT") ||
                                  (node->system_guid && node->system_guid == chip->system_guid));
        }
    }
}

/* The chips of a box are planes if its XDR links are mostly one lane each. */
static bool has_planes(const struct site *site, uint32_t chassis)
{
    const struct fabric *fabric = site->fabric;
    int lead = 0;
    THING_EACH_MEMBER (site, THING_CHASSIS, chassis, chip) {
        NODE_EACH_PORT (fabric, fabric_node(fabric, *chip), index) {
            const struct port *port = fabric_port(fabric, index);
            if (port->rate.speed == SPEED_XDR && port->peer != NONE &&
                !fabric_node(fabric, port->peer_node)->is_built_in)
                lead += port->rate.width == 1 ? 1 : -1;
        }
    }
    return lead > 0 && site_size(site, THING_CHASSIS, chassis) <= PLANES_MAX;
}

/* Chip Un is plane n, and meets port n of each adapter. Returns 0 where neither tells. */
static uint8_t stated_plane(const struct fabric *fabric, const struct node *chip)
{
    struct span system;
    struct span name;
    uint64_t number = 0;
    if (name_split_chip(chip->name, &system, &name) && span_take(&name, "U") &&
        span_to_decimal(name, PLANES_MAX, &number))
        return (uint8_t)number;
    NODE_EACH_PORT (fabric, chip, index) {
        const struct port *port = fabric_port(fabric, index);
        const struct node *far = fabric_neighbour(fabric, index);
        if (far && far->kind == KIND_ADAPTER && port->rate.width == 1 &&
            port->number <= QUANTUM3_PORTS && fabric_port(fabric, port->peer)->number <= PLANES_MAX)
            return fabric_port(fabric, port->peer)->number;
    }
    return 0;
}

static uint8_t plane_of_neighbours(const struct fabric *fabric, const struct node *chip)
{
    NODE_EACH_PORT (fabric, chip, port) {
        const struct node *far = fabric_neighbour(fabric, port);
        if (far && far->plane && fabric_port(fabric, port)->rate.speed == SPEED_XDR)
            return far->plane;
    }
    return 0;
}

/* A chip that nothing else places takes the first plane that its box has free. */
static void number_remaining_chips(const struct site *site, uint32_t chassis)
{
    unsigned taken = 1;
    THING_EACH_MEMBER (site, THING_CHASSIS, chassis, member) {
        struct node *chip = &site->fabric->nodes.items[*member];
        uint8_t plane = chip->plane ? chip->plane : plane_of_neighbours(site->fabric, chip);
        chip->plane = taken >> plane & 1 ? 0 : plane;
        taken |= 1U << plane;
    }
    THING_EACH_MEMBER (site, THING_CHASSIS, chassis, member) {
        struct node *chip = &site->fabric->nodes.items[*member];
        chip->plane = chip->plane ? chip->plane : (uint8_t)__builtin_ctz(~taken);
        taken |= 1U << chip->plane;
    }
}

void site_find_chassis(struct site *site, struct fabric *fabric)
{
    AUTO_FREE index_array boxes = {0};
    uint32_t most_chips = 0;
    if (fabric->counts.aggregation_nodes || fabric->counts.routers)
        find_built_in_nodes(fabric);
    for (uint32_t chassis = 0; chassis < site->things[THING_CHASSIS].count; chassis++) {
        if (!fabric->counts.xdr_ports || !has_planes(site, chassis))
            continue;
        *ARRAY_PUSH(boxes) = chassis;
        most_chips = MAX(most_chips, site_size(site, THING_CHASSIS, chassis));
        THING_EACH_MEMBER (site, THING_CHASSIS, chassis, chip)
            fabric->nodes.items[*chip].plane = stated_plane(fabric, fabric_node(fabric, *chip));
    }
    ARRAY_EACH (const uint32_t, chassis, boxes)
        number_remaining_chips(site, *chassis);
    /* Each plane is a network of its own, which a scan misses if its own adapter does. */
    if (boxes.count && most_chips % 2 && !fabric_is_partial(fabric))
        fabric_limit(
            fabric, LIMIT_PARTIAL_SCAN, "it does not show every plane of the XDR switches",
            fabric_node(fabric, *site_members(site, THING_CHASSIS, boxes.items[0]))->origin.source);
}

bool site_has_planes_of(const struct site *site, const struct site *folded)
{
    SCOPED(index_map) boxes = {0};
    bool has_any = false;
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *chip = fabric_node(site->fabric, *index);
        if (chip->plane && !span_is_empty(node_system(chip)))
            index_map_add(&boxes, hash_span(node_system(chip)));
    }
    ARRAY_EACH (const uint32_t, box, folded->switches)
        has_any |= index_map_has(&boxes, hash_text(fabric_node(folded->fabric, *box)->name));
    return has_any && !folded->connector_of;
}

static bool is_on_line_card(const struct site *site, uint32_t chip)
{
    const char *card = site_name(site, THING_CARD, site_thing(site, THING_CARD, chip));
    return card && *card == 'L';
}

bool site_is_internal(const struct site *site, uint32_t index)
{
    const struct port *port = fabric_port(site->fabric, index);
    if (port->peer == NONE || port->peer_node == port->node || port->peer_kind == KIND_ADAPTER)
        return false;
    uint32_t near = site_thing(site, THING_CHASSIS, port->node);
    uint32_t far = site_thing(site, THING_CHASSIS, port->peer_node);
    if (near == NONE || far == NONE)
        return fabric_node(site->fabric, near == NONE ? port->node : port->peer_node)->is_built_in;
    /* A director's line cards meet only through its spines, or through a cable. */
    return near == far &&
           !(is_on_line_card(site, port->node) && is_on_line_card(site, port->peer_node));
}

const char *site_box_title(const struct site *site, struct arena *arena, const struct node *node)
{
    if (!node->plane)
        return node_title(arena, node);
    uint32_t chip = (uint32_t)(node - site->fabric->nodes.items);
    const char *name = node->mapped_name
                           ? NULL
                           : site_name(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, chip));
    return name ? name : node_title(arena, fabric_node(site->fabric, site_box(site, chip)));
}
