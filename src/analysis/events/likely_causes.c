/* An alarm of what was then lost belongs to that loss, and is its likely cause if it came just
 * before. */
#include "src/analysis/events/events.h"

/* Heat and a failed supply take a while to bring a switch down. */
#define SHORTLY (30 * MINUTE)

static uint64_t key_at(const struct result *result, const struct finding *finding, unsigned index)
{
    if (index >= finding->port_count)
        return place_key(finding->absent[index - finding->port_count].place);
    struct port_ref ref = finding->ports[index];
    return place_key(place_of_port(result_fabric(result, ref.side), ref.port));
}

bool alarm_precedes(const struct finding *alarm, int64_t time)
{
    return alarm->is_from_events && time && alarm->facts.events.first->time <= time + SAME_MOMENT &&
           alarm->facts.events.last->time >= time - SHORTLY;
}

void tie_alarms_to_losses(struct result *result, uint32_t first)
{
    SCOPED(index_map) loss_at = {0};
    for (uint32_t index = 0; first < result->findings.count && index < first; index++) {
        const struct finding *loss = &result->findings.items[index];
        bool is_loss = class_has(loss->class, TRAIT_ABSENCE) || loss->link_down != NONE;
        for (unsigned i = 0; is_loss && i < loss->port_count + loss->absent_count; i++)
            index_map_claim(&loss_at, key_at(result, loss, i), index);
    }
    for (uint32_t index = first; index < result->findings.count; index++) {
        struct finding *alarm = &result->findings.items[index];
        uint32_t found = alarm->port_count + alarm->absent_count
                             ? index_map_get(&loss_at, key_at(result, alarm, 0))
                             : NONE;
        const struct finding *loss = found == NONE ? NULL : &result->findings.items[found];
        /* What came back is a separate matter, unless the alarm was just before. */
        if (loss &&
            (class_has(loss->class, TRAIT_PROVEN) ||
             (loss->link_down != NONE && loss->severity != SEVERITY_UNKNOWN &&
              (!finding_is_link(loss) || loss->severity >= SEVERITY_WARNING) &&
              alarm_precedes(alarm, result->timeline->link_downs.items[loss->link_down].start))))
            alarm->explains = found;
    }
}
