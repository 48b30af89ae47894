#include "src/report/history/history_view.h"
#include "src/report/json.h"

static void write_phase(struct json_writer *json, const struct history *history,
                        const struct tracked_link *link, const struct phase *phase)
{
    const struct history_capture *captures = history->captures.items;
    bool is_up = phase->condition == LINK_UP || phase->condition == LINK_IMPAIRED;
    json_write(json, "{first_capture: %u, last_capture: %u, time: %s", phase->capture,
               history_captures_of(history, link)->items[history_phase_end(history, phase) - 1],
               json_time(json, captures[phase->capture].time.utc));
    json_write(json, "state: %s, width: %.0u, speed: %s, detail: %s",
               condition_info(phase->condition)->name, is_up ? phase->rate.width : 0,
               is_up ? speed_name(phase->rate.speed) : NULL,
               history_phase_state(&json->arena, link, phase));
    json_write(json, "change: %s, changed_after: %s, evidence:", transition_name(phase->transition),
               phase->transition ? json_time(json, captures[phase->known_before].time.utc) : NULL);
    if (phase->cited.source)
        json_write_evidence(json, phase->cited.capture, phase->cited.source, phase->cited.line);
    else
        json_write(json, "null");
    json_write(json, phase->new_guid ? "exchange: {old_guid: %s, new_guid: %s}" : "exchange: null",
               json_guid(json, phase->old_guid), json_guid(json, phase->new_guid));
    json_write(json, "jobs: %s}", history_phase_jobs(history, &json->arena, link, phase));
}

static void write_link(struct json_writer *json, const struct history *history,
                       const struct tracked_link *link)
{
    json_write(json, "{ports: [");
    for (int i = 0; i < 2; i++) {
        const struct port *end = &link->ends[i].port;
        json_write(json, "{guid: %s, port: %.0u, node: %s, label: %s}", json_guid(json, end->guid),
                   end->number, link->ends[i].name, end->label);
    }
    json_write(json, "], subnet: %u, plane: %.0u, internal: %d",
               history->subnets[link->subnet].number, link->plane, link->is_internal);
    json_write(json, "status: %s, breaks: %u, recurring: %d, states: [",
               standing_name(link->standing), link->breaks, link->breaks > 1);
    LINK_EACH_PHASE (history, link, phase)
        write_phase(json, history, link, phase);
    json_write(json, "]}");
}

/* An earlier incident has only those of its findings that still count, and the capture that first
 * showed them. */
static void write_faults(struct json_writer *json, const struct history *history)
{
    json_t *incidents = json_object();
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
    json_begin_incidents(json, history->last);
    json_object_foreach(incidents, key, incident) json_write_value(json, json_incref(incident));
    json_write(json, "]");
    json_decref(incidents);
    json_begin_findings(json, history->last);
    ARRAY_EACH (const struct known_fault, fault, history->faults) {
        if (fault_is_earlier(fault))
            json_write_value(json, json_loads(fault->json, 0, NULL));
    }
    json_write(json, "]");
}

static void write_latest(struct json_writer *json, const struct history *history)
{
    fact_array rows = history_latest(history, &json->arena);
    json_write(json, "latest: {");
    for (enum fault_age age = 0; age < FAULT_AGE_COUNT; age++) {
        json_write(json, "%s: [", fault_age_names[age]);
        ARRAY_EACH (const struct known_fault, fault, history->faults) {
            if (history_fault_age(history, fault) == age)
                json_write(json, "%s", fault->id);
        }
        json_write(json, "]");
    }
    json_write(json, "incidents: [");
    ARRAY_EACH (const struct fact, row, rows)
        json_write(json, "{state: %s, title: %s}", row->label, row->text);
    json_write(json, "]}");
}

void history_as_json(FILE *out, const struct history *history, const struct report_options *options)
{
    (void)options;
    struct arena arena = {0};
    happening_array events = history_happenings(history, &arena, 0, INT64_MAX);
    struct json_writer json = json_begin(out, "history");
    json_write(&json, "verdict: %s, summary: %s", verdict_name(history->verdict),
               history_summary(history, &arena));
    json_impact(&json, &history->last->impact, &history->harmed_hosts);
    json_write(&json, "standing: %u", history->last->standing_count);
    json_limits(&json, history->last, &history->limits);
    write_latest(&json, history);
    json_write(&json, "notes: [");
    ARRAY_EACH (const struct history_note, note, history->notes)
        json_write(&json, "%s", history_note_text(history, &arena, note));
    json_write(&json, "], captures: [\n");
    ARRAY_EACH (const struct history_capture, capture, history->captures) {
        json_write(&json, "{name: %s, subnet: %u, time: %s, time_from: %s",
                   history_capture_name(&arena, capture), history->subnets[capture->subnet].number,
                   json_time(&json, capture->time.utc), time_basis_name(capture->time.basis));
        json_write(&json, "partial: %d, links: %u, unseen_links: %u}", capture->is_partial,
                   capture->links, capture->unseen_links);
    }
    json_write(&json, "]");
    write_faults(&json, history);
    json_waivers(&json, history->last);
    json_write(&json, "links: [\n");
    for (uint32_t i = 0; i < history->changed_links; i++)
        write_link(&json, history, &history->links.items[i]);
    json_write(&json, "], events: [\n");
    ARRAY_EACH (const struct happening, event, events)
        json_write(&json, "{time: %s, text: %s, evidence: %s, jobs: %s, is_mark: %d}",
                   json_time(&json, event->start), event->text, event->evidence, event->jobs,
                   event->is_mark);
    json_end(&json);
    free(events.items);
    arena_release(&arena);
}
