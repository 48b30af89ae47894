/* Leaves, spines and cores. Tiers are derived from the cabling, and serve only for grouping. */
#include "src/site/stages.h"

typedef ARRAY(struct node *) node_array;

struct survey {
    const struct site *site;
    uint32_t *adapters; /* for each switch, its links to them */
    uint32_t *marks;    /* for each switch, the last visit that met it */
    uint32_t visit;
    node_array reached; /* the switches that have a tier, from the leaves upwards */
};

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
static inline struct node *next_switch(const struct site *site, uint32_t port)
{
    uint32_t far = site->switch_beyond[port];
    return far == NONE ? NULL : &site->fabric->nodes.items[far];
}

/* A spine may carry a few management hosts, but the leaves below it carry many more. They can be
 * under half of its neighbours, as it may have cores above it. */
static bool is_leaf(const struct site *site, uint32_t index, const uint32_t *adapters)
{
    uint32_t first_busier = NONE;
    bool are_several = false;
    uint32_t switch_links = 0;
    uint32_t to_busier = 0;
    NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, index), port) {
        uint32_t far = site->switch_beyond[port];
        switch_links += far != NONE;
        if (far != NONE && adapters[far] >= 2 * adapters[index]) {
            first_busier = to_busier++ ? first_busier : far;
            are_several |= far != first_busier;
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
static void raise_cores(const struct survey *survey)
{
    AUTO_FREE node_array cores = {0};
    POINTER_EACH (struct node, node, survey->reached) {
        struct link_counts links =
            node->tier == 2 ? count_links(survey->site, node) : (struct link_counts){0};
        if (links.down && links.level >= 3 * links.down && !links.up)
            *ARRAY_PUSH(cores) = node;
    }
    POINTER_EACH (struct node, core, cores)
        core->tier++;
}

/* Marks the switches of `tier` beside `node`. Returns their number, and in `again` how many of them
 * bore the mark `earlier`. */
static uint32_t mark_neighbours(struct survey *survey, const struct node *node, unsigned tier,
                                uint32_t earlier, uint32_t *again)
{
    const struct site *site = survey->site;
    uint32_t count = 0;
    survey->visit++;
    NODE_EACH_PORT (site->fabric, node, port) {
        uint32_t far = site->switch_beyond[port];
        if (far != NONE && fabric_node(site->fabric, far)->tier == tier &&
            survey->marks[far] != survey->visit) {
            count++;
            *again += survey->marks[far] == earlier;
            survey->marks[far] = survey->visit;
        }
    }
    return count;
}

/* Whether `node` is cabled to the tier between them as the switch at `index` is, and so joins
 * nothing that this lower one does not. */
static bool is_cabled_like(struct survey *survey, const struct node *node, uint32_t index)
{
    const struct node *lower = fabric_node(survey->site->fabric, index);
    uint32_t shared = 0;
    uint32_t own = mark_neighbours(survey, node, lower->tier + 1U, NONE, &shared);
    uint32_t others = mark_neighbours(survey, lower, lower->tier + 1U, survey->visit, &shared);
    /* A core with a management host passes for a leaf, and is no model for one. */
    return shared == own && own * 2 > others &&
           (lower->tier > 1 || survey->adapters[index] * 4 >= count_links(survey->site, lower).up);
}

static bool has_twin_below(struct survey *survey, const struct node *node)
{
    enum { TRIES = 4 }; /* as some may lack a cable */
    const struct site *site = survey->site;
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
            if (is_cabled_like(survey, node, site->switch_beyond[port]))
                return true;
            if (++tries == TRIES)
                break;
            tried = lower;
        }
        break;
    }
    return false;
}

/* Whether the switches beside `node` that are further from the hosts lead to none further still. */
static bool has_dead_ends_beyond(const struct site *site, const struct node *node)
{
    NODE_EACH_PORT (site->fabric, node, port) {
        const struct node *far = next_switch(site, port);
        if (far && far->tier > node->tier &&
            (site_is_internal(site, port) || count_links(site, far).up))
            return false;
    }
    return true;
}

/* By its distance from the hosts, a leaf without any is in tier 3. A whole pod without any has its
 * spines in tier 4 and its leaves in tier 5, which no tree has. */
static void lower_empty_switches(struct survey *survey)
{
    const struct site *site = survey->site;
    AUTO_FREE node_array misjudged = {0};
    POINTER_EACH (struct node, node, survey->reached) {
        if (node->tier > 2 && node->tier <= 4 &&
            (count_links(site, node).up ? node->tier == 4 && has_dead_ends_beyond(site, node)
                                        : has_twin_below(survey, node)))
            *ARRAY_PUSH(misjudged) = node;
    }
    POINTER_EACH (struct node, node, misjudged) {
        NODE_EACH_PORT (site->fabric, node, port) {
            struct node *far = next_switch(site, port);
            if (far && far->tier > node->tier)
                far->tier = 1;
        }
        node->tier -= 2;
    }
}

/* A chip that has lost its hosts is still part of a leaf. */
static void list_tiers(struct site *site)
{
    ARRAY_EACH (const uint32_t, index, site->switches) {
        struct node *node = &site->fabric->nodes.items[*index];
        if (node->plane) {
            THING_EACH_MEMBER (site, THING_CHASSIS, site_thing(site, THING_CHASSIS, *index), chip) {
                uint8_t tier = fabric_node(site->fabric, *chip)->tier;
                node->tier = tier && (!node->tier || tier < node->tier) ? tier : node->tier;
            }
        }
        if (node->tier)
            site_join(site, THING_TIER, node->tier, *index);
    }
    site_list_members(site, THING_TIER);
}

static void reach(struct survey *survey, struct node *node, unsigned tier)
{
    if (node && !node->tier) {
        node->tier = (uint8_t)MIN(tier, UINT8_MAX);
        *ARRAY_PUSH(survey->reached) = node;
    }
}

void site_find_tiers(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    struct survey survey = {site, allocate(fabric->nodes.count, sizeof(uint32_t)),
                            .marks = allocate(fabric->nodes.count, sizeof(uint32_t))};
    site->switch_beyond = allocate_indexes(fabric->ports.count);
    ARRAY_EACH (const uint32_t, index, site->switches)
        survey.adapters[*index] = survey_ports(site, fabric_node(fabric, *index));
    ARRAY_EACH (const uint32_t, index, site->switches) {
        if (survey.adapters[*index] && is_leaf(site, *index, survey.adapters))
            reach(&survey, &fabric->nodes.items[*index], 1);
    }
    for (uint32_t next = 0; next < survey.reached.count; next++) {
        const struct node *node = survey.reached.items[next];
        NODE_EACH_PORT (fabric, node, port)
            reach(&survey, next_switch(site, port), node->tier + 1U);
    }
    lower_empty_switches(&survey);
    raise_cores(&survey);
    list_tiers(site);
    free(survey.reached.items);
    free(survey.marks);
    free(survey.adapters);
}

bool site_is_uplink(const struct site *site, uint32_t port)
{
    const struct node *node = fabric_owner(site->fabric, port);
    const struct node *far = next_switch(site, port);
    return far && far != node && (far->tier > node->tier || (node->tier == 1 && far->tier == 1));
}
