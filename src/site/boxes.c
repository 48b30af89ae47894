/* Which chips share a chassis, and which a card. */
#include "src/base/disjoint_sets.h"
#include "src/site/names.h"
#include "src/site/stages.h"

static uint64_t chip_key(struct span system, struct span chip)
{
    return hash_mix(hash_span(system), hash_span(chip));
}

/* Two boxes can have one name, such as the one that they ship with. A name that has a chip twice
 * identifies no box. */
static void find_doubled_names(const struct site *site, struct index_map *doubled)
{
    struct index_map chips = {0};
    ARRAY_EACH (const uint32_t, index, site->switches) {
        struct span system;
        struct span chip;
        if (name_split_chip(fabric_node(site->fabric, *index)->name, &system, &chip) &&
            index_map_claim(&chips, chip_key(system, chip), *index) != *index)
            index_map_claim(doubled, hash_span(system), 0);
    }
    index_map_release(&chips);
}

static bool has_own_name(const struct node *node, const struct index_map *doubled,
                         struct span *system)
{
    struct span chip;
    if (name_split_chip(node->name, system, &chip))
        return index_map_get(doubled, hash_span(*system)) == NONE;
    *system = span_of("");
    return false;
}

/* Chips of which neither the name nor a system GUID tells the box, as in iblinkinfo's output of
 * switches that nobody has named. */
struct unnamed_chips {
    const struct fabric *fabric;
    uint32_t *sets;
    struct partial_box {
        uint32_t chips[PLANES_MAX];
        unsigned count; /* 0 for any other node */
    } * boxes;          /* by the node that stands for the set */
    index_array grown;  /* sets whose cables are yet to be followed */
};

static bool is_plane_link(const struct port *port)
{
    return port->peer != NONE && rate_is_of_plane(port->rate);
}

/* Two planes of one cable end in one box, at the same port number. */
static void join_far_ends(struct unnamed_chips *unnamed, uint32_t one, uint32_t other)
{
    const struct fabric *fabric = unnamed->fabric;
    const struct port *a = fabric_port(fabric, one);
    const struct port *b = fabric_port(fabric, other);
    if (!is_plane_link(a) || !is_plane_link(b) ||
        fabric_port(fabric, a->peer)->number != fabric_port(fabric, b->peer)->number)
        return;
    uint32_t first = sets_find(unnamed->sets, a->peer_node);
    uint32_t second = sets_find(unnamed->sets, b->peer_node);
    struct partial_box box = unnamed->boxes[first];
    const struct partial_box *added = &unnamed->boxes[second];
    if (first == second || !box.count || !added->count || box.count + added->count > PLANES_MAX)
        return;
    for (unsigned i = 0; i < added->count; i++)
        box.chips[box.count++] = added->chips[i];
    sets_join(unnamed->sets, first, second);
    unnamed->boxes[sets_find(unnamed->sets, first)] = box;
    *ARRAY_PUSH(unnamed->grown) = first;
}

static void follow_cables(struct unnamed_chips *unnamed, struct partial_box box)
{
    for (unsigned i = 0; i < box.count; i++) {
        const struct node *a = fabric_node(unnamed->fabric, box.chips[i]);
        for (unsigned j = 0; j < i; j++) {
            const struct node *b = fabric_node(unnamed->fabric, box.chips[j]);
            for (unsigned number = 1; number < MIN(a->port_count, b->port_count); number++)
                join_far_ends(unnamed, a->first_port + number, b->first_port + number);
        }
    }
}

/* An adapter's planes tell which chips are its leaf, and a leaf's uplinks which are a spine.
 * Returns sets of nodes, for the caller to free. */
static uint32_t *join_unnamed_chips(const struct site *site, const struct index_map *doubled)
{
    const struct fabric *fabric = site->fabric;
    if (!fabric->counts.xdr_ports)
        return sets_create(fabric->nodes.count);
    struct unnamed_chips unnamed = {.fabric = fabric,
                                    .sets = sets_create(fabric->nodes.count),
                                    .boxes = allocate(fabric->nodes.count, sizeof *unnamed.boxes)};
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *node = fabric_node(fabric, *index);
        struct span system;
        if (!node->system_guid && !has_own_name(node, doubled, &system))
            unnamed.boxes[*index] = (struct partial_box){{*index}, 1};
    }
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        for (unsigned i = 1; node->kind == KIND_ADAPTER && i < node->port_count; i++) {
            uint32_t port = node->first_port + i;
            if (fabric_port(fabric, port)->guid == fabric_port(fabric, port - 1)->guid)
                join_far_ends(&unnamed, port - 1, port);
        }
    }
    for (uint32_t next = 0; next < unnamed.grown.count; next++)
        follow_cables(&unnamed, unnamed.boxes[sets_find(unnamed.sets, unnamed.grown.items[next])]);
    free(unnamed.grown.items);
    free(unnamed.boxes);
    return unnamed.sets;
}

/* "L07" for the chip "L07/U1"; empty for a chip on no card. */
static struct span card_name(const struct node *node)
{
    struct span chip = node_device(node);
    struct span card;
    return span_take_until(&chip, '/', &card) ? card : span_of("");
}

/* A name that several boxes share takes a GUID to tell them apart. */
static void name_chassis(struct site *site, const struct node *chip, struct span system,
                         bool is_own)
{
    if (span_is_empty(system))
        system = node_system(chip);
    else if (!is_own)
        system = span_of(
            arena_format(&site->arena, "%.*s " GUID_FORMAT, SPAN_ARGUMENTS(system), chip->guid));
    site_add_name(site, THING_CHASSIS, system);
}

void site_find_boxes(struct site *site)
{
    const struct fabric *fabric = site->fabric;
    struct index_map doubled = {0};
    struct index_map chassis = {0};
    struct index_map cards = {0};
    find_doubled_names(site, &doubled);
    uint32_t *unnamed = join_unnamed_chips(site, &doubled);
    for (uint32_t i = 0; i < site->switches.count; i++) {
        uint32_t index = site->switches.items[i];
        const struct node *node = fabric_node(fabric, index);
        struct span system;
        struct span card = card_name(node);
        bool is_named = has_own_name(node, &doubled, &system);
        uint64_t guid = node->system_guid ? node->system_guid
                                          : fabric_node(fabric, sets_find(unnamed, index))->guid;
        uint64_t key = is_named ? hash_span(system) : hash_mix(hash_span(system), guid);
        if (site_join(site, THING_CHASSIS, &chassis, key, index))
            name_chassis(site, node, system, is_named);
        if (!span_is_empty(card) &&
            site_join(site, THING_CARD, &cards, hash_mix(key, hash_span(card)), index))
            site_add_name(site, THING_CARD, card);
    }
    site_list_members(site, THING_CHASSIS);
    site_list_members(site, THING_CARD);
    free(unnamed);
    index_map_release(&doubled);
    index_map_release(&chassis);
    index_map_release(&cards);
}
