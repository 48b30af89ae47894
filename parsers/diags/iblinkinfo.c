/* iblinkinfo's default layout, with or without -p, and ibdiagnet's dialect of it:
 *
 *     Switch: 0x<guid> name:
 *             97 64[  ] ==( ... )==> 23 1[  ] "peer" ( )
 *     CA: name:
 *         0x<guid> 23 1[  ] ==( ... )==> 97 64[  ] "peer" ( )
 */
#include "parsers/diags/iblinkinfo.h"

struct state {
    struct block {
        enum node_kind kind; /* unknown outside one */
        uint64_t guid;
        uint32_t line;
        bool is_masked, has_rows;
        struct row_end last; /* the port of its previous row */
    } block;
    char name[256]; /* of the block */
    size_t name_length;
    /* Over the rows so far: the sum is 0 once each link has been seen from both ends. */
    struct balance {
        uint64_t sum;
        bool has_links, lacks_lids;
    } balance;
};

static enum line_verdict parse_header(struct span line, struct block *block, struct span *name)
{
    block->kind = take_kind(&line, "Switch:", "CA:", "Router:");
    if (!block->kind && span_take(&line, "Switch "))
        block->kind = KIND_SWITCH;
    struct span rest = line;
    if (!block->kind || (block->kind == KIND_SWITCH && !span_take(&rest, "0x")))
        return LINE_FOREIGN;
    enum line_verdict verdict =
        block->kind == KIND_SWITCH ? take_guid(&line, &block->guid) : LINE_READ;
    if (!span_ends_with(line, ":")) /* a list of nodes has the same start */
        return span_find(line, " ports ") && span_find(line, "\"") ? LINE_FOREIGN : LINE_BROKEN;
    *name = (struct span){line.start + (span_peek(line) == ' '), line.end - 1};
    return verdict;
}

/* A switch's rows name no GUID. If a header is lost, they must not pass for the last switch's. And
 * where grep -v has taken a host's name, its row stands under the header of the adapter before. */
static bool continues_block(const struct block *block, const struct row_end *port, bool is_adapter)
{
    if (is_adapter == (block->kind == KIND_SWITCH))
        return false;
    if (!block->has_rows)
        return true;
    if (is_adapter)
        return port->guid == block->last.guid || !port->number || port->number > block->last.number;
    return port->lid == block->last.lid && (!port->number || port->number >= block->last.number);
}

static uint64_t address_of(const struct row_end *end)
{
    return hash_mix(end->number ? end->number : hash_text(end->label), end->lid);
}

/* The output has no header. Where no link leads out of what came before, another subnet begins. */
static void start_over_on_new_output(struct section *section, const struct row *row)
{
    struct state *state = section->state;
    struct balance *balance = &state->balance;
    if (!state->block.has_rows && balance->has_links && !balance->lacks_lids && !balance->sum)
        section_start_over(section);
    else
        section_start_over_on_repeat(section, &row->local);
    if (!section->scan->rows.count)
        *balance = (struct balance){0};
    if (row->presence != PORT_PEER_UNKNOWN)
        return;
    uint64_t local = address_of(&row->local);
    uint64_t peer = address_of(&row->peer);
    balance->sum += hash_mix(local, peer) - hash_mix(peer, local);
    balance->has_links = true;
    balance->lacks_lids |= !lid_is_valid(row->local.lid) || !lid_is_valid(row->peer.lid);
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct block *block = &state->block;
    if (!section->is_in_record)
        *block = (struct block){0};
    section->is_in_record = true;
    uint64_t guid = block->guid;
    bool is_adapter = span_starts_with(line, "0x");
    enum line_verdict verdict = is_adapter ? take_guid(&line, &guid) : LINE_READ;
    if (span_take(&line, "\""))
        return LINE_FOREIGN; /* -l */
    struct row row;
    struct span peer_name = {0};
    if (verdict == LINE_READ)
        verdict = linkinfo_read_row(section, line, &row, &peer_name);
    if (verdict != LINE_READ)
        return verdict;
    row.local.guid = guid;
    if (!continues_block(block, &row.local, is_adapter))
        block->kind = KIND_UNKNOWN;
    if (!is_adapter && !block->kind)
        return block->is_masked ? LINE_MASKED : LINE_BROKEN;

    start_over_on_new_output(section, &row);
    struct scan *scan = section->scan;
    row.local.node = scan_node_by_port_guid(scan, guid, row.line);
    if (peer_name.start)
        row.peer_name = section_text(section, peer_name);
    bool is_new = !scan->nodes.items[row.local.node].is_described;
    scan_add_row(scan, &row);
    struct scan_node *node = &scan->nodes.items[row.local.node];
    node->kind = block->kind ? (uint8_t)block->kind : KIND_ADAPTER;
    if (is_new && block->kind) {
        node->line = block->line;
        section_name_node(section, row.local.node,
                          (struct span){state->name, state->name + state->name_length}, true);
    }
    block->has_rows = true;
    block->last = row.local;
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (is_digit(span_peek(line)) || span_starts_with(line, "-1 ")) {
        bool is_row = span_find(line, "==(") || section->line.is_unterminated;
        return is_row ? read_row(section, line) : LINE_FOREIGN;
    }
    struct block block = {.line = section->line.number};
    struct span name = span_of("");
    enum line_verdict verdict = parse_header(line, &block, &name);
    if (verdict == LINE_FOREIGN)
        return verdict;
    if (verdict == LINE_READ && section->line.is_unterminated)
        verdict = LINE_BROKEN;
    section->is_in_record = true;
    state->block =
        verdict == LINE_READ ? block : (struct block){.is_masked = verdict == LINE_MASKED};
    state->name_length = MIN(span_length(name), sizeof state->name);
    memcpy(state->name, name.start, state->name_length);
    return verdict;
}

static bool recognizes_line(struct span line)
{
    enum line_verdict verdict = parse_header(line, &(struct block){0}, &(struct span){0});
    return verdict == LINE_READ || verdict == LINE_MASKED;
}

const struct format format_iblinkinfo = {
    .traits.name = "iblinkinfo",
    .ibdiagnet_name = "ibdiagnet-iblinkinfo",
    .traits.has_topology = true,
    .traits.shows_state = true,
    .traits.ends_at_start_node = true,
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = peers_resolve_by_lid,
};
