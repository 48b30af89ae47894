/* The graph for Graphviz, with the hosts on the left and the spines on the right. An XDR switch
 * is one node without its insides, and its cables are one edge each. */
#include "src/report/export/graph.h"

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

static bool is_inside_xdr_box(const struct site *site, uint32_t port)
{
    return site_is_internal(site, port) &&
           (fabric_owner(site->fabric, port)->plane || fabric_neighbour(site->fabric, port)->plane);
}

static void write_node(void *out, const struct record *record)
{
    const struct site *site = &record->graph->snapshot->site;
    const struct node *node = fabric_node(record->graph->fabric, record->node);
    if (site_box(site, record->node) != record->node ||
        (node->is_built_in && is_inside_xdr_box(site, node->first_port)))
        return;
    const char *box = site_name(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, record->node));
    fprintf(out, "  \"%s\" [%s", record->ids[0],
            node_is_switch(node) ? "style=filled fillcolor=lightblue height=0.8" : "style=rounded");
    write_attribute(out, "label",
                    box && node->plane && !node->mapped_name ? box : record->values[KEY_NAME]);
    fputs("]\n", out);
}

static const char *id_of_end(const struct record *record, unsigned end)
{
    uint32_t node = fabric_port(record->graph->fabric, record->ports[end])->node;
    uint32_t box = site_box(&record->graph->snapshot->site, node);
    uint64_t guid = fabric_node(record->graph->fabric, box)->guid;
    return box == node ? record->ids[end] : guid_digits(record->arena, guid);
}

static void write_link(void *out, const struct record *record)
{
    const struct fabric *fabric = record->graph->fabric;
    const struct site *site = &record->graph->snapshot->site;
    uint32_t port = record->ports[0];
    bool has_planes = site_plane(site, port);
    if (is_inside_xdr_box(site, port) ||
        (has_planes && !site_leads_cable(site, port) && !site_leads_cable(site, record->ports[1])))
        return;
    /* dot ranks the head of an edge after its tail. */
    unsigned tail = fabric_owner(fabric, port)->tier > fabric_owner(fabric, record->ports[1])->tier;
    const char *rate = rate_text(record->arena, fabric_port(fabric, port)->rate);
    fprintf(out, "  \"%s\" -- \"%s\" [dir=none", id_of_end(record, tail), id_of_end(record, !tail));
    for (unsigned head = 0; head < 2; head++) {
        unsigned end = tail ^ head;
        /* The port numbers of an XDR adapter are its planes. */
        if (!has_planes || node_is_switch(fabric_owner(fabric, record->ports[end])))
            write_attribute(out, head ? "headlabel" : "taillabel",
                            record->values[baseline_end_key(end, END_PORT)]);
    }
    if (has_planes)
        rate = arena_format(record->arena, "%s of %s",
                            counted(record->arena, site_cable_links(site, port), "plane"), rate);
    write_attribute(out, "tooltip", rate);
    fputs("]\n", out);
}

void export_dot(FILE *out, const struct graph *graph)
{
    SCOPED(arena) arena = {0};
    fputs("graph fabric {\n  graph [rankdir=LR ranksep=2 nodesep=0.15", out);
    if (graph_gap(graph))
        write_attribute(out, "label", arena_format(&arena, "Partial: %s", graph_gap(graph)));
    fputs("]\n  node [fontname=sans fontsize=11 height=0.25 shape=box]\n"
          "  edge [fontname=sans fontsize=8 color=gray50]\n",
          out);
    graph_visit(graph, RECORD_NODE, write_node, out);
    graph_visit(graph, RECORD_LINK, write_link, out);
    fputs("}\n", out);
}
