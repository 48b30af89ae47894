/* The graph as JSON, in the node-link shape that networkx and d3 read. */
#include "src/report/export/graph.h"

static void write_record(void *json, const struct record *record)
{
    if (record->kind == RECORD_LINK)
        json_write(json, "{source: %s, target: %s", record->ids[0], record->ids[1]);
    else
        json_write(json, record->kind == RECORD_NODE ? "{id: %s" : "{", record->ids[0]);
    for (enum baseline_key key = KEY_VERSION + 1; key < KEY_COUNT; key++) {
        const struct baseline_key_info *info = baseline_key_info(key);
        const char *value = record->values[key];
        if (value && info->is_number)
            json_write(json, "%s: %" PRIu64, info->name, (uint64_t)strtoull(value, NULL, 10));
        else if (value)
            json_write(json, "%s: %s", info->name, value);
    }
    json_write(json, "}");
}

void export_json(FILE *out, const struct graph *graph)
{
    struct json_writer json = json_begin(out, "graph");
    json_write(&json, "directed: false, multigraph: true, graph:");
    graph_visit(graph, RECORD_GRAPH, write_record, &json);
    json_write(&json, "nodes: [\n");
    graph_visit(graph, RECORD_NODE, write_record, &json);
    json_write(&json, "], links: [\n");
    graph_visit(graph, RECORD_LINK, write_record, &json);
    json_end(&json);
}
