#include "src/timeline/host_events.h"

#include "src/site/names.h"

void host_events_begin(struct host_events *filter, const struct timeline *timeline,
                       const struct host_set *hosts)
{
    *filter = (struct host_events){
        timeline, hosts, allocate(timeline->places.graphs.count, sizeof(struct host_way))};
    for (uint32_t i = 0; hosts && timeline->events.count && i < timeline->places.graphs.count; i++)
        host_way_find(&filter->ways[i], timeline->places.graphs.items[i].site->fabric, hosts);
}

void host_events_release(struct host_events *filter)
{
    for (uint32_t i = 0; i < filter->timeline->places.graphs.count; i++)
        host_way_release(&filter->ways[i]);
    free(filter->ways);
}

static uint32_t distance_in(const struct host_way *way, const struct place ends[2])
{
    uint32_t nearest = NONE;
    for (int end = 0; end < 2 && ends[end].guid; end++) {
        uint32_t port = place_find_port(way->fabric, ends[end]);
        if (port == NONE || !host_way_has(way, port))
            return NONE;
        nearest = MIN(nearest, way->distance[fabric_port(way->fabric, port)->node]);
    }
    return MIN(nearest, WHOLE_FABRIC);
}

static uint32_t distance_of(const struct host_events *filter, const struct place ends[2])
{
    const struct places *places = &filter->timeline->places;
    uint32_t nearest = NONE;
    for (int end = 0; end < 2 && ends[end].guid; end++) {
        if (host_set_find(filter->hosts, place_host(places, ends[end])) != NONE)
            return 0;
    }
    for (uint32_t i = 0; ends[0].guid && i < places->graphs.count; i++)
        nearest = MIN(nearest, distance_in(&filter->ways[i], ends));
    return nearest;
}

uint32_t host_events_distance(const struct host_events *filter, const struct event *event)
{
    struct place ends[2];
    if (!filter->hosts || (event->kind >= EVENT_SM_DOWN && event->kind <= EVENT_SM_FAILOVER))
        return WHOLE_FABRIC;
    places_of_event(&filter->timeline->places, event, ends);
    if (ends[0].guid)
        return distance_of(filter, ends);
    if (!event->name)
        return WHOLE_FABRIC;
    return host_set_find(filter->hosts, name_host(event->name)) == NONE ? NONE : 0;
}

uint32_t host_events_interruption_distance(const struct host_events *filter,
                                           const struct interruption *interruption)
{
    const struct timeline *timeline = filter->timeline;
    if (!filter->hosts || interruption->cause > INTERRUPTION_HOST)
        return WHOLE_FABRIC;
    bool is_of_node = interruption->cause >= INTERRUPTION_SWITCH || interruption->link_down == NONE;
    uint32_t nearest =
        is_of_node ? distance_of(filter, (struct place[2]){interruption->subject}) : NONE;
    struct link_down_walk walk = link_downs_of(interruption);
    for (const struct link_down *link_down; (link_down = link_down_next(timeline, &walk));)
        nearest = MIN(nearest, distance_of(filter, link_down->ends));
    return nearest;
}

const char *timeline_missing_hosts(const struct timeline *timeline, struct arena *arena,
                                   const struct host_set *hosts)
{
    AUTO_FREE bool *is_found = allocate(hosts->names.count, sizeof *is_found);
    ARRAY_EACH (const struct dated_graph, graph, timeline->places.graphs)
        host_set_mark_found(hosts, graph->site->fabric, is_found);
    POINTER_EACH (const struct observations, observations, timeline->places.observations) {
        ARRAY_EACH (const struct event_name, named, observations->event_names) {
            uint32_t host = named->is_switch ? NONE : host_set_find(hosts, name_host(named->name));
            if (host != NONE)
                is_found[host] = true;
        }
    }
    return host_set_missing(hosts, arena, is_found);
}
