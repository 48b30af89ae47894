/* Which chips share a chassis, and which a card. */
#include "src/site/names.h"
#include "src/site/stages.h"

/* Chips of which neither the name nor a system GUID tells the box, as in iblinkinfo's output of
 * switches that nobody has named, but whose cables show that they share one. */
struct unnamed_box {
    uint32_t lowest, chips[PLANES_MAX];
    unsigned count; /* 0 for any other node */
};

struct boxes {
    const struct fabric *fabric;
    struct index_map doubled_names; /* a set */
    struct unnamed_box *of_chip;
    index_array grown; /* a chip of each box whose cables are yet to be followed */
};

/* Two boxes can have one name, such as the one that they ship with. A name that has a chip twice
 * identifies no box. */
static void find_doubled_names(struct boxes *boxes, const index_array *switches)
{
    SCOPED(index_map) chips = {0};
    ARRAY_EACH (const uint32_t, index, *switches) {
        struct span system;
        struct span chip;
        if (name_split_chip(fabric_node(boxes->fabric, *index)->name, &system, &chip) &&
            !index_map_add(&chips, hash_mix(hash_span(system), hash_span(chip))))
            index_map_add(&boxes->doubled_names, hash_span(system));
    }
}

static bool has_own_name(const struct boxes *boxes, const struct node *node, struct span *system)
{
    struct span chip;
    if (name_split_chip(node->name, system, &chip))
        return !index_map_has(&boxes->doubled_names, hash_span(*system));
    *system = span_of("");
    return false;
}

/* Two planes of one cable end in one box, at the same port number. */
static void join_far_ends(struct boxes *boxes, uint32_t one, uint32_t other)
{
    const struct fabric *fabric = boxes->fabric;
    const struct port *a = fabric_port(fabric, one);
    const struct port *b = fabric_port(fabric, other);
    if (a->peer == NONE || b->peer == NONE || !rate_is_of_plane(a->rate) ||
        !rate_is_of_plane(b->rate) ||
        fabric_port(fabric, a->peer)->number != fabric_port(fabric, b->peer)->number)
        return;
    struct unnamed_box box = boxes->of_chip[a->peer_node];
    struct unnamed_box added = boxes->of_chip[b->peer_node];
    if (box.lowest == added.lowest || !box.count || !added.count ||
        box.count + added.count > PLANES_MAX)
        return;
    box.lowest = MIN(box.lowest, added.lowest);
    for (unsigned i = 0; i < added.count; i++)
        box.chips[box.count++] = added.chips[i];
    for (unsigned i = 0; i < box.count; i++)
        boxes->of_chip[box.chips[i]] = box;
    *ARRAY_PUSH(boxes->grown) = box.lowest;
}

static void follow_cables(struct boxes *boxes, struct unnamed_box box)
{
    for (unsigned i = 0; i < box.count; i++) {
        const struct node *a = fabric_node(boxes->fabric, box.chips[i]);
        for (unsigned j = 0; j < i; j++) {
            const struct node *b = fabric_node(boxes->fabric, box.chips[j]);
            for (unsigned number = 1; number < MIN(a->port_count, b->port_count); number++)
                join_far_ends(boxes, a->first_port + number, b->first_port + number);
        }
    }
}

/* An adapter's planes tell which chips are its leaf, and a leaf's uplinks which are a spine. */
static void join_unnamed_chips(struct boxes *boxes, const index_array *switches)
{
    const struct fabric *fabric = boxes->fabric;
    boxes->of_chip = allocate(fabric->nodes.count, sizeof *boxes->of_chip);
    ARRAY_EACH (const uint32_t, index, *switches) {
        const struct node *node = fabric_node(fabric, *index);
        struct span system;
        bool is_unnamed = !node->system_guid && !has_own_name(boxes, node, &system);
        boxes->of_chip[*index] = (struct unnamed_box){*index, {*index}, is_unnamed};
    }
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        for (unsigned i = 1; node->kind == KIND_ADAPTER && i < node->port_count; i++) {
            uint32_t port = node->first_port + i;
            if (fabric_port(fabric, port)->guid == fabric_port(fabric, port - 1)->guid)
                join_far_ends(boxes, port - 1, port);
        }
    }
    for (uint32_t next = 0; next < boxes->grown.count; next++)
        follow_cables(boxes, boxes->of_chip[boxes->grown.items[next]]);
}

static void join_box(struct site *site, const struct boxes *boxes, uint32_t index)
{
    const struct node *node = fabric_node(site->fabric, index);
    const struct node *first =
        boxes->of_chip ? fabric_node(site->fabric, boxes->of_chip[index].lowest) : node;
    struct span name;
    bool is_own = has_own_name(boxes, node, &name);
    uint64_t key = hash_span(name);
    if (!is_own)
        key = hash_mix(key, node->system_guid ? node->system_guid : first->guid);
    if (site_join(site, THING_CHASSIS, key, index)) {
        /* A name that several boxes share takes a GUID to tell them apart. */
        if (!is_own && !span_is_empty(name))
            name = span_of(
                arena_format(&site->arena, "%.*s " GUID_FORMAT, SPAN_ARGUMENTS(name), node->guid));
        site_add_name(site, THING_CHASSIS, span_is_empty(name) ? node_system(node) : name);
    }
    /* The chip "L07/U1" is on the card "L07". */
    struct span chip = node_device(node);
    struct span card;
    if (span_take_until(&chip, '/', &card) && !span_is_empty(card) &&
        site_join(site, THING_CARD, hash_mix(key, hash_span(card)), index))
        site_add_name(site, THING_CARD, card);
}

void site_find_boxes(struct site *site)
{
    struct boxes boxes = {.fabric = site->fabric};
    find_doubled_names(&boxes, &site->switches);
    if (site->fabric->counts.xdr_ports)
        join_unnamed_chips(&boxes, &site->switches);
    ARRAY_EACH (const uint32_t, index, site->switches)
        join_box(site, &boxes, *index);
    site_list_members(site, THING_CHASSIS);
    site_list_members(site, THING_CARD);
    free(boxes.of_chip);
    free(boxes.grown.items);
    index_map_release(&boxes.doubled_names);
}
