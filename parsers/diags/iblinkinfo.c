/* iblinkinfo's default layout, with or without -p, and ibdiagnet's dialect of it:
 *
 *     Switch: 0x<guid> name:
 *             97 64[  ] ==( ... )==> 23 1[  ] "peer" ( )
 *     CA: name:
 *         0x<guid> 23 1[  ] ==( ... )==> 97 64[  ] "peer" ( )
 */
#include "parsers/diags/linkinfo_row.h"
#include "parsers/diags/peers_by_lid.h"
#include "parsers/tokens.h"

enum { NAME_SIZE = 256 };

struct header {
    enum node_kind kind; /* unknown outside a block */
    uint64_t guid;
    struct span name;
};

/* Over the rows so far: the sum is 0 once each link has been seen from both ends. */
struct balance {
    uint64_t sum;
    bool has_links, lacks_lids;
};

struct state {
    struct balance balance;
    struct header header;
    char name[NAME_SIZE];
    uint32_t header_line;
    bool header_is_masked;
    /* Of the block's previous row. */
    bool has_rows;
    uint16_t lid;
    uint8_t number;
    uint64_t guid;
};

static enum line_verdict parse_header(struct span line, struct header *header)
{
    enum line_verdict verdict = LINE_READ;
    *header = (struct header){0};
    if (span_take(&line, "CA:")) {
        header->kind = KIND_ADAPTER;
    } else if (span_take(&line, "Router:")) {
        header->kind = KIND_ROUTER;
    } else if (span_take(&line, "Switch:") || span_take(&line, "Switch ")) {
        span_skip_blanks(&line);
        if (!span_starts_with(line, "0x"))
            return LINE_FOREIGN;
        header->kind = KIND_SWITCH;
        verdict = take_guid(&line, &header->guid);
    } else {
        return LINE_FOREIGN;
    }
    if (span_find(line, " ports ") && span_find(line, "\"") && !span_ends_with(line, ":"))
        return LINE_FOREIGN; /* a list of nodes */
    if (!span_ends_with(line, ":"))
        return LINE_BROKEN;
    header->name = (struct span){line.start + (span_peek(line) == ' '), line.end - 1};
    return verdict;
}

static void begin_block(struct section *section, struct header header)
{
    struct state *state = section->state;
    size_t length = MIN(span_length(header.name), sizeof state->name);
    *state = (struct state){
        .balance = state->balance, .header = header, .header_line = section->line.number};
    memcpy(state->name, header.name.start, length);
    state->header.name = (struct span){state->name, state->name + length};
}

/* A switch's rows name no GUID. If a header is lost, they must not pass for the last switch's. */
static bool continues_switch(const struct state *state, const struct row *row)
{
    if (state->header.kind != KIND_SWITCH)
        return false;
    return !state->has_rows || (row->local.lid == state->lid &&
                                (!row->local.number || row->local.number >= state->number));
}

/* Where grep -v has taken a host's name, its row stands under the header of the adapter before. */
static bool continues_adapter(const struct state *state, const struct row *row, uint64_t guid)
{
    return state->header.kind != KIND_SWITCH &&
           (!state->has_rows || guid == state->guid || !row->local.number ||
            row->local.number > state->number);
}

static uint64_t address_of(const struct row_end *end)
{
    return hash_mix(end->number ? end->number : hash_text(end->label), end->lid);
}

static void add_to_balance(struct balance *balance, const struct row *row)
{
    uint64_t local = address_of(&row->local);
    uint64_t peer = address_of(&row->peer);
    if (row->presence != PORT_PEER_UNKNOWN)
        return;
    balance->sum += hash_mix(local, peer) - hash_mix(peer, local);
    balance->has_links = true;
    balance->lacks_lids |= !lid_is_valid(row->local.lid) || !lid_is_valid(row->peer.lid);
}

/* The output has no header. Where no link leads out of what came before, another subnet begins. */
static void start_over_on_new_output(struct section *section, const struct row *row)
{
    struct state *state = section->state;
    const struct balance *balance = &state->balance;
    if (!state->has_rows && balance->has_links && !balance->lacks_lids && !balance->sum)
        section_start_over(section);
    else
        section_start_over_on_repeat(section, &row->local);
    if (!section->scan->rows.count)
        state->balance = (struct balance){0};
    add_to_balance(&state->balance, row);
}

static enum line_verdict read_row(struct section *section, struct span line)
{
    struct state *state = section->state;
    uint64_t guid = state->header.guid;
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
    if (is_adapter ? !continues_adapter(state, &row, guid) : !continues_switch(state, &row))
        state->header.kind = KIND_UNKNOWN;
    if (!is_adapter && !state->header.kind)
        return state->header_is_masked ? LINE_MASKED : LINE_BROKEN;

    row.local.guid = guid;
    start_over_on_new_output(section, &row);
    struct scan *scan = section->scan;
    row.local.node = scan_node_by_port_guid(scan, guid, row.line);
    if (peer_name.start)
        row.peer_name = section_text(section, peer_name);
    bool is_new = !scan->nodes.items[row.local.node].is_described;
    scan_add_row(scan, &row);
    struct scan_node *node = &scan->nodes.items[row.local.node];
    node->kind = state->header.kind ? (uint8_t)state->header.kind : KIND_ADAPTER;
    if (is_new && state->header.kind) {
        node->line = state->header_line;
        section_name_node(section, row.local.node, state->header.name, true);
    }
    state->has_rows = true;
    state->guid = guid;
    state->lid = row.local.lid;
    state->number = row.local.number;
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (is_digit(span_peek(line)) || span_starts_with(line, "-1 ")) {
        bool is_row = span_find(line, "==(") || section->line.is_unterminated;
        return is_row ? read_row(section, line) : LINE_FOREIGN;
    }
    struct header header;
    enum line_verdict verdict = parse_header(line, &header);
    if (verdict == LINE_READ && section->line.is_unterminated)
        verdict = LINE_BROKEN;
    if (verdict == LINE_READ)
        begin_block(section, header);
    else if (verdict != LINE_FOREIGN || is_grep_separator(line))
        *state =
            (struct state){.balance = state->balance, .header_is_masked = verdict == LINE_MASKED};
    return verdict;
}

static bool recognizes_line(struct span line)
{
    struct header header;
    enum line_verdict verdict = parse_header(line, &header);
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
