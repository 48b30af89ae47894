#include "src/routing/tables.h"

static unsigned exit_of(const struct tables *tables, uint32_t node, unsigned lid)
{
    const struct forwarding_table *table = tables->of_node[node].table;
    if (table && lid < table->size)
        return table->exits[lid];
    /* Unless every switch has a table, someone may have asked for only a range of LIDs. */
    return table && table->is_whole && !tables->missing ? EXIT_NONE : EXIT_UNREAD;
}

struct route_step tables_step(const struct tables *tables, uint32_t node, unsigned lid)
{
    const struct fabric *fabric = tables->fabric;
    const struct node *own = fabric_node(fabric, node);
    unsigned exit = exit_of(tables, node, lid);
    if (exit == EXIT_UNREAD ||
        (exit != EXIT_NONE && exit >= own->port_count && !own->all_ports_known))
        return (struct route_step){ROUTE_UNKNOWN, own->first_port};
    if (exit >= own->port_count)
        return (struct route_step){ROUTE_NO_ENTRY, own->first_port};
    uint32_t index = own->first_port + exit;
    const struct port *port = fabric_port(fabric, index);
    if (!exit)
        return (struct route_step){port_answers_to(port, lid) ? ROUTE_ARRIVES : ROUTE_WRONG_NODE,
                                   index};
    if (port->disputes)
        return (struct route_step){ROUTE_UNKNOWN, index};
    if (port->peer == NONE)
        return (struct route_step){port_is_unlinked(port) ? ROUTE_DEAD_PORT : ROUTE_UNKNOWN, index};
    if (logical_is_waiting(port->logical))
        return (struct route_step){ROUTE_INACTIVE_PORT, index};
    if (port->peer_kind == KIND_SWITCH)
        return (struct route_step){ROUTE_GOES_ON, index};
    const struct port *peer = fabric_port(fabric, port->peer);
    if (port_answers_to(peer, lid))
        return (struct route_step){ROUTE_ARRIVES, index};
    return (struct route_step){peer->lid == LID_UNKNOWN ? ROUTE_UNKNOWN : ROUTE_WRONG_NODE, index};
}

/* Whether the scan gives the LID to this GUID, or knows neither. */
static bool has_same_owner(const struct fabric *fabric, const struct index_map *by_lid,
                           const struct reading *row)
{
    uint32_t node = fabric_find_node(fabric, row->guid);
    if (node == NONE)
        return !index_map_has(by_lid, row->lid);
    bool has_lid = false;
    NODE_EACH_PORT (fabric, fabric_node(fabric, node), index) {
        const struct port *port = fabric_port(fabric, index);
        /* Not every format of scans gives the LMC, so a LID above a port's own may be its too. */
        if (port_answers_to(port, row->lid) ||
            (lid_is_valid(port->lid) && row->lid > port->lid &&
             (row->lid ^ port->lid) < (port->lid & -port->lid) && !index_map_has(by_lid, row->lid)))
            return true;
        has_lid |= lid_is_valid(port->lid) && port->guid == row->guid;
    }
    return !has_lid;
}

/* Without GUIDs, the last hops tell: a switch keeps its own LID, and gives a host's to its port.
 * A few hosts that are not where the tables have them are a fault of the routes. */
static bool last_hops_fit(const struct tables *tables)
{
    enum { STRAYS_MAX = 2, STRAYS_SHARE = 4 };
    const struct fabric *fabric = tables->fabric;
    uint32_t hosts = 0;
    uint32_t strays = 0;
    ARRAY_EACH (const struct port, port, fabric->ports) {
        bool is_of_switch = node_is_switch(fabric_node(fabric, port->node));
        if (!lid_is_valid(port->lid) || (!is_of_switch && port->peer_kind != KIND_SWITCH))
            continue;
        unsigned exit = exit_of(tables, is_of_switch ? port->node : port->peer_node, port->lid);
        if (exit >= EXIT_UNREAD)
            continue;
        if (is_of_switch && exit && !port->number)
            return false;
        hosts += !is_of_switch;
        strays += !is_of_switch && exit != fabric_port(fabric, port->peer)->number;
    }
    return strays <= STRAYS_MAX || strays * STRAYS_SHARE <= hosts;
}

static bool has_tables(const struct scan *scan)
{
    return scan->readings.count &&
           reading_info(scan->readings.items[0].kind)->scope == SCOPE_TABLES;
}

/* The message may be in another file than the table. */
static void drop_failed_tables(struct tables *tables, const struct scan *scan)
{
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        uint32_t node = reading->kind == READING_TABLE_FAILED
                            ? fabric_find_node(tables->fabric, reading->guid)
                            : NONE;
        if (node != NONE && tables->of_node[node].table) {
            tables->of_node[node].table = NULL;
            tables->missing++;
        }
    }
}

/* Returns how many entries that adds. */
static uint32_t take_table(struct tables *tables, const struct reading *reading, uint32_t source)
{
    const struct fabric *fabric = tables->fabric;
    uint32_t node = index_map_get(&fabric->by_node_guid, reading->guid);
    node = node == NONE ? fabric_find_node(fabric, reading->guid) : node;
    if (node == NONE || !node_is_switch(fabric_node(fabric, node)))
        return 0;
    struct switch_table *own = &tables->of_node[node];
    uint32_t known = own->table ? own->table->size : 0;
    if (known > reading->value.table->size)
        return 0;
    tables->missing -= !own->table;
    tables->are_planned = reading->kind == READING_PLANNED_TABLE;
    *own = (struct switch_table){reading->value.table, {source, reading->line}};
    return own->table->size - known;
}

/* Takes the tables of one format. Returns their worth. */
static uint64_t take_format(struct tables *tables, const struct index_map *by_lid,
                            const scan_array *scans, const char *format)
{
    uint64_t entries = 0;
    POINTER_EACH (struct scan, scan, *scans) {
        if (strcmp(scan->format_name, format) != 0)
            continue;
        if (!tables->origin.line)
            tables->origin = (struct origin){scan->source, scan->first_line};
        ARRAY_EACH (const struct reading, reading, scan->readings) {
            if (reading->kind == READING_TABLE || reading->kind == READING_PLANNED_TABLE) {
                entries += take_table(tables, reading, scan->source);
            } else if (reading->kind == READING_ROUTED_LID && tables->fit == TABLES_FIT &&
                       scan->readings.count > 1 &&
                       !has_same_owner(tables->fabric, by_lid, reading)) {
                tables->fit = TABLES_OF_OTHER_LIDS;
                tables->origin = (struct origin){scan->source, reading->line};
            }
        }
    }
    POINTER_EACH (struct scan, scan, *scans) {
        if (has_tables(scan) && !tables->are_planned)
            drop_failed_tables(tables, scan);
    }
    if (!last_hops_fit(tables))
        tables->fit = TABLES_OF_OTHER_LIDS;
    /* What the switches hold goes before what OpenSM meant them to. */
    return (uint64_t)tables->fit << 60 |
           (uint64_t)(tables->fabric->counts.switches - tables->missing) << 36 |
           (uint64_t)!tables->are_planned << 35 | MIN(entries, (uint64_t)UINT32_MAX);
}

void tables_choose(struct tables *tables, const struct fabric *fabric, const scan_array *scans)
{
    SCOPED(index_map) tried = {0};
    SCOPED(index_map) by_lid = {0};
    struct switch_table *kept = NULL;
    uint64_t best = 0;
    *tables = (struct tables){0};
    POINTER_EACH (struct scan, scan, *scans) {
        if (!has_tables(scan) || !index_map_add(&tried, hash_text(scan->format_name)))
            continue;
        fabric_index_lids(fabric, &by_lid);
        struct switch_table *of_node = allocate(fabric->nodes.count, sizeof *of_node);
        struct tables rival = {fabric, TABLES_FIT, of_node, .missing = fabric->counts.switches};
        uint64_t worth = take_format(&rival, &by_lid, scans, scan->format_name);
        free(worth > best ? kept : of_node);
        if (worth > best) {
            *tables = rival;
            kept = of_node;
            best = worth;
        }
    }
}

void tables_release(struct tables *tables)
{
    free(tables->of_node);
    *tables = (struct tables){0};
}
