/* Reads the model of a pack. It is as untrusted as any other input. */
#include "src/store/pack_reader.h"

#include <jansson.h>

struct state {
    bool is_valid, is_complete;
    uint32_t source; /* the latest; NONE before the first */
    struct scan *scan;
};

/* The fields of one record, taken in turn. A missing one reads as zero or NULL. */
struct fields {
    struct section *section;
    const json_t *record;
    size_t next;
};

static int64_t take(struct fields *fields)
{
    return json_integer_value(json_array_get(fields->record, fields->next++));
}

static uint8_t take_small(struct fields *fields, unsigned most)
{
    uint64_t value = (uint64_t)take(fields);
    return value <= most ? (uint8_t)value : 0;
}

static int64_t take_time(struct fields *fields)
{
    int64_t time = take(fields);
    return time > 0 && time < INT64_C(253402300800000) ? time : TIME_UNKNOWN;
}

static const char *take_text(struct fields *fields, const char *otherwise)
{
    const char *text = json_string_value(json_array_get(fields->record, fields->next++));
    return text ? section_text(fields->section, span_of(text)) : otherwise;
}

static uint64_t take_guid(struct fields *fields)
{
    const char *text = json_string_value(json_array_get(fields->record, fields->next++));
    struct span digits = span_of(text ? text : "");
    uint64_t guid = 0;
    span_take_hex(&digits, &guid);
    return guid;
}

static struct timestamp take_timestamp(struct fields *fields)
{
    struct timestamp time = {.utc = take_time(fields)};
    time.basis = take_small(fields, TIME_FROM_OPTION);
    return time;
}

static struct rate take_rate(struct fields *fields)
{
    struct rate rate = {.width = take_small(fields, 12)};
    rate.speed = take_small(fields, SPEED_XDR);
    return rate;
}

static bool read_side(struct state *state, struct fields *fields)
{
    struct observations *observations = fields->section->observations;
    if (observations->pack_sides == COUNT_OF(observations->pack_times))
        return false;
    observations->pack_times[observations->pack_sides++] = take_timestamp(fields);
    fields->section->capture->has_unread_part |= take(fields) != 0;
    state->scan = NULL;
    return true;
}

static bool read_source(struct state *state, struct fields *fields)
{
    struct capture *capture = fields->section->capture;
    state->source = capture->sources.count;
    struct source *source = ARRAY_PUSH(capture->sources);
    source->path = take_text(fields, "");
    source->modified = take_time(fields);
    const char *digest = take_text(fields, "");
    snprintf(source->sha256, sizeof source->sha256, "%.*s",
             (int)MIN(strspn(digest, "0123456789abcdef"), sizeof source->sha256 - 1), digest);
    *ARRAY_PUSH(source->formats) = take_text(fields, "unknown");
    source->pack_side = (uint8_t)fields->section->observations->pack_sides;
    state->scan = NULL;
    return source->pack_side && capture_within(capture, LIMIT_MEMBERS, capture->sources.count,
                                               section_path(fields->section));
}

static bool read_scan(struct state *state, struct fields *fields)
{
    struct section *section = fields->section;
    struct format_traits *format = arena_allocate(&section->capture->arena, sizeof *format);
    struct scan *scan = state->scan = allocate(1, sizeof *scan);
    *ARRAY_PUSH(section->observations->scans) = scan;
    section->observations->node_count += 100;
    scan->source = state->source;
    scan->format_name = take_text(fields, "unknown");
    int64_t flags = take(fields);
    *format = (struct format_traits){.name = scan->format_name,
                                     .has_topology = flags & SCAN_HAS_TOPOLOGY,
                                     .shows_state = flags & SCAN_SHOWS_STATE,
                                     .omits_unlinked = flags & SCAN_OMITS_UNLINKED,
                                     .omits_adapters = flags & SCAN_OMITS_ADAPTERS,
                                     .ends_at_start_node = flags & SCAN_ENDS_AT_VANTAGE,
                                     .names_ports_by_lid = flags & SCAN_NAMES_PORTS_BY_LID,
                                     .is_baseline = flags & SCAN_IS_BASELINE};
    scan->format = format;
    scan->from_ibdiagnet = flags & SCAN_FROM_IBDIAGNET;
    scan->has_bare_labels = flags & SCAN_HAS_BARE_LABELS;
    scan->first_line = (uint32_t)take(fields);
    scan->time = take_timestamp(fields);
    scan->start_guid = take_guid(fields);
    scan->gap = take_text(fields, NULL);
    return true;
}

static bool read_node(struct state *state, struct fields *fields)
{
    struct scan *scan = state->scan;
    struct scan_node *node = ARRAY_PUSH(scan->nodes);
    fields->section->observations->node_count++;
    node->node_guid = take_guid(fields);
    node->port_guid = take_guid(fields);
    node->system_guid = take_guid(fields);
    node->name = take_text(fields, NULL);
    node->alias = take_text(fields, NULL);
    node->line = (uint32_t)take(fields);
    node->lid = (uint16_t)take(fields);
    node->lmc = take_small(fields, 7);
    node->device_id = (uint16_t)take(fields);
    node->kind = take_small(fields, KIND_AGGREGATION);
    node->port_count = take_small(fields, PORT_NUMBER_MAX);
    int64_t flags = take(fields);
    node->is_described = flags & NODE_IS_DESCRIBED;
    node->is_incomplete = flags & NODE_IS_INCOMPLETE;
    node->name_may_be_cut = flags & NODE_NAME_MAY_BE_CUT;
    scan_index_node(scan, scan->nodes.count - 1);
    return node->node_guid || node->port_guid;
}

static struct row_end take_end(struct fields *fields)
{
    struct row_end end = {.node = (uint32_t)take(fields)};
    end.guid = take_guid(fields);
    end.label = take_text(fields, NULL);
    end.lid = (uint16_t)take(fields);
    end.number = take_small(fields, PORT_NUMBER_MAX);
    end.lmc = take_small(fields, 7);
    return end;
}

static bool read_row(struct state *state, struct fields *fields)
{
    struct row row = {.local = take_end(fields)};
    row.peer = take_end(fields);
    row.peer_name = take_text(fields, NULL);
    row.line = (uint32_t)take(fields);
    row.rate = take_rate(fields);
    row.supported_rate = take_rate(fields);
    row.presence = take_small(fields, PORT_PEER_UNKNOWN);
    row.logical = take_small(fields, LOGICAL_ACTIVE);
    row.physical = take_small(fields, PHYSICAL_TEST);
    row.is_unanswered = take(fields) && row.presence == PORT_LINKED;
    uint32_t nodes = state->scan->nodes.count;
    if (row.local.node >= nodes ||
        (row.presence == PORT_LINKED ? row.peer.node >= nodes : row.peer.node != NONE) ||
        (!row.local.number && !row.local.label &&
         state->scan->nodes.items[row.local.node].kind == KIND_SWITCH))
        return false;
    scan_add_row(state->scan, &row);
    return true;
}

static bool read_timeout(struct state *state, struct fields *fields)
{
    struct timeout *timeout = ARRAY_PUSH(state->scan->timeouts);
    timeout->line = (uint32_t)take(fields);
    timeout->has_route = take(fields);
    timeout->asked_for_port = take(fields);
    timeout->port = take_small(fields, PORT_NUMBER_MAX);
    while (fields->next < json_array_size(fields->record) && timeout->hop_count < ROUTE_HOPS_MAX)
        timeout->hops[timeout->hop_count++] = take_small(fields, PORT_NUMBER_MAX);
    return true;
}

static bool read_reading(struct state *state, struct fields *fields)
{
    struct reading *reading = ARRAY_PUSH(state->scan->readings);
    reading->kind = take_small(fields, READING_KNOWN_FAULT);
    reading->guid = take_guid(fields);
    reading->is_of_node_guid = take(fields);
    reading->number = take_small(fields, PORT_NUMBER_MAX);
    reading->lid = (uint16_t)take(fields);
    reading->name = take_text(fields, NULL);
    reading->value.number = (uint64_t)take(fields);
    reading->value.text = take_text(fields, reading->kind == READING_OWN_STATE ? NULL : "");
    reading->line = (uint32_t)take(fields);
    if (reading->kind == READING_OWN_STATE)
        reading->value.number =
            MIN(MAX(reading->value.number, (uint64_t)PHYSICAL_SLEEP), (uint64_t)PHYSICAL_TEST);
    return true;
}

static bool read_event(struct state *state, struct fields *fields)
{
    struct event event = {.time = take_time(fields)};
    event.offset = (int32_t)(take(fields) % DAY);
    event.id = (uint64_t)take(fields) & INT64_MAX;
    event.type = (uint16_t)take(fields);
    event.kind = take_small(fields, EVENT_OUT_OF_BAND);
    event.severity = take_small(fields, EVENT_CRITICAL);
    int64_t flags = take(fields);
    event.has_id = flags & EVENT_HAS_ID;
    event.has_zone = flags & EVENT_HAS_ZONE;
    event.lacks_seconds = flags & EVENT_LACKS_SECONDS;
    event.is_alarm = flags & EVENT_IS_ALARM;
    event.from_opensm = flags & EVENT_FROM_OPENSM;
    event.guid_is_of_system = flags & EVENT_GUID_IS_OF_SYSTEM;
    for (int end = 0; end < 2; end++) {
        event.guid[end] = take_guid(fields);
        event.number[end] = take_small(fields, PORT_NUMBER_MAX);
    }
    event.lid = (uint16_t)take(fields);
    event.name = take_text(fields, NULL);
    event.label = take_text(fields, NULL);
    event.text = take_text(fields, "");
    event.origin.line = (uint32_t)take(fields);
    struct section of_source = {.observations = fields->section->observations,
                                .source = state->source};
    section_add_event(&of_source, &event);
    section_event_log(&of_source)->is_whole_file = take(fields);
    return true;
}

static bool read_name(struct state *state, struct fields *fields)
{
    (void)state;
    uint64_t guid = take_guid(fields);
    const char *name = take_text(fields, "");
    observations_learn_name(fields->section->observations, guid, name, take(fields));
    return true;
}

static bool read_record(struct section *section, const json_t *record)
{
    enum need { NOTHING, A_SOURCE, A_SCAN };
    static const struct {
        const char *type;
        enum need need;
        bool (*read)(struct state *, struct fields *);
    } readers[] = {{"row", A_SCAN, read_row},         {"node", A_SCAN, read_node},
                   {"reading", A_SCAN, read_reading}, {"event", A_SOURCE, read_event},
                   {"name", NOTHING, read_name},      {"timeout", A_SCAN, read_timeout},
                   {"scan", A_SOURCE, read_scan},     {"source", NOTHING, read_source},
                   {"side", NOTHING, read_side}};
    struct state *state = section->state;
    const char *type = json_string_value(json_array_get(record, 0));
    state->is_complete = type && strcmp(type, "end") == 0;
    for (size_t i = 0; type && i < COUNT_OF(readers); i++) {
        bool is_in_place =
            readers[i].need == NOTHING ||
            (readers[i].need == A_SOURCE ? state->source != NONE : state->scan != NULL);
        if (strcmp(type, readers[i].type) == 0)
            return is_in_place && readers[i].read(state, &(struct fields){section, record, 1});
    }
    return state->is_complete;
}

static bool read_version(struct section *section, const json_t *record)
{
    json_int_t version = json_integer_value(json_array_get(record, 1));
    if (version != PACK_MODEL_VERSION)
        capture_refuse(section->capture,
                       "%s: a pack of format version %lld; this ibtriage reads version %d",
                       section_path(section), (long long)version, PACK_MODEL_VERSION);
    else if (section->observations->pack_sides)
        capture_refuse(section->capture, "%s: a second pack in one capture; name one of them",
                       section_path(section));
    return !section->capture->refusal;
}

static void read_stream(struct section *section, struct stream *stream)
{
    struct state *state = section->state;
    struct line_reader lines;
    *state = (struct state){.is_valid = true, .source = NONE};
    line_reader_init(&lines, stream, section->capture->options.limits.most[LIMIT_LINE]);
    while (state->is_valid && line_reader_next(&lines, &section->line)) {
        if (span_is_empty(section->line.text))
            continue;
        json_t *record =
            json_loadb(section->line.text.start, span_length(section->line.text), 0, NULL);
        state->is_valid = (section->line.number == 1 ? read_version(section, record)
                                                     : read_record(section, record)) &&
                          section_within_limits(section);
        json_decref(record);
    }
    line_reader_release(&lines);
    ARRAY_EACH (struct scan *, scan, section->observations->scans) {
        if ((*scan)->format->has_topology && !(*scan)->rows.count)
            scan_mark_partial(*scan, "it identifies no link");
    }
    if (!state->is_valid || !state->is_complete)
        capture_refuse(section->capture, "%s:%u: the pack's model is cut short or damaged",
                       section_path(section), section->line.number);
    section->has_output = true;
}

static bool recognizes_head(struct span head)
{
    return span_starts_with(head, "[\"" PACK_MODEL_MAGIC "\"");
}

const struct format format_pack_model = {
    .traits.name = PACK_MODEL_MAGIC,
    .state_size = sizeof(struct state),
    .recognizes_head = recognizes_head,
    .read_stream = read_stream,
};
