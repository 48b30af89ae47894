/* What events say went down and never came back, where the comparison cannot confirm it: the log is
 * newer than the scan, or of a part that no scan has. */
#include "src/analysis/events/events.h"
#include "src/fabric/readings.h"
#include "src/model/event.h"

/* BEFORE can be the later one, by mistake. */
static bool precedes_scan(const struct result *result, int64_t time)
{
    return result->snapshots[AFTER]->time.basis &&
           time < MAX(result->snapshots[BEFORE]->time.utc, result->snapshots[AFTER]->time.utc);
}

/* Whether a finding has told of it, or the scan shows it in order. A disabled port has its own. */
static bool is_settled(const struct result *result, const struct link_down *link_down)
{
    bool is_linked = false;
    for (int end = 0; end < 2; end++) {
        struct port_ref ref = find_place(result, link_down->ends[end]);
        const struct port *now = ref.port == NONE ? NULL : result_port_on(result, ref, AFTER);
        const struct port *was = ref.port == NONE ? NULL : result_port_on(result, ref, BEFORE);
        if ((was && result_node(result, result_as_before(result, ref))->is_restored) ||
            (now && port_is_unlinked(now) && result_has_scan(result, AFTER)) ||
            (was && was->peer != NONE && result_has_both_scans(result) &&
             !(now && now->peer != NONE)))
            return true;
        is_linked |= now && now->peer != NONE;
    }
    return (is_linked || result->is_diff) && precedes_scan(result, link_down->start);
}

static void report_link(struct result *result, uint32_t index)
{
    const struct link_down *link_down = &result->timeline->link_downs.items[index];
    const struct event *event = timeline_event(result->timeline, link_down->event);
    if (!is_own_event(result, event, link_down->ends[0]) || is_settled(result, link_down))
        return;
    struct finding finding =
        finding_of_event(result, CLASS_LINK_UNOBSERVED, event, link_down->ends, 2);
    finding.link_down = index;
    for (unsigned i = 0; i < finding.port_count; i++)
        finding_cite_own(result, &finding, finding.ports[i]);
    findings_add(&result->findings, finding);
}

/* A switch whose cables lead to another node by the time of the scan was replaced. */
static bool was_replaced(const struct result *result, const struct interruption *interruption)
{
    struct link_down_walk walk = link_downs_of(interruption);
    for (const struct link_down *link_down;
         (link_down = link_down_next(result->timeline, &walk));) {
        for (int end = 0; end < 2; end++) {
            uint32_t port = place_find_port(result_fabric(result, AFTER), link_down->ends[end]);
            if (port != NONE && fabric_port(result_fabric(result, AFTER), port)->peer != NONE)
                return precedes_scan(result, interruption->start);
        }
    }
    return false;
}

static void report_switch(struct result *result, const struct event *event, struct place place,
                          bool is_replaced, struct index_map *reported)
{
    struct port_ref ref = find_place(result, place);
    bool is_compared = ref.port != NONE && (ref.side == BEFORE || event->is_alarm);
    if (!place.guid || is_compared ||
        (result->is_diff && (event->is_alarm || precedes_scan(result, event->time))) ||
        !is_own_event(result, event, place) || !index_map_add(reported, place.guid))
        return;
    struct finding *finding = findings_add(
        &result->findings, finding_of_event(result, CLASS_NODE_UNOBSERVED, event, &place, 1));
    finding->severity = is_replaced && ref.port == NONE ? SEVERITY_INFO : finding->severity;
}

void find_unconfirmed_losses(struct result *result)
{
    const struct timeline *timeline = result->timeline;
    SCOPED(index_map) reported = {0};
    for (uint32_t index = 0; index < timeline->link_downs.count; index++) {
        if (timeline->link_downs.items[index].outcome == OUTCOME_NEVER &&
            result_spans(result, timeline->link_downs.items[index].start))
            report_link(result, index);
    }
    ARRAY_EACH (const struct interruption, down, timeline->interruptions) {
        if (down->cause == INTERRUPTION_SWITCH && down->outcome == OUTCOME_NEVER &&
            result_spans(result, down->start))
            report_switch(result, timeline_event(timeline, down->event), down->subject,
                          was_replaced(result, down), &reported);
    }
    POINTER_EACH (struct event, event, timeline->events)
        report_switch(result, event, place_of_switch_alarm(timeline, event), false, &reported);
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
    if (stop->meaning == MEANS_ROLE_UNKNOWN || reading_master(result_fabric(result, AFTER), NULL))
        finding.severity = SEVERITY_UNKNOWN;
    findings_add(&result->findings, finding);
}
