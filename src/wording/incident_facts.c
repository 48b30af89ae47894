/* What else is known of an incident: its racks, its beginning, its cables, and hosts' own words. */
#include "src/fabric/readings.h"
#include "src/site/node_readings.h"
#include "src/wording/advice.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/interruptions.h"
#include "src/wording/rack.h"

enum { FACTS_OF_A_KIND = 4, RACKS_WIDTH = 80, SWITCHES_WIDTH = 250 };

static void add_racks(struct story *story)
{
    text_array racks = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        for (unsigned i = 0; i < finding->port_count; i++) {
            if (result_rack(story->result, finding->ports[i]))
                *ARRAY_PUSH(racks) = result_rack(story->result, finding->ports[i]);
        }
    }
    if (racks.count)
        add_fact(story, "racks", "%s", phrase_ranges(story->arena, &racks, RACKS_WIDTH));
}

/* A title only counts the switches of a rack or a rail. Returns the number of nodes that went
 * down, with a host's adapters or a switch's planes as one. */
static uint32_t add_switches(struct story *story)
{
    text_array switches = {0};
    SCOPED(index_map) hosts = {0};
    SCOPED(index_map) chassis = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        bool went_down = finding->class == CLASS_NODE_MISSING || finding->class == CLASS_OUTAGE;
        for (unsigned i = 0; went_down && i < finding->port_count; i++) {
            const struct node *node = result_node(story->result, finding->ports[i]);
            if (node->host)
                index_map_add(&hosts, hash_text(node->host));
            if (!node_is_switch(node))
                continue;
            *ARRAY_PUSH(switches) = box_name(story, finding->ports[i]);
            index_map_add(&chassis, result_thing(story->result, THING_CHASSIS, finding->ports[i]));
        }
    }
    const char *names = phrase_ranges(story->arena, &switches, SWITCHES_WIDTH);
    if (switches.count > 2 && chassis.count > 1)
        add_fact(story, "switches", "%s", names);
    return switches.count ? switches.count : hosts.count;
}

static void add_onset(struct story *story, uint32_t nodes_down)
{
    const struct onset *onset = &story->incident->onset;
    const struct timeline *timeline = story->result->timeline;
    const struct event *event = timeline_event(timeline, onset->interruption->event);
    struct arena *arena = story->arena;
    /* The first interruption is of one node, and would mislead where several went down. Events call
     * an absent chip by the name of its box. */
    bool is_bare = onset->interruption->cause == INTERRUPTION_LINK ||
                   story->incident->cause == CAUSE_CHIP_ABSENT ||
                   (nodes_down > 1 && story->incident->cause != CAUSE_CABLES);
    add_fact(story, "began", "%s UTC%s%s%s", time_to_second(arena, onset->time),
             phrase_time_caveat(story->result, event), is_bare ? "" : ". ",
             is_bare ? "" : interruption_title(timeline, arena, onset->interruption));
    add_fact(story, "events", "%u, from %s%s", onset->event_count,
             event_place(timeline, arena, event),
             event->has_id ? arena_format(arena, " (id %" PRIu64 ")", event->id) : "");
    if (!onset->other_ports)
        add_fact(story, "pattern", "local: no other port of %s went down at that time",
                 subject_title(story));
    else if (onset->other_ports != NONE)
        add_fact(story, "pattern", "shared: %s of %s went down at the same time",
                 counted(arena, onset->other_ports, "other port"), subject_title(story));
    if (onset->jobs.count)
        add_fact(story, "jobs", "%s %s running on these hosts at the same time",
                 phrase_jobs(arena, &onset->jobs), phrase_agree(onset->jobs.count, "was", "were"));
    else if (timeline->workload && !jobs_cover(&timeline->workload->jobs, onset->time))
        add_fact(story, "jobs", "the job list does not cover this time; make it with %s",
                 SACCT_COMMAND);
}

/* Adds nothing if a finding of the incident already quotes the host's log. */
static void add_logged_onset(struct story *story, const struct host_entry *entry)
{
    struct arena *arena = story->arena;
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (finding->seen_by == SEEN_IN_HOST_LOG)
            return;
    }
    add_fact(story, "began", "%s %s: %s (%s)",
             phrase_joined(arena, phrase_entry_time(arena, entry), ", ", "on"),
             entry->host ? entry->host : "the host", phrase_entry(arena, entry),
             capture_place(result_capture(story->result, AFTER), arena,
                           (struct origin){entry->source, entry->reading->line}));
}

static void add_rack_facts(struct story *story)
{
    const struct result *result = story->result;
    struct incident *incident = story->incident;
    SCOPED(index_map) told = {0};
    text_array twins = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        struct port_ref ends[2];
        if (!advice_task(result, finding) || !finding_cable_ends(result, finding, ends) ||
            !index_map_add(&told, cable_key(result, ends)))
            continue;
        const char *serials =
            told.count <= FACTS_OF_A_KIND ? phrase_serials(result, story->arena, ends) : NULL;
        if (serials)
            incident->serials = phrase_joined(story->arena, incident->serials, "; ", serials);
        finding_add_twins(result, story->arena, finding, &twins);
    }
    incident->caution = phrase_twins(story->arena, &twins);
}

static void quote_readings(struct story *story, const struct node *node,
                           const struct placed_reading *reading, struct index_map *told)
{
    const char *label = node_is_switch(node) ? "switch" : "host";
    for (; reading && told->count < FACTS_OF_A_KIND && index_map_add(told, (uintptr_t)reading);
         reading = reading_next(result_fabric(story->result, AFTER), reading)) {
        const char *place =
            capture_place(result_capture(story->result, AFTER), story->arena, reading->origin);
        if (reading->value.text)
            add_fact(story, label, "%.*s: %s (%s)", SPAN_ARGUMENTS(node_system(node)),
                     reading->value.text, place);
        else
            add_fact(story, label, "%s is alive, and its port is %s (%s)",
                     node_short_name(story->arena, node),
                     physical_state_name((enum physical_state)reading->value.number), place);
    }
}

static void add_own_words(struct story *story, struct port_ref ref, struct index_map *told)
{
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    const struct node *node = result_node(story->result, ref);
    const struct port *now = result_port_on(story->result, ref, AFTER);
    uint64_t guid = result_port(story->result, ref)->guid;
    if (node->kind == KIND_ADAPTER && (!now || fabric_node(fabric, now->node)->is_pasted))
        quote_readings(story, node, reading_of_guid(fabric, guid, READING_OWN_STATE), told);
    quote_readings(story, node, reading_by_name(fabric, node, READING_REMARK), told);
}

void add_incident_facts(struct story *story)
{
    const struct result *result = story->result;
    const struct incident *incident = story->incident;
    uint32_t nodes_down = add_switches(story);
    if (!cause_has(incident->cause, CAUSE_IS_CHURN)) {
        add_racks(story);
        add_rack_facts(story);
    }
    if (incident->onset.interruption)
        add_onset(story, nodes_down);
    else if (incident->onset.logged)
        add_logged_onset(story, incident->onset.logged);
    else if (incident->onset.is_missing && incident->severity >= SEVERITY_WARNING)
        add_fact(story, "began", "unknown: no event gives the time");
    if (incident->severity < SEVERITY_WARNING || (!result_fabric(result, BEFORE)->readings.count &&
                                                  !result_fabric(result, AFTER)->readings.count))
        return;
    SCOPED(index_map) told = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        for (unsigned i = 0; i < finding->port_count && finding->severity >= SEVERITY_WARNING; i++)
            add_own_words(story, finding->ports[i], &told);
    }
    if (!incident->tally[CLASS_ERRORS_RISING] || incident->cause == CAUSE_OWN_PORTS)
        return;
    if (incident->things[CLASS_ERRORS_RISING] == 1)
        add_fact(story, "errors", "local: no other link of %s has rising errors",
                 subject_title(story));
    else
        add_fact(story, "errors",
                 "shared: %u links of %s have rising errors, so suspect the switch or its "
                 "surroundings too",
                 incident->things[CLASS_ERRORS_RISING], subject_title(story));
}
