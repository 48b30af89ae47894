/* A log may have millions of events, so they and what cites them are printed, and not built. */
#include "src/report/events/events.h"
#include "src/wording/interruptions.h"

static const char *number_or_null(struct arena *arena, uint64_t number, bool is_known)
{
    return is_known ? number_cell(arena, number) : "null";
}

static const char *quoted_time(struct arena *arena, int64_t time)
{
    return json_quoted(arena, time == TIME_UNKNOWN ? NULL : time_rfc3339(arena, time));
}

static const char *print_place(const struct timeline *timeline, struct arena *arena,
                               struct place place)
{
    static const char *const ways[] = {"guid", "name", "lid"};
    const char *guid = guid_text(arena, place.guid);
    return arena_format(arena, "{\"guid\": %s, \"port\": %s, \"node\": %s, \"found_by\": \"%s\"}",
                        json_quoted(arena, *guid ? guid : NULL),
                        number_or_null(arena, place.number,
                                       place.number || place_is_switch(&timeline->places, place)),
                        json_quoted(arena, place_node_name(&timeline->places, arena, place)),
                        ways[place.found_by]);
}

/* The elements of "ports". */
static const char *print_places(const struct timeline *timeline, struct arena *arena,
                                const struct place *places, int count)
{
    const char *first = places[0].guid ? print_place(timeline, arena, places[0]) : "";
    return *first && count > 1 && places[1].guid
               ? arena_format(arena, "%s, %s", first, print_place(timeline, arena, places[1]))
               : first;
}

static const char *print_origin(const struct timeline *timeline, struct arena *arena,
                                const struct event *event)
{
    return arena_format(
        arena, "{\"capture\": %u, \"source\": %s, \"line\": %s}", event->input,
        json_quoted(arena, timeline_source(timeline, event->input, event->origin.source)->path),
        number_or_null(arena, event->origin.line, event->origin.line));
}

static const char *print_texts(struct arena *arena, const text_array *texts)
{
    struct strbuf list = {0};
    POINTER_EACH (const char, text, *texts) {
        strbuf_separate(&list, ", ");
        strbuf_add(&list, json_quoted(arena, text));
    }
    return strbuf_finish(&list, arena);
}

static void write_interruption(struct json_writer *json, const struct timeline *timeline,
                               const struct interruption *interruption)
{
    SCOPED(arena) arena = {0};
    AUTO_FREE text_array jobs = {0};
    interruption_jobs(timeline, &arena, interruption, &jobs);
    bool is_link = interruption_is_of_link(interruption);
    json_print_element(
        json,
        "{\"cause\": \"%s\", \"title\": %s, \"start\": %s, \"end\": %s, \"came_back\": %s, "
        "\"ports\": [%s], \"links\": %u, \"links_still_down\": %u, \"event_count\": %u, "
        "\"first_event\": %s, \"jobs\": [%s]}",
        interruption_cause_name(interruption),
        json_quoted(&arena, interruption_title(timeline, &arena, interruption)),
        quoted_time(&arena, interruption->start), quoted_time(&arena, interruption->end),
        interruption->outcome != OUTCOME_NEVER ? "true" : "false",
        print_places(timeline, &arena,
                     is_link ? timeline->link_downs.items[interruption->link_down].ends
                             : &interruption->subject,
                     is_link ? 2 : 1),
        interruption->link_down_count, interruption->still_down, interruption->event_count,
        print_origin(timeline, &arena, timeline->events.items[interruption->event]),
        print_texts(&arena, &jobs));
}

void events_json_timeline(struct json_writer *json, const struct timeline *timeline,
                          const index_array *interruptions)
{
    json_begin_array(json, "coverage");
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage)
        json_element(
            json, json_pack("{si ss so so si si ss? ss?}", "capture", coverage->input, "source",
                            timeline_source(timeline, coverage->input, coverage->log->source)->path,
                            "first", json_time(coverage->first), "last", json_time(coverage->last),
                            "events", coverage->log->count, "repeats", coverage->repeats, "zone",
                            coverage->zone, "ufm_version",
                            timeline->inputs.items[coverage->input].observations->ufm_version));
    json_begin_array(json, "interruptions");
    ARRAY_EACH (const uint32_t, index, *interruptions) {
        struct interruption alone = interruption_alone(timeline->interruptions.items[*index]);
        write_interruption(json, timeline, &alone);
    }
    json_begin_array(json, "marks");
    for (uint32_t i = 0; timeline->workload && i < timeline->workload->marks.count; i++)
        json_element(json, json_pack("{so ss}", "time",
                                     json_time(timeline->workload->marks.items[i].time), "text",
                                     timeline->workload->marks.items[i].text));
}

static void write_event(struct json_writer *json, const struct timeline *timeline,
                        const struct event *event)
{
    SCOPED(arena) arena = {0};
    struct place ends[2];
    places_of_event(&timeline->places, event, ends);
    json_print_element(
        json,
        "{\"id\": %s, \"type\": %s, \"time\": %s, \"source_time\": \"%s\", \"zone\": \"%s\", "
        "\"zone_assumed\": %s, \"severity\": \"%s\", \"alarm\": %s, \"text\": %s, \"ports\": [%s], "
        "\"evidence\": %s}",
        number_or_null(&arena, event->id, event->has_id),
        number_or_null(&arena, event->type, event->type), quoted_time(&arena, event->time),
        time_to_second(&arena, event->time + event->offset),
        zone_offset_text(&arena, event->offset), event->has_zone ? "false" : "true",
        event_severity_name(event->severity), event->is_alarm ? "true" : "false",
        json_quoted(&arena, event->text), print_places(timeline, &arena, ends, 2),
        print_origin(timeline, &arena, event));
}

void events_json(FILE *out, const struct selection *selection, const struct report_options *options)
{
    (void)options;
    const struct timeline *timeline = selection->timeline;
    SCOPED(arena) arena = {0};
    struct json_writer json = json_begin(out, "events");
    json_members(&json, "{so}", "notes", json_texts(&timeline->notes));
    events_json_timeline(&json, timeline, &selection->interruptions);
    json_begin_array(&json, "noisiest_links");
    ARRAY_EACH (const struct noisy_link, link, selection->noisiest)
        json_print_element(&json, "{\"ports\": [%s], \"falls\": %u, \"downtime_seconds\": %.3f}",
                           print_places(timeline, &arena,
                                        timeline->link_downs.items[link->last->link_down].ends, 2),
                           link->link_downs, (double)link->downtime / (double)SECOND);
    manager_error_array errors = manager_errors_sum(timeline, &arena, &selection->events);
    json_begin_array(&json, "opensm_errors");
    ARRAY_EACH (const struct manager_error, error, errors)
        json_print_element(
            &json,
            "{\"code\": \"%s\", \"count\": %" PRIu64
            ", \"first\": %s, \"last\": %s, \"text\": %s, \"places\": [%s], \"first_event\": %s}",
            error_code_name(&arena, error->first->error_code), (uint64_t)error->count,
            quoted_time(&arena, error->first->time), quoted_time(&arena, error->last->time),
            json_quoted(&arena, error->first->text), print_texts(&arena, &error->places),
            print_origin(timeline, &arena, error->first));
    manager_errors_release(&errors);
    json_begin_array(&json, "events");
    ARRAY_EACH (const uint32_t, index, selection->events)
        write_event(&json, timeline, timeline->events.items[*index]);
    json_end(&json);
}
