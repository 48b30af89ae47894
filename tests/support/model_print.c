#include "tests/support/model_print.h"

#include <stdio.h>

struct printer {
    const struct model *model;
    enum layout layout;
    struct strbuf out;
};

/* One end of a link, as the formats spell it. */
struct end {
    const struct model_node *node;
    const struct model_port *port;
    unsigned number, lid;
    uint64_t guid;
    bool is_switch;
    char label[24];
};

/* A kind of node, as the formats spell it. */
struct spelling {
    char letter;
    const char *type, *record, *guid_key;
    unsigned number;
};

static const struct spelling *spelling_of(const struct model_node *node)
{
    static const struct spelling spellings[] = {{'H', "CA", "Ca", "caguid", 1},
                                                {'S', "SW", "Switch", "switchguid", 2},
                                                {'R', "RT", "Rt", "rtguid", 3}};
    if (node->kind == KIND_ROUTER)
        return &spellings[2];
    return &spellings[node->kind == KIND_SWITCH];
}

static struct end end_at(const struct model *model, uint32_t index, unsigned number)
{
    const struct model_node *node = &model->nodes.items[index];
    struct end end = {node,
                      &node->ports[number],
                      number,
                      node->lid,
                      model_port_guid(model, index, number),
                      node->kind == KIND_SWITCH,
                      ""};
    if (!end.is_switch && !node->has_planes && end.lid)
        end.lid += number - 1;
    if (!end.is_switch)
        snprintf(end.label, sizeof end.label, "B59D0F0/0/0/%u", number);
    else if (node->port_count == MODEL_XDR_ROUTER && number <= 144)
        snprintf(end.label, sizeof end.label, "sw%up%u", (number + 1) / 2, 2 - number % 2);
    else if (number > 64)
        snprintf(end.label, sizeof end.label, "%u", number);
    else
        snprintf(end.label, sizeof end.label, "1/%u/%u", (number + 1) / 2, 2 - number % 2);
    return end;
}

static struct end far_end(const struct printer *printer, const struct end *end)
{
    return end_at(printer->model, end->port->peer_node, end->port->peer_port);
}

static void print_topology_port(struct printer *printer, const struct end *end)
{
    strbuf_format(&printer->out, "[%u]", end->number);
    if (printer->layout == LAYOUT_IBDIAGNET_IBNETDISCOVER)
        strbuf_format(&printer->out, "(%s)", end->label);
    if (!end->is_switch)
        strbuf_format(&printer->out, "(%" PRIx64 ") ", end->guid);
}

static void print_topology_row(struct printer *printer, const struct end *end)
{
    struct strbuf *out = &printer->out;
    struct end far = far_end(printer, end);
    print_topology_port(printer, end);
    strbuf_format(out, "\t\"%c-%016" PRIx64 "\"", spelling_of(far.node)->letter, far.node->guid);
    print_topology_port(printer, &far);
    strbuf_add(out, "\t\t# ");
    if (!end->is_switch)
        strbuf_format(out, "lid %u lmc 0 ", end->lid);
    strbuf_format(out, "\"%s\" lid %u %ux%s\n", far.node->name, far.lid, end->port->rate.width,
                  speed_name(end->port->rate.speed));
}

static void print_ports_row(struct printer *printer, const struct end *end)
{
    struct strbuf *out = &printer->out;
    strbuf_format(out, "%s %5u %2u " GUID_FORMAT " ", spelling_of(end->node)->type, end->lid,
                  end->number, end->guid);
    if (end->port->peer_node == NONE) {
        strbuf_format(out, "4x QDR                                    '%s'\n", end->node->name);
        return;
    }
    struct end far = far_end(printer, end);
    strbuf_format(out, "%ux %s - %s %5u %2u " GUID_FORMAT " ( '%s' - '%s' )\n",
                  end->port->rate.width, speed_name(end->port->rate.speed),
                  spelling_of(far.node)->type, far.lid, far.number, far.guid, end->node->name,
                  far.node->name);
}

static void print_linkinfo_port(struct printer *printer, const struct end *end)
{
    if (printer->layout == LAYOUT_IBDIAGNET_IBLINKINFO)
        strbuf_format(&printer->out, "%6u %24s[  ] ", end->lid, end->label);
    else
        strbuf_format(&printer->out, "%6u %4u[  ] ", end->lid, end->number);
}

static void print_linkinfo_row(struct printer *printer, const struct end *end)
{
    static const char *const lane_rates[] = {
        [SPEED_SDR] = "2.5 Gbps",     [SPEED_DDR] = "5.0 Gbps",
        [SPEED_QDR] = "10.0 Gbps",    [SPEED_FDR10] = "10.0 Gbps (FDR10)",
        [SPEED_FDR] = "14.0625 Gbps", [SPEED_EDR] = "25.78125 Gbps",
        [SPEED_HDR] = "53.125 Gbps",  [SPEED_NDR] = "106.25 Gbps",
        [SPEED_XDR] = "212.5 Gbps"};
    struct strbuf *out = &printer->out;
    bool is_line = printer->layout == LAYOUT_IBLINKINFO_LINE;
    if (is_line)
        strbuf_format(out, GUID_FORMAT " \"%30s\" ", end->guid, end->node->name);
    else if (!end->is_switch)
        strbuf_format(out, "      " GUID_FORMAT " ", end->guid);
    print_linkinfo_port(printer, end);
    if (end->port->peer_node == NONE) {
        strbuf_format(out, "==(                Down/%8s)==>             [  ] \"\" ( )\n",
                      physical_state_name(end->port->physical));
        return;
    }
    struct end far = far_end(printer, end);
    strbuf_format(out, "==( %uX %18s %6s/  LinkUp)==>  ", end->port->rate.width,
                  lane_rates[end->port->rate.speed], logical_state_name(end->port->logical));
    if (is_line)
        strbuf_format(out, GUID_FORMAT " ", far.guid);
    print_linkinfo_port(printer, &far);
    strbuf_format(out, "\"%s\" ( )\n", far.node->name);
}

static void print_heading(struct printer *printer, const struct model_node *node)
{
    struct strbuf *out = &printer->out;
    const struct spelling *spelling = spelling_of(node);
    bool is_topology = printer->layout == LAYOUT_IBNETDISCOVER ||
                       printer->layout == LAYOUT_IBDIAGNET_IBNETDISCOVER;
    bool is_linkinfo =
        printer->layout == LAYOUT_IBLINKINFO || printer->layout == LAYOUT_IBDIAGNET_IBLINKINFO;
    if (is_topology)
        strbuf_format(out, "\nvendid=0x2c9\ndevid=0x%x\nsysimgguid=0x%" PRIx64 "\n",
                      node->device_id, node->system_guid);
    if (is_topology && node->kind == KIND_SWITCH)
        strbuf_format(out,
                      "switchguid=0x%" PRIx64 "(%" PRIx64 ")\nSwitch\t%u \"S-%016" PRIx64
                      "\"\t\t# \"%s\" enhanced port 0 lid %u lmc 0\n",
                      node->guid, node->guid, node->port_count, node->guid, node->name, node->lid);
    else if (is_topology)
        strbuf_format(out, "%s=0x%" PRIx64 "\n%s\t%u \"%c-%016" PRIx64 "\"\t\t# \"%s\"\n",
                      spelling->guid_key, node->guid, spelling->record, node->port_count,
                      spelling->letter, node->guid, node->name);
    else if (is_linkinfo && node->kind == KIND_SWITCH)
        strbuf_format(out, "Switch: " GUID_FORMAT " %s:\n", node->guid, node->name);
    else if (is_linkinfo)
        strbuf_format(out, "CA: %s:\n", node->name);
}

static bool is_listed(const struct end *end)
{
    return end->is_switch || end->port->peer_node != NONE;
}

static void print_node(struct printer *printer, uint32_t index)
{
    const struct model_node *node = &printer->model->nodes.items[index];
    print_heading(printer, node);
    for (unsigned i = 1; i <= node->port_count; i++) {
        struct end end = end_at(printer->model, index,
                                printer->layout == LAYOUT_PORTS ? node->port_count + 1 - i : i);
        if (!is_listed(&end))
            continue;
        if (printer->layout == LAYOUT_PORTS)
            print_ports_row(printer, &end);
        else if (printer->layout >= LAYOUT_IBLINKINFO)
            print_linkinfo_row(printer, &end);
        else if (end.port->peer_node != NONE)
            print_topology_row(printer, &end);
    }
}

static void put(struct strbuf *out, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        strbuf_add_char(out, (char)(i < sizeof value ? value >> 8 * i : 0));
}

static void print_cache_node(struct strbuf *out, const struct model *model, uint32_t index)
{
    const struct model_node *node = &model->nodes.items[index];
    bool is_switch = node->kind == KIND_SWITCH;
    put(out, node->lid, 2 + 1 + 1 + 64);
    put(out, node->guid, 8);
    put(out, spelling_of(node)->number, 1);
    put(out, node->port_count, 1 + 4);
    put(out, __builtin_bswap64(node->system_guid), 16);
    unsigned first_linked = 1;
    while (first_linked < node->port_count && node->ports[first_linked].peer_node == NONE)
        first_linked++;
    put(out, __builtin_bswap64(model_port_guid(model, index, first_linked)), 64 - 20);
    size_t length = strnlen(node->name, 64);
    strbuf_add_span(out, (struct span){node->name, node->name + length});
    put(out, 0, 64 - length);
    put(out, node->port_count + is_switch, 1);
    for (unsigned port = !is_switch; port <= node->port_count; port++) {
        put(out, model_port_guid(model, index, port), 8);
        put(out, port, 1);
    }
}

static void print_cache_port(struct printer *printer, const struct end *end)
{
    static const uint8_t widths[] = {[1] = 1, [2] = 16, [4] = 2, [8] = 4, [12] = 8};
    static const uint8_t extended[] = {
        [SPEED_FDR] = 1, [SPEED_EDR] = 2, [SPEED_HDR] = 4, [SPEED_NDR] = 8, [SPEED_XDR] = 0};
    struct strbuf *out = &printer->out;
    struct rate rate = end->port->rate;
    char info[64] = "SECRETKY";
    if (!end->is_switch || end->number == 0) {
        info[22] = (char)0xc0;
        info[60] = 0x08;
    }
    info[31] = (char)widths[rate.width];
    info[32] = (char)end->port->logical;
    info[33] = (char)(end->port->physical << 4);
    info[35] = (char)(rate.speed >= SPEED_QDR ? 0x40 : rate.speed << 4);
    info[56] = rate.speed == SPEED_XDR ? 0x20 : 0;
    info[62] = (char)(extended[rate.speed] << 4);
    put(out, end->guid, 8);
    put(out, end->number, 2);
    put(out, end->lid, 3);
    strbuf_add_span(out, (struct span){info, info + sizeof info});
    put(out, end->node->guid, 8);
    put(out, end->port->peer_node != NONE, 1);
    put(out, end->port->peer_node != NONE ? far_end(printer, end).guid : 0, 8);
    put(out, end->port->peer_port, 1);
}

static void print_cache(struct printer *printer, const index_array *order)
{
    const struct model *model = printer->model;
    struct printer ports = {.model = model};
    ARRAY_EACH (const uint32_t, node, *order) {
        for (unsigned number = 0; number <= model->nodes.items[*node].port_count; number++) {
            struct end end = end_at(model, *node, number);
            if (is_listed(&end))
                print_cache_port(&ports, &end);
        }
    }
    put(&printer->out, UINT64_C(0x18fe7832b), 8);
    put(&printer->out, order->count, 4);
    put(&printer->out, ports.out.length / 95, 4);
    put(&printer->out, model->nodes.items[0].guid, 8 + 4);
    ARRAY_EACH (const uint32_t, node, *order)
        print_cache_node(&printer->out, model, *node);
    strbuf_add_span(&printer->out, strbuf_span(&ports.out));
    strbuf_release(&ports.out);
}

/* The nodes that a scan reaches, the starting node last, as the real tools print them. */
static index_array discover(const struct model *model)
{
    index_array found = {0};
    bool *is_found = allocate(model->nodes.count, sizeof *is_found);
    *ARRAY_PUSH(found) = 0;
    is_found[0] = true;
    for (uint32_t next = 0; next < found.count; next++) {
        const struct model_node *node = &model->nodes.items[found.items[next]];
        for (unsigned port = 1;
             port <= node->port_count && (node->kind == KIND_SWITCH || next == 0); port++) {
            uint32_t peer = node->ports[port].peer_node;
            if (peer != NONE && !is_found[peer]) {
                is_found[peer] = true;
                *ARRAY_PUSH(found) = peer;
            }
        }
    }
    uint64_t seed = model->record_order;
    for (uint32_t i = 0; i < (model->record_order ? found.count : found.count / 2); i++) {
        uint32_t other = model->record_order ? random_below(&seed, i + 1) : found.count - 1 - i;
        uint32_t node = found.items[i];
        found.items[i] = found.items[other];
        found.items[other] = node;
    }
    free(is_found);
    return found;
}

struct span model_print(const struct model *model, enum layout layout, struct arena *arena)
{
    struct printer printer = {.model = model, .layout = layout};
    index_array order = discover(model);
    bool is_framed =
        layout == LAYOUT_IBDIAGNET_IBNETDISCOVER || layout == LAYOUT_IBDIAGNET_IBLINKINFO;
    if (is_framed)
        strbuf_add(&printer.out, "# This database file was automatically generated by IBDIAG\n# "
                                 "Running timestamp : 2026-03-09 07:40:00 CET +0100\n# File "
                                 "created at   : 2026-03-09 07:40:02 CET +0100\n\n\n");
    else if (layout == LAYOUT_IBNETDISCOVER)
        strbuf_format(&printer.out,
                      "#\n# Topology file: generated on Mon Mar  9 06:40:00 2026\n#\n# Initiated "
                      "from node %016" PRIx64 " port %016" PRIx64 "\n",
                      model->nodes.items[0].guid, model_port_guid(model, 0, 1));
    if (layout == LAYOUT_CACHE) {
        print_cache(&printer, &order);
    } else {
        ARRAY_EACH (const uint32_t, node, order)
            print_node(&printer, *node);
    }
    if (is_framed)
        strbuf_add(&printer.out, "\n# File closed at : 2026-03-09 07:40:03 CET +0100\n");
    free(order.items);
    size_t length = printer.out.length;
    const char *bytes = strbuf_finish(&printer.out, arena);
    return (struct span){bytes, bytes + length};
}
