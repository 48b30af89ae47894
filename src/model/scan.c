#include "src/model/scan.h"

#include "src/base/printable.h"

/* infiniband-diags before version 43 drops the last of a description's 64 bytes. */
enum { OLD_NAME_LENGTH = 63 };

uint32_t scan_node_by_node_guid(struct scan *scan, uint64_t guid, uint32_t line)
{
    uint32_t node = index_map_claim(&scan->by_node_guid, guid, scan->nodes.count);
    if (node == scan->nodes.count)
        *ARRAY_PUSH(scan->nodes) = (struct scan_node){.node_guid = guid, .line = line};
    return node;
}

uint32_t scan_node_by_port_guid(struct scan *scan, uint64_t guid, uint32_t line)
{
    uint32_t node = index_map_claim(&scan->by_port_guid, guid, scan->nodes.count);
    if (node == scan->nodes.count)
        *ARRAY_PUSH(scan->nodes) = (struct scan_node){.port_guid = guid, .line = line};
    return node;
}

void scan_index_node(struct scan *scan, uint32_t node)
{
    if (scan->nodes.items[node].node_guid)
        index_map_claim(&scan->by_node_guid, scan->nodes.items[node].node_guid, node);
    if (scan->nodes.items[node].port_guid)
        index_map_claim(&scan->by_port_guid, scan->nodes.items[node].port_guid, node);
}

void scan_name_node(struct scan *scan, struct arena *arena, uint32_t node, struct span name,
                    bool is_own)
{
    struct scan_node *named = &scan->nodes.items[node];
    if (named->name && !is_own && (named->alias || named->kind == KIND_SWITCH))
        return;
    uint64_t hash = hash_span(span_trim(name));
    if (named->name && hash == named->name_hash)
        return;
    const char *text = printable_name(arena, name);
    if (named->name && !is_own) {
        named->alias = text;
        return;
    }
    named->alias = named->name;
    named->name = text;
    named->name_hash = hash;
    named->name_may_be_cut = span_length(name) == OLD_NAME_LENGTH;
}

static void learn_from_end(struct scan *scan, const struct row_end *end)
{
    struct scan_node *node = &scan->nodes.items[end->node];
    if (end->guid && end->guid != node->port_guid) {
        index_map_claim(&scan->by_port_guid, end->guid, end->node);
        node->port_guid = node->port_guid ? MIN(node->port_guid, end->guid) : end->guid;
    }
    node->highest_port = MAX(node->highest_port, end->number);
    scan->has_bare_labels |= end->label && !end->number;
}

void scan_add_row(struct scan *scan, const struct row *row)
{
    *ARRAY_PUSH(scan->rows) = *row;
    struct scan_node *node = &scan->nodes.items[row->local.node];
    if (!node->is_described)
        node->line = row->line;
    node->is_described = true;
    node->described_ports[row->local.number / 64] |= UINT64_C(1) << (row->local.number % 64);
    learn_from_end(scan, &row->local);
    if (row->peer.node != NONE)
        learn_from_end(scan, &row->peer);
}

void scan_drop_rows(struct scan *scan, const bool *is_dropped)
{
    uint32_t count = scan->rows.count;
    if (!memchr(is_dropped, true, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        struct scan_node *node = &scan->nodes.items[scan->rows.items[i].local.node];
        if (!is_dropped[i])
            continue;
        node->is_incomplete = true;
        node->highest_port = 0;
        memset(node->described_ports, 0, sizeof node->described_ports);
        if (node->kind != KIND_SWITCH && node->node_guid)
            node->port_guid = 0;
    }
    index_map_release(&scan->by_port_guid);
    for (uint32_t node = 0; node < scan->nodes.count; node++)
        scan_index_node(scan, node);
    scan->rows.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct row row = scan->rows.items[i];
        if (!is_dropped[i])
            scan_add_row(scan, &row);
    }
}

struct scan *scan_take_topology(struct scan *scan)
{
    struct scan *taken = allocate(1, sizeof *taken);
    taken->nodes = scan->nodes;
    taken->rows = scan->rows;
    memset(&scan->nodes, 0, sizeof scan->nodes);
    memset(&scan->rows, 0, sizeof scan->rows);
    index_map_release(&scan->by_node_guid);
    index_map_release(&scan->by_port_guid);
    return taken;
}

bool scan_describes_port(const struct scan_node *node, unsigned number)
{
    return node->described_ports[number / 64] >> (number % 64) & 1;
}

void scan_mark_partial(struct scan *scan, const char *reason)
{
    if (!scan->partial)
        scan->partial = reason;
}

static void check_far_end(struct scan *scan, struct row *row)
{
    struct scan_node *peer = &scan->nodes.items[row->peer.node];
    if (scan->format->omits_adapters && peer->kind != KIND_SWITCH)
        return;
    if (!peer->is_described) {
        scan_mark_partial(scan, "it names nodes that it never describes");
    } else if (row->peer.number && !scan_describes_port(peer, row->peer.number) &&
               !scan_describes_port(peer, PORT_NUMBER_UNKNOWN)) {
        scan_mark_partial(scan, "it names ports that it never describes");
        row->is_unanswered =
            scan->format->omits_unlinked && !peer->is_incomplete && !peer->is_open_ended;
    }
}

static bool skips_ports(const struct scan_node *node)
{
    if (scan_describes_port(node, PORT_NUMBER_UNKNOWN))
        return false;
    unsigned last = PORT_NUMBER_MAX;
    while (last && !scan_describes_port(node, last))
        last--;
    /* In split mode a port that is not split has the odd number, and the even one does not exist.
     */
    bool is_split = last > QUANTUM2_PORTS + 1 && last <= 2 * QUANTUM2_PORTS + 1;
    for (unsigned number = 1; number <= MAX(last, node->port_count); number += is_split ? 2 : 1) {
        if (!scan_describes_port(node, number))
            return true;
    }
    return false;
}

/* A record that is known to lack one line may lack others. Several holes, or one beside many
 * missing records, are the work of a filter such as grep -A, and many of its holes leave no trace.
 */
static void doubt_records(struct scan *scan)
{
    SCOPED(index_map) contradicted = {0};
    uint32_t missing = 0;
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (row->is_unanswered) {
            scan->nodes.items[row->peer.node].is_incomplete = true;
            index_map_add(&contradicted, row->peer.node);
        }
    }
    ARRAY_EACH (const struct scan_node, node, scan->nodes)
        missing += !node->is_described;
    bool is_filtered =
        scan->format->omits_unlinked &&
        MAX(scan->holes, contradicted.count) > (missing > scan->nodes.count / 8 ? 0 : 1);
    ARRAY_EACH (struct scan_node, node, scan->nodes)
        node->is_incomplete |= is_filtered;
}

uint32_t scan_check_coverage(struct scan *scan)
{
    bool has_link = false;
    bool was_whole = !scan->partial;
    uint32_t line = 0;
    ARRAY_EACH (struct row, row, scan->rows) {
        has_link |= row->presence == PORT_LINKED;
        if (row->presence == PORT_LINKED)
            check_far_end(scan, row);
        if (!line && scan->partial)
            line = row->line;
    }
    if (scan->partial)
        doubt_records(scan);
    ARRAY_EACH (struct scan_node, node, scan->nodes) {
        if (node->kind == KIND_SWITCH && !scan->format->omits_unlinked && skips_ports(node))
            scan_mark_partial(scan, "it leaves out ports of a switch");
        if (!line && scan->partial)
            line = node->line;
    }
    if (!has_link)
        scan_mark_partial(scan, "it identifies no link");
    if (scan->start_guid && !index_map_has(&scan->by_port_guid, scan->start_guid) &&
        !index_map_has(&scan->by_node_guid, scan->start_guid))
        scan_mark_partial(scan, "it never describes the node that it started from");
    ARRAY_EACH (struct scan_node, node, scan->nodes)
        node->is_incomplete |= node->is_open_ended && scan->partial;
    return was_whole ? line : 0;
}

void scan_destroy(struct scan *scan)
{
    if (!scan)
        return;
    free(scan->nodes.items);
    free(scan->rows.items);
    free(scan->timeouts.items);
    free(scan->readings.items);
    index_map_release(&scan->by_node_guid);
    index_map_release(&scan->by_port_guid);
    free(scan);
}

bool scan_row_is_plane_of_adapter(const struct scan *scan, const struct row *row)
{
    if (row->peer.node == NONE || !rate_is_of_plane(row->rate))
        return false;
    const struct scan_node *local = &scan->nodes.items[row->local.node];
    const struct scan_node *peer = &scan->nodes.items[row->peer.node];
    const char *name = (local->kind == KIND_SWITCH ? peer : local)->name;
    return (local->kind == KIND_SWITCH) != (peer->kind == KIND_SWITCH) &&
           !describes_built_in_router(name) && !describes_aggregation_node(name);
}

uint64_t scan_end_guid(const struct scan *scan, const struct row_end *end)
{
    const struct scan_node *node = &scan->nodes.items[end->node];
    if (end->guid)
        return end->guid;
    return node->port_guid ? node->port_guid : node->node_guid;
}
