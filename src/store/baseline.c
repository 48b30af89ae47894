/* The GraphML that ibtriage export writes. People keep it in git and edit it, so it may be wrong.
 */
#include "parsers/format.h"
#include "src/store/graphml_reader.h"

struct unseen_ports {
    uint32_t node;
    bool is_unseen[PORT_NUMBER_MAX + 1];
};

struct state {
    struct section *section;
    const struct graphml_element *element;
    struct index_map node_by_id;
    ARRAY(struct unseen_ports) unseen;
    bool has_version, is_damaged;
};

static void report_damage(struct state *state, const char *cause)
{
    struct section *section = state->section;
    capture_note(section->capture, "%s:%u: %s", section_path(section), section->line.number, cause);
    state->is_damaged = true;
}

static void reject_value(struct state *state, enum baseline_key key)
{
    struct arena *arena = &state->section->capture->arena;
    report_damage(state, arena_format(arena, "its %s is not valid", baseline_key_info(key)->name));
}

static bool has(const struct state *state, enum baseline_key key)
{
    return !span_is_empty(state->element->values[key]);
}

static uint64_t number_of(struct state *state, enum baseline_key key, uint64_t most)
{
    uint64_t number = 0;
    if (has(state, key) && !span_to_decimal(state->element->values[key], most, &number))
        reject_value(state, key);
    return number;
}

static uint64_t guid_of(struct state *state, enum baseline_key key)
{
    uint64_t guid = 0;
    if (has(state, key) && !span_to_hex(state->element->values[key], &guid))
        reject_value(state, key);
    return guid;
}

static uint16_t lid_of(struct state *state, enum baseline_key key)
{
    return has(state, key) ? lid_from_number(number_of(state, key, UINT16_MAX)) : LID_UNKNOWN;
}

static const char *text_of(struct state *state, enum baseline_key key)
{
    return has(state, key) ? section_text(state->section, state->element->values[key]) : NULL;
}

/* A switch that lists its unseen ports has seen the others. */
static void add_unlinked_ports(struct scan *scan, const struct unseen_ports *unseen)
{
    const struct scan_node *node = &scan->nodes.items[unseen->node];
    for (unsigned number = 1; number <= node->port_count; number++) {
        if (!unseen->is_unseen[number] && !scan_describes_port(node, number))
            scan_add_row(scan,
                         &(struct row){.local = {.node = unseen->node, .number = (uint8_t)number},
                                       .peer.node = NONE,
                                       .line = node->line,
                                       .presence = PORT_NO_PEER});
    }
}

static void finish_subnet(struct state *state)
{
    struct scan *scan = state->section->scan;
    if (state->is_damaged) {
        /* Any link may be among what was lost. */
        scan_mark_partial(scan, "it is damaged or cut short");
        ARRAY_EACH (struct scan_node, node, scan->nodes)
            node->is_incomplete = true;
    } else {
        ARRAY_EACH (const struct unseen_ports, unseen, state->unseen)
            add_unlinked_ports(scan, unseen);
    }
    state->unseen.count = 0;
    index_map_release(&state->node_by_id);
}

/* Each subnet is a graph of its own, which begins with the version. */
static void read_graph(struct state *state)
{
    struct section *section = state->section;
    struct span time = state->element->values[KEY_TIME];
    uint64_t version;
    if (has(state, KEY_VERSION)) {
        if (state->has_version) {
            finish_subnet(state);
            section_start_over(section);
        }
        state->has_version = true;
        if (!span_to_decimal(state->element->values[KEY_VERSION], BASELINE_VERSION, &version) ||
            !version)
            capture_refuse(
                section->capture,
                "%s:%u: a baseline of format version %.20s; this ibtriage reads up to %d",
                section_path(section), section->line.number, text_of(state, KEY_VERSION),
                BASELINE_VERSION);
    }
    if (has(state, KEY_PARTIAL))
        scan_mark_partial(section->scan, "it was exported from a partial capture");
    if (has(state, KEY_TIME) && !timestamp_take_iso(&time, &section->scan->time))
        reject_value(state, KEY_TIME);
}

/* Does nothing for an empty text. */
static void add_text(struct state *state, struct reading subject, enum reading_kind kind,
                     struct span text)
{
    if (span_is_empty(text))
        return;
    subject.kind = (uint8_t)kind;
    subject.value.text = section_text(state->section, text);
    section_add_reading(state->section, subject);
}

static void read_node_readings(struct state *state, uint64_t guid)
{
    const struct span *values = state->element->values;
    struct reading subject = {.guid = guid};
    struct reading uptime = {.guid = guid, .kind = READING_UPTIME};
    add_text(state, subject, READING_FIRMWARE, values[KEY_FIRMWARE]);
    add_text(state, subject, READING_BOARD, values[KEY_PSID]);
    uptime.value.number = number_of(state, KEY_UPTIME, INT64_MAX);
    if (has(state, KEY_UPTIME))
        section_add_reading(state->section, uptime);
    for (struct span rest = values[KEY_KNOWN_FAULTS]; !span_is_empty(rest);)
        add_text(state, subject, READING_KNOWN_FAULT, span_take_word(&rest));
}

static void read_unseen_ports(struct state *state, uint32_t node)
{
    struct unseen_ports *unseen = ARRAY_PUSH(state->unseen);
    struct span rest = state->element->values[KEY_UNSEEN_PORTS];
    unseen->node = node;
    for (uint64_t number; span_take_decimal(&rest, PORT_NUMBER_MAX, &number);)
        unseen->is_unseen[number] = true;
    if (!span_is_empty(rest))
        reject_value(state, KEY_UNSEEN_PORTS);
}

static void read_node(struct state *state)
{
    const struct graphml_element *element = state->element;
    struct scan *scan = state->section->scan;
    struct scan_node node = {.node_guid = guid_of(state, KEY_NODE_GUID),
                             .port_guid = guid_of(state, KEY_PORT_GUID),
                             .system_guid = guid_of(state, KEY_SYSTEM_GUID),
                             .line = state->section->line.number,
                             .lid = lid_of(state, KEY_LID),
                             .lmc = (uint8_t)number_of(state, KEY_LMC, 7),
                             .device_id = (uint16_t)number_of(state, KEY_DEVICE_ID, UINT16_MAX),
                             .port_count = (uint8_t)number_of(state, KEY_PORTS, PORT_NUMBER_MAX),
                             .kind = KIND_AGGREGATION,
                             .is_described = true};
    while (node.kind && !span_equals(element->values[KEY_TYPE], node_kind_name(node.kind)))
        node.kind--;
    node.is_incomplete =
        node.kind == KIND_SWITCH && (!has(state, KEY_PORTS) || has(state, KEY_UNSEEN_PORTS));

    uint32_t index = scan->nodes.count;
    if (!node.kind || !(node.node_guid || node.port_guid)) {
        report_damage(state, "the node lacks its type or its GUID");
    } else if (index_map_claim(&state->node_by_id, element->ids[0], index) != index) {
        report_damage(state, "a second node with this id");
    } else {
        *ARRAY_PUSH(scan->nodes) = node;
        scan_index_node(scan, index);
        if (has(state, KEY_DESCRIPTION))
            section_name_node(state->section, index, element->values[KEY_DESCRIPTION], true);
        scan->nodes.items[index].alias = text_of(state, KEY_ALIAS);
        read_node_readings(state, node.port_guid ? node.port_guid : node.node_guid);
        if (has(state, KEY_UNSEEN_PORTS) && node.kind == KIND_SWITCH)
            read_unseen_ports(state, index);
    }
}

/* "SymbolErrorCounter=4 LinkDownedCounter=0" */
static void read_end_readings(struct state *state, unsigned side, const struct row_end *end)
{
    const struct span *values = state->element->values;
    struct reading subject = {.guid = scan_end_guid(state->section->scan, end),
                              .number = end->number};
    enum baseline_key key = baseline_end_key(side, END_COUNTERS);
    for (struct span rest = values[key]; !span_is_empty(rest);) {
        struct span word = span_take_word(&rest);
        struct span name = span_take_field(&word, '=');
        struct reading counter = subject;
        uint64_t value;
        counter.kind = (uint8_t)counter_from_name(name);
        counter.value.bits = counter_bits_from_name(name);
        if (!span_to_decimal(word, UINT64_MAX, &value))
            reject_value(state, key);
        else if (counter.kind < COUNTER_COUNT)
            section_add_counter(state->section, counter, value);
    }
    add_text(state, subject, READING_CABLE_SERIAL, values[baseline_end_key(side, END_CABLE)]);
}

static struct row_end read_end(struct state *state, unsigned side)
{
    return (struct row_end){
        .guid = guid_of(state, baseline_end_key(side, END_GUID)),
        .label = text_of(state, baseline_end_key(side, END_LABEL)),
        .node = index_map_get(&state->node_by_id, state->element->ids[side]),
        .lid = lid_of(state, baseline_end_key(side, END_LID)),
        .number = (uint8_t)number_of(state, baseline_end_key(side, END_PORT), PORT_NUMBER_MAX),
        .lmc = (uint8_t)number_of(state, baseline_end_key(side, END_LMC), 7)};
}

static bool fits_its_node(const struct scan *scan, const struct row_end *end)
{
    const struct scan_node *node = &scan->nodes.items[end->node];
    if (node->kind != KIND_SWITCH)
        return true;
    return (end->number || end->label) && (!end->guid || end->guid == node->port_guid) &&
           (!node->port_count || end->number <= node->port_count);
}

/* Fails unless both ends can be ports of the edge's nodes. */
static bool place_ends(const struct scan *scan, struct row_end ends[2])
{
    if (ends[0].node == NONE || ends[1].node == NONE)
        return false;
    /* The graph is undirected, so another program may have turned the edge around. */
    if (!fits_its_node(scan, &ends[0]) || !fits_its_node(scan, &ends[1])) {
        uint32_t source = ends[0].node;
        ends[0].node = ends[1].node;
        ends[1].node = source;
    }
    return fits_its_node(scan, &ends[0]) && fits_its_node(scan, &ends[1]);
}

static void read_edge(struct state *state)
{
    const struct graphml_element *element = state->element;
    struct row_end ends[] = {read_end(state, 0), read_end(state, 1)};
    struct row row = {.line = state->section->line.number,
                      .presence = PORT_LINKED,
                      .rate = {(uint8_t)number_of(state, KEY_WIDTH, 12),
                               (uint8_t)speed_from_name(element->values[KEY_SPEED])},
                      .logical = (uint8_t)logical_state_from_name(element->values[KEY_STATE])};
    row.physical = row.logical ? PHYSICAL_LINK_UP : PHYSICAL_UNKNOWN;
    if (has(state, KEY_SPEED) && !row.rate.speed)
        reject_value(state, KEY_SPEED);
    if (!place_ends(state->section->scan, ends)) {
        report_damage(state, "the edge names a node or a port that is not there");
        return;
    }
    for (unsigned side = 0; side < 2; side++) {
        row.local = ends[side];
        row.peer = ends[!side];
        scan_add_row(state->section->scan, &row);
        read_end_readings(state, side, &ends[side]);
    }
}

static void read_element(struct section *section, const struct graphml_element *element)
{
    static void (*const readers[])(struct state *) = {
        [GRAPHML_GRAPH] = read_graph, [GRAPHML_NODE] = read_node, [GRAPHML_EDGE] = read_edge};
    struct state *state = section->state;
    state->element = element;
    readers[element->scope](state);
}

static bool is_json_export(struct span head)
{
    return span_starts_with(head, "{\n  \"schema\":") && span_find(head, "\"kind\": \"graph\"");
}

static void read_stream(struct section *section, struct stream *stream)
{
    struct state *state = section->state;
    if (is_json_export(stream_head(stream))) {
        capture_note(section->capture, "%s: of the exports, only GraphML is a baseline",
                     section_path(section));
        return;
    }
    state->section = section;
    section->scan->first_line = 1;
    /* A checkout sets the file's time, which says nothing of the fabric. */
    section->capture->sources.items[section->source].modified = TIME_UNKNOWN;

    const char *error = graphml_read(section, stream, read_element);
    if (error)
        report_damage(state, error);
    if (!state->has_version && !state->is_damaged)
        capture_refuse(section->capture, "%s: the baseline does not state its format version",
                       section_path(section));
    finish_subnet(state);
    free(state->unseen.items);
}

static bool recognizes_head(struct span head)
{
    const char *root = span_find(head, "<graphml");
    return root ? span_find((struct span){root, head.end}, BASELINE_MAGIC) != NULL
                : is_json_export(head);
}

const struct format format_baseline = {
    .traits.name = "baseline",
    .traits.has_topology = true,
    .traits.omits_unlinked = true,
    .traits.is_baseline = true,
    .state_size = sizeof(struct state),
    .recognizes_head = recognizes_head,
    .read_stream = read_stream,
};
