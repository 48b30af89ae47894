/* Reads the model of a pack. It is as untrusted as any other input. */
#include "parsers/format.h"
#include "src/store/pack_records.h"
#include <stdio.h>

/* Stands in for a field's name where the whole record is out of place or makes no sense. */
static const char whole_record[] = "";

/* Records are read into a section of their own, which has the latest source, or NONE, and scan. */
struct state {
    const char *path; /* of the model */
    json_int_t version;
    bool is_complete;
    uint32_t first_scan; /* of the latest capture */
};

static struct state *state_of(const struct section *section)
{
    return section->state;
}

static void read_messages(struct section *section, const json_t *messages, bool are_limits)
{
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const char *text = json_string_value(json_array_get(messages, i));
        if (text)
            (are_limits ? capture_limit : capture_note)(section->capture, "%s", text);
    }
}

static const char *read_capture(struct section *section, const json_t *object)
{
    if (section->observations->pack.captures++ == PACK_CAPTURES_MAX)
        return whole_record;
    state_of(section)->first_scan = section->observations->scans.count;
    section->source = NONE;
    section->scan = NULL;
    bool is_limited = json_is_true(json_object_get(object, "has_unread_part"));
    read_messages(section, json_object_get(object, "problems"), is_limited);
    read_messages(section, json_object_get(object, "notes"), false);
    if (is_limited && !section->capture->limits.count)
        capture_limit(section->capture, "part of it could not be used when it was packed");
    return NULL;
}

static const char *read_run(struct section *section, const json_t *object)
{
    struct observations *observations = section->observations;
    struct packed_run *run = ARRAY_PUSH(observations->pack.runs);
    const json_t *scans = json_object_get(object, "scans");
    const char *invalid = record_from_json(section, object, &run_record, run);
    run->capture = observations->pack.captures;
    run->subnet = MAX(run->subnet, 1U);
    for (size_t i = 0; i < json_array_size(scans); i++) {
        uint64_t scan = (uint64_t)json_integer_value(json_array_get(scans, i));
        if (scan >= observations->scans.count - state_of(section)->first_scan)
            return "scans";
        *ARRAY_PUSH(run->scans) = state_of(section)->first_scan + (uint32_t)scan;
        observations->node_count += SCAN_COST_IN_NODES;
    }
    return run->capture ? invalid : whole_record;
}

/* In version 1, a side was a capture of one run, which all its scans were part of. */
static const char *read_side(struct section *section, const json_t *object)
{
    struct pack_contents *pack = &section->observations->pack;
    if (state_of(section)->version == 1) {
        const char *invalid = read_capture(section, object);
        return invalid ? invalid : read_run(section, object);
    }
    if (pack->side_count == COUNT_OF(pack->sides))
        return whole_record;
    return record_from_json(section, object, &side_record, &pack->sides[pack->side_count++]);
}

static const char *read_source(struct section *section, const json_t *object)
{
    struct capture *capture = section->capture;
    const char *digest = json_string_value(json_object_get(object, "sha256"));
    const json_t *formats = json_object_get(object, "formats");

    section->source = capture->sources.count;
    section->scan = NULL;
    struct source *source = ARRAY_PUSH(capture->sources);
    source->path = "";
    source->packed_in = (uint16_t)section->observations->pack.captures;
    for (size_t i = 0; i < MAX(json_array_size(formats), (size_t)1); i++) {
        const char *format = json_string_value(json_array_get(formats, i));
        *ARRAY_PUSH(source->formats) = section_text(section, span_of(format ? format : "unknown"));
    }
    if (digest)
        snprintf(source->sha256, sizeof source->sha256, "%.*s",
                 (int)MIN(strspn(digest, "0123456789abcdef"), sizeof source->sha256 - 1), digest);
    if (!source->packed_in ||
        !capture_within(capture, QUOTA_MEMBERS, capture->sources.count, state_of(section)->path))
        return whole_record;
    const char *invalid = record_from_json(section, object, &source_record, source);
    for (uint32_t i = 0; !invalid && i < MIN(source->unread_count, (uint32_t)UNREAD_LINES_KEPT);
         i++) {
        const json_t *line = json_array_get(json_object_get(object, "unread"), i);
        if (record_from_json(section, line, &unread_record, &source->unread[i]) ||
            !source->unread[i].cause)
            return "unread";
    }
    return invalid;
}

static const char *read_scan(struct section *section, const json_t *object)
{
    struct observations *observations = section->observations;
    struct format_traits *format = arena_allocate(&section->capture->arena, sizeof *format);
    struct scan *scan = section->scan = allocate(1, sizeof *scan);
    *scan = (struct scan){.format = format, .format_name = "unknown", .source = section->source};
    if (state_of(section)->version == 1) {
        struct packed_run *run = &observations->pack.runs.items[observations->pack.runs.count - 1];
        *ARRAY_PUSH(run->scans) = observations->scans.count;
        if (!run->files_modified && json_is_true(json_object_get(object, "has_topology")))
            run->files_modified = section->capture->sources.items[section->source].modified;
    }
    *ARRAY_PUSH(observations->scans) = scan;
    observations->node_count += SCAN_COST_IN_NODES;
    const char *invalid = record_from_json(section, object, &scan_record, scan);
    format->name = scan->format_name;
    return invalid ? invalid : record_from_json(section, object, &format_record, format);
}

static const char *read_node(struct section *section, const json_t *object)
{
    struct scan_node *node = ARRAY_PUSH(section->scan->nodes);
    const char *invalid = record_from_json(section, object, &node_record, node);
    section->observations->node_count++;
    scan_index_node(section->scan, section->scan->nodes.count - 1);
    return invalid || node->node_guid || node->port_guid ? invalid : "GUID";
}

static const char *read_row(struct section *section, const json_t *object)
{
    struct scan *scan = section->scan;
    struct row row = {0};
    const char *invalid = record_from_json(section, object, &row_record, &row);
    if (invalid)
        return invalid;
    row.is_unanswered &= row.presence == PORT_LINKED;
    if (row.local.node >= scan->nodes.count ||
        (row.presence == PORT_LINKED ? row.peer.node >= scan->nodes.count : row.peer.node != NONE))
        return "node";
    if (!row.local.number && !row.local.label &&
        scan->nodes.items[row.local.node].kind == KIND_SWITCH)
        return "port";
    scan_add_row(scan, &row);
    section->observations->node_count += scan->rows.count % ROWS_OF_A_NODE == 0;
    return NULL;
}

static const char *read_timeout(struct section *section, const json_t *object)
{
    section->observations->node_count++;
    struct timeout *timeout = ARRAY_PUSH(section->scan->timeouts);
    const json_t *hops = json_object_get(object, "hops");
    for (size_t hop = 0; hop < json_array_size(hops); hop++) {
        uint64_t port = (uint64_t)json_integer_value(json_array_get(hops, hop));
        if (hop == ROUTE_HOPS_MAX || port > PORT_NUMBER_MAX)
            return "hops";
        timeout->hops[timeout->hop_count++] = (uint8_t)port;
    }
    return record_from_json(section, object, &timeout_record, timeout);
}

static const char *read_reading(struct section *section, const json_t *object)
{
    section->observations->reading_count++;
    return reading_from_json(section, object, ARRAY_PUSH(section->scan->readings));
}

static const char *read_log(struct section *section, const json_t *object)
{
    return record_from_json(section, object, &log_record, section_event_log(section));
}

static const char *read_event(struct section *section, const json_t *object)
{
    struct event event = {.text = ""};
    const char *invalid = record_from_json(section, object, &event_record, &event);
    section_add_event(section, &event);
    return invalid || state_of(section)->version > 1 ? invalid : read_log(section, object);
}

static const char *read_name(struct section *section, const json_t *object)
{
    struct event_name named = {.name = ""};
    const char *invalid = record_from_json(section, object, &name_record, &named);
    observations_learn_name(section->observations, named.guid, named.name, named.is_switch);
    return invalid;
}

/* Returns NULL, or the name of the field that is not valid. */
static const char *read_record(struct section *section, const char *type, const json_t *object)
{
    enum need { NOTHING, VERSION_2, A_SOURCE, A_SCAN };
    static const struct {
        const char *type;
        enum need need;
        const char *(*read)(struct section *, const json_t *);
    } readers[] = {{"row", A_SCAN, read_row},
                   {"node", A_SCAN, read_node},
                   {"reading", A_SCAN, read_reading},
                   {"event", A_SOURCE, read_event},
                   {"name", NOTHING, read_name},
                   {"timeout", A_SCAN, read_timeout},
                   {"scan", A_SOURCE, read_scan},
                   {"log", A_SOURCE, read_log},
                   {"source", NOTHING, read_source},
                   {"run", VERSION_2, read_run},
                   {"capture", VERSION_2, read_capture},
                   {"side", NOTHING, read_side}};
    struct state *state = state_of(section);
    const bool is_met[] = {true, state->version > 1, section->source != NONE,
                           section->scan != NULL};
    state->is_complete = strcmp(type, "end") == 0;
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (strcmp(type, readers[i].type) == 0 && is_met[readers[i].need] && json_is_object(object))
            return readers[i].read(section, object);
    }
    return state->is_complete ? NULL : whole_record;
}

static void refuse_damage(struct section *section, const char *type, const char *field)
{
    capture_refuse(section->capture, "%s:%u: the pack's model is cut short or damaged%s",
                   state_of(section)->path, section->line.number,
                   *field ? arena_format(&section->capture->arena,
                                         ": the %s of this %s is not valid", field, type)
                          : "");
}

static void read_line(struct section *section, const json_t *line)
{
    const char *type = json_string_value(json_array_get(line, 0));
    json_t *object = state_of(section)->version == 1 ? record_from_version_1(line)
                                                     : json_incref(json_array_get(line, 1));
    const char *invalid = type ? read_record(section, type, object) : whole_record;
    if (invalid)
        refuse_damage(section, type, invalid);
    json_decref(object);
}

static void read_version(struct section *section, const json_t *line)
{
    json_int_t version = state_of(section)->version = json_integer_value(json_array_get(line, 1));
    if (version < 1 || version > PACK_MODEL_VERSION)
        capture_refuse(section->capture,
                       "%s: a pack of format version %lld; this ibtriage reads up to version %d",
                       state_of(section)->path, (long long)version, PACK_MODEL_VERSION);
    else if (section->observations->pack.captures)
        capture_refuse(section->capture, "%s: a second pack in one capture; name one of them",
                       state_of(section)->path);
}

static void read_stream(struct section *model, struct stream *stream)
{
    struct state state = {.path = section_path(model)};
    struct section section = {model->capture, model->observations, NONE, .state = &state};
    struct line_reader lines;
    line_reader_init(&lines, stream, model->capture->options.quotas.most[QUOTA_LINE]);
    while (!model->capture->refusal && line_reader_next(&lines, &section.line)) {
        if (span_is_empty(section.line.text))
            continue;
        json_t *line = json_loadb(section.line.text.start, span_length(section.line.text), 0, NULL);
        (state.version ? read_line : read_version)(&section, line);
        section_within_quotas(model);
        json_decref(line);
    }
    line_reader_release(&lines);
    POINTER_EACH (struct scan, scan, model->observations->scans) {
        if (scan->format->has_topology && !scan->rows.count)
            scan_mark_partial(scan, "it identifies no link");
    }
    if (!state.is_complete)
        refuse_damage(&section, NULL, whole_record);
    model->has_output = true;
}

static bool recognizes_head(struct span head)
{
    return span_starts_with(head, "[\"" PACK_MODEL_MAGIC "\"");
}

const struct format format_pack_model = {
    .traits.name = PACK_MODEL_MAGIC,
    .recognizes_head = recognizes_head,
    .read_stream = read_stream,
};
