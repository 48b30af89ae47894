#include "src/report/history/history_view.h"
#include "src/report/json.h"
#include "src/report/json_impact.h"
#include "src/report/writers/json_writer.h"
#include "src/wording/history_events.h"

static json_t *json_of_phase(const struct history *history, struct arena *arena,
                             const struct tracked_link *link, const struct phase *phase)
{
    const struct history_capture *captures = history->captures.items;
    bool is_up = phase->condition == LINK_UP || phase->condition == LINK_IMPAIRED;
    json_t *exchange = phase->new_guid
                           ? json_pack("{so so}", "old_guid", json_guid(phase->old_guid),
                                       "new_guid", json_guid(phase->new_guid))
                           : json_null();
    json_t *evidence = phase->cited.source ? json_evidence(phase->cited.capture,
                                                           phase->cited.source, phase->cited.line)
                                           : json_null();
    return json_pack(
        "{sI sI so ss so ss? ss ss? so so so ss?}", "first_capture", (json_int_t)phase->capture,
        "last_capture",
        (json_int_t)history_captures_of(history, link)
            ->items[history_phase_end(history, phase) - 1],
        "time", json_time(captures[phase->capture].time.utc), "state",
        condition_info(phase->condition)->name, "width",
        json_nonzero(is_up ? phase->rate.width : 0), "speed",
        is_up ? speed_name(phase->rate.speed) : NULL, "detail",
        history_phase_state(arena, link, phase), "change", transition_name(phase->transition),
        "changed_after",
        json_time(phase->transition ? captures[phase->known_before].time.utc : TIME_UNKNOWN),
        "evidence", evidence, "exchange", exchange, "jobs",
        history_phase_jobs(history, arena, link, phase));
}

static json_t *json_of_link(const struct history *history, const struct tracked_link *link)
{
    struct arena arena = {0};
    json_t *ports = json_array();
    json_t *states = json_array();
    for (int i = 0; i < 2; i++) {
        const struct port *end = &link->ends[i].port;
        json_array_append_new(ports, json_pack("{so so ss ss?}", "guid", json_guid(end->guid),
                                               "port", json_nonzero(end->number), "node",
                                               link->ends[i].name, "label", end->label));
    }
    LINK_EACH_PHASE (history, link, phase)
        json_array_append_new(states, json_of_phase(history, &arena, link, phase));
    arena_release(&arena);
    return json_pack("{so si so sb ss sI sb so}", "ports", ports, "subnet",
                     (int)history->subnets[link->subnet].number, "plane", json_nonzero(link->plane),
                     "internal", link->is_internal, "status", standing_name(link->standing),
                     "breaks", (json_int_t)link->breaks, "recurring", link->breaks > 1, "states",
                     states);
}

/* An earlier incident has only those of its findings that still count, and the capture that first
 * showed them. */
static void write_faults(struct json_writer *writer, const struct history *history)
{
    json_t *incidents = json_object();
    json_t *findings = json_array();
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (!fault_is_earlier(fault))
            continue;
        json_t *finding = json_loads(fault->json, 0, NULL);
        json_t *incident = json_object_get(incidents, fault->incident_json);
        if (!incident) {
            json_object_set_new(incidents, fault->incident_json,
                                incident = json_loads(fault->incident_json, 0, NULL));
            json_object_set_new(incident, "findings", json_array());
        }
        json_array_append(json_object_get(incident, "findings"), json_object_get(finding, "id"));
        json_object_set_new(incident, "capture", json_integer(fault->capture));
        json_array_append_new(findings, finding);
    }
    const char *key;
    size_t index;
    json_t *value;
    json_begin_array(writer, "incidents");
    json_add_incidents(writer, history->last);
    json_object_foreach(incidents, key, value) json_element(writer, json_incref(value));
    json_end_array(writer);
    json_begin_array(writer, "findings");
    json_add_findings(writer, history->last);
    json_array_foreach(findings, index, value) json_element(writer, json_incref(value));
    json_end_array(writer);
    json_decref(incidents);
    json_decref(findings);
}

static json_t *json_of_ages(const struct history *history)
{
    json_t *ages = json_object();
    for (enum fault_age age = 0; age < FAULT_AGE_COUNT; age++)
        json_object_set_new(ages, fault_age_names[age], json_array());
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        enum fault_age age = history_fault_age(history, fault);
        if (age < FAULT_AGE_COUNT)
            json_array_append_new(json_object_get(ages, fault_age_names[age]),
                                  json_string(fault->id));
    }
    json_t *titles = json_array();
    fact_array rows = history_latest(history);
    ARRAY_EACH (const struct fact, row, rows)
        json_array_append_new(titles,
                              json_pack("{ss ss}", "state", row->label, "title", row->text));
    free(rows.items);
    json_object_set_new(ages, "incidents", titles);
    return ages;
}

void history_as_json(FILE *out, const struct history *history, const struct report_options *options)
{
    (void)options;
    struct arena arena = {0};
    json_t *notes = json_array();
    ARRAY_EACH (const struct history_note, note, history->notes)
        json_array_append_new(notes, json_string(history_note_text(history, &arena, note)));
    struct json_writer writer = json_begin(out, "history");
    json_member(&writer, "verdict", json_string(verdict_name(history->verdict)));
    json_member(&writer, "summary", json_string(history_summary(history, &arena)));
    json_t *impact = json_of_impact(&history->last->impact);
    json_object_set_new(impact, "hosts_restored", json_of_hostlist(&history->harmed_hosts));
    json_member(&writer, "impact", impact);
    json_member(&writer, "standing", json_integer(history->last->standing_count));
    json_member(&writer, "limits", json_of_limits(history->last, &history->limits));
    json_member(&writer, "latest", json_of_ages(history));
    json_member(&writer, "notes", notes);
    json_begin_array(&writer, "captures");
    ARRAY_EACH (const struct history_capture, capture, history->captures)
        json_element(&writer, json_pack("{ss si so ss? sb sI sI}", "name",
                                        history_capture_name(&arena, capture), "subnet",
                                        (int)history->subnets[capture->subnet].number, "time",
                                        json_time(capture->time.utc), "time_from",
                                        time_basis_name(capture->time.basis), "partial",
                                        capture->is_partial, "links", (json_int_t)capture->links,
                                        "unseen_links", (json_int_t)capture->unseen_links));
    json_end_array(&writer);
    write_faults(&writer, history);
    json_waivers(&writer, history->last);
    json_begin_array(&writer, "links");
    for (uint32_t i = 0; i < history->changed_links; i++)
        json_element(&writer, json_of_link(history, &history->links.items[i]));
    json_end_array(&writer);
    happening_array events = history_happenings(history, &arena, 0, INT64_MAX);
    json_begin_array(&writer, "events");
    ARRAY_EACH (const struct happening, event, events)
        json_element(&writer, json_pack("{so ss ss? ss? sb}", "time", json_time(event->start),
                                        "text", event->text, "evidence", event->evidence, "jobs",
                                        event->jobs, "is_mark", event->is_mark));
    json_end_array(&writer);
    free(events.items);
    json_end(&writer);
    arena_release(&arena);
}
