#include "src/analysis/expected/restoring.h"

#include "src/fabric/subjects.h"
#include "src/site/names.h"

void restoring_begin(struct restoring *restoring, struct result *result)
{
    const struct site *site = result_site(result, AFTER);
    *restoring = (struct restoring){result, site, .has_changed = false};
    fabric_edit_begin(&restoring->edit, site->fabric);
    for (uint32_t i = 0; i < result->timeline->link_downs.count * 2; i++) {
        struct place end = result->timeline->link_downs.items[i / 2].ends[i % 2];
        if (end.number > 2 && !end.is_adapter)
            index_map_set(&restoring->has_high_port, end.guid, 0);
    }
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *chip = fabric_node(site->fabric, *index);
        if (site_size(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, *index)) > 1 &&
            !span_is_empty(node_system(chip)))
            index_map_claim(&restoring->box_by_name, hash_span(node_system(chip)), *index);
    }
}

void restoring_finish(struct restoring *restoring)
{
    struct result *result = restoring->result;
    if (restoring->has_changed) {
        result->restored = arena_allocate(&result->arena, sizeof *result->restored);
        snapshot_derive(result->restored, result->snapshots[AFTER], &restoring->edit,
                        &result->options.policy->site);
        result->snapshots[BEFORE] = result->restored;
    } else {
        fabric_edit_release(&restoring->edit);
    }
    index_map_release(&restoring->node_by_guid);
    index_map_release(&restoring->port_by_key);
    index_map_release(&restoring->box_by_name);
    index_map_release(&restoring->has_high_port);
}

uint32_t restoring_find_node(const struct restoring *restoring, uint64_t guid)
{
    uint32_t port = place_find_port(restoring->site->fabric, (struct place){.guid = guid});
    uint32_t node = port == NONE ? index_map_get(&restoring->site->fabric->by_port_guid, guid)
                                 : fabric_port(restoring->site->fabric, port)->node;
    return node == NONE ? index_map_get(&restoring->node_by_guid, guid) : node;
}

/* Events may call a chip by the name of its box. */
static void put_into_box(struct restoring *restoring, struct node *chip)
{
    struct span system = span_is_empty(node_system(chip)) ? span_of(chip->name) : node_system(chip);
    uint32_t own = restoring->edit.nodes.count;
    uint32_t sibling = *chip->name && !name_is_factory(chip->name)
                           ? index_map_claim(&restoring->box_by_name, hash_span(system), own)
                           : own;
    const struct node *other = sibling == own ? NULL : &restoring->edit.nodes.items[sibling];
    const char *unit = other ? strrchr(other->name, '/') : NULL;
    chip->system_guid = other ? other->system_guid : chip->guid;
    if (unit && !strchr(chip->name, '/'))
        chip->name = arena_format(&restoring->result->arena, "%.*s/%04x", (int)(unit - other->name),
                                  other->name, (unsigned)(chip->guid & 0xffff));
}

uint32_t restore_node(struct restoring *restoring, struct place place, struct origin origin)
{
    uint32_t index = restoring_find_node(restoring, place.guid);
    if (index != NONE)
        return index;
    const struct places *places = &restoring->result->timeline->places;
    struct node node = {.guid = place.guid,
                        .name = place_description(places, place),
                        .origin = origin,
                        .kind = place_is_switch(places, place) ||
                                        index_map_has(&restoring->has_high_port, place.guid)
                                    ? KIND_SWITCH
                                    : KIND_ADAPTER,
                        .is_restored = true,
                        .name_may_be_cut = true};
    if (node_is_switch(&node))
        put_into_box(restoring, &node);
    else if (describes_aggregation_node(node.name))
        node.kind = KIND_AGGREGATION;
    else if (describes_built_in_router(node.name))
        node.kind = KIND_ROUTER;
    index = fabric_edit_add_node(&restoring->edit, node);
    index_map_set(&restoring->node_by_guid, place.guid, index);
    if (!node_is_switch(&node))
        index_map_set(&restoring->port_by_key, hash_mix(place.guid, 0),
                      fabric_edit_add_port(&restoring->edit, index,
                                           (struct port){.guid = place.guid, .origin = origin}));
    restoring->has_changed = true;
    return index;
}

uint32_t restore_port(struct restoring *restoring, struct place place, struct origin origin)
{
    uint32_t node = restore_node(restoring, place, origin);
    bool is_switch = node_is_switch(&restoring->edit.nodes.items[node]);
    uint64_t key = hash_mix(place.guid, is_switch ? place.number : 0);
    uint32_t port = place_find_port(restoring->site->fabric, place);
    port = port == NONE ? index_map_get(&restoring->port_by_key, key) : port;
    if (port != NONE &&
        (is_switch ? place.number != 0 : restoring_port(restoring, port)->peer == NONE))
        return port;
    port = fabric_edit_add_port(
        &restoring->edit, node,
        (struct port){.guid = place.guid, .origin = origin, .number = place.number});
    index_map_set(&restoring->port_by_key, key, port);
    return port;
}

void restore_link(struct restoring *restoring, uint32_t near, uint32_t far, struct origin origin)
{
    /* No event gives a rate, but a plane is known by its own. */
    struct rate rate = {0};
    const uint32_t ends[] = {near, far};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const struct node *node = restoring_owner(restoring, ends[i]);
        if (node->plane ||
            (node->is_restored && node_is_switch(node) && restoring->site->connector_of))
            rate = (struct rate){1, SPEED_XDR};
    }
    fabric_edit_link(&restoring->edit, ends, rate, origin);
    restoring->has_changed = true;
}

void restore_link_to_unknown(struct restoring *restoring, uint32_t near, struct origin origin)
{
    const struct fabric *fabric = restoring->site->fabric;
    uint32_t planes[PLANES_MAX];
    for (unsigned i = near < fabric->ports.count
                          ? site_planes_of_connector(restoring->site, near, planes)
                          : 0;
         i-- > 0;) {
        if (fabric_port(fabric, planes[i])->peer_kind != KIND_ADAPTER)
            continue;
        struct place far = {fabric_port(fabric, fabric_port(fabric, planes[i])->peer)->guid,
                            fabric_owner(fabric, near)->plane, false, FOUND_BY_GUID};
        restore_link(restoring, near, restore_port(restoring, far, origin), origin);
        return;
    }
    /* A pasted node is in no scan, so nobody misses it. */
    uint64_t guid = stand_in_guid(NULL, span_of(""), span_of("peer"), near);
    uint32_t nobody = fabric_edit_add_node(
        &restoring->edit, (struct node){.guid = guid, .name = "", .origin = origin});
    restore_link(restoring, near,
                 fabric_edit_add_port(&restoring->edit, nobody,
                                      (struct port){.guid = guid, .is_assumed = true}),
                 origin);
    restoring->edit.nodes.items[nobody].is_pasted = true;
}
