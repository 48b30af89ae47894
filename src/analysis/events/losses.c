/* What went down and never came back. Without a BEFORE, only events show that it was there. */
#include "src/analysis/events/events.h"
#include "src/analysis/result.h"
#include "src/base/memory.h"
#include "src/fabric/readings.h"
#include "src/model/ufm_types.h"

/* What the scan shows at the ports of a lost link, or at those that faced a lost switch. */
struct sighting {
    bool is_unlinked, is_linked, is_disabled;
};

static void look_at(const struct result *result, struct place place, struct sighting *sighting)
{
    struct port_ref ref = find_place(result, place);
    const struct port *port = ref.port == NONE ? NULL : result_port(result, ref);
    if (!port || port_is_disputed(port, CONFLICT_LINK))
        return;
    sighting->is_unlinked |= port_is_unlinked(port);
    sighting->is_linked |= port->peer != NONE;
    sighting->is_disabled |= port->physical == PHYSICAL_DISABLED;
}

static bool precedes_scan(const struct result *result, int64_t time)
{
    return result->snapshots[0].time.basis && time < result->snapshots[0].time.utc;
}

/* The finding about the port's cable, if it says that the port's plane is missing; else NULL. */
static struct finding *find_missing_plane(const struct result *result, struct port_ref ref,
                                          const struct index_map *partial_cables)
{
    uint32_t index =
        index_map_get(partial_cables, site_connector(result_site(result, ref.side), ref.port));
    struct finding *cable = index == NONE ? NULL : &result->findings.items[index];
    return cable && cable->facts.planes.missing >> result_node(result, ref)->plane & 1 ? cable
                                                                                       : NULL;
}

/* The scan has shown that a cable lacks the plane, and the event that it was lost, and when. */
static bool date_missing_plane(struct result *result, uint32_t index,
                               const struct index_map *partial_cables)
{
    const struct link_down *link_down = &result->timeline->link_downs.items[index];
    for (int end = 0; partial_cables->count && end < 2; end++) {
        struct port_ref ref = find_place(result, link_down->ends[end]);
        struct finding *cable =
            ref.port == NONE ? NULL : find_missing_plane(result, ref, partial_cables);
        if (!cable)
            continue;
        cable->severity = class_info(CLASS_LINK_LOST)->severity;
        cable->link_down = MIN(cable->link_down, index);
        finding_cite_event(result, cable, timeline_event(result->timeline, link_down->event));
        return true;
    }
    return false;
}

static struct index_map index_partial_cables(const struct result *result)
{
    struct index_map by_connector = {0};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        if (finding->class != CLASS_PLANE_MISSING || finding->facts.planes.are_crossed)
            continue;
        for (unsigned i = 0; i < finding->port_count; i++)
            index_map_claim(&by_connector,
                            site_connector(result_site(result, 0), finding->ports[i].port), index);
    }
    return by_connector;
}

static void report_link(struct result *result, uint32_t index, struct sighting sighting,
                        const struct index_map *reported)
{
    const struct timeline *timeline = result->timeline;
    const struct link_down *link_down = &timeline->link_downs.items[index];
    const struct event *event = timeline_event(timeline, link_down->event);
    /* A port that has a cable again is in order, and a disabled one has its own finding. */
    if (!is_own_event(result, event, link_down->ends[0]) || sighting.is_disabled ||
        (sighting.is_linked && (sighting.is_unlinked || precedes_scan(result, link_down->start))))
        return;
    struct finding finding =
        finding_of_event(result, sighting.is_unlinked ? CLASS_LINK_LOST : CLASS_LINK_UNOBSERVED,
                         event, link_down->ends, 2);
    finding.link_down = index;
    for (unsigned i = 0; i < finding.port_count; i++) {
        const struct port *port = result_port(result, finding.ports[i]);
        if (index_map_get(reported, finding.ports[i].port) != NONE)
            return;
        finding_cite_own(result, &finding, finding.ports[i]);
        if (port_is_unlinked(port) && finding.basis != BASIS_OBSERVED)
            finding.basis = port->presence == PORT_DOWN ? BASIS_OBSERVED : BASIS_INFERRED;
    }
    finding.was_disabled =
        timeline->interruptions.items[link_down->interruption].cause == INTERRUPTION_DISABLED;
    findings_add(&result->findings, finding);
}

/* A log of another subnet, or a partial scan, lacks a switch that is in order. */
static void report_switch(struct result *result, const struct event *event, struct place place,
                          struct sighting facing, struct index_map *reported)
{
    bool is_absent = find_place(result, place).port == NONE;
    bool is_replaced =
        is_absent && facing.is_linked && !facing.is_unlinked && precedes_scan(result, event->time);
    bool is_proven =
        facing.is_unlinked ||
        (event->subnet && fabric_is_fully_seen(result_fabric(result, 0)) && !facing.is_linked);
    uint32_t index = result->findings.count;
    if (!place.guid || !is_own_event(result, event, place) || (event->is_alarm && !is_absent) ||
        index_map_claim(reported, place.guid, index) != index)
        return;
    struct finding finding = finding_of_event(
        result, is_absent && is_proven ? CLASS_NODE_MISSING : CLASS_NODE_UNOBSERVED, event, &place,
        1);
    finding.severity = is_replaced ? SEVERITY_INFO : finding.severity;
    findings_add(&result->findings, finding);
}

static void find_lost_switches(struct result *result, const struct sighting *facing)
{
    const struct timeline *timeline = result->timeline;
    struct index_map reported = {0};
    for (uint32_t i = 0; i < timeline->interruptions.count; i++) {
        const struct interruption *interruption = &timeline->interruptions.items[i];
        if (interruption->cause == INTERRUPTION_SWITCH && interruption->outcome == OUTCOME_NEVER &&
            result_spans(result, interruption->start))
            report_switch(result, timeline_event(timeline, interruption->event),
                          interruption->subject, facing[i], &reported);
    }
    /* An alarm stands until someone clears it, however old it is. */
    ARRAY_EACH (struct event *const, event, timeline->events) {
        struct place ends[2];
        if (!(*event)->is_alarm || event_meaning(*event) != MEANS_SWITCH_DOWN)
            continue;
        places_of_event(&timeline->places, *event, ends);
        report_switch(result, *event, (struct place){.guid = ends[0].guid}, (struct sighting){0},
                      &reported);
    }
    index_map_release(&reported);
}

void find_losses(struct result *result)
{
    const struct timeline *timeline = result->timeline;
    struct sighting *facing = allocate(timeline->interruptions.count, sizeof *facing);
    struct index_map partial_cables = index_partial_cables(result);
    struct index_map reported = {0};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (class_has(finding->class, TRAIT_PROVEN))
            index_map_claim(&reported, finding->ports[0].port, 0);
    }
    for (uint32_t index = 0; index < timeline->link_downs.count; index++) {
        const struct link_down *link_down = &timeline->link_downs.items[index];
        struct sighting sighting = {0};
        for (int end = 0; end < 2; end++) {
            look_at(result, link_down->ends[end], &sighting);
            look_at(result, link_down->ends[end], &facing[link_down->interruption]);
        }
        if (link_down->outcome == OUTCOME_NEVER && result_spans(result, link_down->start) &&
            !date_missing_plane(result, index, &partial_cables))
            report_link(result, index, sighting, &reported);
    }
    find_lost_switches(result, facing);
    index_map_release(&partial_cables);
    index_map_release(&reported);
    free(facing);
}

void find_manager_down(struct result *result)
{
    const struct timeline *timeline = result->timeline;
    const struct event *stop = NULL;
    ARRAY_EACH (const struct interruption, interruption, timeline->interruptions) {
        const struct event *event = timeline_event(timeline, interruption->event);
        if (interruption->cause == INTERRUPTION_SUBNET_MANAGER &&
            interruption->outcome == OUTCOME_NEVER && result_spans(result, interruption->start) &&
            is_own_event(result, event, (struct place){0}))
            stop = event;
    }
    if (!stop)
        return;
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding->class == CLASS_MANAGER_DOWN) {
            finding_cite_event(result, finding, stop);
            return;
        }
    }
    struct finding finding = finding_of_event(result, CLASS_MANAGER_DOWN, stop, NULL, 0);
    if (stop->meaning == MEANS_ROLE_UNKNOWN ||
        reading_master(result_fabric(result, result_last_side(result)), NULL))
        finding.severity = SEVERITY_UNKNOWN;
    findings_add(&result->findings, finding);
}
