#include "src/wording/incident_facts.h"

#include "src/analysis/finding.h"
#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/site/node_readings.h"
#include "src/wording/advice.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/interruptions.h"
#include "src/wording/phrases.h"
#include "src/wording/rack.h"

enum { FACTS_OF_A_KIND = 4, RACKS_WIDTH = 80, SWITCHES_WIDTH = 250 };

static void incident_add_fact(struct incident *incident, const char *label, const char *text)
{
    *ARRAY_PUSH(incident->facts) = (struct fact){label, text};
}

static void add_racks(struct result *result, struct incident *incident)
{
    text_array racks = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        for (unsigned i = 0; i < finding->port_count; i++) {
            if (result_rack(result, finding->ports[i]))
                *ARRAY_PUSH(racks) = result_rack(result, finding->ports[i]);
        }
    }
    names_sort(&racks);
    if (racks.count)
        incident_add_fact(incident, "racks", names_as_ranges(&result->arena, &racks, RACKS_WIDTH));
    free(racks.items);
}

/* A title only counts the switches of a rack or a rail. Returns the number of nodes that went
 * down, with a host's adapters or a switch's planes as one. */
static uint32_t add_switches(struct result *result, struct incident *incident)
{
    text_array switches = {0};
    text_array hosts = {0};
    struct index_map chassis = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (!class_has(finding->class, TRAIT_TAKES_NODES))
            continue;
        for (unsigned i = 0; i < finding->port_count; i++) {
            const struct node *node = result_node(result, finding->ports[i]);
            if (node->host)
                *ARRAY_PUSH(hosts) = node->host;
            if (!node_is_switch(node))
                continue;
            *ARRAY_PUSH(switches) = phrase_box(result, &result->arena, finding->ports[i]);
            index_map_set(&chassis, result_thing(result, THING_CHASSIS, finding->ports[i]), 0);
        }
    }
    names_sort(&switches);
    names_sort(&hosts);
    if (switches.count > 2 && chassis.count > 1)
        incident_add_fact(incident, "switches",
                          names_as_ranges(&result->arena, &switches, SWITCHES_WIDTH));
    index_map_release(&chassis);
    free(switches.items);
    free(hosts.items);
    return switches.count ? switches.count : hosts.count;
}

static void add_onset(struct result *result, struct incident *incident, uint32_t nodes_down)
{
    const struct onset *onset = &incident->onset;
    const struct timeline *timeline = result->timeline;
    const struct event *event = timeline_event(timeline, onset->interruption->event);
    struct arena *arena = &result->arena;
    /* The first interruption is of one node, and would mislead where several went down. Events call
     * an absent chip by the name of its box. */
    bool is_bare = onset->interruption->cause == INTERRUPTION_LINK ||
                   cause_has(incident->cause, CAUSE_IS_OF_CHIP) ||
                   (nodes_down > 1 && incident->cause != CAUSE_CABLES);
    incident_add_fact(
        incident, "began",
        arena_format(arena, "%s UTC%s%s%s", time_to_second(arena, onset->time),
                     phrase_time_caveat(result, event), is_bare ? "" : ". ",
                     is_bare ? "" : interruption_title(timeline, arena, onset->interruption)));
    incident_add_fact(
        incident, "events",
        arena_format(arena, "%u, from %s%s", onset->event_count,
                     event_place(timeline, arena, event),
                     event->has_id ? arena_format(arena, " (id %" PRIu64 ")", event->id) : ""));
    if (onset->other_ports != NONE) {
        const char *name = phrase_box(result, arena, incident->subject);
        incident_add_fact(
            incident, "pattern",
            onset->other_ports
                ? arena_format(arena, "shared: %s of %s went down at the same time",
                               counted(arena, onset->other_ports, "other port"), name)
                : arena_format(arena, "local: no other port of %s went down at that time", name));
    }
    if (onset->jobs.count)
        incident_add_fact(incident, "jobs",
                          arena_format(arena, "%s %s running on these hosts at the same time",
                                       phrase_jobs(arena, &onset->jobs),
                                       phrase_agree(onset->jobs.count, "was", "were")));
    else if (timeline->workload && !jobs_cover(&timeline->workload->jobs, onset->time))
        incident_add_fact(incident, "jobs",
                          "the job list does not cover this time; make it with " SACCT_COMMAND);
}

/* Adds nothing if a finding of the incident already quotes the host's log. */
static void add_logged_onset(struct result *result, struct incident *incident)
{
    const struct host_entry *entry = incident->onset.logged;
    struct arena *arena = &result->arena;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->seen_by == SEEN_IN_HOST_LOG)
            return;
    }
    const char *when = phrase_entry_time(arena, entry);
    incident_add_fact(
        incident, "began",
        arena_format(arena, "%s%s%s: %s (%s)", when, *when ? ", on " : "on ",
                     entry->host ? entry->host : "the host", phrase_entry(arena, entry),
                     capture_place(result_capture(result, AFTER), arena,
                                   (struct origin){entry->source, entry->reading->line})));
}

static void add_rack_facts(struct result *result, struct incident *incident)
{
    struct index_map told = {0};
    struct strbuf serials = {0};
    text_array twins = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        struct port_ref ends[2];
        uint32_t known = told.count;
        if (!advice_task(result, finding) || !finding_cable_ends(result, finding, ends) ||
            index_map_claim(&told, cable_key(result, ends), known) != known)
            continue;
        const char *text =
            known < FACTS_OF_A_KIND ? phrase_serials(result, &result->arena, ends) : NULL;
        if (text)
            strbuf_format(&serials, "%s%s", serials.length ? "; " : "", text);
        finding_add_twins(result, &result->arena, finding, &twins);
    }
    incident->serials = serials.length ? strbuf_finish(&serials, &result->arena) : NULL;
    incident->caution = phrase_twins(&result->arena, &twins);
    index_map_release(&told);
}

static void add_own_words(struct result *result, struct incident *incident, struct port_ref ref,
                          struct index_map *told)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    const struct node *node = result_node(result, ref);
    struct arena *arena = &result->arena;
    const struct placed_reading *own =
        node->kind == KIND_ADAPTER
            ? reading_of_guid(fabric, result_port(result, ref)->guid, READING_OWN_STATE)
            : NULL;
    const struct port *now = result_port_on(result, ref, AFTER);
    const struct placed_reading *said[] = {!now || fabric_node(fabric, now->node)->is_pasted ? own
                                                                                             : NULL,
                                           reading_by_name(fabric, node, READING_REMARK)};
    for (size_t i = 0; i < COUNT_OF(said); i++) {
        for (const struct placed_reading *reading = said[i];
             reading && told->count < FACTS_OF_A_KIND; reading = reading_next(fabric, reading)) {
            uint32_t known = told->count;
            if (index_map_claim(told, (uintptr_t)reading, known) != known)
                break;
            const char *place =
                capture_place(result_capture(result, AFTER), arena, reading->origin);
            const char *words =
                reading->value.text
                    ? arena_format(arena, "%.*s: %s", SPAN_ARGUMENTS(node_system(node)),
                                   reading->value.text)
                    : arena_format(arena, "%s is alive, and its port is %s",
                                   node_short_name(arena, node),
                                   physical_state_name((enum physical_state)reading->value.number));
            incident_add_fact(incident, node_is_switch(node) ? "switch" : "host",
                              arena_format(arena, "%s (%s)", words, place));
        }
    }
}

static void add_error_pattern(struct result *result, struct incident *incident)
{
    const char *name = phrase_box(result, &result->arena, incident->subject);
    uint32_t rising = incident->things[CLASS_ERRORS_RISING];
    if (rising == 1)
        incident_add_fact(
            incident, "errors",
            arena_format(&result->arena, "local: no other link of %s has rising errors", name));
    else
        incident_add_fact(incident, "errors",
                          arena_format(&result->arena,
                                       "shared: %u links of %s have rising errors, so suspect the "
                                       "switch or its surroundings too",
                                       rising, name));
}

void word_incident_facts(struct result *result, struct incident *incident)
{
    uint32_t nodes_down = add_switches(result, incident);
    if (!cause_has(incident->cause, CAUSE_IS_CHURN)) {
        add_racks(result, incident);
        add_rack_facts(result, incident);
    }
    if (incident->onset.interruption)
        add_onset(result, incident, nodes_down);
    else if (incident->onset.logged)
        add_logged_onset(result, incident);
    else if (incident->onset.is_missing && incident->severity >= SEVERITY_WARNING)
        incident_add_fact(incident, "began", "unknown: no event gives the time");
    if (incident->severity < SEVERITY_WARNING || (!result_fabric(result, BEFORE)->readings.count &&
                                                  !result_fabric(result, AFTER)->readings.count))
        return;
    struct index_map told = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        for (unsigned i = 0; i < finding->port_count && finding->severity >= SEVERITY_WARNING; i++)
            add_own_words(result, incident, finding->ports[i], &told);
    }
    index_map_release(&told);
    if (incident->tally[CLASS_ERRORS_RISING] && incident->cause != CAUSE_OWN_PORTS)
        add_error_pattern(result, incident);
}
