/* The sections of db_csv that describe the fabric, and their checks against each other. */
#include "parsers/ibdiagnet/db_csv.h"

struct db_port {
    struct row row;
    uint32_t widths, speeds; /* masks of what is supported and enabled */
    uint32_t peer;
    bool is_listed; /* PORTS has its row */
};

static void read_node(struct db *db)
{
    struct scan *scan = db->section->scan;
    /* A description with a quote and a comma in it spills into further cells. */
    struct db shifted = *db;
    uint32_t surplus =
        db->cells.cell_ends.count - MIN(db->cells.cell_ends.count, db->header.cell_ends.count);
    for (unsigned i = 1; i < DB_COLUMNS_MAX; i++)
        shifted.columns[i] +=
            shifted.columns[i] != NONE && shifted.columns[i] > db->columns[0] ? surplus : 0;
    uint64_t type = db_number(&shifted, 2);
    if (!db_number(&shifted, 1) || (type && !node_kind_from_type(type))) {
        scan_mark_partial(scan, "some of its nodes have no GUID");
        return;
    }
    uint32_t index = scan_node_by_node_guid(scan, db_number(&shifted, 1), db->section->line.number);
    struct scan_node *node = &scan->nodes.items[index];
    node->kind = (uint8_t)node_kind_from_type(type);
    node->port_count = (uint8_t)db_number(&shifted, 3);
    node->system_guid = db_number(&shifted, 4);
    node->port_guid = db_number(&shifted, 5);
    node->device_id = (uint16_t)db_number(&shifted, 6);
    node->is_described = true;
    index_map_claim(&scan->by_port_guid, node->port_guid, index);
    if (!surplus)
        section_name_node(db->section, index, db_text(db, 0), true);
}

static struct db_port unlisted_port(uint32_t node, uint8_t number, uint32_t line, uint32_t peer)
{
    return (struct db_port){
        {.local = {.node = node, .number = number}, .peer.node = NONE, .line = line}, .peer = peer};
}

/* The port that a node GUID and the number in the next column name, or NULL. */
static struct db_port *port_at(struct db *db, unsigned column)
{
    uint64_t guid = db_number(db, column);
    uint64_t number = db_number(db, column + 1);
    if (!guid || !number || number > PORT_NUMBER_MAX)
        return NULL;
    uint32_t line = db->section->line.number;
    uint32_t index = index_map_claim(&db->port_by_place, hash_mix(guid, number), db->ports.count);
    if (index == db->ports.count)
        *ARRAY_PUSH(db->ports) = unlisted_port(
            scan_node_by_node_guid(db->section->scan, guid, line), (uint8_t)number, line, NONE);
    return &db->ports.items[index];
}

/* An old bit can stand beside the true one, and the highest bit is not always the fastest. */
static enum speed speed_from_mask(uint64_t mask)
{
    static const struct {
        uint32_t bit;
        enum speed speed;
    } order[] = {{0x1000000, SPEED_XDR}, {0x800, SPEED_NDR},      {0x400, SPEED_HDR},
                 {0x200, SPEED_EDR},     {0x100, SPEED_FDR},      {0x20000, SPEED_UNKNOWN},
                 {0x10000, SPEED_FDR10}, {4, SPEED_QDR_OR_FDR10}, {2, SPEED_DDR},
                 {1, SPEED_SDR}};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (mask & order[i].bit)
            return order[i].speed;
    }
    return SPEED_UNKNOWN;
}

/* OpenSM's smdb spells the state, and gives rates in columns whose values nobody has confirmed. */
static uint8_t read_logical_state(struct db *db)
{
    uint64_t state = 0;
    if (!db_cell_number(db_text(db, 5), &state))
        state = logical_state_from_name(db_text(db, 5));
    if (!state && !span_is_empty(db_text(db, 5)) && !is_digit(span_peek(db_text(db, 5))))
        section_mark_damaged(db->section, db->section->line.number,
                             "its port states are not understood");
    return state <= LOGICAL_ACTIVE ? (uint8_t)state : LOGICAL_UNKNOWN;
}

static void read_port(struct db *db)
{
    struct scan *scan = db->section->scan;
    uint64_t printed;
    uint16_t lid =
        db_cell_number(db_text(db, 3), &printed) ? lid_from_number(printed) : LID_UNKNOWN;
    uint8_t lmc = db_number(db, 4) & 7;
    struct db_port *port = port_at(db, 0);
    uint32_t index = index_map_get(&scan->by_node_guid, db_number(db, 0));
    if (index == NONE && db_number(db, 0) && span_equals(db_text(db, 1), "0")) {
        /* NODES has lost its row, but only a switch has a port 0. */
        index = scan_node_by_node_guid(scan, db_number(db, 0), db->section->line.number);
        scan->nodes.items[index].kind = KIND_SWITCH;
    }
    struct scan_node *node = index == NONE ? NULL : &scan->nodes.items[index];
    if (!port && node && node->kind == KIND_SWITCH) {
        node->lid = lid;
        node->lmc = lmc;
    }
    if (!port || !node)
        return;
    port->is_listed = true;
    if (node->kind != KIND_SWITCH)
        port->row.local = (struct row_end){
            db_number(db, 2), port->row.local.label, index, lid, port->row.local.number, lmc};
    port->row.logical = read_logical_state(db);
    port->row.physical = (uint8_t)(db_number(db, 6) <= PHYSICAL_TEST ? db_number(db, 6) : 0);
    if (port->row.logical != LOGICAL_DOWN)
        port->row.rate = (struct rate){width_from_mask((unsigned)db_number(db, 7)),
                                       (uint8_t)speed_from_mask(db_number(db, 8))};
    port->widths = (uint32_t)db_number(db, 9);
    port->speeds = (uint32_t)db_number(db, 10);
}

static void read_label(struct db *db)
{
    struct db_port *port = port_at(db, 0);
    if (port && !span_is_empty(db_text(db, 2)))
        port->row.local.label = section_text(db->section, db_text(db, 2));
}

static void read_link(struct db *db)
{
    /* The first is found again, since adding the second can move it. */
    struct db_port *b = port_at(db, 0) ? port_at(db, 2) : NULL;
    struct db_port *a = port_at(db, 0);
    if (!a || !b) {
        scan_mark_partial(db->section->scan, "some of its links name no port");
        return;
    }
    a->peer = (uint32_t)(b - db->ports.items);
    b->peer = (uint32_t)(a - db->ports.items);
}

const struct db_reader db_topology_readers[] = {
    {"NODES", "nodedesc nodeguid nodetype numports systemimageguid portguid deviceid", read_node},
    {"PORTS",
     "nodeguid portnum|portnumber portguid lid lmc portstate portphystate linkwidthactv "
     "linkspeedactv linkwidthen linkspeeden",
     read_port},
    {"LINKS", "nodeguid1 portnum1 nodeguid2 portnum2", read_link},
    {"PORT_HIERARCHY_INFO", "nodeguid portnum|portnumber label", read_label},
    {0},
};

void db_forget_ports(struct db *db)
{
    ARRAY_EACH (struct db_port, port, db->ports)
        *port =
            unlisted_port(port->row.local.node, port->row.local.number, port->row.line, port->peer);
    ARRAY_EACH (struct scan_node, node, db->section->scan->nodes)
        node->lid = node->lmc = 0;
}

static void mark_lacking(struct db *db, uint32_t line, const char *lack)
{
    if (!db->section->scan->partial)
        capture_note(db->section->capture, "%s:%u: %s", section_path(db->section), line, lack);
    scan_mark_partial(db->section->scan, "its sections do not agree, so rows are missing");
}

/* A lost row of LINKS leaves two ports up without a peer; a peer that kept silent leaves one. */
static void check_sections_agree(struct db *db, bool has_all_links)
{
    uint32_t loose_ports = 0;
    ARRAY_EACH (const struct scan_node, node, db->section->scan->nodes) {
        if (!node->is_described)
            mark_lacking(db, node->line, "this row's node has no row in NODES");
    }
    ARRAY_EACH (const struct db_port, port, db->ports) {
        if (port->peer != NONE && !port->is_listed)
            mark_lacking(db, port->row.line, "this row's port has no row in PORTS");
        if (port->peer == NONE && port->row.logical > LOGICAL_DOWN && ++loose_ports > 1 &&
            !has_all_links)
            mark_lacking(db, port->row.line, "this port is up, but has no row in LINKS");
    }
}

/* An adapter's port is known by its own GUID, and only NODES tells a host from an aggregation node.
 */
static bool is_identified(const struct scan *scan, const struct db_port *port)
{
    const struct scan_node *node = &scan->nodes.items[port->row.local.node];
    return node->kind == KIND_SWITCH || (node->kind && (port->is_listed || node->port_count == 1));
}

void db_finish_topology(struct db *db, bool has_all_links)
{
    struct scan *scan = db->section->scan;
    check_sections_agree(db, has_all_links);
    ARRAY_EACH (struct db_port, port, db->ports) {
        struct row row = port->row;
        const struct db_port *peer = port->peer == NONE ? NULL : &db->ports.items[port->peer];
        if (scan->partial && !is_identified(scan, port))
            continue;
        if (peer && (!scan->partial || is_identified(scan, peer))) {
            row.presence = PORT_LINKED;
            row.peer = peer->row.local;
            row.supported_rate =
                (struct rate){port->widths & peer->widths & 2 ? 4 : 0,
                              (uint8_t)speed_from_mask(port->speeds & peer->speeds)};
        } else if (row.logical == LOGICAL_DOWN || (row.logical && !scan->partial)) {
            row.presence = row.logical == LOGICAL_DOWN ? PORT_DOWN : PORT_SILENT;
        }
        if (row.presence)
            scan_add_row(scan, &row);
    }
    ARRAY_EACH (struct scan_node, node, scan->nodes)
        node->is_open_ended = true;
    free(db->ports.items);
    index_map_release(&db->port_by_place);
}
