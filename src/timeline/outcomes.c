/* What other evidence says of an interruption: that its switch or subnet manager is back although
 * no event says so, that it was an upgrade, or that it was a reboot. */
#include "src/model/event.h"
#include "src/site/node_readings.h"
#include "src/timeline/timeline.h"

/* An image takes a while to load before the switch restarts. */
#define UPGRADE_SPAN HOUR
/* A node is away for some minutes before its uptime starts to count. */
#define BOOT_DURATION (10 * MINUTE)

static bool shows_master(const struct event *event)
{
    bool is_of_topology = event->kind >= EVENT_LINK_DOWN && event->kind <= EVENT_SWITCH_UP;
    return is_of_topology || event->kind == EVENT_SM_UP || event->meaning == MEANS_MASTER_AT_WORK;
}

/* Only a master sees links change. UFM may pass on what it saw a moment before. */
bool timeline_shows_master_since(const struct timeline *timeline, uint32_t first, int64_t last_word,
                                 unsigned subnet)
{
    bool is_shown = false;
    for (uint32_t index = first; index < timeline->events.count; index++) {
        const struct event *event = timeline_event(timeline, index);
        if (subnet && !is_of_subnet(event->subnet, subnet))
            continue;
        if (event->kind == EVENT_SM_DOWN && event->time >= last_word) {
            last_word = event->time;
            is_shown = false;
        }
        is_shown |=
            shows_master(event) && event->time - last_word > (event->from_opensm ? 0 : SAME_MOMENT);
    }
    return is_shown;
}

static bool is_back(const struct timeline *timeline, const struct interruption *interruption)
{
    bool is_of_manager = interruption->cause == INTERRUPTION_SUBNET_MANAGER;
    unsigned subnet = timeline_event(timeline, interruption->event)->subnet;
    if (!is_of_manager && interruption->cause != INTERRUPTION_SWITCH)
        return false;
    ARRAY_EACH (const struct dated_graph, graph, timeline->places.graphs) {
        const struct fabric *fabric = graph->site->fabric;
        if (graph->time > interruption->start &&
            (is_of_manager ? is_of_subnet(subnet, graph->subnet) && reading_master(fabric, NULL)
                           : place_find_port(fabric, interruption->subject) != NONE))
            return true;
    }
    return is_of_manager &&
           timeline_shows_master_since(timeline, interruption->event, interruption->start, subnet);
}

/* The chips of one box are upgraded together, and UFM names only one of them. */
static uint64_t upgrade_key(const struct places *places, struct place place, int64_t time)
{
    const struct site *site;
    const struct node *node = place_find_node(places, place, &site);
    if (node_is_switch(node)) {
        uint32_t chassis =
            site_thing(site, THING_CHASSIS, (uint32_t)(node - site->fabric->nodes.items));
        place.guid = fabric_node(site->fabric, *site_members(site, THING_CHASSIS, chassis))->guid;
    }
    return hash_mix(place.guid, (uint64_t)(time / UPGRADE_SPAN));
}

static bool is_upgrade(const struct timeline *timeline, const struct index_map *upgrades,
                       const struct interruption *interruption)
{
    int64_t start = interruption->start;
    for (int64_t time = start - UPGRADE_SPAN; upgrades->count && time <= start + UPGRADE_SPAN;
         time += UPGRADE_SPAN) {
        uint32_t event =
            index_map_get(upgrades, upgrade_key(&timeline->places, interruption->subject, time));
        if (event != NONE && llabs(timeline_event(timeline, event)->time - start) <= UPGRADE_SPAN)
            return true;
    }
    return false;
}

bool place_booted_around(const struct places *places, struct place place, int64_t time)
{
    ARRAY_EACH (const struct dated_graph, graph, places->graphs) {
        const struct fabric *fabric = graph->site->fabric;
        uint32_t node = place_node_in(fabric, place);
        int64_t boot =
            node == NONE ? TIME_UNKNOWN : reading_boot_time(fabric, fabric_node(fabric, node));
        if (boot && llabs(boot - time) <= BOOT_DURATION)
            return true;
    }
    return false;
}

void timeline_find_outcomes(struct timeline *timeline)
{
    const struct places *places = &timeline->places;
    SCOPED(index_map) upgrades = {0};
    for (uint32_t i = 0; timeline->interruptions.count && i < timeline->events.count; i++) {
        const struct event *event = timeline_event(timeline, i);
        if (event->kind == EVENT_SYMPTOM && event_meaning(event) == MEANS_UPGRADE)
            index_map_set(&upgrades,
                          upgrade_key(places, place_of_event(places, event), event->time), i);
    }
    ARRAY_EACH (struct interruption, interruption, timeline->interruptions) {
        bool is_of_switch = interruption->cause == INTERRUPTION_SWITCH;
        if (interruption->outcome == OUTCOME_NEVER && is_back(timeline, interruption))
            interruption->outcome = OUTCOME_BACK_UNDATED;
        interruption->is_upgrade = is_of_switch && is_upgrade(timeline, &upgrades, interruption);
        interruption->is_proven_reboot =
            (is_of_switch || interruption->cause == INTERRUPTION_HOST) &&
            place_booted_around(places, interruption->subject, interruption->start);
    }
}
