/* The graph as ibnetdiscover prints it, which ibsim can simulate. */
#include "src/report/export/graph.h"

static uint64_t node_guid(const struct node *node)
{
    return node->node_guid ? node->node_guid : node->guid;
}

/* The format needs a number for an adapter's port, and any that is unique will do. */
static unsigned port_number(const struct fabric *fabric, uint32_t port)
{
    uint8_t number = fabric_port(fabric, port)->number;
    return number ? number : port - fabric_owner(fabric, port)->first_port + 1;
}

static void write_node_id(FILE *out, const struct node *node)
{
    int letter = node->kind == KIND_ROUTER ? 'R' : 'H';
    fprintf(out, "\"%c-%016" PRIx64 "\"", node_is_switch(node) ? 'S' : letter, node_guid(node));
}

static void write_port(FILE *out, const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    fprintf(out, "[%u]", port_number(fabric, port));
    if (!node_is_switch(node) && !node->guid_is_assumed)
        fprintf(out, "(%" PRIx64 ") ", fabric_port(fabric, port)->guid);
}

/* A LID of 0 would claim that the port has none, and ibsim needs a number before the rate. */
static int printed_lid(const struct fabric *fabric, uint32_t port)
{
    uint16_t lid = fabric_lid(fabric, port);
    if (lid == LID_UNKNOWN)
        return -1;
    return lid_is_valid(lid) ? lid : 0;
}

static void write_link(FILE *out, const struct fabric *fabric, uint32_t index)
{
    const struct port *port = fabric_port(fabric, index);
    write_port(out, fabric, index);
    fputc('\t', out);
    write_node_id(out, fabric_owner(fabric, port->peer));
    write_port(out, fabric, port->peer);
    fputs("\t\t#", out);
    if (!node_is_switch(fabric_node(fabric, port->node)))
        fprintf(out, " lid %d lmc %u", printed_lid(fabric, index), port->lmc);
    fprintf(out, port->rate.width ? " \"%s\" lid %d %ux" : " \"%s\" lid %d ??",
            fabric_neighbour(fabric, index)->name, printed_lid(fabric, port->peer),
            port->rate.width);
    bool is_certain = port->rate.speed && port->rate.speed != SPEED_QDR_OR_FDR10;
    fprintf(out, "%s\n", is_certain ? speed_name(port->rate.speed) : "???");
}

static void write_record(FILE *out, const struct fabric *fabric, const struct node *node)
{
    unsigned highest = 1;
    NODE_EACH_PORT (fabric, node, port)
        highest = MAX(highest, port_number(fabric, port));
    fprintf(out, "\nvendid=0x%" PRIx64 "\ndevid=0x%x\n", node_guid(node) >> 40, node->device_id);
    if (node->system_guid)
        fprintf(out, "sysimgguid=0x%" PRIx64 "\n", node->system_guid);
    if (node_is_switch(node))
        fprintf(out, "switchguid=0x%" PRIx64 "(%" PRIx64 ")\nSwitch", node_guid(node), node->guid);
    else if (node->kind == KIND_ROUTER)
        fprintf(out, "rtguid=0x%" PRIx64 "\nRt", node_guid(node));
    else
        fprintf(out, "caguid=0x%" PRIx64 "\nCa", node_guid(node));
    fprintf(out, "\t%u ", highest);
    write_node_id(out, node);
    fprintf(out, "\t\t# \"%s\"", node->name);
    if (node_is_switch(node))
        fprintf(out, " base port 0 lid %d lmc %u", printed_lid(fabric, node->first_port),
                fabric_port(fabric, node->first_port)->lmc);
    fputc('\n', out);
    NODE_EACH_PORT (fabric, node, port) {
        if (fabric_port(fabric, port)->peer != NONE)
            write_link(out, fabric, port);
    }
}

const char *export_ibnetdiscover_obstacle(const struct graph *graph)
{
    if (graph_gap(graph))
        return "the capture is partial, and what it does not show would look unplugged";
    for (uint32_t node = 0; node < graph->fabric->scanned_count; node++) {
        if (fabric_node(graph->fabric, node)->unnumbered_count)
            return "some switch ports have a label and no number";
    }
    return NULL;
}

void export_ibnetdiscover(FILE *out, const struct graph *graph)
{
    const struct fabric *fabric = graph->fabric;
    fputs("#\n# Written by ibtriage export, in the format of ibnetdiscover\n#\n", out);
    /* ibsim scans from the first node. */
    if (fabric->start_node != NONE)
        write_record(out, fabric, fabric_node(fabric, fabric->start_node));
    for (uint32_t node = 0; node < fabric->scanned_count; node++) {
        if (node != fabric->start_node)
            write_record(out, fabric, fabric_node(fabric, node));
    }
}
