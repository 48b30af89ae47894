/* The baseline format. Each node and each link is one line, so that git shows small diffs. */
#include "src/report/export/graph.h"
#include "src/report/writers/xml_writer.h"

static void open_line(xmlTextWriter *writer, const char *name)
{
    xml_text(writer, "\n");
    xml_open(writer, name);
}

static void declare_keys(xmlTextWriter *writer)
{
    for (enum baseline_key key = 0; key < KEY_COUNT; key++) {
        const struct baseline_key_info *info = baseline_key_info(key);
        const char *scope = key < FIRST_LINK_KEY ? "node" : "edge";
        open_line(writer, "key");
        xml_attribute(writer, "id", info->name);
        xml_attribute(writer, "for", key < FIRST_NODE_KEY ? "graph" : scope);
        xml_attribute(writer, "attr.name", info->name);
        xml_attribute(writer, "attr.type", info->is_number ? "long" : "string");
        xml_close(writer);
    }
}

static void write_data(void *writer, const struct record *record)
{
    for (enum baseline_key key = 0; key < KEY_COUNT; key++) {
        if (!record->values[key])
            continue;
        (key < FIRST_NODE_KEY ? open_line : xml_open)(writer, "data");
        xml_attribute(writer, "key", baseline_key_info(key)->name);
        xml_text(writer, record->values[key]);
        xml_close(writer);
    }
}

static void write_node(void *writer, const struct record *record)
{
    open_line(writer, "node");
    xml_attribute(writer, "id", record->ids[0]);
    write_data(writer, record);
    xml_close(writer);
}

static void write_link(void *writer, const struct record *record)
{
    open_line(writer, "edge");
    xml_attribute(writer, "source", record->ids[0]);
    xml_attribute(writer, "target", record->ids[1]);
    write_data(writer, record);
    xml_close(writer);
}

void export_graphml(FILE *out, const struct graph *graph)
{
    xmlTextWriter *writer = xml_begin(out, false);
    xml_open(writer, "graphml");
    xml_attribute(writer, "xmlns", "http://graphml.graphdrawing.org/xmlns");
    declare_keys(writer);
    for (; graph; graph = graph->next) {
        struct graph alone = *graph;
        char id[32];
        alone.next = NULL;
        snprintf(id, sizeof id, "fabric%.0u", graph->subnet);
        open_line(writer, "graph");
        xml_attribute(writer, "id", id);
        xml_attribute(writer, "edgedefault", "undirected");
        graph_visit_itself(&alone, write_data, writer);
        graph_visit_nodes(&alone, write_node, writer);
        graph_visit_links(&alone, write_link, writer);
        xml_text(writer, "\n");
        xml_close(writer);
    }
    xml_end(writer);
}
