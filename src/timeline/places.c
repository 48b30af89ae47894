#include "src/timeline/places.h"

#include "src/fabric/labels.h"
#include "src/site/names.h"

#define LID_LIFETIME (15 * MINUTE)

void places_init(struct places *places, const struct snapshot *snapshots, unsigned count)
{
    *places = (struct places){.snapshots = snapshots, .snapshot_count = MIN(count, 2U)};
}

void places_release(struct places *places)
{
    for (int side = 0; side < 2; side++) {
        index_map_release(&places->by_name[side]);
        index_map_release(&places->by_lid[side]);
        index_map_release(&places->adapters_of_host[side]);
    }
    free(places->observations.items);
    arena_release(&places->arena);
}

static void index_node(struct places *places, unsigned side, uint32_t index)
{
    const struct fabric *fabric = &places->snapshots[side].fabric;
    const struct node *node = fabric_node(fabric, index);
    struct span host = node_host(node);
    index_map_claim_uniquely(&places->by_name[side],
                             hash_text(name_shortened(&places->arena, node->name)), index);
    if (!span_is_empty(host)) {
        uint32_t count = index_map_get(&places->adapters_of_host[side], hash_span(host));
        index_map_set(&places->adapters_of_host[side], hash_span(host),
                      (count == NONE ? 0 : count) + node->port_count);
        index_map_claim_uniquely(&places->by_name[side], hash_span(host), index);
    }
    NODE_EACH_PORT (fabric, node, port) {
        if (lid_is_valid(fabric_port(fabric, port)->lid))
            index_map_claim_uniquely(&places->by_lid[side], fabric_port(fabric, port)->lid, port);
    }
}

static void build_indexes(struct places *places)
{
    for (unsigned side = 0; !places->is_indexed && side < places->snapshot_count; side++) {
        for (uint32_t node = 0; node < places->snapshots[side].fabric.nodes.count; node++)
            index_node(places, side, node);
    }
    places->is_indexed = true;
}

uint32_t places_count_adapters(struct places *places, struct span host)
{
    build_indexes(places);
    uint32_t count = MIN(index_map_get(&places->adapters_of_host[0], hash_span(host)),
                         index_map_get(&places->adapters_of_host[1], hash_span(host)));
    return count == NONE ? 0 : count;
}

uint64_t place_key(struct place place)
{
    return hash_mix(place.guid, place.is_adapter ? 0 : place.number);
}

struct place place_of_port(const struct fabric *fabric, uint32_t port)
{
    return (struct place){fabric_port(fabric, port)->guid, fabric_port(fabric, port)->number,
                          !fabric_port_needs_number(fabric, port), FOUND_BY_GUID};
}

static uint32_t find_node(const struct fabric *fabric, uint64_t guid)
{
    uint32_t node = index_map_get(&fabric->by_port_guid, guid);
    uint32_t by_node_guid = node == NONE ? index_map_get(&fabric->by_node_guid, guid) : NONE;
    return by_node_guid != NONE && node_is_switch(fabric_node(fabric, by_node_guid)) ? by_node_guid
                                                                                     : node;
}

uint32_t place_find_port(const struct fabric *fabric, struct place place)
{
    uint32_t node = find_node(fabric, place.guid);
    return node == NONE ? NONE
                        : fabric_find_port(fabric, fabric_node(fabric, node), place.guid,
                                           place.is_adapter ? 0 : place.number, NULL);
}

const struct node *place_find_node(const struct places *places, struct place place,
                                   const struct fabric **fabric)
{
    for (unsigned side = 0; side < places->snapshot_count; side++) {
        uint32_t node = find_node(&places->snapshots[side].fabric, place.guid);
        if (fabric)
            *fabric = &places->snapshots[side].fabric;
        if (node != NONE)
            return fabric_node(&places->snapshots[side].fabric, node);
    }
    return NULL;
}

static const struct event_name *name_in_events(const struct places *places, uint64_t guid)
{
    ARRAY_EACH (const struct observations *const, observations, places->observations) {
        uint32_t index = index_map_get(&(*observations)->name_by_guid, guid);
        if (index != NONE)
            return &(*observations)->event_names.items[index];
    }
    return NULL;
}

bool place_is_switch(const struct places *places, struct place place)
{
    const struct node *node = place_find_node(places, place, NULL);
    const struct event_name *named = node ? NULL : name_in_events(places, place.guid);
    return node_is_switch(node) || (named && named->is_switch);
}

static struct place place_by_guid(const struct places *places, uint64_t guid, uint8_t number)
{
    struct place place = {.guid = guid, .number = number};
    const struct fabric *fabric;
    const struct node *node = guid ? place_find_node(places, place, &fabric) : NULL;
    if (node_is_switch(node)) {
        place.guid = node->guid;
    } else if (node) {
        uint32_t port = fabric_find_port(fabric, node, guid, 0, NULL);
        place = port == NONE ? place : place_of_port(fabric, port);
    } else if (guid) {
        const struct event_name *named = name_in_events(places, guid);
        place.is_adapter = named && !named->is_switch;
    }
    return place;
}

static uint8_t number_of_label(const struct places *places, struct place owner, const char *label)
{
    const struct fabric *fabric;
    const struct node *node = place_find_node(places, owner, &fabric);
    uint32_t port = node_is_switch(node) ? fabric_find_port(fabric, node, 0, 0, label) : NONE;
    uint64_t number;
    if (port != NONE)
        return fabric_port(fabric, port)->number;
    if (span_to_decimal(span_of(label), PORT_NUMBER_MAX, &number))
        return (uint8_t)number;
    return node && node_has_split_ports(node) ? 0 : label_number_on_quantum2(span_of(label));
}

static struct place place_by_name(struct places *places, const struct event *event)
{
    build_indexes(places);
    const char *with_label = event->label
                                 ? arena_format(&places->arena, "%s %.*s", event->name,
                                                (int)strcspn(event->label, "/"), event->label)
                                 : event->name;
    for (unsigned side = 0; side < places->snapshot_count; side++) {
        const struct fabric *fabric = &places->snapshots[side].fabric;
        uint32_t node = index_map_get(&places->by_name[side], hash_text(with_label));
        node =
            node < AMBIGUOUS ? node : index_map_get(&places->by_name[side], hash_text(event->name));
        if (node < AMBIGUOUS && (node_is_switch(fabric_node(fabric, node)) ||
                                 fabric_node(fabric, node)->port_count == 1)) {
            struct place place = place_of_port(fabric, fabric_node(fabric, node)->first_port);
            place.found_by = FOUND_BY_NAME;
            return place;
        }
    }
    return (struct place){0};
}

static struct place place_by_lid(struct places *places, const struct event *event)
{
    build_indexes(places);
    for (unsigned side = 0; side < places->snapshot_count; side++) {
        const struct snapshot *snapshot = &places->snapshots[side];
        uint32_t port = index_map_get(&places->by_lid[side], event->lid);
        if (port < AMBIGUOUS && llabs(snapshot->time.utc - event->time) <= LID_LIFETIME) {
            struct place place = place_of_port(&snapshot->fabric, port);
            place.number = place.is_adapter ? place.number : event->number[0];
            place.found_by = FOUND_BY_LID;
            return place;
        }
    }
    return (struct place){0};
}

void places_of_event(struct places *places, const struct event *event, struct place ends[2])
{
    ends[0] =
        place_by_guid(places, event->guid_is_of_system ? 0 : event->guid[0], event->number[0]);
    ends[1] = place_by_guid(places, event->guid[1], event->number[1]);
    if (!ends[0].guid && event->name)
        ends[0] = place_by_name(places, event);
    else if (!ends[0].guid && lid_is_valid(event->lid))
        ends[0] = place_by_lid(places, event);
    if (ends[0].guid && !ends[0].is_adapter && !ends[0].number && event->label)
        ends[0].number = number_of_label(places, ends[0], event->label);
}

void places_complete_link(const struct places *places, struct place ends[2])
{
    for (unsigned side = 0; ends[0].guid && !ends[1].guid && side < places->snapshot_count;
         side++) {
        const struct fabric *fabric = &places->snapshots[side].fabric;
        uint32_t port = place_find_port(fabric, ends[0]);
        if (port != NONE && fabric_port(fabric, port)->peer != NONE)
            ends[1] = place_of_port(fabric, fabric_port(fabric, port)->peer);
    }
}

const char *place_node_name(const struct places *places, struct arena *arena, struct place place)
{
    const struct node *node = place_find_node(places, place, NULL);
    const struct event_name *named = node ? NULL : name_in_events(places, place.guid);
    if (node)
        return node_title(arena, node);
    return named && !name_is_factory(named->name) ? name_shortened(arena, named->name)
                                                  : arena_format(arena, GUID_FORMAT, place.guid);
}

const char *place_name(const struct places *places, struct arena *arena, struct place place)
{
    const char *node = place_node_name(places, arena, place);
    return place.is_adapter || !place.number
               ? node
               : arena_format(arena, "%s port %u", node, place.number);
}

struct span place_host(const struct places *places, struct place place)
{
    const struct node *node = place_find_node(places, place, NULL);
    const struct event_name *named = node ? NULL : name_in_events(places, place.guid);
    struct node stand_in = {.name = named ? named->name : "",
                            .kind = named && !named->is_switch ? KIND_ADAPTER : KIND_UNKNOWN};
    node_find_host(&stand_in);
    return node_host(node ? node : &stand_in);
}
