/* ibdiagnet2.net_dump: a block for each switch, with a row for each of its ports.
 *
 *     "name", Mellanox, 0x<guid>, LID 4
 *       1/1/1 : 1 : ACT : LINK UP : 5 : 4x : 100 : FEC : NO-RTR : 0x<guid> : label : 31 : "peer"
 */
#include "parsers/tokens.h"

enum {
    LABEL,
    NUMBER,
    LOGICAL,
    PHYSICAL,
    MTU,
    WIDTH,
    SPEED,
    FEC,
    RETRANSMISSION,
    PEER_GUID,
    PEER_LABEL,
    PEER_LID,
    CELL_COUNT
};

struct state {
    uint32_t node;
    uint16_t lid;   /* of the header, which a cut at some column may have shortened */
    uint8_t number; /* of the block's previous row */
};

static enum line_verdict parse_header(struct span line, struct span *name, uint64_t *guid,
                                      uint16_t *lid)
{
    if (!take_quoted(&line, '"', name) || !span_take(&line, ",") || !take_through(&line, ",") ||
        !span_find(line, "LID"))
        return LINE_FOREIGN;
    enum line_verdict verdict = take_guid(&line, guid);
    return span_take(&line, ",") && span_take(&line, "LID") && take_lid(&line, lid) ? verdict
                                                                                    : LINE_BROKEN;
}

static enum line_verdict read_peer(struct section *section, struct span *cells, struct span rest,
                                   struct row *row)
{
    struct span name;
    enum line_verdict verdict = take_guid(&cells[PEER_GUID], &row->peer.guid);
    row->presence = PORT_PEER_UNKNOWN;
    if (verdict != LINE_READ || span_is_empty(cells[PEER_LABEL]) || !take_quoted(&rest, '"', &name))
        return verdict == LINE_MASKED ? verdict : LINE_BROKEN;
    row->presence = PORT_LINKED;
    row->peer.label = section_text(section, cells[PEER_LABEL]);
    take_lid(&cells[PEER_LID], &row->peer.lid);
    row->peer.node = scan_node_by_port_guid(section->scan, row->peer.guid, row->line);
    section_name_node(section, row->peer.node, name, false);
    return LINE_READ;
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct span cells[CELL_COUNT];
    struct row row = {.local.node = state->node, .peer.node = NONE, .line = section->line.number};
    for (int i = 0; i < CELL_COUNT; i++) {
        if (!span_take_until(&line, ':', &cells[i]))
            return i > PHYSICAL ||
                           (section->line.is_unterminated && *section->line.text.start != '#')
                       ? LINE_BROKEN
                       : LINE_FOREIGN;
        cells[i] = span_trim(cells[i]);
    }
    if (span_equals(cells[LABEL], "#"))
        return LINE_READ;
    if (!take_port_number(&cells[NUMBER], &row.local.number))
        return LINE_FOREIGN;
    /* If a header is lost, its rows must not pass for the last switch's. */
    section->is_in_record &= row.local.number > state->number;
    state->number = row.local.number;
    if (!section->is_in_record || (section->line.is_unterminated &&
                                   !span_is_empty(cells[PEER_GUID]) && !span_ends_with(line, "\"")))
        return LINE_BROKEN;
    row.local.label = span_equals(cells[LABEL], "N/A") ? NULL : section_text(section, cells[LABEL]);
    row.logical = (uint8_t)logical_state_from_name(cells[LOGICAL]);
    row.physical = (uint8_t)physical_state_from_name(cells[PHYSICAL]);
    row.presence = row.logical == LOGICAL_DOWN ? PORT_DOWN : PORT_SILENT;
    if (row.presence != PORT_DOWN && take_width(&cells[WIDTH], &row.rate.width))
        row.rate.speed = (uint8_t)speed_from_lane_rate(cells[SPEED]);
    enum line_verdict verdict =
        span_is_empty(cells[PEER_GUID]) ? LINE_READ : read_peer(section, cells, line, &row);
    /* A row with a peer is longer than the header, so if it is whole, the header is. */
    if (verdict != LINE_BROKEN && row.presence != PORT_DOWN)
        section->scan->nodes.items[state->node].lid = state->lid;
    if (verdict != LINE_BROKEN)
        scan_add_row(section->scan, &row);
    return verdict;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct span name;
    uint64_t guid;
    if (span_peek(line) != '"')
        return read_row(section, line);
    *state = (struct state){0};
    enum line_verdict verdict =
        section->line.is_unterminated ? LINE_BROKEN : parse_header(line, &name, &guid, &state->lid);
    section->is_in_record = verdict == LINE_READ;
    if (verdict != LINE_READ)
        return verdict;
    state->node = scan_node_by_port_guid(section->scan, guid, section->line.number);
    section->scan->nodes.items[state->node] = (struct scan_node){
        .port_guid = guid, .line = section->line.number, .kind = KIND_SWITCH, .is_described = true};
    section_name_node(section, state->node, name, true);
    return LINE_READ;
}

/* What has no block is an adapter, unless it is plainly a switch whose block is missing. */
static void finish(struct section *section)
{
    struct scan *scan = section->scan;
    ARRAY_EACH (struct row, row, scan->rows) {
        if (row->presence != PORT_LINKED)
            continue;
        struct scan_node *peer = &scan->nodes.items[row->peer.node];
        uint64_t number;
        if (!peer->kind && describes_built_in_router(peer->name))
            peer->kind = KIND_ROUTER;
        else if (!peer->kind && (span_starts_with(span_of(peer->name), "MF0;") ||
                                 span_starts_with(span_of(row->peer.label), "1/")))
            peer->kind = KIND_SWITCH;
        else if (!peer->kind && !scan->partial)
            peer->kind = KIND_ADAPTER;
        /* The planes of an XDR port may all have that port's label. */
        if (peer->kind != KIND_SWITCH && !scan_row_is_plane_of_adapter(scan, row) &&
            span_to_decimal(span_of(row->peer.label), PORT_NUMBER_MAX, &number))
            row->peer.number = (uint8_t)number;
    }

    ARRAY_EACH (struct scan_node, node, scan->nodes) {
        if (node->is_described && !node->highest_port)
            section_mark_damaged(section, node->line, "a switch has no readable rows");
    }
    section_drop_spliced_rows(section);
}

static bool recognizes_line(struct span line)
{
    struct span name;
    uint64_t guid;
    uint16_t lid;
    enum line_verdict verdict =
        span_peek(line) == '"' ? parse_header(line, &name, &guid, &lid) : LINE_FOREIGN;
    return verdict == LINE_READ || verdict == LINE_MASKED;
}

const struct format format_net_dump = {
    .traits.name = "ibdiagnet-net-dump",
    .traits.has_topology = true,
    .traits.shows_state = true,
    .traits.omits_adapters = true,
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
