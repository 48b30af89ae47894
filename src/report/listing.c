#include "src/report/listing.h"

#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"

struct listing {
    const struct fabric *fabric;
    const struct listing_options *options;
    const struct match *earlier;
    struct table *table;
};

static const char *guid_or_null(struct arena *arena, uint64_t guid)
{
    return guid ? guid_text(arena, guid) : NULL;
}

static void add_node(struct listing *listing, const struct node *node)
{
    const struct fabric *fabric = listing->fabric;
    struct arena *arena = &listing->table->arena;
    uint16_t lid = fabric_port(fabric, node->first_port)->lid;
    unsigned links = 0;
    NODE_EACH_PORT (fabric, node, port)
        links += fabric_port(fabric, port)->peer != NONE;
    if (listing->options->grouping)
        *ARRAY_PUSH(listing->table->cells) = guid_or_null(arena, node->system_guid);
    table_add(listing->table, CELLS(node_kind_name(node->kind), guid_or_null(arena, node->guid),
                                    lid_is_valid(lid) ? number_cell(arena, lid) : NULL,
                                    nonzero_cell(arena, node->tier), number_cell(arena, links),
                                    node_description(node)));
}

static void add_ports(struct listing *listing, const struct node *node)
{
    const struct fabric *fabric = listing->fabric;
    struct arena *arena = &listing->table->arena;
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        const struct port *peer = port->peer == NONE ? NULL : fabric_port(fabric, port->peer);
        const struct port *was =
            listing->earlier ? match_twin_port(listing->earlier, AFTER, index) : NULL;
        if (port->presence == PORT_UNSEEN || (listing->options->down && !port_is_unlinked(port)) ||
            (port_is_unlinked(port) && was && port_is_unlinked(was)))
            continue;
        TABLE_ADD(listing->table, node_short_name(arena, node), guid_or_null(arena, port->guid),
                  nonzero_cell(arena, port->number), port->label,
                  physical_state_name(port->physical), logical_state_name(port->logical),
                  peer || port_is_blind(port) ? rate_text(arena, port->rate) : NULL,
                  peer ? nonzero_cell(arena, peer->number) : NULL,
                  peer ? node_short_name(arena, fabric_node(fabric, peer->node)) : NULL);
    }
}

/* For each node, whether it is within reach of the centre. All are, without one. */
static bool *find_near_nodes(const struct fabric *fabric, uint32_t centre, unsigned hops)
{
    bool *is_near = allocate_filled(fabric->nodes.count, sizeof *is_near, centre == NONE);
    if (centre == NONE)
        return is_near;
    AUTO_FREE index_array queue = {0};
    *ARRAY_PUSH(queue) = centre;
    is_near[centre] = true;
    for (uint32_t next = 0; hops > 0 && next < queue.count; hops--) {
        for (uint32_t end = queue.count; next < end; next++) {
            const struct node *node = fabric_node(fabric, queue.items[next]);
            NODE_EACH_PORT (fabric, node, index) {
                const struct port *port = fabric_port(fabric, index);
                if (port->peer == NONE || is_near[port->peer_node])
                    continue;
                is_near[port->peer_node] = true;
                *ARRAY_PUSH(queue) = port->peer_node;
            }
        }
    }
    return is_near;
}

static int compare_nodes(const void *left, const void *right, void *context)
{
    const struct listing *listing = context;
    const struct node *a = fabric_node(listing->fabric, *(const uint32_t *)left);
    const struct node *b = fabric_node(listing->fabric, *(const uint32_t *)right);
    if (listing->options->grouping && a->system_guid != b->system_guid)
        return COMPARE(a->system_guid, b->system_guid);
    int order = COMPARE(node_is_switch(b), node_is_switch(a));
    order = order ? order : strverscmp(a->name, b->name);
    return order ? order : COMPARE(a->guid, b->guid);
}

static bool is_wanted(const struct listing_options *options, const struct node *node)
{
    if (!options->switches_only && !options->adapters_only && !options->routers_only)
        return !options->grouping || node_is_switch(node);
    if (node->kind == KIND_SWITCH || node->kind == KIND_ROUTER)
        return node->kind == KIND_SWITCH ? options->switches_only : options->routers_only;
    return options->adapters_only;
}

static void add_ranked_ports(struct listing *listing, const bool *is_listed, const char *kind,
                             unsigned counters)
{
    const struct fabric *fabric = listing->fabric;
    struct arena *arena = &listing->table->arena;
    AUTO_FREE port_total_array totals = port_totals(fabric, counters);
    ARRAY_EACH (const struct port_total, ranked, totals) {
        const struct port *port = fabric_port(fabric, ranked->port);
        const struct node *far = fabric_neighbour(fabric, ranked->port);
        if (is_listed[port->node])
            TABLE_ADD(listing->table, kind, node_short_name(arena, fabric_node(fabric, port->node)),
                      guid_or_null(arena, port->guid), nonzero_cell(arena, port->number),
                      port->label, far ? node_short_name(arena, far) : NULL,
                      phrase_nonzero_counters(arena, fabric, ranked->port, counters));
    }
}

void listing_add(struct table *table, const struct fabric *fabric,
                 const struct listing_options *options, uint32_t centre,
                 const struct match *earlier)
{
    static const char *const node_columns[] = {"chassis", "type",  "guid",        "lid",
                                               "tier",    "links", "description", NULL};
    static const char *const port_columns[] = {"node",    "guid", "port",      "label", "physical",
                                               "logical", "rate", "peer_port", "peer",  NULL};
    static const char *const error_columns[] = {"kind",  "node", "guid",     "port",
                                                "label", "peer", "counters", NULL};
    bool lists_ports = options->ports || options->down || earlier;
    struct listing listing = {fabric, options, earlier, table};
    AUTO_FREE bool *is_listed = find_near_nodes(fabric, centre, options->hops);
    AUTO_FREE index_array nodes = {0};
    for (uint32_t node = 0; node < fabric->nodes.count; node++) {
        is_listed[node] &= is_wanted(options, fabric_node(fabric, node));
        if (is_listed[node] && !options->errors)
            *ARRAY_PUSH(nodes) = node;
    }
    table->name = lists_ports ? "ports" : "nodes";
    table->columns = lists_ports ? port_columns : node_columns + !options->grouping;
    if (nodes.count)
        qsort_r(nodes.items, nodes.count, sizeof *nodes.items, compare_nodes, &listing);
    ARRAY_EACH (const uint32_t, index, nodes)
        (lists_ports ? add_ports : add_node)(&listing, fabric_node(fabric, *index));
    if (options->errors) {
        table->name = "errors";
        table->columns = error_columns;
        add_ranked_ports(&listing, is_listed, "physical", PHYSICAL_COUNTERS);
        add_ranked_ports(&listing, is_listed, "link-down", 1U << COUNTER_LINK_DOWNED);
        add_ranked_ports(&listing, is_listed, "drops", DROP_COUNTERS);
        add_ranked_ports(&listing, is_listed, "congestion", 1U << COUNTER_TRANSMIT_WAIT);
    }
}
