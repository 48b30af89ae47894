#include "src/report/html/scene.h"
#include "src/wording/phrases.h"

uint32_t switch_graph_at(const struct switch_graph *graph, struct port_ref ref)
{
    return ref.port == NONE ? NONE
                            : graph->switch_of[ref.side][result_port(graph->result, ref)->node];
}

static void add_switches(struct switch_graph *graph, uint32_t side)
{
    const struct result *result = graph->result;
    const struct fabric *fabric = result_fabric(result, side);
    size_t size = fabric->nodes.count * sizeof(uint32_t);
    graph->switch_of[side] = memset(arena_allocate(graph->arena, size), 0xff, size); /* NONE */
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        if (!node_is_switch(node) || node->is_pasted)
            continue;
        struct port_ref box = result_box(result, (struct port_ref){side, node->first_port});
        uint32_t *slot = &graph->switch_of[box.side][result_port(result, box)->node];
        if (*slot == NONE) {
            unsigned tier = MIN(MAX(node->tier, 1U), (unsigned)TIERS) - 1;
            *slot = graph->switches.count;
            *ARENA_PUSH(graph->arena, graph->tiers[tier]) = *slot;
            *ARENA_PUSH(graph->arena, graph->switches) = (struct graph_switch){
                .ref = box, .name = phrase_box(result, graph->arena, box), .tier = tier};
        }
        graph->switch_of[side][index] = *slot;
    }
}

static void tell_namesakes_apart(struct switch_graph *graph)
{
    SCOPED(index_map) by_name = {0};
    for (uint32_t i = 0; i < graph->switches.count; i++)
        index_map_claim_uniquely(&by_name, hash_text(graph->switches.items[i].name), i);
    ARRAY_EACH (struct graph_switch, item, graph->switches) {
        if (index_map_get(&by_name, hash_text(item->name)) == AMBIGUOUS)
            item->name = arena_format(graph->arena, "%s " GUID_FORMAT, item->name,
                                      result_node(graph->result, item->ref)->guid);
    }
}

static bool was_linked(const struct result *result, struct port_ref ref)
{
    const struct port *before = result_port_on(result, ref, BEFORE);
    return before && before->peer != NONE;
}

static void add_cable(struct switch_graph *graph, struct port_ref near, struct port_ref far)
{
    struct graph_switch *switches = graph->switches.items;
    uint32_t a = switch_graph_at(graph, near);
    uint32_t b = switch_graph_at(graph, far);
    if (a == b || !switches)
        return;
    if (a == NONE || b == NONE) {
        switches[MIN(a, b)].host_cables +=
            result_node(graph->result, a == NONE ? near : far)->kind == KIND_ADAPTER;
        return;
    }
    *ARENA_PUSH(graph->arena, switches[a].neighbours) = b;
    *ARENA_PUSH(graph->arena, switches[b].neighbours) = a;
    graph->cables_between[MIN(switches[a].tier, switches[b].tier)]
                         [MAX(switches[a].tier, switches[b].tier)]++;
}

/* Of AFTER, only the cables that are new at both ends: one that moved counts where it was. */
static void add_cables(struct switch_graph *graph, uint32_t side)
{
    const struct site *site = result_site(graph->result, side);
    for (uint32_t port = 0; port < site->fabric->ports.count; port++) {
        if (!fabric_leads_link(site->fabric, port))
            continue;
        struct port_ref near = {side, port};
        struct port_ref far = {side, fabric_port(site->fabric, port)->peer};
        if (side == AFTER && (was_linked(graph->result, near) || was_linked(graph->result, far)))
            continue;
        /* A director's chips are drawn one by one, and so are the links between them. */
        if (site_leads_cable(site, port) || site_leads_cable(site, far.port) ||
            site_is_internal(site, port))
            add_cable(graph, near, far);
    }
}

struct switch_graph switch_graph_of(const struct result *result, struct arena *arena)
{
    struct switch_graph graph = {.result = result, .arena = arena};
    for (uint32_t side = BEFORE; side <= AFTER; side++) {
        add_switches(&graph, side);
        add_cables(&graph, side);
    }
    tell_namesakes_apart(&graph);
    return graph;
}
