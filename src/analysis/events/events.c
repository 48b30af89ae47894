#include "src/analysis/events/events.h"

struct port_ref find_place(const struct result *result, struct place place)
{
    struct port_ref ref = {AFTER + 1, NONE};
    while (place.guid && ref.port == NONE && ref.side-- > 0)
        ref.port = place_find_port(result_fabric(result, ref.side), place);
    return ref;
}

bool is_own_event(const struct result *result, const struct event *event, struct place place)
{
    unsigned subnet = place.guid ? places_subnet_of_guid(&result->timeline->places, place.guid) : 0;
    subnet = subnet ? subnet : event->subnet;
    if (subnet)
        return subnet == result->subnet->number;
    /* Where the user chose one subnet, an unknown node is probably in another. */
    return result->subnet->is_main &&
           !(place.guid && result->case_file->sides[result->case_file->side_count - 1].run);
}

struct finding finding_of_event(struct result *result, enum finding_class class,
                                const struct event *event, const struct place *places,
                                unsigned count)
{
    struct port_ref ports[2] = {{AFTER, 0}, {AFTER, 0}};
    struct absent_port absent[2];
    uint16_t port_count = 0;
    uint16_t absent_count = 0;
    for (unsigned i = 0; i < count && places[i].guid; i++) {
        struct port_ref ref = find_place(result, places[i]);
        if (ref.port != NONE)
            ports[port_count++] = result_as_before(result, ref);
        else
            absent[absent_count++] = (struct absent_port){
                places[i],
                guid_is_stand_in(places[i].guid)
                    ? arena_format(&result->arena, "LID %u", event->lid)
                    : place_node_name(&result->timeline->places, &result->arena, places[i]),
                NULL};
    }
    struct finding finding = finding_of_ports(result, class, ports, 2);
    finding.port_count = port_count;
    finding.id_port_count = port_count + absent_count ? port_count : 1;
    finding.absent =
        absent_count ? arena_copy(&result->arena, absent, absent_count * sizeof *absent) : NULL;
    finding.absent_count = absent_count;
    if (!port_count && !absent_count)
        finding.subject.kind = SUBJECT_FABRIC;
    else if (count == 1 && !places->is_adapter && !places->number)
        finding.subject.kind = SUBJECT_NODE;
    finding.is_from_events = true;
    finding.facts.events.first = finding.facts.events.last = event;
    finding_cite_event(result, &finding, event);
    return finding;
}

bool events_are_judged(const struct result *result)
{
    return result->timeline->events.count && result->options.checks & CHECK_STATE;
}

void judge_events(struct result *result)
{
    if (result_has_expectation(result))
        date_findings(result);
    if (events_are_judged(result)) {
        find_flaps(result);
        find_reboots(result);
        if (!result->options.plan)
            find_unconfirmed_losses(result);
    }
    if (events_are_judged(result) && result->options.checks == CHECK_ALL) {
        find_manager_down(result);
        uint32_t first = result->findings.count;
        find_alarms(result);
        tie_alarms_to_losses(result, first);
    }
    judge_restarts(result);
}
