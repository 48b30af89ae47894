#include "src/timeline/manager_errors.h"

#include "src/fabric/readings.h"

/* The port at which the route arrives, or else the last one that it leaves by. */
static struct place follow_route(const struct fabric *fabric, struct span route)
{
    const struct placed_reading *master = reading_master(fabric, NULL);
    uint32_t port = master ? master->port : NONE;
    uint64_t number;
    span_take(&route, "route 0");
    while (port != NONE && span_take(&route, ",") &&
           span_take_decimal(&route, PORT_NUMBER_MAX, &number)) {
        port = fabric_find_port(fabric, fabric_owner(fabric, port), 0, (uint8_t)number, NULL);
        if (port != NONE && fabric_port(fabric, port)->peer != NONE)
            port = fabric_port(fabric, port)->peer;
        else if (!span_is_empty(route))
            port = NONE;
    }
    return port == NONE ? (struct place){0} : place_of_port(fabric, port);
}

static const char *name_place(const struct places *places, struct arena *arena,
                              const struct event *event)
{
    struct place place = place_of_event(places, event);
    if (place.guid)
        return place_name(places, arena, place);
    if (!event->label)
        return lid_is_valid(event->lid) ? arena_format(arena, "LID %u", event->lid) : NULL;
    for (uint32_t i = places->graphs.count; i-- > 0 && !place.guid;) {
        if (places_share_subnet(places, &places->graphs.items[i], event))
            place = follow_route(places->graphs.items[i].site->fabric, span_of(event->label));
    }
    return place.guid
               ? arena_format(arena, "%s (%s)", place_name(places, arena, place), event->label)
               : event->label;
}

static int compare_errors(const void *left, const void *right)
{
    const struct manager_error *a = left;
    const struct manager_error *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count)
                                : COMPARE(a->first->error_code, b->first->error_code);
}

manager_error_array manager_errors_sum(const struct timeline *timeline, struct arena *arena,
                                       const index_array *events)
{
    manager_error_array errors = {0};
    SCOPED(index_map) by_code = {0};
    SCOPED(index_map) named = {0};
    ARRAY_EACH (const uint32_t, index, *events) {
        const struct event *event = timeline_event(timeline, *index);
        if (!event->error_code)
            continue;
        uint32_t slot = index_map_claim(&by_code, event->error_code, errors.count);
        if (slot >= errors.count)
            ARRAY_PUSH(errors)->first = event;
        struct manager_error *error = &errors.items[slot];
        uint64_t key =
            hash_mix(hash_mix(event->guid[0], hash_text(event->label)),
                     (uint64_t)slot << 32 | (uint64_t)event->lid << 8 | event->number[0]);
        error->last = event;
        error->count += 1 + (uint64_t)event->repeats;
        const char *place =
            index_map_add(&named, key) ? name_place(&timeline->places, arena, event) : NULL;
        if (place)
            *ARRAY_PUSH(error->places) = place;
    }
    ARRAY_SORT(errors, compare_errors);
    return errors;
}

void manager_errors_release(manager_error_array *errors)
{
    ARRAY_EACH (struct manager_error, error, *errors)
        free(error->places.items);
    free(errors->items);
}
