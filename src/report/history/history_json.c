#include "src/report/history/history_view.h"
#include "src/report/json.h"

static json_t *json_of_phase(const struct history *history, const struct tracked_link *link,
                             const struct phase *phase)
{
    SCOPED(arena) arena = {0};
    const struct history_capture *captures = history->captures.items;
    uint32_t last =
        history_captures_of(history, link)->items[history_phase_end(history, phase) - 1];
    bool is_up = phase->condition == LINK_UP || phase->condition == LINK_IMPAIRED;
    json_t *evidence = NULL;
    json_t *exchange = NULL;
    if (phase->cited.source)
        evidence = json_evidence(phase->cited.capture, phase->cited.source, phase->cited.line);
    if (phase->new_guid)
        exchange = json_pack("{so so}", "old_guid", json_guid(phase->old_guid), "new_guid",
                             json_guid(phase->new_guid));
    return json_pack("{si si so ss so ss? ss ss? so? so? so? ss?}", "first_capture", phase->capture,
                     "last_capture", last, "time", json_time(captures[phase->capture].time.utc),
                     "state", condition_info(phase->condition)->name, "width",
                     json_nonzero(is_up ? phase->rate.width : 0), "speed",
                     is_up ? speed_name(phase->rate.speed) : NULL, "detail",
                     history_phase_state(&arena, link, phase), "change",
                     transition_name(phase->transition), "changed_after",
                     phase->transition ? json_time(captures[phase->known_before].time.utc) : NULL,
                     "evidence", evidence, "exchange", exchange, "jobs",
                     history_phase_jobs(history, &arena, link, phase));
}

static json_t *json_of_link(const struct history *history, const struct tracked_link *link)
{
    json_t *ports = json_array();
    json_t *states = json_array();
    for (int i = 0; i < 2; i++) {
        const struct port *end = &link->ends[i].port;
        json_append(ports, "{so so ss ss?}", "guid", json_guid(end->guid), "port",
                    json_nonzero(end->number), "node", link->ends[i].name, "label", end->label);
    }
    LINK_EACH_PHASE (history, link, phase)
        json_array_append_new(states, json_of_phase(history, link, phase));
    return json_pack("{so si so sb ss si sb so}", "ports", ports, "subnet",
                     history->subnets[link->subnet].number, "plane", json_nonzero(link->plane),
                     "internal", link->is_internal, "status", standing_name(link->standing),
                     "breaks", link->breaks, "recurring", link->breaks > 1, "states", states);
}

/* An earlier incident has only those of its findings that still count, and the capture that first
 * showed them. */
static void write_faults(struct json_writer *json, const struct history *history)
{
    json_auto_t *incidents = json_object();
    json_t *incident;
    const char *key;
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (!fault_is_earlier(fault))
            continue;
        if (!(incident = json_object_get(incidents, fault->incident_json))) {
            incident = json_loads(fault->incident_json, 0, NULL);
            json_object_set_new(incidents, fault->incident_json, incident);
            json_object_set_new(incident, "findings", json_array());
        }
        json_array_append_new(json_object_get(incident, "findings"), json_string(fault->id));
        json_object_set_new(incident, "capture", json_integer(fault->capture));
    }
    json_incidents(json, history->last);
    json_object_foreach(incidents, key, incident) json_element(json, json_incref(incident));
    json_findings(json, history->last);
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (fault_is_earlier(fault))
            json_element(json, json_loads(fault->json, 0, NULL));
    }
}

static json_t *json_of_latest(const struct history *history, struct arena *arena)
{
    json_t *latest = json_object();
    for (enum fault_age age = 0; age < FAULT_AGE_COUNT; age++) {
        json_t *ids = json_array();
        ARRAY_EACH (const struct known_fault, fault, history->faults) {
            if (history_fault_age(history, fault) == age)
                json_append(ids, "s", fault->id);
        }
        json_object_set_new(latest, fault_age_names[age], ids);
    }
    json_t *titles = json_array();
    fact_array rows = history_latest(history, arena);
    ARRAY_EACH (const struct fact, row, rows)
        json_append(titles, "{ss ss}", "state", row->label, "title", row->text);
    json_object_set_new(latest, "incidents", titles);
    return latest;
}

void history_as_json(FILE *out, const struct history *history, const struct report_options *options)
{
    (void)options;
    SCOPED(arena) arena = {0};
    json_t *notes = json_array();
    ARRAY_EACH (const struct history_note, note, history->notes)
        json_append(notes, "s", history_note_text(history, &arena, note));
    struct json_writer json = json_begin(out, "history");
    json_members(&json, "{ss ss so si so so so}", "verdict", verdict_name(history->verdict),
                 "summary", history_summary(history, &arena), "impact",
                 json_of_impact(&history->last->impact, &history->harmed_hosts), "standing",
                 history->last->standing_count, "limits",
                 json_of_limits(history->last, &history->limits), "latest",
                 json_of_latest(history, &arena), "notes", notes);
    json_begin_array(&json, "captures");
    ARRAY_EACH (const struct history_capture, capture, history->captures)
        json_element(&json,
                     json_pack("{ss si so ss? sb si si}", "name",
                               history_capture_name(&arena, capture), "subnet",
                               history->subnets[capture->subnet].number, "time",
                               json_time(capture->time.utc), "time_from",
                               time_basis_name(capture->time.basis), "partial", capture->is_partial,
                               "links", capture->links, "unseen_links", capture->unseen_links));
    write_faults(&json, history);
    json_waivers(&json, history->last);
    json_begin_array(&json, "links");
    for (uint32_t i = 0; i < history->changed_links; i++)
        json_element(&json, json_of_link(history, &history->links.items[i]));
    AUTO_FREE happening_array events = history_happenings(history, &arena, 0, INT64_MAX);
    json_begin_array(&json, "events");
    ARRAY_EACH (const struct happening, event, events)
        json_element(&json, json_pack("{so ss ss? ss? sb}", "time", json_time(event->start), "text",
                                      event->text, "evidence", event->evidence, "jobs", event->jobs,
                                      "is_mark", event->is_mark));
    json_end(&json);
}
