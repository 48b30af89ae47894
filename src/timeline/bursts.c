#include "src/timeline/bursts.h"

/* Without a topology, this many links of one switch going down together stand for all of them. */
enum { LINKS_OF_UNKNOWN_SWITCH = 8, LINKS_OF_SWITCH_MIN = 3 };

static uint64_t owner_key(const struct timeline *timeline, struct place end)
{
    struct span host =
        place_is_on_host(&timeline->places, end) ? place_host(&timeline->places, end) : span_of("");
    return span_is_empty(host) ? end.guid : hash_span(host);
}

/* One port that goes down again and again is not many links. */
bool burst_counts(const struct burst *burst, const struct link_down *link_down, unsigned end)
{
    return link_down->earlier[end] == NONE || link_down->earlier[end] < burst->first_link_down;
}

uint32_t *find_bursts(const struct timeline *timeline, struct burst *bursts)
{
    struct index_map latest = {0};
    uint32_t *burst_of = allocate_indexes(2 * (size_t)timeline->link_downs.count);
    for (uint32_t slot = 0; slot < 2 * timeline->link_downs.count; slot++) {
        const struct link_down *link_down = &timeline->link_downs.items[slot / 2];
        if (!link_down->ends[slot % 2].guid)
            continue;
        uint64_t key = owner_key(timeline, link_down->ends[slot % 2]);
        uint32_t burst = index_map_get(&latest, key);
        if (burst == NONE ||
            link_down->start - timeline->link_downs.items[bursts[burst].first_link_down].start >
                SAME_MOMENT) {
            bursts[burst = slot] = (struct burst){.first_link_down = slot / 2,
                                                  .interruption = NONE,
                                                  .first_guid = link_down->ends[slot % 2].guid};
            index_map_set(&latest, key, burst);
        }
        bool counts = burst_counts(&bursts[burst], link_down, slot % 2);
        bursts[burst].links += counts;
        bursts[burst].is_told_by_owner |= timeline_event(timeline, link_down->event)->from_opensm &&
                                          !link_down->ends[1].guid && link_down->ends[0].number;
        bursts[burst].has_several_ports |=
            link_down->ends[slot % 2].guid != bursts[burst].first_guid;
        bursts[burst].links_to_hosts +=
            counts && place_is_on_host(&timeline->places, link_down->ends[!(slot % 2)]);
        burst_of[slot] = burst;
    }
    index_map_release(&latest);
    return burst_of;
}

bool burst_is_whole(const struct timeline *timeline, const struct burst *burst, struct place end)
{
    if (burst->links < 2)
        return false;
    if (place_is_on_host(&timeline->places, end))
        return burst->has_several_ports &&
               burst->links >= place_count_host_ports(&timeline->places, end);
    if (burst->is_told_by_owner)
        return false;
    const struct site *site;
    const struct node *node = place_find_node(&timeline->places, end, &site);
    if (!node)
        return burst->links >= LINKS_OF_UNKNOWN_SWITCH;
    uint32_t links = 0;
    bool has_switch_links = false;
    NODE_EACH_PORT (site->fabric, node, port) {
        const struct node *far = fabric_neighbour(site->fabric, port);
        links += far && !far->is_built_in;
        has_switch_links |= node_is_switch(far);
    }
    /* A leaf that keeps its uplinks has only lost its hosts. */
    return burst->links >= MAX((uint32_t)LINKS_OF_SWITCH_MIN, (links * 4 + 4) / 5) &&
           !(has_switch_links && burst->links == burst->links_to_hosts);
}
