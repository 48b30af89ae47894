/* The graph for Graphviz, with the hosts on the left and the spines on the right. */
#include "src/report/export/graph.h"

struct drawing {
    FILE *out;
    const struct fabric *fabric;
};

/* In a label, Graphviz expands backslash sequences and HTML entities. */
static void write_attribute(FILE *out, const char *name, const char *text)
{
    fprintf(out, " %s=\"", name);
    for (; text && *text; text++) {
        if (*text == '&')
            fputs("&amp;", out);
        else
            fprintf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    fputc('"', out);
}

static void write_itself(void *context, const struct record *record)
{
    const struct drawing *drawing = context;
    fputs("  graph [rankdir=LR ranksep=2 nodesep=0.15", drawing->out);
    if (record->values[KEY_PARTIAL])
        write_attribute(drawing->out, "label",
                        arena_format(record->arena, "Partial: %s", record->values[KEY_PARTIAL]));
    fputs("]\n  node [fontname=sans fontsize=11 height=0.25 shape=box]\n"
          "  edge [fontname=sans fontsize=8 color=gray50]\n",
          drawing->out);
}

static void write_node(void *context, const struct record *record)
{
    const struct drawing *drawing = context;
    fprintf(drawing->out, "  \"%s\" [%s", record->ids[0],
            strcmp(record->values[KEY_TYPE], node_kind_name(KIND_SWITCH)) == 0
                ? "style=filled fillcolor=lightblue height=0.8"
                : "style=rounded");
    write_attribute(drawing->out, "label", record->values[KEY_NAME]);
    fputs("]\n", drawing->out);
}

static void write_link(void *context, const struct record *record)
{
    const struct drawing *drawing = context;
    const struct fabric *fabric = drawing->fabric;
    /* dot ranks the head of an edge after its tail. */
    unsigned tail =
        fabric_owner(fabric, record->ports[0])->tier > fabric_owner(fabric, record->ports[1])->tier;
    fprintf(drawing->out, "  \"%s\" -- \"%s\" [dir=none", record->ids[tail], record->ids[!tail]);
    write_attribute(drawing->out, "taillabel", record->values[baseline_end_key(tail, END_PORT)]);
    write_attribute(drawing->out, "headlabel", record->values[baseline_end_key(!tail, END_PORT)]);
    write_attribute(drawing->out, "tooltip",
                    rate_text(record->arena, fabric_port(fabric, record->ports[0])->rate));
    fputs("]\n", drawing->out);
}

void export_dot(FILE *out, const struct graph *graph)
{
    struct drawing drawing = {out, graph->fabric};
    fputs("graph fabric {\n", out);
    graph_visit_itself(graph, write_itself, &drawing);
    graph_visit_nodes(graph, write_node, &drawing);
    graph_visit_links(graph, write_link, &drawing);
    fputs("}\n", out);
}
