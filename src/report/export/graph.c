#include "src/report/export/graph.h"

#include "src/analysis/health/health.h"
#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/site/node_readings.h"

/* The texts of so many records share an arena. */
enum { RECORDS_IN_BATCH = 64 };

static void add_mark(struct graph *graph, struct index_map *added, uint32_t port, const char *mark)
{
    uint32_t node = fabric_port(graph->fabric, port)->node;
    if (!index_map_add(added, hash_mix(hash_text(mark), node)))
        return;
    struct strbuf *marks = &graph->known_faults[node];
    strbuf_separate(marks, " ");
    strbuf_add(marks, mark);
}

static struct graph *graph_of(const struct result *result, bool has_volatile_facts)
{
    struct graph *graph = allocate(1, sizeof *graph);
    const struct fabric *fabric = result_fabric(result, AFTER);
    SCOPED(arena) arena = {0};
    SCOPED(index_map) added = {0};
    *graph = (struct graph){result->snapshots[AFTER], fabric, has_volatile_facts,
                            .known_faults = allocate(fabric->nodes.count, sizeof(struct strbuf))};
    graph->subnet = result->case_file->subnets.count > 1 ? result->subnet->number : 0;
    ARRAY_EACH (const struct finding, finding, result->findings) {
        for (unsigned i = 0; class_has(finding->class, TRAIT_MARKED) && i < finding->id_port_count;
             i++) {
            struct port_ref port = {AFTER, result_port_index_on(result, finding->ports[i], AFTER)};
            if (port.port != NONE)
                add_mark(graph, &added, port.port, fault_mark(result, &arena, finding, port));
        }
    }
    /* The capture may be a baseline itself. */
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        if (reading->kind == READING_KNOWN_FAULT && reading->port != NONE)
            add_mark(graph, &added, reading->port, reading->value.text);
    }
    return graph;
}

struct graph *graph_create(const struct assessment *assessment, bool has_volatile_facts)
{
    struct graph *first = graph_of(assessment->main, has_volatile_facts);
    struct graph *last = first;
    ARRAY_EACH (const struct result, result, assessment->results) {
        if (result != assessment->main)
            last = last->next = graph_of(result, has_volatile_facts);
    }
    return first;
}

void graph_destroy(struct graph *graph)
{
    for (struct graph *next; graph; graph = next) {
        for (uint32_t node = 0; node < graph->fabric->nodes.count; node++)
            strbuf_release(&graph->known_faults[node]);
        next = graph->next;
        free(graph->known_faults);
        free(graph);
    }
}

const char *graph_gap(const struct graph *graph)
{
    if (fabric_is_partial(graph->fabric))
        return graph->fabric->limits.items[0].cause;
    if (graph->fabric->counts.blind_ports)
        return "some ports are up with a peer that is silent or unidentified";
    if (graph->snapshot->input->capture.limits.count)
        return "part of it could not be used";
    return graph->next ? graph_gap(graph->next) : NULL;
}

static const char *lid_text(const struct record *record, uint16_t lid)
{
    return lid ? number_cell(record->arena, lid_is_valid(lid) ? lid : 0) : NULL;
}

static const char *text_of_reading(const struct placed_reading *reading)
{
    return reading ? reading->value.text : NULL;
}

/* Two nodes can claim one port GUID, and ids must differ. */
static const char *node_id(const struct record *record, const struct node *node)
{
    if (node > record->graph->fabric->nodes.items && node[-1].guid == node->guid)
        return arena_format(record->arena, GUID_FORMAT "-%016" PRIx64, node->guid, node->node_guid);
    return guid_cell(record->arena, node->guid);
}

static void describe_graph(const struct graph *graph, struct record *record)
{
    struct timestamp time = graph->snapshot->time;
    record->values[KEY_VERSION] = number_cell(record->arena, graph->subnet ? BASELINE_VERSION : 1);
    record->values[KEY_PARTIAL] = graph_gap(graph);
    /* A zone that was assumed is not stated. */
    if (graph->has_volatile_facts && time.basis)
        record->values[KEY_TIME] = (time.basis > TIME_WITHOUT_ZONE ? time_rfc3339 : time_to_second)(
            record->arena, time.utc);
}

/* With a count of ports, each that has no link and is not listed as unseen was seen unlinked. */
static void describe_switch_ports(const struct fabric *fabric, const struct node *node,
                                  struct record *record)
{
    if (node->unnumbered_count || (fabric_is_partial(fabric) && !node->all_ports_known))
        return;
    struct strbuf unseen = {0};
    for (unsigned number = 1; number < node->port_count; number++) {
        const struct port *port = fabric_port(fabric, node->first_port + number);
        if (port->peer == NONE && !port_is_unlinked(port))
            strbuf_format(&unseen, "%s%u", unseen.length ? " " : "", number);
    }
    record->values[KEY_PORTS] = nonzero_cell(record->arena, node->port_count - 1U);
    record->values[KEY_UNSEEN_PORTS] = unseen.length ? strbuf_finish(&unseen, record->arena) : NULL;
}

static void describe_node(const struct graph *graph, uint32_t index, struct record *record)
{
    const struct fabric *fabric = graph->fabric;
    const struct node *node = fabric_node(fabric, index);
    const struct strbuf *known_faults = &graph->known_faults[index];
    const char **values = record->values;
    struct span host = node_host(node);
    const struct site *site = &graph->snapshot->site;
    record->ids[0] = node_id(record, node);
    values[KEY_NAME] = node_short_name(record->arena, node);
    values[KEY_TYPE] = node_kind_name(node->kind);
    values[KEY_DESCRIPTION] = *node->name ? node->name : NULL;
    values[KEY_ALIAS] = node->alias;
    values[KEY_PORT_GUID] = node->guid_is_assumed ? NULL : guid_cell(record->arena, node->guid);
    values[KEY_NODE_GUID] = guid_cell(record->arena, node->node_guid);
    values[KEY_SYSTEM_GUID] = guid_cell(record->arena, node->system_guid);
    values[KEY_DEVICE_ID] = nonzero_cell(record->arena, node->device_id);
    values[KEY_FIRMWARE] = text_of_reading(reading_of_node(fabric, node, READING_FIRMWARE));
    values[KEY_PSID] = text_of_reading(reading_of_node(fabric, node, READING_BOARD));
    values[KEY_SUBNET] = nonzero_cell(record->arena, graph->subnet);
    values[KEY_KNOWN_FAULTS] = known_faults->length ? strbuf_text(known_faults) : NULL;
    values[KEY_TIER] = nonzero_cell(record->arena, node->tier);
    values[KEY_HOST] =
        span_is_empty(host) ? NULL : arena_text(record->arena, host.start, span_length(host));
    values[KEY_RACK] = site_name(site, THING_RACK, site_thing(site, THING_RACK, index));
    if (node_is_switch(node))
        describe_switch_ports(fabric, node, record);
    if (!graph->has_volatile_facts)
        return;

    const struct placed_reading *uptime = reading_of_node(fabric, node, READING_UPTIME);
    values[KEY_UPTIME] =
        uptime ? number_cell(record->arena, MIN(uptime->value.number, UINT32_MAX)) : NULL;
    if (node_is_switch(node)) {
        values[KEY_LID] = lid_text(record, fabric_port(fabric, node->first_port)->lid);
        values[KEY_LMC] = nonzero_cell(record->arena, fabric_port(fabric, node->first_port)->lmc);
    }
}

static const char *counters_text(const struct fabric *fabric, const struct record *record,
                                 uint32_t port)
{
    struct strbuf text = {0};
    for (enum reading_kind counter = 0; fabric->has_counters && counter < COUNTER_COUNT;
         counter++) {
        struct counter_value value;
        if (!reading_counter(fabric, port, counter, &value))
            continue;
        bool only_looks_full =
            !value.is_at_ceiling &&
            counter_is_at_ceiling(counter, (struct reading_value){.number = value.count});
        strbuf_format(&text, "%s%s%s=%" PRIu64, text.length ? " " : "", reading_info(counter)->name,
                      only_looks_full ? "Ext" : "", value.count);
    }
    return text.length ? strbuf_finish(&text, record->arena) : NULL;
}

static void describe_end(const struct graph *graph, unsigned side, uint32_t index,
                         struct record *record)
{
    const struct fabric *fabric = graph->fabric;
    const struct port *port = fabric_port(fabric, index);
    const struct node *node = fabric_node(fabric, port->node);
    const char **values = &record->values[baseline_end_key(side, 0)];
    record->ports[side] = index;
    record->ids[side] = node_id(record, node);
    values[END_GUID] = node->guid_is_assumed ? NULL : guid_cell(record->arena, port->guid);
    values[END_PORT] = nonzero_cell(record->arena, port->number);
    values[END_LABEL] = port->label;
    values[END_CABLE] = text_of_reading(reading_of_port(fabric, index, READING_CABLE_SERIAL));
    if (logical_is_waiting(port->logical))
        record->values[KEY_STATE] = logical_state_name(port->logical);
    if (graph->has_volatile_facts) {
        values[END_LID] = lid_text(record, port->lid);
        values[END_LMC] = nonzero_cell(record->arena, port->lmc);
        values[END_COUNTERS] = counters_text(fabric, record, index);
    }
}

static void describe_link(const struct graph *graph, uint32_t index, struct record *record)
{
    const struct port *port = fabric_port(graph->fabric, index);
    describe_end(graph, 0, index, record);
    describe_end(graph, 1, port->peer, record);
    record->values[KEY_WIDTH] = nonzero_cell(record->arena, port->rate.width);
    record->values[KEY_SPEED] = speed_name(port->rate.speed);
}

void graph_visit(const struct graph *graph, enum record_kind kind, record_visitor *visit,
                 void *context)
{
    const uint32_t counts[] = {1, graph->fabric->scanned_count, graph->fabric->ports.count};
    SCOPED(arena) arena = {0};
    for (uint32_t index = 0, visited = 0; index < counts[kind]; index++) {
        if (kind == RECORD_LINK && !fabric_leads_link(graph->fabric, index))
            continue;
        struct record record = {kind, graph, &arena, .node = index};
        if (kind == RECORD_GRAPH)
            describe_graph(graph, &record);
        else
            (kind == RECORD_NODE ? describe_node : describe_link)(graph, index, &record);
        visit(context, &record);
        if (++visited % RECORDS_IN_BATCH == 0)
            arena_release(&arena);
    }
    if (graph->next && kind != RECORD_GRAPH)
        graph_visit(graph->next, kind, visit, context);
}
