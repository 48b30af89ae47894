/* UFM's REST replies: events and alarms of both generations, and the topology lists; bare, paged,
 * wrapped in "content", as JSON Lines, or as its streaming plugins forward them. */
#include "parsers/text_source.h"
#include "parsers/ufm/ufm.h"

enum { NESTING_MAX = 8, REPLY_IN_LINES = 256 };

static const char telling_keys[] =
    "object_(?:path|name|disc)|\"(?:event_type|content)\"|write_to_syslog|log_message|ufm_api_name|"
    "_(?:list|resources)\"|(?:source|destination|system)_guid|active_speed|logical_state|has_ufm_"
    "agent";

static void visit(struct section *section, json_t *value);

static bool read_event(struct section *section, const json_t *object)
{
    struct ufm_reply *reply = section->state;
    struct event event = {.origin.line = section->line.number,
                          .is_alarm = json_object_get(object, "event_count") != NULL};
    if (span_is_empty(json_text_at(object, "description|reason|message|name")) ||
        !event_dates_read(&reply->dates, section, json_text_at(object, "timestamp|time"), &event))
        return false;
    /* Fluent Bit's records have the running number in "index", and the type in "id". */
    bool is_forwarded = json_object_get(object, "index") != NULL;
    uint64_t type = 0;
    event.has_id = json_number_at(object, is_forwarded ? "index" : "id", INT64_MAX, &event.id);
    if (!json_number_at(object, is_forwarded ? "id" : "event_type", UINT16_MAX, &type) &&
        !event.is_alarm)
        json_number_at(object, "type", UINT16_MAX, &type);
    event.type = (uint16_t)type;
    struct ufm_record record = {
        .name = json_text_at(object, "name"),
        .severity = json_text_at(object, "event_severity|severity"),
        .path = json_text_at(object, "object_path|related_object_path"),
        .object = json_text_at(object, "object_name|related_object_name"),
        .description = json_text_at(object, "reason|description|message"),
    };
    struct span object_disc = json_text_at(object, "object_disc"); /* "[path] [dev_id: G]" */
    if (span_take(&object_disc, "[") && span_take_until(&object_disc, ']', &record.path))
        record.object = object_disc;
    ufm_record_add(section, event, &record);
    return true;
}

/* A string can hold a reply of its own, or lines of a log. */
static void read_wrapped_text(struct section *section, struct span text)
{
    json_error_t error;
    json_t *inner = json_parse_piece(text, &error);
    if (inner) {
        visit(section, inner);
        json_decref(inner);
        return;
    }
    struct section lines = section_inside(section);
    uint32_t first = section->observations->events.count;
    struct stream stream;
    stream_init_memory(&stream, &text);
    text_source_read(&lines, &stream, NULL, NULL);
    section->was_useful |= lines.was_useful;
    for (uint32_t i = first; i < section->observations->events.count; i++) {
        section->observations->events.items[i].origin.line = section->line.number;
        section_event_log(section)->is_whole_file = false;
    }
}

static void read_wrapper(struct section *section, json_t *object)
{
    static const char *const wrappers[] = {"content", "data", "log_message"};
    struct ufm_reply *reply = section->state;
    uint64_t announced = 0;
    if (!json_number_at(object, "filtered_resources", UINT32_MAX, &announced))
        json_number_at(object, "total_resources", UINT32_MAX, &announced);
    reply->announced = MAX(reply->announced, announced);
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        struct span text = json_text_at(object, wrappers[i]);
        if (span_is_empty(text))
            visit(section, json_object_get(object, wrappers[i]));
        else
            read_wrapped_text(section, text);
    }
}

static void visit(struct section *section, json_t *value)
{
    struct ufm_reply *reply = section->state;
    if (reply->nesting++ < NESTING_MAX) {
        for (size_t i = 0; i < json_array_size(value); i++)
            visit(section, json_array_get(value, i));
        if (json_is_object(value) && !ufm_resources_read(section, value) &&
            !read_event(section, value))
            read_wrapper(section, value);
    }
    reply->nesting--;
}

static void read_stream(struct section *section, struct stream *stream)
{
    struct ufm_reply *reply = section->state;
    reply->dates.first_event = section->observations->events.count;
    reply->is_damaged = !json_pieces_read(section, stream, visit);
    event_dates_settle(&reply->dates, section);
    if (section->has_output)
        section_event_log(section)->announced = reply->announced;
}

static bool recognizes_head(struct span head)
{
    return json_pieces_find_start(head) &&
           (pattern_find(telling_keys, head) ||
            (span_find(head, "\"timestamp\"") && span_find(head, "\"description\"") &&
             span_find(head, "\"severity\"")));
}

const struct format format_ufm_json = {
    .traits.name = "ufm-json",
    .state_size = sizeof(struct ufm_reply),
    .recognizes_head = recognizes_head,
    .read_stream = read_stream,
    .finish = ufm_resources_finish,
};

/* A reply that follows other text in a terminal log is gathered for as long as it lasts. */
struct gathering {
    struct strbuf text;
    uint32_t last_line;
    bool is_ufm;
};

static bool starts_json(struct span line)
{
    return span_equals(line, "[") || span_equals(line, "{") || span_starts_with(line, "[{\"") ||
           (span_starts_with(line, "{\"") && recognizes_head(line));
}

static enum line_verdict gather_line(struct section *section, struct span line)
{
    static const char of_json[] =
        "^(?!\"result\")(?:[\"{}\\]]|\\[(?:$|[\"{\\]])|(?:-?[\\d.]+|null),?$)";
    struct gathering *gathering = section->state;
    if (!pattern_find(of_json, line))
        return LINE_FOREIGN;
    if ((gathering->text.length > STREAM_HEAD_SIZE && !gathering->is_ufm) ||
        !capture_within(section->capture, QUOTA_LINE, gathering->text.length / REPLY_IN_LINES,
                        section_path(section)))
        return LINE_PASSED_OVER;
    for (gathering->last_line = MAX(gathering->last_line, section->scan->first_line);
         gathering->last_line < section->line.number; gathering->last_line++)
        strbuf_add_char(&gathering->text, '\n');
    strbuf_add_span(&gathering->text, line);
    gathering->is_ufm = gathering->is_ufm || recognizes_head(strbuf_span(&gathering->text));
    /* Another program's JSON must stay out of a pack. */
    return gathering->is_ufm || span_length(line) == 1 ? LINE_READ : LINE_PASSED_OVER;
}

static void read_gathered(struct section *section)
{
    struct gathering *gathering = section->state;
    struct span text = strbuf_span(&gathering->text);
    struct section reply = section_inside(section);
    reply.line.number = section->scan->first_line;
    if (gathering->is_ufm) {
        struct stream stream;
        stream_init_memory(&stream, &text);
        section_open(&reply, &format_ufm_json);
        read_stream(&reply, &stream);
        section_close(&reply);
    }
    section->was_useful |= reply.was_useful;
    strbuf_release(&gathering->text);
}

const struct format format_ufm_json_in_text = {
    .traits.name = "ufm-json",
    .state_size = sizeof(struct gathering),
    .recognizes_line = starts_json,
    .read_line = gather_line,
    .finish = read_gathered,
};
