/* Links and switches that went down and came back, and the dates of those that a diff has lost. */
#include "src/analysis/detectors.h"
#include "src/analysis/events/events.h"

enum { LINK_DOWNS_CITED = 8 };

struct link_downs_of_link {
    uint32_t first, last;
    uint32_t counts[2]; /* by UFM and by OpenSM: if their zones differ, both have each time */
    int64_t downtimes[2];
    bool is_undated;
};

static const struct node *node_now(const struct result *result, struct place place)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    uint32_t port = place_find_port(fabric, place);
    return port == NONE ? NULL : fabric_owner(fabric, port);
}

static bool is_explained_by_boot(const struct result *result, const struct link_down *link_down)
{
    return place_booted_around(&result->timeline->places, link_down->ends[0], link_down->start) ||
           place_booted_around(&result->timeline->places, link_down->ends[1], link_down->start);
}

static bool counts_as_flap(const struct result *result, const struct link_down *link_down)
{
    const struct interruption *interruption =
        &result->timeline->interruptions.items[link_down->interruption];
    if (!result_spans(result, link_down->start) || link_down->outcome == OUTCOME_NEVER ||
        interruption->cause == INTERRUPTION_DISABLED)
        return false;
    if (interruption->cause == INTERRUPTION_LINK)
        return !is_explained_by_boot(result, link_down);
    const struct node *suspect = node_now(result, interruption->subject);
    return uptime_is_known(result, suspect) && !uptime_shows_reboot(result, suspect);
}

static struct link_downs_of_link gather_link_downs(const struct result *result, uint32_t last,
                                                   uint64_t key)
{
    const struct timeline *timeline = result->timeline;
    struct link_downs_of_link link = {.first = NONE, .last = NONE};
    for (uint32_t index = last; index != NONE;
         index = link_down_before(&timeline->link_downs.items[index], key)) {
        const struct link_down *link_down = &timeline->link_downs.items[index];
        if (!counts_as_flap(result, link_down))
            continue;
        bool from_opensm = timeline->events.items[link_down->event]->from_opensm;
        link.first = index;
        link.last = link.last == NONE ? index : link.last;
        link.counts[from_opensm]++;
        link.downtimes[from_opensm] +=
            link_down->outcome == OUTCOME_CAME_BACK ? link_down->end - link_down->start : 0;
        link.is_undated |= link_down->outcome != OUTCOME_CAME_BACK;
    }
    return link;
}

static void report_link_downs(struct result *result, uint32_t port, uint32_t last, uint64_t key)
{
    const struct timeline *timeline = result->timeline;
    struct link_downs_of_link link = gather_link_downs(result, last, key);
    bool by_opensm = link.counts[1] > link.counts[0];
    uint32_t count = link.counts[by_opensm];
    if (!count)
        return;

    const struct link_down *first = &timeline->link_downs.items[link.first];
    struct finding *finding = finding_add_link(
        result,
        count >= result->options.policy->flap_threshold ? CLASS_LINK_FLAPPED : CLASS_LINK_BOUNCED,
        (struct port_ref){AFTER, port});
    finding->link_down = link.first;
    finding->amount = count;
    finding_cite_event(result, finding, timeline->events.items[first->event]);
    for (uint32_t index = link.last;
         index != link.first && finding->evidence_count < LINK_DOWNS_CITED;
         index = link_down_before(&timeline->link_downs.items[index], key)) {
        if (counts_as_flap(result, &timeline->link_downs.items[index]))
            finding_cite_event(result, finding,
                               timeline->events.items[timeline->link_downs.items[index].event]);
    }
    finding->facts.link_downs.last = link.last;
    finding->facts.link_downs.is_undated = link.is_undated;
    finding->facts.link_downs.downtime = link.downtimes[by_opensm];
}

void find_flaps(struct result *result)
{
    const struct fabric *after = result_fabric(result, AFTER);
    for (uint32_t port = 0; result->timeline->link_downs.count && port < after->ports.count;
         port++) {
        if (!fabric_leads_link(after, port))
            continue;
        /* A link that is new, or has moved, went down for that reason. */
        uint32_t peer = fabric_port(after, port)->peer;
        const struct port *was = match_twin_port(&result->match, AFTER, port);
        if (was && was->presence != PORT_UNSEEN &&
            was->peer != result->match.port_twin[AFTER][peer])
            continue;
        uint64_t key = place_key(place_of_port(after, port));
        uint32_t last = index_map_get(&result->timeline->last_link_down_at, key);
        if (last != NONE)
            report_link_downs(result, port, last, key);
    }
}

/* One finding for each class and node, which counts the interruptions. */
static void count_interruption(struct result *result, struct index_map *reported,
                               enum finding_class class, const struct interruption *interruption,
                               struct port_ref ref)
{
    const struct event *event = timeline_event(result->timeline, interruption->event);
    uint32_t index =
        index_map_claim(reported, hash_mix(port_ref_key(ref), class), result->findings.count);
    if (index == result->findings.count && class == CLASS_REBOOT_SUSPECTED)
        finding_add(result, class, &ref, 1)->facts.interruption = interruption;
    else if (index == result->findings.count)
        findings_add(&result->findings,
                     finding_of_event(result, class, event, &interruption->subject, 1));
    struct finding *finding = &result->findings.items[index];
    finding->link_down = finding->amount++ ? finding->link_down : interruption->link_down;
    if (finding->is_from_events)
        finding->facts.events.last = event;
    finding_cite_event(result, finding, event);
}

static bool is_judged_node(const struct result *result, const struct interruption *interruption)
{
    return (interruption->cause == INTERRUPTION_SWITCH ||
            interruption->cause == INTERRUPTION_HOST) &&
           result_spans(result, interruption->start);
}

void find_reboots(struct result *result)
{
    SCOPED(index_map) reported = {0};
    SCOPED(index_map) times = {0};
    ARRAY_EACH (const struct interruption, interruption, result->timeline->interruptions) {
        if (is_judged_node(result, interruption) && interruption->cause == INTERRUPTION_SWITCH &&
            !interruption->is_upgrade)
            index_map_count_up(&times, interruption->subject.guid, 1);
    }
    ARRAY_EACH (const struct interruption, interruption, result->timeline->interruptions) {
        struct port_ref ref = is_judged_node(result, interruption)
                                  ? find_place(result, interruption->subject)
                                  : (struct port_ref){AFTER, NONE};
        if (ref.port == NONE || ref.side != AFTER || interruption->outcome == OUTCOME_NEVER)
            continue;
        bool has_uptime = uptime_is_known(result, result_node(result, ref));
        ref = result_as_before(result, ref);
        if (!has_uptime)
            count_interruption(result, &reported, CLASS_REBOOT_SUSPECTED, interruption, ref);
        else if ((!result->is_diff || snapshot_is_timeless(result->snapshots[BEFORE])) &&
                 interruption->is_proven_reboot && interruption->cause == INTERRUPTION_SWITCH)
            count_interruption(result, &reported, CLASS_SWITCH_REBOOTED, interruption, ref);
        if (!interruption->is_upgrade && index_map_count(&times, interruption->subject.guid) >=
                                             result->options.policy->flap_threshold)
            count_interruption(result, &reported, CLASS_SWITCH_FLAPPED, interruption, ref);
    }
}

static int64_t time_of_scan(const struct result *result)
{
    return result_hours(result) > 0
               ? MAX(result->snapshots[BEFORE]->time.utc, result->snapshots[AFTER]->time.utc)
               : result->window[AFTER];
}

/* The last time between the captures that either end of the finding's link went down. */
static uint32_t last_link_down_of(const struct result *result, const struct finding *finding)
{
    const struct timeline *timeline = result->timeline;
    uint32_t latest = NONE;
    for (unsigned i = 0; i < finding->port_count; i++) {
        uint64_t key = place_key(
            place_of_port(result_fabric(result, finding->ports[i].side), finding->ports[i].port));
        uint32_t index = index_map_get(&timeline->last_link_down_at, key);
        while (index != NONE &&
               timeline->link_downs.items[index].start >
                   (class_has(finding->class, TRAIT_PROVEN) &&
                            timeline->link_downs.items[index].outcome == OUTCOME_NEVER
                        ? result->window[AFTER]
                        : time_of_scan(result)))
            index = link_down_before(&timeline->link_downs.items[index], key);
        if (index != NONE && result_spans(result, timeline->link_downs.items[index].start) &&
            (latest == NONE || index > latest))
            latest = index;
    }
    return latest;
}

static void date_finding(struct result *result, struct finding *finding)
{
    const struct timeline *timeline = result->timeline;
    uint32_t index = last_link_down_of(result, finding);
    const struct link_down *link_down = index == NONE ? NULL : &timeline->link_downs.items[index];
    bool is_gone = class_has(finding->class, TRAIT_ABSENCE);
    /* If the link came back, this is not when it was lost. */
    if (!link_down || (is_gone && link_down->outcome == OUTCOME_CAME_BACK &&
                       link_down->end < time_of_scan(result)))
        return;
    finding->link_down = index;
    finding_cite_event(result, finding, timeline->events.items[link_down->event]);
    finding->was_disabled =
        class_has(finding->class, TRAIT_PROVEN) &&
        timeline->interruptions.items[link_down->interruption].cause == INTERRUPTION_DISABLED;
}

void date_findings(struct result *result)
{
    for (uint32_t i = 0; result->timeline->link_downs.count && i < result->findings.count; i++) {
        struct finding *finding = &result->findings.items[i];
        if ((finding_is_link(finding) || finding_is_link_fault(finding)) &&
            !class_has(finding->class, TRAIT_UNDATED) &&
            (result->is_diff || class_has(finding->class, TRAIT_ABSENCE)))
            date_finding(result, finding);
    }
}
