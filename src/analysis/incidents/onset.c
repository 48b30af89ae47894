/* What the events add to an incident: when it began, on what evidence, and who else was hit. */
#include "src/analysis/events/events.h"
#include "src/analysis/finding.h"
#include "src/analysis/hosts/hosts.h"
#include "src/analysis/incidents/incidents.h"
#include "src/site/names.h"

enum { NEIGHBOURS_SEARCHED = 5000 };

const struct interruption *onset_manager_change(const struct result *result)
{
    const struct interruption *last = NULL;
    ARRAY_EACH (const struct interruption, interruption, result->timeline->interruptions) {
        if ((interruption->cause == INTERRUPTION_SUBNET_MANAGER ||
             interruption->cause == INTERRUPTION_FAILOVER) &&
            result_hears_interruption(result, interruption) &&
            result_spans(result, MAX(interruption->start, interruption->end)))
            last = interruption;
    }
    return last;
}

/* The other links of the switch at `owner` that went down together with link_down `index`. */
static uint32_t count_neighbours(const struct timeline *timeline, uint32_t index, uint64_t owner,
                                 const struct index_map *own_ports)
{
    SCOPED(index_map) seen = {0};
    int64_t start = timeline->link_downs.items[index].start;
    uint32_t first = index;
    while (first > 0 && index - first < NEIGHBOURS_SEARCHED &&
           timeline->link_downs.items[first - 1].start >= start - SAME_MOMENT)
        first--;
    for (uint32_t i = first; i < timeline->link_downs.count && i < index + NEIGHBOURS_SEARCHED &&
                             timeline->link_downs.items[i].start <= start + SAME_MOMENT;
         i++) {
        for (int end = 0; end < 2; end++) {
            struct place place = timeline->link_downs.items[i].ends[end];
            if (place.guid == owner && !index_map_has(own_ports, place_key(place)))
                index_map_add(&seen, place_key(place));
        }
    }
    return seen.count;
}

/* Counts the events, and gathers the jobs, of each interruption that a finding rests on. */
static uint32_t gather(struct result *result, const struct finding *finding,
                       struct index_map *counted_already, text_array *jobs)
{
    const struct timeline *timeline = result->timeline;
    uint64_t key = place_key(timeline->link_downs.items[finding->link_down].ends[0]);
    bool is_repeated = class_has(finding->class, TRAIT_RECURRING);
    uint32_t events = 0;
    for (uint32_t link_down = is_repeated ? index_map_get(&timeline->last_link_down_at, key)
                                          : finding->link_down;
         link_down != NONE && link_down >= finding->link_down;
         link_down = link_down_before(&timeline->link_downs.items[link_down], key)) {
        uint32_t index = timeline->link_downs.items[link_down].interruption;
        if (index_map_add(counted_already, index) &&
            result_spans(result, timeline->link_downs.items[link_down].start)) {
            events += timeline->interruptions.items[index].event_count;
            interruption_jobs(timeline, &result->arena, &timeline->interruptions.items[index],
                              jobs);
        }
    }
    return events;
}

static void date_by_link_downs(struct result *result, struct incident *incident)
{
    const struct timeline *timeline = result->timeline;
    SCOPED(index_map) counted_already = {0};
    SCOPED(index_map) own_ports = {0};
    struct onset *onset = &incident->onset;
    uint32_t first = NONE;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->link_down == NONE)
            continue;
        first = MIN(first, finding->link_down);
        onset->event_count += gather(result, finding, &counted_already, &onset->jobs);
        for (int end = 0; end < 2 && finding_is_link(finding); end++)
            index_map_claim(&own_ports,
                            place_key(timeline->link_downs.items[finding->link_down].ends[end]), 0);
    }
    if (first != NONE) {
        const struct link_down *link_down = &timeline->link_downs.items[first];
        onset->time = link_down->start;
        onset->interruption = &timeline->interruptions.items[link_down->interruption];
        /* It matters whether other ports of their switch went down too. */
        if (incident->cause == CAUSE_CABLES && incident->extent.kind != EXTENT_HOST &&
            incident->extent.kind != EXTENT_MOMENT)
            onset->other_ports = count_neighbours(
                timeline, first, result_node(result, incident->subject)->guid, &own_ports);
    }
    names_sort(&onset->jobs);
}

/* Upstream OpenSM, and UFM's trimmed exports, may report a switch and none of its links. */
static const struct interruption *find_interruption_of_subject(const struct result *result,
                                                               const struct incident *incident)
{
    const struct interruption *last = NULL;
    ARRAY_EACH (const struct interruption, interruption, result->timeline->interruptions) {
        if (interruption->cause == INTERRUPTION_SWITCH &&
            interruption->subject.guid == result_node(result, incident->subject)->guid &&
            result_spans(result, interruption->start))
            last = interruption;
    }
    return last;
}

static void date_by_events(struct result *result, struct incident *incident)
{
    struct onset *onset = &incident->onset;
    const struct interruption *cause =
        incident->cause == CAUSE_SUBNET_MANAGER &&
                (result->is_diff || incident->tally[CLASS_MANAGER_DOWN])
            ? onset_manager_change(result)
            : NULL;
    if (!cause)
        date_by_link_downs(result, incident);
    if (!onset->time && cause_has(incident->cause, CAUSE_DATED_BY_SWITCH))
        cause = find_interruption_of_subject(result, incident);
    if (cause) {
        onset->time = cause->start;
        onset->interruption = cause;
        onset->event_count = cause->event_count;
    }
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->is_from_events && !onset->interruption &&
            (!onset->time || finding->facts.events.first->time < onset->time))
            onset->time = finding->facts.events.first->time;
        if (finding_guesses_cable(finding) && finding->facts.majority.trap &&
            incident->findings.count == 1)
            onset->time = finding->facts.majority.trap->time;
    }
    onset->is_missing = !onset->time && result->is_diff;
    POINTER_EACH (const struct finding, finding, incident->findings)
        onset->is_missing &= !class_has(finding->class, TRAIT_UNDATED);
}

void onset_find(struct result *result, struct incident *incident)
{
    struct onset *onset = &incident->onset;
    onset->other_ports = NONE;
    if (result->timeline->events.count)
        date_by_events(result, incident);
    onset->logged = onset->time ? NULL : host_log_onset(result, incident);
    onset->is_missing &= !onset->logged;
    if (onset->logged && host_entry_is_dated(onset->logged))
        onset->time = onset->logged->reading->time;
}

const struct finding *onset_likely_cause(const struct incident *incident)
{
    const struct finding *latest = NULL;
    POINTER_EACH (const struct finding, alarm, incident->findings) {
        if (finding_is_alarm_of_other(alarm) && incident->onset.interruption &&
            alarm_precedes(alarm, incident->onset.time) &&
            (!latest || alarm->facts.events.last->time > latest->facts.events.last->time))
            latest = alarm;
    }
    return latest;
}
