/* The graph as JSON, in the node-link shape that networkx and d3 read. */
#include "src/report/export/graph.h"
#include "src/report/writers/json_writer.h"

static json_t *with_values(json_t *object, const struct record *record)
{
    for (enum baseline_key key = 0; key < KEY_COUNT; key++) {
        const struct baseline_key_info *info = baseline_key_info(key);
        const char *value = record->values[key];
        if (value && key != KEY_VERSION)
            json_object_set_new(object, info->name,
                                info->is_number ? json_integer(strtoll(value, NULL, 10))
                                                : json_string(value));
    }
    return object;
}

static void write_itself(void *writer, const struct record *record)
{
    json_member(writer, "graph", with_values(json_object(), record));
}

static void write_node(void *writer, const struct record *record)
{
    json_element(writer, with_values(json_pack("{ss}", "id", record->ids[0]), record));
}

static void write_link(void *writer, const struct record *record)
{
    json_t *link = json_pack("{ss ss}", "source", record->ids[0], "target", record->ids[1]);
    json_element(writer, with_values(link, record));
}

void export_json(FILE *out, const struct graph *graph)
{
    struct json_writer writer = json_begin(out, "graph");
    json_member(&writer, "directed", json_false());
    json_member(&writer, "multigraph", json_true());
    graph_visit_itself(graph, write_itself, &writer);
    json_begin_array(&writer, "nodes");
    graph_visit_nodes(graph, write_node, &writer);
    json_end_array(&writer);
    json_begin_array(&writer, "links");
    graph_visit_links(graph, write_link, &writer);
    json_end_array(&writer);
    json_end(&writer);
}
