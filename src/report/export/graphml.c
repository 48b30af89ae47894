/* The baseline format. Each node and each link is one line, so that git shows small diffs. */
#include "src/report/export/graph.h"

static void write_record(void *out, const struct record *record)
{
    static const char *const endings[] = {"", "</node>", "</edge>"};
    struct strbuf line = {0};
    if (record->kind == RECORD_LINK)
        markup(&line, "\n<edge source='%s' target='%s'>", record->ids[0], record->ids[1]);
    else if (record->kind == RECORD_NODE)
        markup(&line, "\n<node id='%s'>", record->ids[0]);
    for (enum baseline_key key = 0; key < KEY_COUNT; key++) {
        if (record->values[key])
            markup(&line, "%s<data key='%s'>%s</data>", record->kind == RECORD_GRAPH ? "\n" : "",
                   baseline_key_info(key)->name, record->values[key]);
    }
    fprintf(out, "%s%s", strbuf_text(&line), endings[record->kind]);
    strbuf_release(&line);
}

void export_graphml(FILE *out, const struct graph *graph)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
          "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">",
          out);
    for (enum baseline_key key = 0; key < KEY_COUNT; key++) {
        const struct baseline_key_info *info = baseline_key_info(key);
        const char *scope = key < FIRST_LINK_KEY ? "node" : "edge";
        fprintf(out, "\n<key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>", info->name,
                key < FIRST_NODE_KEY ? "graph" : scope, info->name,
                info->is_number ? "long" : "string");
    }
    for (; graph; graph = graph->next) {
        struct graph alone = *graph;
        alone.next = NULL;
        fprintf(out, "\n<graph id=\"fabric%.0u\" edgedefault=\"undirected\">", graph->subnet);
        for (enum record_kind kind = RECORD_GRAPH; kind <= RECORD_LINK; kind++)
            graph_visit(&alone, kind, write_record, out);
        fputs("\n</graph>", out);
    }
    fputs("</graphml>\n", out);
}
