#include "src/timeline/places.h"

#include <stdio.h>

#include "src/site/names.h"

#define LID_LIFETIME (15 * MINUTE)

void places_release(struct places *places)
{
    ARRAY_EACH (struct dated_graph, graph, places->graphs) {
        index_map_release(&graph->by_name);
        index_map_release(&graph->by_lid);
        index_map_release(&graph->by_system_guid);
    }
    free(places->graphs.items);
    free(places->observations.items);
}

void dated_graph_index(struct dated_graph *graph)
{
    const struct fabric *fabric = graph->site->fabric;
    SCOPED(arena) arena = {0};
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        index_map_claim_uniquely(&graph->by_name, hash_text(name_shortened(&arena, node->name)),
                                 index);
        if (node_is_switch(node) && node->system_guid)
            index_map_claim(&graph->by_system_guid, node->system_guid,
                            site_box(graph->site, index));
        if (node->host)
            index_map_claim_uniquely(&graph->by_name, hash_text(node->host), index);
        NODE_EACH_PORT (fabric, node, port) {
            if (lid_is_valid(fabric_port(fabric, port)->lid))
                index_map_claim_uniquely(&graph->by_lid, fabric_port(fabric, port)->lid, port);
        }
    }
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

uint32_t place_node_in(const struct fabric *fabric, struct place place)
{
    uint32_t node = index_map_get(&fabric->by_port_guid, place.guid);
    if (node != NONE)
        return node;
    node = index_map_get(&fabric->by_node_guid, place.guid);
    return node != NONE && node_is_switch(fabric_node(fabric, node)) ? node : NONE;
}

uint32_t place_find_port(const struct fabric *fabric, struct place place)
{
    uint32_t node = place_node_in(fabric, place);
    return node == NONE ? NONE
                        : fabric_find_port(fabric, fabric_node(fabric, node), place.guid,
                                           place.is_adapter ? 0 : place.number, NULL);
}

const struct node *place_find_node(const struct places *places, struct place place,
                                   const struct site **site)
{
    ARRAY_EACH (const struct dated_graph, graph, places->graphs) {
        uint32_t node = place_node_in(graph->site->fabric, place);
        if (site)
            *site = graph->site;
        if (node != NONE)
            return fabric_node(graph->site->fabric, node);
    }
    return NULL;
}

unsigned places_subnet_of_guid(const struct places *places, uint64_t guid)
{
    ARRAY_EACH (const struct dated_graph, graph, places->graphs) {
        if (place_node_in(graph->site->fabric, (struct place){.guid = guid}) != NONE)
            return graph->subnet;
    }
    return 0;
}

/* For a GUID that no graph has. The name is NULL where the events give none. */
static struct event_name name_in_events(const struct places *places, uint64_t guid)
{
    POINTER_EACH (const struct observations, observations, places->observations) {
        uint32_t index = index_map_get(&observations->name_by_guid, guid);
        if (index != NONE)
            return observations->event_names.items[index];
    }
    return (struct event_name){0};
}

bool place_is_switch(const struct places *places, struct place place)
{
    const struct node *node = place_find_node(places, place, NULL);
    return node ? node_is_switch(node) : name_in_events(places, place.guid).is_switch;
}

bool place_is_on_host(const struct places *places, struct place place)
{
    const struct node *node =
        place.is_adapter || !place.guid ? NULL : place_find_node(places, place, NULL);
    return place.is_adapter || (node && node->kind == KIND_ADAPTER);
}

static struct place place_by_guid(const struct places *places, uint64_t guid, uint8_t number)
{
    struct place place = {.guid = guid, .number = number};
    const struct site *site;
    const struct node *node = guid ? place_find_node(places, place, &site) : NULL;
    if (node_is_switch(node))
        return (struct place){.guid = node->guid, .number = number};
    if (node) {
        uint32_t port = fabric_find_port(site->fabric, node, guid, 0, NULL);
        return port == NONE ? place : place_of_port(site->fabric, port);
    }
    /* A box of several chips stands for itself by its first. */
    ARRAY_EACH (const struct dated_graph, graph, places->graphs) {
        uint32_t chip = guid && !number ? index_map_get(&graph->by_system_guid, guid) : NONE;
        if (chip != NONE)
            return (struct place){.guid = fabric_node(graph->site->fabric, chip)->guid};
    }
    struct event_name named = guid ? name_in_events(places, guid) : (struct event_name){0};
    place.is_adapter = named.name && !named.is_switch;
    return place;
}

static uint8_t number_of_label(const struct places *places, struct place owner, const char *label)
{
    const struct site *site;
    const struct node *node = place_find_node(places, owner, &site);
    uint32_t port = node_is_switch(node) ? fabric_find_port(site->fabric, node, 0, 0, label) : NONE;
    uint64_t number;
    if (port != NONE)
        return fabric_port(site->fabric, port)->number;
    if (span_to_decimal(span_of(label), PORT_NUMBER_MAX, &number))
        return (uint8_t)number;
    return node && node_has_split_ports(node) ? 0 : label_number_on_quantum2(span_of(label));
}

static struct place place_by_name(const struct places *places, const struct event *event)
{
    char with_label[256];
    snprintf(with_label, sizeof with_label, "%s %.*s", event->name,
             event->label ? (int)strcspn(event->label, "/") : 0, event->label ? event->label : "");
    ARRAY_EACH (const struct dated_graph, graph, places->graphs) {
        const struct fabric *fabric = graph->site->fabric;
        uint32_t node = index_map_get(&graph->by_name, hash_text(with_label));
        node = node < AMBIGUOUS ? node : index_map_get(&graph->by_name, hash_text(event->name));
        if (node < AMBIGUOUS && (!event->subnet || event->subnet == graph->subnet) &&
            (node_is_switch(fabric_node(fabric, node)) ||
             fabric_node(fabric, node)->port_count == 1)) {
            struct place place = place_of_port(fabric, fabric_node(fabric, node)->first_port);
            place.found_by = FOUND_BY_NAME;
            return place;
        }
    }
    return (struct place){0};
}

bool places_have_several_subnets(const struct places *places)
{
    const struct dated_graph *graphs = places->graphs.items;
    return graphs && graphs[0].subnet != graphs[places->graphs.count - 1].subnet;
}

bool places_share_subnet(const struct places *places, const struct dated_graph *graph,
                         const struct event *event)
{
    return event->subnet ? event->subnet == graph->subnet : !places_have_several_subnets(places);
}

static struct place place_by_lid(const struct places *places, const struct event *event)
{
    ARRAY_EACH (const struct dated_graph, graph, places->graphs) {
        uint32_t port = index_map_get(&graph->by_lid, event->lid);
        if (port < AMBIGUOUS && places_share_subnet(places, graph, event) &&
            llabs(graph->time - event->time) <= LID_LIFETIME) {
            struct place place = place_of_port(graph->site->fabric, port);
            place.number = place.is_adapter ? place.number : event->number[0];
            place.found_by = FOUND_BY_LID;
            return place;
        }
    }
    return (struct place){0};
}

struct place place_of_event(const struct places *places, const struct event *event)
{
    struct place place =
        place_by_guid(places, event->guid_is_of_system ? 0 : event->guid[0], event->number[0]);
    if (!place.guid && event->name)
        place = place_by_name(places, event);
    else if (!place.guid && lid_is_valid(event->lid))
        place = place_by_lid(places, event);
    if (place.guid && !place.is_adapter && !place.number && event->label)
        place.number = number_of_label(places, place, event->label);
    return place;
}

void places_of_event(const struct places *places, const struct event *event, struct place ends[2])
{
    ends[0] = place_of_event(places, event);
    ends[1] = place_by_guid(places, event->guid[1], event->number[1]);
}

const char *place_description(const struct places *places, struct place place)
{
    const struct node *node = place_find_node(places, place, NULL);
    const char *name = node ? node->name : name_in_events(places, place.guid).name;
    return name ? name : "";
}

const char *place_node_name(const struct places *places, struct arena *arena, struct place place)
{
    const struct node *node = place_find_node(places, place, NULL);
    if (node)
        return node_title(arena, node);
    const char *name = name_in_events(places, place.guid).name;
    return name && !name_is_factory(name) ? name_shortened(arena, name)
                                          : guid_digits(arena, place.guid);
}

const char *place_name(const struct places *places, struct arena *arena, struct place place)
{
    const char *node = place_node_name(places, arena, place);
    const struct site *site;
    if (place.is_adapter || !place.number)
        return node;
    uint32_t port =
        place_find_node(places, place, &site) ? place_find_port(site->fabric, place) : NONE;
    const char *face = port == NONE ? NULL : panel_face(site->fabric, arena, port);
    return arena_format(arena, face ? "%s port %u (%s)" : "%s port %u", node, place.number, face);
}

struct span place_host(const struct places *places, struct place place)
{
    const struct node *node = place_find_node(places, place, NULL);
    if (node)
        return node_host(node);
    struct event_name named = name_in_events(places, place.guid);
    return name_host(named.name && !named.is_switch ? named.name : "");
}
