#include "src/fabric/merge.h"

/* What one row says of the port at `index`. */
struct claim {
    const struct merge *merge;
    const struct merged_scan *merged;
    uint32_t index;
    struct port *port;
    struct port said;
};

static uint32_t find_end(const struct fabric *fabric, const struct merged_scan *merged,
                         const struct row_end *end)
{
    if (end->node == NONE)
        return NONE;
    return fabric_find_port(fabric, fabric_node(fabric, merged->node_of[end->node]), end->guid,
                            end->number, end->label);
}

/* `origin` is NULL for what a peer says. A node's own record outranks that, which fills gaps. */
static void merge_lid(struct fabric *fabric, uint32_t port, uint16_t lid, uint8_t lmc,
                      const struct origin *origin)
{
    const struct node *node = fabric_owner(fabric, port);
    uint32_t holder = node_is_switch(node) ? node->first_port : port;
    struct port *addressed = &fabric->ports.items[holder];
    addressed->lmc = MAX(addressed->lmc, lmc) & 7U;
    if (!addressed->lid)
        addressed->lid = lid;
    else if (lid != addressed->lid && origin)
        fabric_dispute(fabric, CONFLICT_LID, holder, (struct port){.origin = *origin, .lid = lid});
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
    struct port *port = claim->port;
    struct rate known = port->rate;
    struct rate said = claim->said.rate;
    if (!speeds_agree(known.speed, said.speed) && claim->merge->scans.count > 1) {
        if (is_misread(said.speed, known.speed, claim->merged->fastest))
            said.speed = SPEED_UNKNOWN;
        else if (is_misread(known.speed, said.speed,
                            fastest_in_source(claim->merge, port->origin.source)))
            known.speed = SPEED_UNKNOWN;
    }
    if (!rates_agree(known, said)) {
        fabric_dispute(fabric, CONFLICT_RATE, claim->index, claim->said);
        return;
    }
    bool is_more_exact = said.speed && (!known.speed || known.speed == SPEED_QDR_OR_FDR10);
    port->rate = (struct rate){known.width ? known.width : said.width,
                               is_more_exact ? said.speed : known.speed};
    if (port->peer != NONE)
        fabric->ports.items[port->peer].rate = port->rate;
}

static void describe_port(const struct claim *claim)
{
    struct port *port = claim->port;
    const struct port *said = &claim->said;
    if (!port->logical) {
        port->logical = said->logical;
        port->physical = said->physical;
    } else if (said->logical && said->logical != port->logical) {
        fabric_dispute(claim->merge->fabric, CONFLICT_STATE, claim->index, *said);
    }
    if ((said->rate.width || said->rate.speed) && !rates_equal(port->rate, said->rate))
        merge_rate(claim);
    port->supported_rate.width = MAX(port->supported_rate.width, said->supported_rate.width);
    port->supported_rate.speed = MAX(port->supported_rate.speed, said->supported_rate.speed);
    if (!port->is_described)
        port->origin = said->origin;
    port->is_described = true;
}

static void merge_link(struct fabric *fabric, const struct claim *claim, const char *peer_label)
{
    struct port *local = claim->port;
    struct port *peer = &fabric->ports.items[claim->said.peer];
    peer->label = peer->label ? peer->label : peer_label;
    if (local->peer == NONE && peer->peer == NONE && local != peer) {
        local->peer = claim->said.peer;
        peer->peer = claim->index;
        local->peer_node = peer->node;
        peer->peer_node = local->node;
        local->presence = peer->presence = PORT_LINKED;
        local->origin = peer->origin = claim->said.origin;
    }
    if (local->peer == claim->said.peer) {
        describe_port(claim);
    } else if (local->peer != NONE) {
        fabric_dispute(fabric, CONFLICT_LINK, claim->index, claim->said);
    } else {
        struct port rival = claim->said;
        rival.peer = claim->index;
        fabric_dispute(fabric, CONFLICT_LINK, claim->said.peer, rival);
    }
}

static void merge_blind_port(struct fabric *fabric, const struct claim *claim,
                             struct peer_hint hint)
{
    if (claim->port->presence == PORT_UNSEEN)
        claim->port->presence =
            claim->said.presence == PORT_SILENT ? PORT_SILENT : PORT_PEER_UNKNOWN;
    if (claim->port->presence == PORT_PEER_UNKNOWN && hint.name &&
        index_map_add(&fabric->peer_hint_by_port, claim->index))
        *ARRAY_PUSH(fabric->peer_hints) = hint;
    describe_port(claim);
}

static void merge_unlinked_port(struct fabric *fabric, const struct scan *scan, uint32_t index,
                                struct port said)
{
    struct port *port = &fabric->ports.items[index];
    /* A scan cannot list a peer that did not answer it, so it contradicts nobody there. */
    if (said.presence != PORT_DOWN && scan->timeouts.count && port->peer != NONE)
        return;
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

enum stage { STAGE_LINKS, STAGE_BLIND_PORTS, STAGE_UNLINKED_PORTS };

static enum stage stage_of(const struct row *row)
{
    if (row->presence == PORT_LINKED)
        return STAGE_LINKS;
    return row->presence == PORT_DOWN || row->presence == PORT_NO_PEER ? STAGE_UNLINKED_PORTS
                                                                       : STAGE_BLIND_PORTS;
}

static void merge_row(const struct merge *merge, const struct merged_scan *merged,
                      const struct row *row)
{
    struct fabric *fabric = merge->fabric;
    uint32_t index = find_end(fabric, merged, &row->local);
    if (index == NONE)
        return;
    struct claim claim = {merge, merged, index, &fabric->ports.items[index],
                          .said = {.origin = {merged->scan->source, row->line},
                                   .peer = find_end(fabric, merged, &row->peer),
                                   .rate = row->rate,
                                   .supported_rate = row->supported_rate,
                                   .presence = row->presence,
                                   .logical = row->logical,
                                   .physical = row->physical}};
    if (claim.said.peer != NONE)
        merge_link(fabric, &claim, row->peer.label);
    else if (stage_of(row) != STAGE_UNLINKED_PORTS)
        merge_blind_port(fabric, &claim, (struct peer_hint){row->peer_name, row->peer.number});
    else
        merge_unlinked_port(fabric, merged->scan, index, claim.said);
    if (row->local.label && !claim.port->label)
        claim.port->label = row->local.label;
    if (row->local.lid)
        merge_lid(fabric, index, row->local.lid, row->local.lmc, &claim.said.origin);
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
            if (!scan_describes_port(seen, number))
                merge_unlinked_port(fabric, scan, node->first_port + number, omitted);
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

static void merge_lids_of_nodes(struct fabric *fabric, const struct merged_scan *merged)
{
    for (uint32_t i = 0; i < merged->scan->nodes.count; i++) {
        const struct scan_node *seen = &merged->scan->nodes.items[i];
        if (seen->lid)
            merge_lid(fabric, fabric_node(fabric, merged->node_of[i])->first_port, seen->lid,
                      seen->lmc, &(struct origin){merged->scan->source, seen->line});
    }
}

static void merge_lids_of_peers(struct fabric *fabric, const struct merged_scan *merged)
{
    ARRAY_EACH (const struct row, row, merged->scan->rows) {
        uint32_t peer = find_end(fabric, merged, &row->peer);
        if (peer != NONE)
            merge_lid(fabric, peer, row->peer.lid, row->peer.lmc, NULL);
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
    ARRAY_EACH (struct merged_scan, merged, merge->scans) {
        for (uint32_t i = 0; merge->scans.count > 1 && i < merged->scan->rows.count; i++)
            merged->fastest =
                MAX(merged->fastest, (enum speed)merged->scan->rows.items[i].rate.speed);
    }
    for (enum stage stage = STAGE_LINKS; has_rows; stage++) {
        has_rows = false;
        ARRAY_EACH (const struct merged_scan, merged, merge->scans)
            has_rows |= merge_stage(merge, merged, stage);
    }
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        if (merged->scan->format->omits_unlinked)
            merge_omitted_ports(fabric, merged);
        merge_lids_of_nodes(fabric, merged);
    }
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        if (merged->scan->partial || merged->scan->format->omits_adapters)
            merge_lids_of_peers(fabric, merged);
    }
}
