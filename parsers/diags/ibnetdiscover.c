/* The topology file of ibnetdiscover, with -g, -f and -m, and ibdiagnet's dialects of it:
 *
 *     Switch 65 "S-<node guid>"  # "name" enhanced port 0 lid 4 lmc 0
 *     [1](label) "H-<node guid>"[1](label)(<port guid>)  # "name" lid 31 4xNDR
 */
#include "parsers/tokens.h"

/* The lines of a record, in the order in which they are printed. */
enum stage {
    STAGE_NONE,
    STAGE_VENDOR,
    STAGE_DEVICE,
    STAGE_SYSTEM,
    STAGE_GUID,
    STAGE_HEADER,
    STAGE_PORT
};

struct state {
    unsigned stage; /* of the last line; a port line adds its number */
    uint32_t stage_line;
    bool has_attributes, has_blank_lines;
    uint32_t node, last_peer;
    /* From the lines above a record's header. */
    struct attributes {
        uint64_t node_guid, system_guid, port0_guid, device_id;
    } announced;
    uint32_t announced_line; /* of a "vendid=" that no header or port line has followed yet */
    bool has_rates;          /* dumps from 2006 have none */
    uint32_t rateless_line;
    bool has_cut_lines;
    bool has_lost_node; /* one that no line places, so that any record may lack its link */
};

/* A line that cannot follow the one before it shows a hole. */
static void enter_stage(struct section *section, unsigned stage)
{
    struct state *state = section->state;
    bool is_apart = section->line.number > state->stage_line + 1;
    bool follows = stage > state->stage && (stage < STAGE_PORT || state->stage >= STAGE_HEADER);
    if (stage == STAGE_VENDOR)
        follows = state->stage >= STAGE_PORT && (is_apart || !state->has_blank_lines);
    else if (stage == STAGE_HEADER)
        follows = state->stage == STAGE_GUID || !state->has_attributes;
    section->scan->holes += state->stage && !follows;
    state->has_blank_lines |= stage == STAGE_VENDOR && state->stage && is_apart;
    state->has_attributes |= stage == STAGE_GUID;
    state->stage = stage;
    state->stage_line = section->line.number;
}

/* "S-0002c90300bb0100", quotes included. */
static enum line_verdict take_node_id(struct span *line, enum node_kind *kind, uint64_t *guid)
{
    *kind = take_kind(line, "\"S-", "\"H-", "\"R-");
    if (!*kind)
        return LINE_BROKEN;
    enum line_verdict verdict = take_guid(line, guid);
    return span_take(line, "\"") ? verdict : LINE_BROKEN;
}

/* "[7][ext 3](label)(guid)". A label can be valid hex, so only the node's kind tells the groups
 * apart: off a switch, the last one is the port GUID. */
static enum line_verdict take_port(struct section *section, struct span *line, enum node_kind kind,
                                   struct row_end *end)
{
    struct span groups[2];
    size_t count = 0;
    if (!span_take(line, "[") || !take_port_number(line, &end->number) || !end->number ||
        !span_take(line, "]"))
        return LINE_BROKEN;
    if (span_take(line, "[ext") && !take_through(line, "]"))
        return LINE_BROKEN;
    while (span_take(line, "(")) {
        if (count == COUNT_OF(groups) || !span_take_until(line, ')', &groups[count++]))
            return LINE_BROKEN;
    }
    enum line_verdict verdict = LINE_READ;
    if (kind != KIND_SWITCH && count) {
        verdict = take_guid(&groups[--count], &end->guid);
        if (span_peek(groups[count]) == '/')
            return LINE_BROKEN; /* a switch's label */
    }
    if (count && !span_equals(groups[0], "N/A"))
        end->label = section_text(section, groups[0]);
    return verdict;
}

static bool take_lid_and_lmc(struct span *line, uint16_t *lid, uint8_t *lmc)
{
    uint64_t bits;
    uint16_t number; /* whole only if something follows it */
    if (!span_take(line, "lid") || !take_lid(line, &number) || !span_take(line, "lmc") ||
        !span_take_decimal(line, 7, &bits))
        return false;
    *lid = number;
    *lmc = (uint8_t)bits;
    return true;
}

static bool take_rate(struct span *line, bool may_be_cut, struct rate *rate)
{
    if (!take_width(line, &rate->width))
        return false;
    struct span speed = span_take_word(line);
    rate->speed = (uint8_t)speed_from_name(speed);
    if (may_be_cut && span_is_empty(*line) && rate->speed == SPEED_FDR) {
        rate->speed = SPEED_UNKNOWN; /* perhaps what a cut left of FDR10 */
        return true;
    }
    if (rate->speed || !span_is_empty(*line))
        return true;
    return may_be_cut ? span_equals(speed, "???")
                      : span_length(speed) >= 3 && !span_equals(speed, "FDR1");
}

static void note_cut_line(struct section *section)
{
    struct state *state = section->state;
    if (section->line.is_unterminated)
        return;
    state->has_cut_lines = true;
    section_mark_damaged(section, section->line.number, "a line is cut off or damaged");
}

/* # [lid 7 lmc 0] "peer" lid 2 4xQDR */
static bool take_comment(struct section *section, struct span line, struct row *row,
                         struct span *peer_name)
{
    struct state *state = section->state;
    bool may_be_cut = section->line.is_unterminated;
    if (!span_take(&line, "#") && !span_is_empty(line))
        return false;
    bool is_switch = section->scan->nodes.items[state->node].kind == KIND_SWITCH;
    if (take_lid_and_lmc(&line, &row->local.lid, &row->local.lmc) && is_switch)
        return false; /* an adapter's line, whose header is lost */
    if (take_quoted(&line, '"', peer_name) && span_take(&line, "lid") &&
        take_lid(&line, &row->peer.lid) && take_rate(&line, may_be_cut, &row->rate)) {
        state->has_rates = true;
        return true;
    }
    if (span_find(line, "\"") && !peer_name->start)
        note_cut_line(section);
    if (span_is_empty(line))
        row->peer.lid = LID_UNKNOWN; /* its last digits may be gone */
    if (may_be_cut || state->has_rates)
        return false;
    state->rateless_line = state->rateless_line ? state->rateless_line : section->line.number;
    return true;
}

/* The peer is there, and if its own line for this link is gone too, that proves nothing. */
static void note_peer_of_lost_line(struct section *section, struct span line)
{
    struct scan *scan = section->scan;
    enum node_kind kind;
    uint64_t guid;
    struct row_end end = {0};
    if (take_node_id(&line, &kind, &guid) != LINE_READ ||
        take_port(section, &line, kind, &end) != LINE_READ)
        return;
    uint32_t index = scan_node_by_node_guid(scan, guid, section->line.number);
    struct scan_node *peer = &scan->nodes.items[index];
    peer->kind = (uint8_t)kind;
    peer->port_guid = peer->port_guid ? peer->port_guid : end.guid;
    peer->is_incomplete |= !scan_describes_port(peer, end.number);
    scan_index_node(scan, index);
}

static enum line_verdict read_port_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct scan *scan = section->scan;
    struct row row = {.local.node = state->node,
                      .peer.node = NONE,
                      .line = section->line.number,
                      .presence = PORT_LINKED};
    if (!section->is_in_record) {
        state->announced_line = 0;
        if (take_port(section, &line, KIND_SWITCH, &row.local) == LINE_READ &&
            span_find(line, "\"")) {
            section_mark_damaged(section, row.line, "a record has lost its header");
            note_peer_of_lost_line(section, line);
        }
        return LINE_BROKEN;
    }
    const struct scan_node *owner = &scan->nodes.items[state->node];
    enum line_verdict verdict = take_port(section, &line, owner->kind, &row.local);
    if (verdict != LINE_READ)
        return verdict;
    if (owner->kind != KIND_SWITCH && !row.local.guid && owner->port_count &&
        row.local.number > owner->port_count)
        return LINE_BROKEN; /* a switch's line, whose header is lost */
    if (row.local.guid && !owner->port_guid)
        index_map_prefetch(&scan->by_port_guid, row.local.guid);

    struct span whole = line;
    enum node_kind peer_kind = KIND_UNKNOWN;
    uint64_t peer_guid = 0;
    struct span peer_name = {0};
    verdict = take_node_id(&line, &peer_kind, &peer_guid);
    uint32_t peer = scan_node_near(scan, state->last_peer, peer_guid);
    if (peer == NONE)
        index_map_prefetch(&scan->by_node_guid, peer_guid);
    if (verdict == LINE_READ)
        verdict = take_port(section, &line, peer_kind, &row.peer);
    if (row.peer.guid && peer == NONE)
        index_map_prefetch(&scan->by_port_guid, row.peer.guid);
    if (verdict == LINE_READ && take_comment(section, line, &row, &peer_name)) {
        row.peer.node = state->last_peer =
            peer != NONE ? peer : scan_node_by_node_guid(scan, peer_guid, row.line);
        scan->nodes.items[row.peer.node].kind = (uint8_t)peer_kind;
        if (peer_name.start)
            section_name_node(section, row.peer.node, peer_name, false);
    } else if (verdict == LINE_MASKED) {
        row.presence = PORT_PEER_UNKNOWN;
    } else if (span_find(whole, "remote peer is not responding")) {
        row.presence = PORT_SILENT;
        verdict = LINE_READ;
    } else {
        note_cut_line(section);
        note_peer_of_lost_line(section, whole);
        return LINE_BROKEN;
    }
    scan_add_row(scan, &row);
    return verdict;
}

static void begin_record(struct section *section, uint64_t guid, enum node_kind kind,
                         uint8_t port_count)
{
    struct state *state = section->state;
    uint32_t known = scan_node_near(section->scan, state->node, guid);
    known = known != NONE ? known : index_map_get(&section->scan->by_node_guid, guid);
    if (known != NONE && known != state->node && section->scan->nodes.items[known].is_described) {
        section_start_over(section);
        known = NONE;
    }
    struct scan *scan = section->scan;
    struct attributes own = state->announced;
    state->announced = (struct attributes){0};
    if (own.node_guid && guid != own.node_guid && guid != own.port0_guid) {
        scan->holes++; /* the lines above the header are another record's */
        own = (struct attributes){0};
    }
    state->node = known != NONE ? known : scan_node_by_node_guid(scan, guid, section->line.number);
    section->is_in_record = true;
    struct scan_node *node = &scan->nodes.items[state->node];
    node->kind = (uint8_t)kind;
    node->port_count = port_count;
    node->is_described = true;
    node->line = section->line.number;
    node->system_guid = own.system_guid;
    node->device_id = (uint16_t)own.device_id;
    if (kind == KIND_SWITCH) {
        node->port_guid = own.port0_guid ? own.port0_guid : guid;
        index_map_claim(&scan->by_port_guid, node->port_guid, state->node);
    }
}

static enum line_verdict read_header(struct section *section, struct span line)
{
    struct state *state = section->state;
    enum node_kind kind;
    uint8_t port_count;
    uint64_t guid;
    if (!take_kind(&line, "Switch", "Ca", "Rt") || !take_port_number(&line, &port_count))
        return LINE_FOREIGN;
    enter_stage(section, STAGE_HEADER);
    section->is_in_record = false;
    state->announced_line = 0;
    enum line_verdict verdict = take_node_id(&line, &kind, &guid);
    if (verdict != LINE_READ || section->line.is_unterminated)
        return verdict == LINE_MASKED ? verdict : LINE_BROKEN;
    begin_record(section, guid, kind, port_count);
    struct span name;
    if (span_take(&line, "#") && take_quoted(&line, '"', &name)) {
        struct scan_node *node = &section->scan->nodes.items[state->node];
        section_name_node(section, state->node, name, true);
        if ((span_take(&line, "enhanced") || span_take(&line, "base")) &&
            span_take(&line, "port") && span_take(&line, "0"))
            take_lid_and_lmc(&line, &node->lid, &node->lmc);
    } else if (span_find(line, "\"")) {
        note_cut_line(section);
    }
    return LINE_READ;
}

static void check_announced_record(struct section *section)
{
    struct state *state = section->state;
    if (!state->announced_line)
        return;
    section_mark_damaged(section, state->announced_line,
                         "a record has lost its header and its ports");
    state->has_lost_node |=
        state->announced.port0_guid ||
        !index_map_has(&section->scan->by_node_guid, state->announced.node_guid);
    state->announced_line = 0;
}

static bool read_attribute(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct span node_guid;
    enum stage stage = STAGE_GUID;
    if (span_take(&line, "vendid=")) {
        stage = STAGE_VENDOR;
        check_announced_record(section);
        state->announced_line = section->line.number;
        state->announced = (struct attributes){0};
    } else if (span_take(&line, "devid=")) {
        stage = STAGE_DEVICE;
        span_take_hex(&line, &state->announced.device_id);
    } else if (span_take(&line, "sysimgguid=")) {
        stage = STAGE_SYSTEM;
        take_guid(&line, &state->announced.system_guid);
        /* It is nearly always the node GUID of the record that follows. */
        index_map_prefetch(&section->scan->by_node_guid, state->announced.system_guid);
    } else if (span_take(&line, "switchguid=")) {
        /* ibdiagnet can print the system image GUID before the parenthesis. */
        if (span_take_until(&line, '(', &node_guid) && span_find(line, ")")) {
            take_guid(&node_guid, &state->announced.node_guid);
            take_guid(&line, &state->announced.port0_guid);
        }
    } else if (span_take(&line, "caguid=") || span_take(&line, "rtguid=")) {
        take_guid(&line, &state->announced.node_guid);
    } else {
        return false;
    }
    enter_stage(section, stage);
    section->is_in_record = false;
    return true;
}

static enum line_verdict read_comment(struct section *section, struct span line)
{
    uint64_t node_guid;
    span_take(&line, "#");
    if (span_take(&line, "Topology file: generated on")) {
        if (section->scan->nodes.count)
            section_start_over(section);
        section->is_in_record = false;
        timestamp_take_ctime(&line, &section->scan->time);
    } else if (span_take(&line, "Initiated from node")) {
        if (take_guid(&line, &node_guid) == LINE_READ && span_take(&line, "port"))
            take_guid(&line, &section->scan->start_guid);
    } else {
        return LINE_FOREIGN;
    }
    return LINE_READ;
}

static bool is_port_line(struct span line, uint8_t *number)
{
    return span_take(&line, "[") &&
           (span_is_empty(line) ||
            (take_port_number(&line, number) && (span_is_empty(line) || span_peek(line) == ']')));
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    enum line_verdict verdict;
    uint8_t number = 0;
    bool is_port = is_port_line(line, &number);
    if (is_port) {
        enter_stage(section, STAGE_PORT + number);
        verdict = read_port_line(section, line);
    } else if (span_peek(line) == '#') {
        return read_comment(section, line);
    } else if (read_attribute(section, line)) {
        return section->line.is_unterminated ? LINE_BROKEN : LINE_READ;
    } else if (span_starts_with(line, "Chassis ") || span_starts_with(line, "Hostname:") ||
               span_starts_with(line, "Non-Chassis Nodes")) {
        return LINE_READ;
    } else {
        verdict = read_header(section, line);
    }

    if (verdict != LINE_READ && section->is_in_record) {
        /* Rates and GUIDs in a line that is not understood: a damaged port line, or the header
         * of an unknown kind of record, whose ports are not this node's. */
        bool resembles_data =
            span_find(line, "guid=") || span_find(line, "\" lid ") || span_find(line, "# \"");
        section->scan->nodes.items[state->node].is_incomplete |=
            is_port || (resembles_data && span_find(line, "]"));
        section->is_in_record = is_port || !resembles_data || span_find(line, "]");
    }
    return verdict;
}

static void finish(struct section *section)
{
    struct state *state = section->state;
    struct scan *scan = section->scan;
    if (state->node < scan->nodes.count)
        scan->nodes.items[state->node].is_open_ended = true;
    if (state->has_rates && state->rateless_line)
        section_mark_damaged(section, state->rateless_line, "the end of a line is cut off");
    /* A scan reaches each node over a link. If no line has it, both of its lines are gone. */
    ARRAY_EACH (const struct scan_node, node, scan->nodes) {
        if (node->is_described && !node->highest_port && !node->is_incomplete && scan->rows.count) {
            section_mark_damaged(section, node->line, "a record has lost its ports");
            state->has_lost_node = true;
        }
    }
    section_drop_spliced_rows(section);
    /* At the end of a file that is cut short anyway, half a record says nothing of the others. */
    if (state->announced_line) {
        scan_check_coverage(scan);
        if (!scan->partial)
            check_announced_record(section);
    }
    for (uint32_t i = 0; state->has_lost_node && i < scan->nodes.count; i++)
        scan->nodes.items[i].is_incomplete = true;
    for (uint32_t i = 0; state->has_cut_lines && i < scan->rows.count; i++) {
        if (scan->rows.items[i].rate.speed == SPEED_FDR) /* perhaps what is left of FDR10 */
            scan->rows.items[i].rate.speed = SPEED_UNKNOWN;
    }
    /* The attributes that were read last are of the next scan's first record. */
    state->announced.node_guid = 0;
    *state = (struct state){.announced = state->announced};
}

static bool recognizes_line(struct span line)
{
    uint8_t port_count;
    if (span_take(&line, "#"))
        return span_take(&line, "Topology file: generated on") ||
               span_take(&line, "Initiated from node");
    if (span_starts_with(line, "vendid=0x") || span_starts_with(line, "switchguid=0x"))
        return true;
    return take_kind(&line, "Switch", "Ca", "Rt") && take_port_number(&line, &port_count) &&
           span_take(&line, "\"") && span_length(line) > 2 && line.start[1] == '-';
}

const struct format format_ibnetdiscover = {
    .traits = {.name = "ibnetdiscover", .has_topology = true, .omits_unlinked = true},
    .ibdiagnet_name = "ibdiagnet-ibnetdiscover",
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .finish = finish,
};
