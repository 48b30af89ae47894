/* Finds the links of one switch or host that went down together, and blames that node. */
#include "src/timeline/timeline.h"

/* Without a topology, this many links of one switch going down together stand for all of them. */
enum { LINKS_OF_UNKNOWN_SWITCH = 8, LINKS_OF_SWITCH_MIN = 3 };

/* The link_downs that began within SAME_MOMENT of the first of them. */
struct burst {
    const struct link_down *first;
    uint64_t first_guid;
    uint32_t links, links_to_hosts;
    uint32_t interruption;
    bool has_several_ports; /* of a host. The planes of one cable share a GUID, and are no reboot */
    bool is_told_by_owner;  /* OpenSM read it from the switch, which therefore runs */
};

struct bursts {
    struct timeline *timeline;
    struct burst *all;
    uint32_t *of_end;           /* two to a link_down; NONE for an unknown end */
    struct index_map announced; /* the interruptions of switches, by moment_key */
};

/* What is taken for the cause of a link going down, from the surest to the least sure. A spine
 * loses all its links when its leaves die, so those go first. */
enum suspect { SUSPECT_ANNOUNCED, SUSPECT_LEAF, SUSPECT_ANY };

/* One port that goes down again and again is not many links. */
static bool is_first_of_port(const struct timeline *timeline, const struct burst *burst,
                             uint32_t slot)
{
    uint32_t earlier = timeline->link_downs.items[slot / 2].earlier[slot % 2];
    return earlier == NONE || &timeline->link_downs.items[earlier] < burst->first;
}

static void find_bursts(struct bursts *bursts)
{
    const struct timeline *timeline = bursts->timeline;
    const struct places *places = &timeline->places;
    SCOPED(index_map) latest = {0};
    for (uint32_t slot = 0; slot < 2 * timeline->link_downs.count; slot++) {
        const struct link_down *link_down = &timeline->link_downs.items[slot / 2];
        struct place end = link_down->ends[slot % 2];
        if (!end.guid)
            continue;
        struct span host = place_is_on_host(places, end) ? place_host(places, end) : span_of("");
        uint64_t owner = span_is_empty(host) ? end.guid : hash_span(host);
        uint32_t index = index_map_get(&latest, owner);
        if (index == NONE || link_down->start - bursts->all[index].first->start > SAME_MOMENT) {
            index_map_set(&latest, owner, index = slot);
            bursts->all[index] = (struct burst){link_down, end.guid, .interruption = NONE};
        }
        struct burst *burst = &bursts->all[bursts->of_end[slot] = index];
        burst->is_told_by_owner |= timeline_event(timeline, link_down->event)->from_opensm &&
                                   !link_down->ends[1].guid && link_down->ends[0].number;
        burst->has_several_ports |= end.guid != burst->first_guid;
        if (is_first_of_port(timeline, burst, slot)) {
            burst->links++;
            burst->links_to_hosts += place_is_on_host(places, link_down->ends[!(slot % 2)]);
        }
    }
}

/* How many ports the place's host has in its subnet; 0 where no graph says. */
static uint32_t count_host_ports(const struct places *places, struct place place)
{
    uint32_t fewest = NONE;
    ARRAY_EACH (const struct dated_graph, graph, places->graphs) {
        uint32_t node = place_node_in(graph->site->fabric, place);
        uint32_t host = node == NONE ? NONE : site_thing(graph->site, THING_HOST, node);
        if (host == NONE)
            continue;
        uint32_t ports = 0;
        THING_EACH_MEMBER (graph->site, THING_HOST, host, adapter)
            ports += fabric_node(graph->site->fabric, *adapter)->port_count;
        fewest = MIN(fewest, ports);
    }
    return fewest == NONE ? 0 : fewest;
}

struct switch_links {
    bool is_known; /* some graph has the switch */
    uint32_t all, to_switches;
};

static struct switch_links count_switch_links(const struct places *places, struct place place)
{
    const struct site *site;
    const struct node *node = place_find_node(places, place, &site);
    struct switch_links links = {.is_known = node};
    if (!node)
        return links;
    NODE_EACH_PORT (site->fabric, node, port) {
        const struct node *far = fabric_neighbour(site->fabric, port);
        links.all += far && !far->is_built_in;
        links.to_switches += node_is_switch(far);
    }
    return links;
}

/* Whether so many links went down that the switch or host at `end` itself did. */
static bool is_whole(const struct places *places, const struct burst *burst, struct place end)
{
    if (burst->links < 2)
        return false;
    if (place_is_on_host(places, end))
        return burst->has_several_ports && burst->links >= count_host_ports(places, end);
    if (burst->is_told_by_owner)
        return false;
    struct switch_links links = count_switch_links(places, end);
    if (!links.is_known)
        return burst->links >= LINKS_OF_UNKNOWN_SWITCH;
    /* A leaf that keeps its uplinks has only lost its hosts. */
    return burst->links >= MAX((uint32_t)LINKS_OF_SWITCH_MIN, (links.all * 4 + 4) / 5) &&
           !(links.to_switches && burst->links == burst->links_to_hosts);
}

static uint64_t moment_key(uint64_t guid, int64_t time)
{
    return hash_mix(guid, (uint64_t)(time / SAME_MOMENT));
}

static uint32_t announced_at(const struct bursts *bursts, uint64_t guid, int64_t time)
{
    for (int64_t step = -1; bursts->announced.count && step <= 1; step++) {
        uint32_t index =
            index_map_get(&bursts->announced, moment_key(guid, time + step * SAME_MOMENT));
        if (index != NONE &&
            llabs(bursts->timeline->interruptions.items[index].start - time) <= SAME_MOMENT)
            return index;
    }
    return NONE;
}

static void add_link_down(struct timeline *timeline, uint32_t index, uint32_t to)
{
    struct link_down *link_down = &timeline->link_downs.items[index];
    struct interruption *interruption = &timeline->interruptions.items[to];
    bool is_announced = timeline_event(timeline, interruption->event)->kind >= EVENT_SWITCH_DOWN &&
                        interruption->outcome == OUTCOME_CAME_BACK;
    link_down->interruption = to;
    interruption->link_down = MIN(interruption->link_down, index);
    interruption->link_down_count++;
    interruption->still_down += link_down->outcome == OUTCOME_NEVER;
    interruption->start = MIN(interruption->start, link_down->start);
    if (link_down->outcome == OUTCOME_CAME_BACK && !is_announced &&
        (!interruption->end || link_down->end < interruption->end))
        interruption->end = link_down->end;
    interruption->outcome = MIN(interruption->outcome, link_down->outcome);
}

static uint32_t find_larger_cause(const struct bursts *bursts, const struct burst *burst,
                                  struct place end, enum suspect suspect)
{
    struct timeline *timeline = bursts->timeline;
    bool is_host = place_is_on_host(&timeline->places, end);
    if (suspect == SUSPECT_ANNOUNCED)
        return is_host ? NONE : announced_at(bursts, end.guid, burst->first->start);
    if ((suspect == SUSPECT_LEAF && (is_host || !burst->links_to_hosts)) ||
        !is_whole(&timeline->places, burst, end))
        return NONE;
    return interruption_begin(timeline, is_host ? INTERRUPTION_HOST : INTERRUPTION_SWITCH,
                              is_host ? end : (struct place){.guid = end.guid},
                              burst->first->event);
}

static void try_suspect(const struct bursts *bursts, uint32_t slot, enum suspect suspect)
{
    const struct link_down *link_down = &bursts->timeline->link_downs.items[slot / 2];
    if (link_down->interruption != NONE || bursts->of_end[slot] == NONE)
        return;
    struct burst *burst = &bursts->all[bursts->of_end[slot]];
    if (burst->interruption == NONE)
        burst->interruption = find_larger_cause(bursts, burst, link_down->ends[slot % 2], suspect);
    if (burst->interruption == NONE)
        return;
    add_link_down(bursts->timeline, slot / 2, burst->interruption);
    if (suspect == SUSPECT_ANY || bursts->of_end[slot ^ 1] == NONE)
        return;
    /* It is explained, and so says nothing of the switch at its other end. */
    struct burst *far = &bursts->all[bursts->of_end[slot ^ 1]];
    if (suspect == SUSPECT_ANNOUNCED || !far->links_to_hosts)
        far->links -= is_first_of_port(bursts->timeline, far, slot ^ 1);
}

void timeline_fold_link_downs(struct timeline *timeline)
{
    uint32_t slots = 2 * timeline->link_downs.count;
    struct bursts bursts = {
        timeline, allocate(slots, sizeof(struct burst)), allocate_indexes(slots), {0}};
    ARRAY_EACH (const struct interruption, known, timeline->interruptions) {
        /* A switch with one link to other switches is out of sight whenever that link is down. */
        if (known->cause == INTERRUPTION_SWITCH &&
            count_switch_links(&timeline->places, known->subject).to_switches != 1)
            index_map_claim(&bursts.announced, moment_key(known->subject.guid, known->start),
                            known->serial);
    }
    find_bursts(&bursts);
    for (enum suspect suspect = SUSPECT_ANNOUNCED; suspect <= SUSPECT_ANY; suspect++) {
        for (uint32_t slot = 0; slot < slots; slot++)
            try_suspect(&bursts, slot, suspect);
    }
    for (uint32_t index = 0; index < timeline->link_downs.count; index++) {
        const struct link_down *link_down = &timeline->link_downs.items[index];
        if (link_down->interruption == NONE)
            add_link_down(timeline, index,
                          interruption_begin(timeline, INTERRUPTION_LINK, link_down->ends[0],
                                             link_down->event));
    }
    free(bursts.all);
    free(bursts.of_end);
    index_map_release(&bursts.announced);
}
