#include "src/analysis/incidents/onset.h"

#include "src/site/names.h"
#include "src/wording/interruptions.h"
#include "src/wording/phrases.h"

enum { JOBS_LISTED = 8, NEIGHBOURS_SEARCHED = 5000 };

const struct interruption *chronicle_manager_change(const struct result *result)
{
    const struct interruption *last = NULL;
    ARRAY_EACH (const struct interruption, interruption, result->timeline.interruptions) {
        if ((interruption->cause == INTERRUPTION_SUBNET_MANAGER ||
             interruption->cause == INTERRUPTION_FAILOVER) &&
            result_spans(result, MAX(interruption->start, interruption->end)))
            last = interruption;
    }
    return last;
}

static void tell_beginning(struct result *result, struct incident *incident,
                           const struct interruption *interruption, int64_t began,
                           uint32_t event_count)
{
    const struct timeline *timeline = &result->timeline;
    const struct event *event = timeline->events.items[interruption->event];
    struct arena *arena = &result->arena;
    incident->began = began;
    incident_add_fact(incident, "began",
                      arena_format(arena, "%s UTC%s%s%s", time_to_second(arena, began),
                                   result_time_caveat(result, event),
                                   interruption->cause == INTERRUPTION_LINK ? "" : ". ",
                                   interruption->cause == INTERRUPTION_LINK
                                       ? ""
                                       : interruption_title(timeline, arena, interruption)));
    incident_add_fact(
        incident, "events",
        arena_format(arena, "%u, from %s%s", event_count, event_place(timeline, arena, event),
                     event->has_id ? arena_format(arena, " (id %" PRIu64 ")", event->id) : ""));
}

/* The other links of the switch at `owner` that fell within a moment of fall `index`. */
static uint32_t count_neighbours(const struct timeline *timeline, uint32_t index, uint64_t owner,
                                 const struct index_map *own_ports)
{
    struct index_map seen = {0};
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
            if (place.guid == owner && index_map_get(own_ports, place_key(place)) == NONE)
                index_map_claim(&seen, place_key(place), 0);
        }
    }
    uint32_t count = seen.count;
    index_map_release(&seen);
    return count;
}

static void tell_pattern(struct result *result, struct incident *incident, uint32_t link_down,
                         const struct index_map *own_ports)
{
    if (incident->cause != CAUSE_CABLES)
        return;
    const struct node *owner = result_node(result, incident->subject);
    const char *name = node_title(&result->arena, owner);
    uint32_t count = count_neighbours(&result->timeline, link_down, owner->guid, own_ports);
    incident_add_fact(
        incident, "pattern",
        count ? arena_format(&result->arena, "shared: %s of %s fell at the same time",
                             counted(&result->arena, count, "other port"), name)
              : arena_format(&result->arena, "local: no other port of %s fell at that time", name));
}

static void tell_jobs(struct result *result, struct incident *incident, text_array *jobs)
{
    struct strbuf text = {0};
    names_sort(jobs);
    for (uint32_t i = 0; i < MIN(jobs->count, (uint32_t)JOBS_LISTED); i++)
        strbuf_format(&text, "%s%s", i ? ", " : "", jobs->items[i]);
    if (jobs->count > JOBS_LISTED)
        strbuf_format(&text, " and %u more", jobs->count - JOBS_LISTED);
    strbuf_format(&text, " %s running on these hosts then: a coincidence, not a proven cause",
                  phrase_agree(jobs->count, "was", "were"));
    const char *sentence = strbuf_finish(&text, &result->arena);
    if (jobs->count)
        incident_add_fact(incident, "jobs", sentence);
}

/* Counts the events, and gathers the jobs, of each interruption that a finding rests on. */
static uint32_t gather(struct result *result, const struct finding *finding,
                       struct index_map *counted_already, text_array *jobs)
{
    const struct timeline *timeline = &result->timeline;
    uint64_t key = place_key(timeline->link_downs.items[finding->link_down].ends[0]);
    bool is_repeated = finding->class == CLASS_LINK_FLAPPED || finding->class == CLASS_LINK_BOUNCED;
    uint32_t events = 0;
    for (uint32_t link_down = is_repeated ? index_map_get(&timeline->last_link_down_at, key)
                                          : finding->link_down;
         link_down != NONE && link_down >= finding->link_down;
         link_down = link_down_before(&timeline->link_downs.items[link_down], key)) {
        uint32_t index = timeline->link_downs.items[link_down].interruption;
        uint32_t known = counted_already->count;
        index_map_claim(counted_already, index, 0);
        if (counted_already->count > known &&
            result_spans(result, timeline->link_downs.items[link_down].start)) {
            events += timeline->interruptions.items[index].event_count;
            interruption_jobs(timeline, &result->arena, &timeline->interruptions.items[index],
                              jobs);
        }
    }
    return events;
}

static void chronicle_falls(struct result *result, struct incident *incident)
{
    const struct timeline *timeline = &result->timeline;
    struct index_map counted_already = {0};
    struct index_map own_ports = {0};
    text_array jobs = {0};
    uint32_t first = NONE;
    uint32_t events = 0;
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        const struct finding *finding = &result->findings.items[*index];
        if (finding->link_down == NONE)
            continue;
        first = MIN(first, finding->link_down);
        events += gather(result, finding, &counted_already, &jobs);
        for (int end = 0; end < 2 && class_info(finding->class)->subject == SUBJECT_LINK; end++)
            index_map_claim(&own_ports,
                            place_key(timeline->link_downs.items[finding->link_down].ends[end]), 0);
    }
    if (first != NONE) {
        const struct link_down *link_down = &timeline->link_downs.items[first];
        tell_beginning(result, incident, &timeline->interruptions.items[link_down->interruption],
                       link_down->start, events);
        tell_pattern(result, incident, first, &own_ports);
        tell_jobs(result, incident, &jobs);
    }
    free(jobs.items);
    index_map_release(&own_ports);
    index_map_release(&counted_already);
}

/* Upstream OpenSM, and UFM's trimmed exports, may report a switch and none of its links. */
static const struct interruption *find_interruption_of_subject(const struct result *result,
                                                               const struct incident *incident)
{
    const struct interruption *last = NULL;
    ARRAY_EACH (const struct interruption, interruption, result->timeline.interruptions) {
        if (interruption->cause == INTERRUPTION_SWITCH &&
            interruption->subject.guid == result_node(result, incident->subject)->guid &&
            result_spans(result, interruption->start))
            last = interruption;
    }
    return last;
}

void chronicle_incident(struct result *result, struct incident *incident)
{
    if (result->snapshot_count != 2 || !result->timeline.events.count ||
        incident->cause == CAUSE_LID_CHURN)
        return;
    const struct interruption *cause =
        incident->cause == CAUSE_SUBNET_MANAGER ? chronicle_manager_change(result) : NULL;
    if (!cause)
        chronicle_falls(result, incident);
    if (!incident->began &&
        (incident->cause == CAUSE_SWITCH_OFF || incident->cause == CAUSE_REBOOTED))
        cause = find_interruption_of_subject(result, incident);
    if (cause)
        tell_beginning(result, incident, cause, cause->start, cause->event_count);
    else if (!incident->began && incident->severity >= SEVERITY_WARNING &&
             !incident->tally[CLASS_ERRORS_RISING])
        incident_add_fact(incident, "began", "no event dates it");
}
