#include "src/report/events/events.h"
#include "src/wording/interruptions.h"

static json_t *json_of_places(const struct timeline *timeline, struct arena *arena,
                              const struct place *places, int count)
{
    static const char *const ways[] = {"guid", "name", "lid"};
    json_t *ports = json_array();
    for (int i = 0; i < count && places[i].guid; i++) {
        bool is_switch = place_is_switch(&timeline->places, places[i]);
        json_array_append_new(
            ports,
            json_pack("{so so ss ss}", "guid", json_guid(places[i].guid), "port",
                      is_switch ? json_integer(places[i].number) : json_nonzero(places[i].number),
                      "node", place_node_name(&timeline->places, arena, places[i]), "found_by",
                      ways[places[i].found_by]));
    }
    return ports;
}

static json_t *json_of_origin(const struct timeline *timeline, const struct event *event)
{
    return json_evidence(event->input,
                         timeline_source(timeline, event->input, event->origin.source)->path,
                         event->origin.line);
}

static json_t *json_of_interruption(const struct timeline *timeline, struct arena *arena,
                                    const struct interruption *interruption)
{
    text_array jobs = {0};
    interruption_jobs(timeline, arena, interruption, &jobs);
    bool is_link = interruption_is_of_link(interruption);
    json_t *object = json_pack(
        "{ss ss so so sb so sI sI sI so so}", "cause", interruption_cause_name(interruption),
        "title", interruption_title(timeline, arena, interruption), "start",
        json_time(interruption->start), "end", json_time(interruption->end), "came_back",
        interruption->outcome != OUTCOME_NEVER, "ports",
        json_of_places(timeline, arena,
                       is_link ? timeline->link_downs.items[interruption->link_down].ends
                               : &interruption->subject,
                       is_link ? 2 : 1),
        "links", (json_int_t)interruption->link_down_count, "links_still_down",
        (json_int_t)interruption->still_down, "event_count", (json_int_t)interruption->event_count,
        "first_event", json_of_origin(timeline, timeline->events.items[interruption->event]),
        "jobs", json_texts(&jobs));
    free(jobs.items);
    return object;
}

void events_json_timeline(struct json_writer *writer, const struct timeline *timeline,
                          const index_array *interruptions)
{
    json_begin_array(writer, "coverage");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        json_element(
            writer,
            json_pack("{si ss so so sI sI ss? ss?}", "capture", (int)coverage->input, "source",
                      timeline_source(timeline, coverage->input, coverage->log->source)->path,
                      "first", json_time(coverage->first), "last", json_time(coverage->last),
                      "events", (json_int_t)coverage->log->count, "repeats",
                      (json_int_t)coverage->repeats, "zone", coverage->zone, "ufm_version",
                      timeline->inputs.items[coverage->input].observations->ufm_version));
    json_end_array(writer);
    json_begin_array(writer, "interruptions");
    ARRAY_EACH (const uint32_t, index, *interruptions) {
        struct arena arena = {0};
        struct interruption alone = interruption_alone(timeline->interruptions.items[*index]);
        json_element(writer, json_of_interruption(timeline, &arena, &alone));
        arena_release(&arena);
    }
    json_end_array(writer);
    json_begin_array(writer, "marks");
    for (uint32_t i = 0; timeline->workload && i < timeline->workload->marks.count; i++)
        json_element(writer, json_pack("{so ss}", "time",
                                       json_time(timeline->workload->marks.items[i].time), "text",
                                       timeline->workload->marks.items[i].text));
    json_end_array(writer);
}

static json_t *json_of_event(const struct timeline *timeline, struct arena *arena,
                             const struct event *event)
{
    struct place ends[2];
    places_of_event(&timeline->places, event, ends);
    return json_pack("{so so so ss ss sb ss sb ss so so}", "id",
                     event->has_id ? json_integer((json_int_t)event->id) : json_null(), "type",
                     json_nonzero(event->type), "time", json_time(event->time), "source_time",
                     time_to_second(arena, event->time + event->offset), "zone",
                     zone_offset_text(arena, event->offset), "zone_assumed", !event->has_zone,
                     "severity", event_severity_name(event->severity), "alarm", event->is_alarm,
                     "text", event->text, "ports", json_of_places(timeline, arena, ends, 2),
                     "evidence", json_of_origin(timeline, event));
}

static void write_manager_errors(struct json_writer *writer, const struct selection *selection,
                                 struct arena *arena)
{
    manager_error_array errors = manager_errors_sum(selection->timeline, arena, &selection->events);
    json_begin_array(writer, "opensm_errors");
    ARRAY_EACH (const struct manager_error, error, errors)
        json_element(writer,
                     json_pack("{so sI so so ss so so}", "code",
                               json_string(error_code_name(arena, error->first->error_code)),
                               "count", (json_int_t)error->count, "first",
                               json_time(error->first->time), "last", json_time(error->last->time),
                               "text", error->first->text, "places", json_texts(&error->places),
                               "first_event", json_of_origin(selection->timeline, error->first)));
    json_end_array(writer);
    manager_errors_release(&errors);
}

void events_json(FILE *out, const struct selection *selection, const struct report_options *options)
{
    (void)options;
    const struct timeline *timeline = selection->timeline;
    struct arena arena = {0};
    struct json_writer writer = json_begin(out, "events");
    json_member(&writer, "notes", json_texts(&timeline->notes));
    events_json_timeline(&writer, timeline, &selection->interruptions);
    json_begin_array(&writer, "noisiest_links");
    ARRAY_EACH (const struct noisy_link, link, selection->noisiest)
        json_element(
            &writer,
            json_pack("{so sI sf}", "ports",
                      json_of_places(timeline, &arena,
                                     timeline->link_downs.items[link->last->link_down].ends, 2),
                      "falls", (json_int_t)link->link_downs, "downtime_seconds",
                      (double)link->downtime / (double)SECOND));
    json_end_array(&writer);
    write_manager_errors(&writer, selection, &arena);
    json_begin_array(&writer, "events");
    ARRAY_EACH (const uint32_t, index, selection->events) {
        json_element(&writer, json_of_event(timeline, &arena, timeline->events.items[*index]));
        arena_release(&arena);
    }
    json_end_array(&writer);
    json_end(&writer);
    arena_release(&arena);
}
