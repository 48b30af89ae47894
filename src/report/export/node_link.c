/* The graph as JSON, in the node-link shape that networkx and d3 read. */
#include "src/report/export/graph.h"

static void write_record(void *json, const struct record *record)
{
    json_t *object = record->kind == RECORD_LINK
                         ? json_pack("{ss ss}", "source", record->ids[0], "target", record->ids[1])
                         : json_pack("{ss*}", "id", record->ids[0]);
    for (enum baseline_key key = KEY_VERSION + 1; key < KEY_COUNT; key++) {
        const struct baseline_key_info *info = baseline_key_info(key);
        const char *value = record->values[key];
        if (value)
            json_object_set_new(object, info->name,
                                info->is_number ? json_integer(strtoll(value, NULL, 10))
                                                : json_string(value));
    }
    if (record->kind == RECORD_GRAPH)
        json_members(json, "{sb sb so}", "directed", false, "multigraph", true, "graph", object);
    else
        json_element(json, object);
}

void export_json(FILE *out, const struct graph *graph)
{
    struct json_writer json = json_begin(out, "graph");
    graph_visit(graph, RECORD_GRAPH, write_record, &json);
    json_begin_array(&json, "nodes");
    graph_visit(graph, RECORD_NODE, write_record, &json);
    json_begin_array(&json, "links");
    graph_visit(graph, RECORD_LINK, write_record, &json);
    json_end(&json);
}
