#include "src/report/html/outline.h"

#include "src/wording/phrases.h"

uint32_t outline_switch_at(const struct outline *outline, struct port_ref ref)
{
    return ref.port == NONE ? NONE
                            : outline->switch_of[ref.side][result_port(outline->result, ref)->node];
}

static void add_switches(struct outline *outline, uint32_t side, struct arena *arena)
{
    const struct result *result = outline->result;
    const struct fabric *fabric = result_fabric(result, side);
    outline->switch_of[side] = allocate_indexes(fabric->nodes.count);
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        if (!node_is_switch(node))
            continue;
        struct port_ref box = result_box(result, (struct port_ref){side, node->first_port});
        uint32_t *slot = &outline->switch_of[box.side][result_port(result, box)->node];
        if (*slot == NONE) {
            unsigned tier = MIN(MAX(node->tier, 1U), (unsigned)TIERS) - 1;
            *slot = outline->switches.count;
            *ARRAY_PUSH(outline->tiers[tier]) = *slot;
            *ARRAY_PUSH(outline->switches) = (struct outline_switch){
                .ref = box, .name = phrase_box(result, arena, box), .tier = tier};
        }
        outline->switch_of[side][index] = *slot;
    }
}

static void tell_namesakes_apart(struct outline *outline, struct arena *arena)
{
    struct index_map by_name = {0};
    for (uint32_t i = 0; i < outline->switches.count; i++)
        index_map_claim_uniquely(&by_name, hash_text(outline->switches.items[i].name), i);
    ARRAY_EACH (struct outline_switch, item, outline->switches) {
        if (index_map_get(&by_name, hash_text(item->name)) == AMBIGUOUS)
            item->name = arena_format(arena, "%s " GUID_FORMAT, item->name,
                                      result_node(outline->result, item->ref)->guid);
    }
    index_map_release(&by_name);
}

static bool was_linked(const struct result *result, struct port_ref ref)
{
    const struct port *before = result_port_on(result, ref, BEFORE);
    return before && before->peer != NONE;
}

static void add_cable(struct outline *outline, struct port_ref near, struct port_ref far)
{
    struct outline_switch *switches = outline->switches.items;
    uint32_t a = outline_switch_at(outline, near);
    uint32_t b = outline_switch_at(outline, far);
    if (a == b || !switches)
        return;
    if (a == NONE || b == NONE) {
        switches[MIN(a, b)].host_cables +=
            result_node(outline->result, a == NONE ? near : far)->kind == KIND_ADAPTER;
        return;
    }
    *ARRAY_PUSH(switches[a].neighbours) = b;
    *ARRAY_PUSH(switches[b].neighbours) = a;
    outline->cables_between[MIN(switches[a].tier, switches[b].tier)]
                           [MAX(switches[a].tier, switches[b].tier)]++;
}

/* Of AFTER, only the cables that are new at both ends: one that moved counts where it was. */
static void add_cables(struct outline *outline, uint32_t side)
{
    const struct site *site = result_site(outline->result, side);
    for (uint32_t port = 0; port < site->fabric->ports.count; port++) {
        if (!fabric_leads_link(site->fabric, port))
            continue;
        struct port_ref near = {side, port};
        struct port_ref far = {side, fabric_port(site->fabric, port)->peer};
        if (side == AFTER &&
            (was_linked(outline->result, near) || was_linked(outline->result, far)))
            continue;
        /* A director's chips are drawn one by one, and so are the links between them. */
        if (site_leads_cable(site, port) || site_leads_cable(site, far.port) ||
            site_is_internal(site, port))
            add_cable(outline, near, far);
    }
}

void outline_build(struct outline *outline, const struct result *result, struct arena *arena)
{
    *outline = (struct outline){.result = result};
    for (uint32_t side = 0; side < result->snapshot_count; side++) {
        add_switches(outline, side, arena);
        add_cables(outline, side);
    }
    tell_namesakes_apart(outline, arena);
}

void outline_release(struct outline *outline)
{
    ARRAY_EACH (struct outline_switch, item, outline->switches)
        free(item->neighbours.items);
    for (unsigned tier = 0; tier < TIERS; tier++)
        free(outline->tiers[tier].items);
    free(outline->switches.items);
    free(outline->switch_of[BEFORE]);
    free(outline->switch_of[AFTER]);
}
