/* For formats that list links, and have no record for each node. */
#include "parsers/section.h"
#include "src/base/disjoint_sets.h"

struct row row_reversed(const struct row *row)
{
    struct row reversed = *row;
    reversed.local = row->peer;
    reversed.peer = row->local;
    return reversed;
}

void link_list_add(struct scan *scan, struct row row)
{
    row.presence = PORT_LINKED;
    scan_add_row(scan, &row);
    row = row_reversed(&row);
    scan_add_row(scan, &row);
}

/* What grep, or UFM's filter by system, leaves of a list. A fabric that has lost all its other
 * leaves looks the same. */
static bool is_cut_to_one_switch(const struct scan *scan)
{
    AUTO_FREE uint32_t *rows_of = allocate(scan->nodes.count, sizeof *rows_of);
    uint32_t linked = 0;
    uint32_t most = 0;
    uint32_t switches = 0;
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (row->presence != PORT_LINKED || row->local.node == row->peer.node)
            continue;
        uint32_t rows = ++rows_of[row->local.node];
        linked++;
        most = MAX(most, rows);
        switches += rows == 1 && scan->nodes.items[row->local.node].kind == KIND_SWITCH;
    }
    return 2 * most >= linked && switches > 1;
}

void link_list_finish(struct scan *scan)
{
    AUTO_FREE uint32_t *islands = sets_create(scan->nodes.count);
    uint32_t island = NONE;
    bool has_host = false;
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (row->presence == PORT_LINKED)
            sets_join(islands, row->local.node, row->peer.node);
    }
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (row->presence != PORT_LINKED)
            continue;
        if (island != NONE && island != sets_find(islands, row->local.node))
            scan_mark_partial(scan, "its links do not form one fabric");
        island = sets_find(islands, row->local.node);
        has_host |= scan->nodes.items[row->local.node].kind == KIND_ADAPTER;
    }
    if (!has_host)
        scan_mark_partial(scan, "it links no host");
    if (is_cut_to_one_switch(scan))
        scan_mark_partial(scan, "it has only the links of one switch");
    ARRAY_EACH (struct scan_node, node, scan->nodes)
        node->is_open_ended = true;
}
