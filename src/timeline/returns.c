/* A switch or a subnet manager can be back although no event says so. */
#include "src/base/memory.h"
#include "src/fabric/readings.h"
#include "src/model/event.h"
#include "src/timeline/timeline.h"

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

static bool later_scan_shows_it(const struct timeline *timeline,
                                const struct interruption *interruption)
{
    unsigned subnet = timeline_event(timeline, interruption->event)->subnet;
    ARRAY_EACH (const struct dated_graph, graph, timeline->places.graphs) {
        const struct fabric *fabric = graph->site->fabric;
        if (graph->time > interruption->start &&
            (interruption->cause == INTERRUPTION_SWITCH
                 ? place_find_port(fabric, interruption->subject) != NONE
                 : is_of_subnet(subnet, graph->subnet) && reading_master(fabric, NULL)))
            return true;
    }
    return false;
}

void timeline_find_returns(struct timeline *timeline)
{
    ARRAY_EACH (struct interruption, interruption, timeline->interruptions) {
        bool is_of_manager = interruption->cause == INTERRUPTION_SUBNET_MANAGER;
        if (interruption->outcome == OUTCOME_NEVER &&
            (is_of_manager || interruption->cause == INTERRUPTION_SWITCH) &&
            (later_scan_shows_it(timeline, interruption) ||
             (is_of_manager &&
              timeline_shows_master_since(timeline, interruption->event, interruption->start,
                                          timeline_event(timeline, interruption->event)->subnet))))
            interruption->outcome = OUTCOME_BACK_UNDATED;
    }
}
