/* The baseline format. Each node and each link is one line, so that git shows small diffs. */
#include "src/report/export/graph.h"

static void break_line(xmlTextWriter *xml)
{
    xmlTextWriterWriteString(xml, (const xmlChar *)"\n");
}

static void write_record(void *xml, const struct record *record)
{
    if (record->kind != RECORD_GRAPH)
        break_line(xml);
    if (record->kind == RECORD_LINK)
        XML_OPEN(xml, "edge", "source", record->ids[0], "target", record->ids[1]);
    else if (record->kind == RECORD_NODE)
        XML_OPEN(xml, "node", "id", record->ids[0]);
    for (enum baseline_key key = 0; key < KEY_COUNT; key++) {
        if (!record->values[key])
            continue;
        if (record->kind == RECORD_GRAPH)
            break_line(xml);
        XML_OPEN(xml, "data", "key", baseline_key_info(key)->name);
        xml_close(xml, record->values[key]);
    }
    if (record->kind != RECORD_GRAPH)
        xml_close(xml, NULL);
}

void export_graphml(FILE *out, const struct graph *graph)
{
    SCOPED(arena) arena = {0};
    xmlTextWriter *xml = xml_begin(out, false);
    XML_OPEN(xml, "graphml", "xmlns", "http://graphml.graphdrawing.org/xmlns");
    for (enum baseline_key key = 0; key < KEY_COUNT; key++) {
        const struct baseline_key_info *info = baseline_key_info(key);
        const char *scope = key < FIRST_LINK_KEY ? "node" : "edge";
        break_line(xml);
        XML_OPEN(xml, "key", "id", info->name, "for", key < FIRST_NODE_KEY ? "graph" : scope,
                 "attr.name", info->name, "attr.type", info->is_number ? "long" : "string");
        xml_close(xml, NULL);
    }
    for (; graph; graph = graph->next) {
        struct graph alone = *graph;
        alone.next = NULL;
        break_line(xml);
        XML_OPEN(xml, "graph", "id", arena_format(&arena, "fabric%.0u", graph->subnet),
                 "edgedefault", "undirected");
        for (enum record_kind kind = RECORD_GRAPH; kind <= RECORD_LINK; kind++)
            graph_visit(&alone, kind, write_record, xml);
        xml_close(xml, "\n");
    }
    xml_end(xml);
}
