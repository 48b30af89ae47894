#include "src/report/events/events.h"
#include "src/wording/interruptions.h"

/* "ports": the first few of `count` places that are known. */
static void write_places(struct json_writer *json, const struct timeline *timeline,
                         const struct place *places, int count)
{
    static const char *const ways[] = {"guid", "name", "lid"};
    json_write(json, "ports: [");
    for (const struct place *place = places; place < places + count && place->guid; place++) {
        bool has_number = place->number || place_is_switch(&timeline->places, *place);
        json_begin_port(json, place->guid, has_number ? place->number : NONE,
                        place_node_name(&timeline->places, &json->arena, *place));
        json_write(json, "found_by: %s}", ways[place->found_by]);
    }
    json_write(json, "]");
}

static void write_origin(struct json_writer *json, const char *key, const struct timeline *timeline,
                         const struct event *event)
{
    const struct source *source = timeline_source(timeline, event->input, event->origin.source);
    json_write(json, "%s:", key);
    json_write_evidence(json, event->input, source->path, event->origin.line);
}

static void write_interruption(struct json_writer *json, const struct timeline *timeline,
                               const struct interruption *interruption)
{
    text_array jobs = {0};
    interruption_jobs(timeline, &json->arena, interruption, &jobs);
    json_write(json, "{cause: %s, title: %s, start: %s, end: %s, came_back: %d",
               interruption_cause_name(interruption),
               interruption_title(timeline, &json->arena, interruption),
               json_time(json, interruption->start), json_time(json, interruption->end),
               interruption->outcome != OUTCOME_NEVER);
    if (interruption_is_of_link(interruption))
        write_places(json, timeline, timeline->link_downs.items[interruption->link_down].ends, 2);
    else
        write_places(json, timeline, &interruption->subject, 1);
    json_write(json, "links: %u, links_still_down: %u, event_count: %u",
               interruption->link_down_count, interruption->still_down, interruption->event_count);
    write_origin(json, "first_event", timeline, timeline->events.items[interruption->event]);
    json_write_texts(json, "jobs", &jobs);
    json_write(json, "}");
    free(jobs.items);
}

void events_json_timeline(struct json_writer *json, const struct timeline *timeline,
                          const index_array *interruptions)
{
    json_write(json, "coverage: [\n");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage) {
        json_write(json, "{capture: %u, source: %s, first: %s, last: %s", coverage->input,
                   timeline_source(timeline, coverage->input, coverage->log->source)->path,
                   json_time(json, coverage->first), json_time(json, coverage->last));
        json_write(json, "events: %u, repeats: %u, zone: %s, ufm_version: %s}",
                   coverage->log->count, coverage->repeats, coverage->zone,
                   timeline->inputs.items[coverage->input].observations->ufm_version);
    }
    json_write(json, "], interruptions: [\n");
    ARRAY_EACH (const uint32_t, index, *interruptions) {
        struct interruption alone = interruption_alone(timeline->interruptions.items[*index]);
        write_interruption(json, timeline, &alone);
    }
    json_write(json, "], marks: [\n");
    for (uint32_t i = 0; timeline->workload && i < timeline->workload->marks.count; i++) {
        const struct mark *mark = &timeline->workload->marks.items[i];
        json_write(json, "{time: %s, text: %s}", json_time(json, mark->time), mark->text);
    }
    json_write(json, "]");
}

static void write_event(struct json_writer *json, const struct timeline *timeline,
                        const struct event *event)
{
    struct place ends[2];
    places_of_event(&timeline->places, event, ends);
    json_write(json, event->has_id ? "{id: %" PRIu64 : "{id: null", event->id);
    json_write(json, "type: %.0u, time: %s, source_time: %s, zone: %s", event->type,
               json_time(json, event->time),
               time_to_second(&json->arena, event->time + event->offset),
               zone_offset_text(&json->arena, event->offset));
    json_write(json, "zone_assumed: %d, severity: %s, alarm: %d, text: %s", !event->has_zone,
               event_severity_name(event->severity), event->is_alarm, event->text);
    write_places(json, timeline, ends, 2);
    write_origin(json, "evidence", timeline, event);
    json_write(json, "}");
}

void events_json(FILE *out, const struct selection *selection, const struct report_options *options)
{
    (void)options;
    const struct timeline *timeline = selection->timeline;
    struct arena arena = {0};
    manager_error_array errors = manager_errors_sum(timeline, &arena, &selection->events);
    struct json_writer json = json_begin(out, "events");
    json_write_texts(&json, "notes", &timeline->notes);
    events_json_timeline(&json, timeline, &selection->interruptions);
    json_write(&json, "noisiest_links: [\n");
    ARRAY_EACH (const struct noisy_link, link, selection->noisiest) {
        json_write(&json, "{");
        write_places(&json, timeline, timeline->link_downs.items[link->last->link_down].ends, 2);
        json_write(&json, "falls: %u, downtime_seconds: %.3f}", link->link_downs,
                   (double)link->downtime / (double)SECOND);
    }
    json_write(&json, "], opensm_errors: [\n");
    ARRAY_EACH (const struct manager_error, error, errors) {
        json_write(&json, "{code: %s, count: %" PRIu64 ", first: %s, last: %s, text: %s",
                   error_code_name(&arena, error->first->error_code), (uint64_t)error->count,
                   json_time(&json, error->first->time), json_time(&json, error->last->time),
                   error->first->text);
        json_write_texts(&json, "places", &error->places);
        write_origin(&json, "first_event", timeline, error->first);
        json_write(&json, "}");
    }
    json_write(&json, "], events: [\n");
    ARRAY_EACH (const uint32_t, index, selection->events)
        write_event(&json, timeline, timeline->events.items[*index]);
    json_end(&json);
    manager_errors_release(&errors);
    arena_release(&arena);
}
