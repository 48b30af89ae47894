/* Leaves, spines and cores. Tiers are derived from the cabling, and serve only for grouping. */
#include "src/site/stages.h"

/* Fills `switch_beyond` for the switch's ports, and returns how many lead to adapters. The chips of
 * an XDR box are one switch. */
static uint32_t survey_ports(struct site *site, const struct node *node)
{
    const struct fabric *fabric = site->fabric;
    uint32_t adapters = 0;
    NODE_EACH_PORT (fabric, node, index) {
        const struct port *port = fabric_port(fabric, index);
        adapters += port->peer_kind == KIND_ADAPTER;
        if (port->peer_kind == KIND_SWITCH &&
            !(site->connector_of && fabric_neighbour(fabric, index)->plane &&
              site_is_internal(site, index)))
            site->switch_beyond[index] = port->peer_node;
    }
    return adapters;
}

/* The switch at the far end of a switch's port, or NULL. */
static inline const struct node *next_switch(const struct site *site, uint32_t port)
{
    uint32_t far = site->switch_beyond[port];
    return far == NONE ? NULL : fabric_node(site->fabric, far);
}

static uint32_t index_of(const struct site *site, const struct node *node)
{
    return (uint32_t)(node - site->fabric->nodes.items);
}

/* A spine may carry a few management hosts, but the leaves below it carry many more. They can be
 * under half of its neighbours, as it may have cores above it. */
static bool is_leaf(const struct site *site, uint32_t index, const uint32_t *adapters)
{
    const struct fabric *fabric = site->fabric;
    const struct node *first_busier = NULL;
    bool are_several = false;
    uint32_t switch_links = 0;
    uint32_t to_busier = 0;
    NODE_EACH_PORT (fabric, fabric_node(fabric, index), port) {
        const struct node *neighbour = next_switch(site, port);
        switch_links += neighbour != NULL;
        if (neighbour && adapters[index_of(site, neighbour)] >= 2 * adapters[index]) {
            to_busier++;
            first_busier = first_busier ? first_busier : neighbour;
            are_several |= neighbour != first_busier;
        }
    }
    return to_busier * (are_several ? 4 : 2) <= switch_links || switch_links < 2 * adapters[index];
}

struct link_counts {
    uint32_t down, level, up;
};

static struct link_counts count_links(const struct site *site, const struct node *node)
{
    struct link_counts counts = {0};
    NODE_EACH_PORT (site->fabric, node, port) {
        const struct node *far = next_switch(site, port);
        if (far && far != node) {
            counts.down += far->tier < node->tier;
            counts.level += far->tier == node->tier;
            counts.up += far->tier > node->tier;
        }
    }
    return counts;
}

/* One cable from a leaf does not make a core a spine: its other links would all join spines. */
static void raise_cores(const struct site *site, struct fabric *fabric, const index_array *switches)
{
    index_array cores = {0};
    ARRAY_EACH (const uint32_t, index, *switches) {
        const struct node *node = fabric_node(fabric, *index);
        struct link_counts links =
            node->tier == 2 ? count_links(site, node) : (struct link_counts){0};
        if (links.down && links.level >= 3 * links.down && !links.up)
            *ARRAY_PUSH(cores) = *index;
    }
    ARRAY_EACH (const uint32_t, index, cores)
        fabric->nodes.items[*index].tier++;
    free(cores.items);
}

/* The search for switches that seem high only because they have no hosts. */
struct lowering {
    const struct site *site;
    struct fabric *fabric;
    const uint32_t *adapters;
    uint32_t *marks; /* for each node, the last visit that met it */
    uint32_t visit;
};

/* Marks the switches of `tier` beside `node`. Returns their number, and in `again` how many of them
 * bore the mark `earlier`. */
static uint32_t mark_neighbours(struct lowering *lowering, const struct node *node, unsigned tier,
                                uint32_t earlier, uint32_t *again)
{
    uint32_t count = 0;
    lowering->visit++;
    NODE_EACH_PORT (lowering->fabric, node, port) {
        const struct node *far = next_switch(lowering->site, port);
        uint32_t *mark =
            far && far->tier == tier ? &lowering->marks[index_of(lowering->site, far)] : NULL;
        if (mark && *mark != lowering->visit) {
            count++;
            *again += *mark == earlier;
            *mark = lowering->visit;
        }
    }
    return count;
}

/* Whether `node` is cabled to the tier between them as `lower` is, and so joins nothing that
 * `lower` does not. */
static bool is_cabled_like(struct lowering *lowering, const struct node *node,
                           const struct node *lower)
{
    uint32_t shared = 0;
    uint32_t own = mark_neighbours(lowering, node, lower->tier + 1U, NONE, &shared);
    uint32_t others = mark_neighbours(lowering, lower, lower->tier + 1U, lowering->visit, &shared);
    /* A core with a management host passes for a leaf, and is no model for one. */
    return shared == own && own * 2 > others &&
           (lower->tier > 1 || lowering->adapters[index_of(lowering->site, lower)] * 4 >=
                                   count_links(lowering->site, lower).up);
}

static bool has_twin_below(struct lowering *lowering, const struct node *node)
{
    enum { TRIES = 4 }; /* as some may lack a cable */
    const struct site *site = lowering->site;
    NODE_EACH_PORT (site->fabric, node, down) {
        const struct node *middle = next_switch(site, down);
        const struct node *tried = NULL;
        unsigned tries = 0;
        if (!middle || middle->tier + 1 != node->tier)
            continue;
        NODE_EACH_PORT (site->fabric, middle, port) {
            const struct node *lower = next_switch(site, port);
            /* A director's spine chip is no twin of a switch outside it. */
            if (!lower || lower == tried || lower->tier + 2 != node->tier ||
                site_is_internal(site, port) != site_is_internal(site, down))
                continue;
            if (is_cabled_like(lowering, node, tried = lower))
                return true;
            if (++tries == TRIES)
                break;
        }
        break;
    }
    return false;
}

/* Whether `node` is cabled to switches further from the hosts, and those to none further still. */
static bool has_dead_ends_beyond(const struct site *site, const struct node *node)
{
    bool has_any = false;
    NODE_EACH_PORT (site->fabric, node, port) {
        const struct node *far = next_switch(site, port);
        if (!far || far->tier <= node->tier)
            continue;
        if (site_is_internal(site, port) || count_links(site, far).up)
            return false;
        has_any = true;
    }
    return has_any;
}

/* By its distance from the hosts, a leaf without any is in tier 3. A whole pod without any has its
 * spines in tier 4 and its leaves in tier 5, which no tree has. */
static void lower_empty_switches(struct lowering *lowering, const index_array *switches)
{
    const struct site *site = lowering->site;
    index_array misjudged = {0};
    ARRAY_EACH (const uint32_t, index, *switches) {
        const struct node *node = fabric_node(site->fabric, *index);
        if (node->tier > 2 && node->tier <= 4 &&
            (count_links(site, node).up ? node->tier == 4 && has_dead_ends_beyond(site, node)
                                        : has_twin_below(lowering, node)))
            *ARRAY_PUSH(misjudged) = *index;
    }
    ARRAY_EACH (const uint32_t, index, misjudged) {
        struct node *node = &lowering->fabric->nodes.items[*index];
        NODE_EACH_PORT (site->fabric, node, port) {
            const struct node *far = next_switch(site, port);
            if (far && far->tier > node->tier)
                lowering->fabric->nodes.items[index_of(site, far)].tier = 1;
        }
        node->tier -= 2;
    }
    free(misjudged.items);
}

/* A chip that has lost its hosts is still part of a leaf. */
static void list_tiers(struct site *site, struct fabric *fabric)
{
    struct index_map by_number = {0};
    for (uint32_t i = 0; i < site->switches.count; i++) {
        uint32_t index = site->switches.items[i];
        struct node *node = &fabric->nodes.items[index];
        if (node->plane) {
            THING_EACH_MEMBER (site, THING_CHASSIS, site_thing(site, THING_CHASSIS, index), chip) {
                uint8_t tier = fabric_node(fabric, *chip)->tier;
                node->tier = tier && (!node->tier || tier < node->tier) ? tier : node->tier;
            }
        }
        if (node->tier)
            site_join(site, THING_TIER, &by_number, node->tier, index);
    }
    site_list_members(site, THING_TIER);
    index_map_release(&by_number);
}

void site_find_tiers(struct site *site, struct fabric *fabric)
{
    uint32_t *adapters = allocate(fabric->nodes.count, sizeof *adapters);
    index_array queue = {0};
    site->switch_beyond = allocate_indexes(fabric->ports.count);
    ARRAY_EACH (const uint32_t, index, site->switches)
        adapters[*index] = survey_ports(site, fabric_node(fabric, *index));
    ARRAY_EACH (const uint32_t, index, site->switches) {
        if (adapters[*index] && is_leaf(site, *index, adapters)) {
            fabric->nodes.items[*index].tier = 1;
            *ARRAY_PUSH(queue) = *index;
        }
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        const struct node *node = fabric_node(fabric, queue.items[next]);
        NODE_EACH_PORT (fabric, node, port) {
            const struct node *neighbour = next_switch(site, port);
            if (neighbour && !neighbour->tier) {
                uint32_t index = index_of(site, neighbour);
                fabric->nodes.items[index].tier = (uint8_t)MIN(node->tier + 1, UINT8_MAX);
                *ARRAY_PUSH(queue) = index;
            }
        }
    }
    struct lowering lowering = {site, fabric, adapters,
                                allocate(fabric->nodes.count, sizeof *lowering.marks), 0};
    lower_empty_switches(&lowering, &queue);
    raise_cores(site, fabric, &queue);
    free(lowering.marks);
    free(queue.items);
    free(adapters);
    list_tiers(site, fabric);
}

bool site_is_uplink(const struct site *site, uint32_t port)
{
    const struct node *node = fabric_owner(site->fabric, port);
    const struct node *neighbour = next_switch(site, port);
    if (!neighbour || neighbour == node)
        return false;
    return neighbour->tier > node->tier || (node->tier == 1 && neighbour->tier == 1);
}
