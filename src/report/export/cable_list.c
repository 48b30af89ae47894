/* The graph as CSV, with a row for each link. It is also a cabling plan that show --plan reads. */
#include "src/report/export/graph.h"
#include "src/site/names.h"

static const char *const columns[] = {"node",      "guid",      "port",       "label", "peer_node",
                                      "peer_guid", "peer_port", "peer_label", "width", "speed",
                                      "cable",     "lid",       "peer_lid"};

enum { VOLATILE_COLUMNS = 2 };

static size_t count_columns(const struct graph *graph)
{
    return COUNT_OF(columns) - (graph->has_volatile_facts ? 0 : VOLATILE_COLUMNS);
}

static void write_link(void *out, const struct record *record)
{
    const struct fabric *fabric = record->graph->fabric;
    const char *cells[COUNT_OF(columns)];
    const char **cell = cells;
    /* People look a cable up at its switch. */
    unsigned first = !node_is_switch(fabric_owner(fabric, record->ports[0]));
    unsigned sides[] = {first, !first};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const struct port *port = fabric_port(fabric, record->ports[sides[i]]);
        *cell++ = node_short_name(record->arena, fabric_node(fabric, port->node));
        *cell++ = guid_digits(record->arena, port->guid);
        *cell++ = record->values[baseline_end_key(sides[i], END_PORT)];
        *cell++ = csv_label(record->arena, port->label);
    }
    *cell++ = record->values[KEY_WIDTH];
    *cell++ = record->values[KEY_SPEED];
    const char *serial = record->values[KEY_END_A + END_CABLE];
    *cell++ = serial ? serial : record->values[KEY_END_B + END_CABLE];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        uint16_t lid = fabric_lid(fabric, record->ports[sides[i]]);
        *cell++ = lid_is_valid(lid) ? number_cell(record->arena, lid) : NULL;
    }
    csv_write_row(out, cells, count_columns(record->graph));
}

void export_csv(FILE *out, const struct graph *graph)
{
    csv_write_row(out, columns, count_columns(graph));
    graph_visit(graph, RECORD_LINK, write_link, out);
}
