#include "tests/support/model_db_csv.h"

enum { MASK_EDR = 0x200, MASK_HDR = 0x400 };

/* Each returns the number of rows that it printed. */
typedef unsigned row_printer(struct strbuf *out, const struct model *model, uint32_t index);

static unsigned print_node(struct strbuf *out, const struct model *model, uint32_t index)
{
    const struct model_node *node = &model->nodes.items[index];
    strbuf_format(out, "\"%s\",%u,%d," GUID_FORMAT "," GUID_FORMAT "\n", node->name,
                  node->port_count, node->kind == KIND_SWITCH ? 2 : 1, node->guid,
                  model_port_guid(model, index, 1));
    return 1;
}

static unsigned print_ports(struct strbuf *out, const struct model *model, uint32_t index)
{
    const struct model_node *node = &model->nodes.items[index];
    bool is_switch = node->kind == KIND_SWITCH;
    for (unsigned number = !is_switch; number <= node->port_count; number++) {
        const struct model_port *port = &node->ports[number];
        bool is_up = number && port->peer_node != NONE;
        strbuf_format(
            out, GUID_FORMAT "," GUID_FORMAT ",%u,%u,2,%d,%s\n", node->guid,
            model_port_guid(model, index, number), number, is_switch && number ? 0U : node->lid,
            port->rate.speed == SPEED_EDR ? MASK_EDR : MASK_HDR, is_up || !number ? "5,4" : "2,1");
    }
    return node->port_count + is_switch;
}

static unsigned print_links(struct strbuf *out, const struct model *model, uint32_t index)
{
    const struct model_node *node = &model->nodes.items[index];
    unsigned rows = 0;
    for (unsigned number = 1; number <= node->port_count; number++) {
        const struct model_port *port = &node->ports[number];
        if (port->peer_node == NONE || port->peer_node < index)
            continue;
        strbuf_format(out, GUID_FORMAT ",%u," GUID_FORMAT ",%u\n", node->guid, number,
                      model->nodes.items[port->peer_node].guid, port->peer_port);
        rows++;
    }
    return rows;
}

struct span model_print_db_csv(const struct model *model, struct arena *arena)
{
    static const struct {
        const char *name, *columns;
        row_printer *print;
    } sections[] = {
        {"NODES", "NodeDesc,NumPorts,NodeType,NodeGUID,PortGUID", print_node},
        {"PORTS",
         "NodeGuid,PortGuid,PortNum,LID,LinkWidthActv,LinkSpeedActv,PortPhyState,PortState",
         print_ports},
        {"LINKS", "NodeGuid1,PortNum1,NodeGuid2,PortNum2", print_links},
    };
    struct strbuf out = {0};
    struct strbuf index = {0};
    strbuf_add(&out, "# INDEX_TABLE offset: 0, line: 0\n");
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        unsigned rows = 0;
        strbuf_format(&out, "START_%s\n%s\n", sections[i].name, sections[i].columns);
        for (uint32_t node = 0; node < model->nodes.count; node++)
            rows += sections[i].print(&out, model, node);
        strbuf_format(&out, "END_%s\n\n", sections[i].name);
        strbuf_format(&index, "%s, %u\n", sections[i].name, rows);
    }
    strbuf_format(&out, "START_INDEX_TABLE\nName, Rows\n%sEND_INDEX_TABLE\n", strbuf_text(&index));
    strbuf_release(&index);
    return span_of(strbuf_finish(&out, arena));
}
