/* Switches that went down because they were upgraded. */
#include "src/base/memory.h"
#include "src/model/event.h"
#include "src/model/ufm_types.h"
#include "src/timeline/timeline.h"

/* An image takes a while to load before the switch restarts. */
#define UPGRADE_SPAN HOUR

static uint64_t hour_key(uint64_t guid, int64_t time)
{
    return hash_mix(guid, (uint64_t)(time / UPGRADE_SPAN));
}

/* The chips of one box are upgraded together, and UFM names only one of them. */
static uint64_t box_key(const struct places *places, struct place place)
{
    const struct site *site;
    const struct node *node = place_find_node(places, place, &site);
    if (!node_is_switch(node))
        return place.guid;
    uint32_t chassis =
        site_thing(site, THING_CHASSIS, (uint32_t)(node - site->fabric->nodes.items));
    return fabric_node(site->fabric, *site_members(site, THING_CHASSIS, chassis))->guid;
}

void timeline_find_upgrades(struct timeline *timeline)
{
    struct index_map upgrades = {0};
    for (uint32_t index = 0; timeline->interruptions.count && index < timeline->events.count;
         index++) {
        const struct event *event = timeline_event(timeline, index);
        struct place ends[2];
        if (event->kind != EVENT_SYMPTOM || event_meaning(event) != MEANS_UPGRADE)
            continue;
        places_of_event(&timeline->places, event, ends);
        index_map_set(&upgrades, hour_key(box_key(&timeline->places, ends[0]), event->time), index);
    }
    ARRAY_EACH (struct interruption, interruption, timeline->interruptions) {
        for (int64_t step = -1;
             upgrades.count && interruption->cause == INTERRUPTION_SWITCH && step <= 1; step++) {
            uint32_t index =
                index_map_get(&upgrades, hour_key(box_key(&timeline->places, interruption->subject),
                                                  interruption->start + step * UPGRADE_SPAN));
            interruption->is_upgrade |=
                index != NONE &&
                llabs(timeline_event(timeline, index)->time - interruption->start) <= UPGRADE_SPAN;
        }
    }
    index_map_release(&upgrades);
}
