#include "src/fabric/merge.h"

/* One row, with its ends found in the fabric. */
struct claim {
    const struct merge *merge;
    const struct merged_scan *merged;
    const struct row *row;
    uint32_t local, peer;
    struct origin origin;
};

static uint32_t find_end(const struct fabric *fabric, const struct merged_scan *merged,
                         const struct row_end *end)
{
    if (end->node == NONE)
        return NONE;
    return fabric_find_port(fabric, fabric_node(fabric, merged->node_of[end->node]), end->guid,
                            end->number, end->label);
}

/* The local port as the row has it. */
static struct port claimed_port(const struct claim *claim)
{
    const struct row *row = claim->row;
    return (struct port){.origin = claim->origin,
                         .peer = claim->peer,
                         .rate = row->rate,
                         .presence = row->presence,
                         .logical = row->logical,
                         .physical = row->physical};
}

static void merge_lid(struct fabric *fabric, uint32_t port, uint16_t lid, uint8_t lmc,
                      struct origin origin, bool is_own)
{
    const struct node *node = fabric_owner(fabric, port);
    uint32_t holder = node_is_switch(node) ? node->first_port : port;
    struct port *addressed = &fabric->ports.items[holder];
    addressed->lmc = MAX(addressed->lmc, lmc) & 7U;
    if (!addressed->lid)
        addressed->lid = lid;
    else if (lid && lid != addressed->lid && is_own)
        fabric_dispute(fabric, CONFLICT_LID, holder, (struct port){.origin = origin, .lid = lid});
}

static void find_fastest(struct merged_scan *merged)
{
    ARRAY_EACH (const struct row, row, merged->scan->rows)
        merged->fastest = MAX(merged->fastest, (enum speed)row->rate.speed);
}

static enum speed fastest_in_source(const struct merge *merge, uint32_t source)
{
    enum speed fastest = SPEED_UNKNOWN;
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        if (merged->scan->source == source)
            fastest = MAX(fastest, merged->fastest);
    }
    return fastest;
}

/* A tool that predates extended speeds prints every faster link with an old speed. */
static bool is_misread(enum speed speed, enum speed other, enum speed fastest_of_its_tool)
{
    return speed && other >= SPEED_FDR10 && fastest_of_its_tool <= SPEED_QDR_OR_FDR10;
}

static void merge_rate(const struct claim *claim)
{
    struct fabric *fabric = claim->merge->fabric;
    struct port *port = &fabric->ports.items[claim->local];
    struct rate known = port->rate;
    struct rate said = claim->row->rate;
    if (rates_equal(known, said))
        return;
    if (!speeds_agree(known.speed, said.speed) && claim->merge->scans.count > 1) {
        if (is_misread(said.speed, known.speed, claim->merged->fastest))
            said.speed = SPEED_UNKNOWN;
        else if (is_misread(known.speed, said.speed,
                            fastest_in_source(claim->merge, port->origin.source)))
            known.speed = SPEED_UNKNOWN;
    }
    if (!rates_agree(known, said)) {
        fabric_dispute(fabric, CONFLICT_RATE, claim->local, claimed_port(claim));
        return;
    }
    port->rate.width = known.width ? known.width : said.width;
    port->rate.speed = said.speed && (!known.speed || known.speed == SPEED_QDR_OR_FDR10)
                           ? said.speed
                           : known.speed;
    if (port->peer != NONE)
        fabric->ports.items[port->peer].rate = port->rate;
}

static void describe_port(const struct claim *claim)
{
    struct fabric *fabric = claim->merge->fabric;
    const struct row *row = claim->row;
    struct port *port = &fabric->ports.items[claim->local];
    if (!port->logical) {
        port->logical = row->logical;
        port->physical = row->physical;
    } else if (row->logical && row->logical != port->logical) {
        fabric_dispute(fabric, CONFLICT_STATE, claim->local, claimed_port(claim));
    }
    if (row->rate.width || row->rate.speed)
        merge_rate(claim);
    port->supported_rate =
        (struct rate){MAX(port->supported_rate.width, row->supported_rate.width),
                      MAX(port->supported_rate.speed, row->supported_rate.speed)};
    if (!port->is_described)
        port->origin = claim->origin;
    port->is_described = true;
}

static void merge_link(const struct claim *claim)
{
    struct fabric *fabric = claim->merge->fabric;
    struct port *local = &fabric->ports.items[claim->local];
    struct port *peer = &fabric->ports.items[claim->peer];
    if (local->peer == NONE && peer->peer == NONE && local != peer) {
        local->peer = claim->peer;
        peer->peer = claim->local;
        local->peer_node = peer->node;
        peer->peer_node = local->node;
        local->presence = peer->presence = PORT_LINKED;
        local->origin = peer->origin = claim->origin;
    }
    if (local->peer == claim->peer) {
        describe_port(claim);
        return;
    }
    struct port rival = claimed_port(claim);
    if (local->peer == NONE)
        rival.peer = claim->local;
    fabric_dispute(fabric, CONFLICT_LINK, local->peer != NONE ? claim->local : claim->peer, rival);
}

static void merge_blind_port(const struct claim *claim)
{
    struct fabric *fabric = claim->merge->fabric;
    const struct row *row = claim->row;
    struct port *port = &fabric->ports.items[claim->local];
    if (port->presence == PORT_UNSEEN)
        port->presence = row->presence == PORT_SILENT ? PORT_SILENT : PORT_PEER_UNKNOWN;
    if (port->presence == PORT_PEER_UNKNOWN && row->peer_name &&
        index_map_claim(&fabric->peer_hint_by_port, claim->local, fabric->peer_hints.count) ==
            fabric->peer_hints.count)
        *ARRAY_PUSH(fabric->peer_hints) = (struct peer_hint){row->peer_name, row->peer.number};
    describe_port(claim);
}

static void merge_unlinked_port(struct fabric *fabric, uint32_t index, struct port said)
{
    struct port *port = &fabric->ports.items[index];
    if (port->presence == PORT_LINKED || (port_is_blind(port) && said.presence == PORT_DOWN)) {
        fabric_dispute(fabric, CONFLICT_LINK, index, said);
    } else if (port->presence == PORT_UNSEEN ||
               (port->presence == PORT_NO_PEER && said.presence == PORT_DOWN)) {
        port->presence = said.presence;
        port->logical = said.logical;
        port->physical = said.physical;
        port->origin = said.origin;
        port->is_described = true;
    }
}

/* A scan cannot list a peer that did not answer it, so it contradicts nobody there. */
static bool scan_had_timeouts(const struct merged_scan *merged)
{
    return merged->scan->timeouts.count > 0;
}

enum stage { STAGE_LINKS, STAGE_BLIND_PORTS, STAGE_UNLINKED_PORTS };

static enum stage stage_of(const struct row *row)
{
    if (row->presence == PORT_LINKED)
        return STAGE_LINKS;
    return row->presence == PORT_DOWN || row->presence == PORT_NO_PEER ? STAGE_UNLINKED_PORTS
                                                                       : STAGE_BLIND_PORTS;
}

static void learn_end(const struct claim *claim, uint32_t index, const struct row_end *end)
{
    struct fabric *fabric = claim->merge->fabric;
    struct port *port = &fabric->ports.items[index];
    if (end->label && !port->label)
        port->label = end->label;
    if (end == &claim->row->local && end->lid)
        merge_lid(fabric, index, end->lid, end->lmc, claim->origin, true);
}

static void merge_row(const struct merge *merge, const struct merged_scan *merged,
                      const struct row *row)
{
    struct fabric *fabric = merge->fabric;
    struct claim claim = {merge,
                          merged,
                          row,
                          find_end(fabric, merged, &row->local),
                          find_end(fabric, merged, &row->peer),
                          {merged->scan->source, row->line}};
    if (claim.local == NONE)
        return;
    if (claim.peer != NONE) {
        merge_link(&claim);
        learn_end(&claim, claim.peer, &row->peer);
    } else if (stage_of(row) != STAGE_UNLINKED_PORTS) {
        merge_blind_port(&claim);
    } else if (row->presence == PORT_DOWN || !scan_had_timeouts(merged) ||
               fabric_port(fabric, claim.local)->peer == NONE) {
        merge_unlinked_port(fabric, claim.local, claimed_port(&claim));
    }
    learn_end(&claim, claim.local, &row->local);
}

/* A hole takes the last lines of the record in which it begins, and perhaps their peers' records
 * too. Switches come first, so it begins in the last of them unless a switch's record is gone.
 * Returns the line from which records may have lost their ends, or NONE. */
static uint32_t first_line_near_hole(const struct scan *scan)
{
    uint32_t last_switch = 0;
    bool lacks_switch = false;
    bool has_adapter = false;
    if (!scan->partial || scan->format->shows_state)
        return NONE;
    ARRAY_EACH (const struct scan_node, node, scan->nodes) {
        if (node->kind == KIND_SWITCH && node->is_described)
            last_switch = MAX(last_switch, node->line);
        lacks_switch |= node->kind == KIND_SWITCH && !node->is_described;
        has_adapter |= node->kind != KIND_SWITCH && node->is_described;
    }
    return lacks_switch && has_adapter ? 0 : last_switch;
}

/* In a format that omits unlinked ports, a port that a whole record leaves out has no peer. */
static void merge_omitted_ports(struct fabric *fabric, const struct merged_scan *merged)
{
    const struct scan *scan = merged->scan;
    struct port omitted = {.origin.source = scan->source, .peer = NONE, .presence = PORT_NO_PEER};
    uint32_t near_hole = first_line_near_hole(scan);
    for (uint32_t i = 0; i < scan->nodes.count; i++) {
        const struct scan_node *seen = &scan->nodes.items[i];
        const struct node *node = fabric_node(fabric, merged->node_of[i]);
        if (!node_is_switch(node) || !seen->is_described || seen->is_incomplete)
            continue;
        omitted.origin.line = seen->line;
        unsigned last = seen->port_count ? seen->port_count : node->port_count - 1U;
        while (seen->line >= near_hole && last && !scan_describes_port(seen, last))
            last--;
        for (unsigned number = 1; number <= last; number++) {
            uint32_t port = node->first_port + number;
            if (!scan_describes_port(seen, number) &&
                !(scan_had_timeouts(merged) && fabric_port(fabric, port)->peer != NONE))
                merge_unlinked_port(fabric, port, omitted);
        }
    }
    /* Only a partial scan has such rows. */
    for (uint32_t i = 0; scan->partial && i < scan->rows.count; i++) {
        const struct row *row = &scan->rows.items[i];
        uint32_t peer = row->is_unanswered ? find_end(fabric, merged, &row->peer) : NONE;
        if (peer != NONE) {
            omitted.origin.line = scan->nodes.items[row->peer.node].line;
            fabric_dispute(fabric, CONFLICT_LINK, peer, omitted);
        }
    }
}

/* A node's own record outranks what its peers say of it, so they only fill the gaps. */
static void merge_lids(struct fabric *fabric, const struct merged_scan *merged, bool from_peers)
{
    const struct scan *scan = merged->scan;
    for (uint32_t i = 0; !from_peers && i < scan->nodes.count; i++) {
        const struct scan_node *seen = &scan->nodes.items[i];
        if (seen->lid)
            merge_lid(fabric, fabric_node(fabric, merged->node_of[i])->first_port, seen->lid,
                      seen->lmc, (struct origin){scan->source, seen->line}, true);
    }
    if (!from_peers || !(scan->partial || scan->format->omits_adapters))
        return;
    ARRAY_EACH (const struct row, row, scan->rows) {
        uint32_t peer = find_end(fabric, merged, &row->peer);
        if (peer != NONE)
            merge_lid(fabric, peer, row->peer.lid, row->peer.lmc, (struct origin){0}, false);
    }
}

/* Nodes lie in the order of their GUIDs, so each row leads to another corner of memory. The node
 * is asked for first, and once that has come, its port. */
PREFETCHER prefetch_ends(const struct fabric *fabric, const struct merged_scan *merged,
                         const struct row *row)
{
    for (int is_peer = 0; is_peer <= 1; is_peer++) {
        const struct row_end *far = is_peer ? &row[2 * LOOKAHEAD].peer : &row[2 * LOOKAHEAD].local;
        const struct row_end *near = is_peer ? &row[LOOKAHEAD].peer : &row[LOOKAHEAD].local;
        if (far->node == NONE || near->node == NONE)
            continue;
        const struct node *node = fabric_node(fabric, merged->node_of[near->node]);
        prefetch(fabric_node(fabric, merged->node_of[far->node]), sizeof *node);
        prefetch(fabric_port(fabric, node->first_port + MIN(near->number, node->port_count - 1U)),
                 sizeof(struct port));
    }
}

/* Returns whether rows of a later stage are left. */
static bool merge_stage(const struct merge *merge, const struct merged_scan *merged,
                        enum stage stage)
{
    const struct scan *scan = merged->scan;
    bool has_later_rows = false;
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        const struct row *row = &scan->rows.items[i];
        has_later_rows |= stage_of(row) > stage;
        if (stage_of(row) != stage)
            continue;
        if (i + 2 * LOOKAHEAD < scan->rows.count)
            prefetch_ends(merge->fabric, merged, row);
        merge_row(merge, merged, row);
    }
    return has_later_rows;
}

void merge_rows(struct merge *merge)
{
    struct fabric *fabric = merge->fabric;
    bool has_rows = true;
    for (uint32_t i = 0; merge->scans.count > 1 && i < merge->scans.count; i++)
        find_fastest(&merge->scans.items[i]);
    for (enum stage stage = STAGE_LINKS; has_rows; stage++) {
        has_rows = false;
        ARRAY_EACH (const struct merged_scan, merged, merge->scans)
            has_rows |= merge_stage(merge, merged, stage);
    }
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        if (merged->scan->format->omits_unlinked)
            merge_omitted_ports(fabric, merged);
        merge_lids(fabric, merged, false);
    }
    ARRAY_EACH (const struct merged_scan, merged, merge->scans)
        merge_lids(fabric, merged, true);
}
