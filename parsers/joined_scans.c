/* Output without a header or an end, of several subnets in one file. */
#include "parsers/section.h"

enum { TIMEOUT_COPIES_MAX = 100000 };

/* The row after each subnet's last. A stretch of rows shares no node with the others. Each subnet
 * deals its LIDs from the start, so a stretch that uses a LID again is of another one. Other
 * stretches may be what a filter left of one. */
static index_array find_ends(const struct scan *scan)
{
    const struct row *rows = scan->rows.items;
    AUTO_FREE uint32_t *last_row_of_node = allocate(scan->nodes.count, sizeof *last_row_of_node);
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        last_row_of_node[rows[i].local.node] = i;
        if (rows[i].peer.node != NONE)
            last_row_of_node[rows[i].peer.node] = i;
    }
    SCOPED(index_map) row_of_lid = {0};
    index_array ends = {0};
    for (uint32_t start = 0, first = 0, end = 1; first < scan->rows.count; first = end++) {
        for (uint32_t i = first; i < end; i++) {
            end = MAX(end, last_row_of_node[rows[i].local.node] + 1);
            end = MAX(end, rows[i].peer.node == NONE ? 0 : last_row_of_node[rows[i].peer.node] + 1);
        }
        for (uint32_t i = first; end - first < scan->rows.count && i < end; i++) {
            uint16_t lid = rows[i].local.lid;
            uint32_t rival = lid_is_valid(lid) ? index_map_get(&row_of_lid, lid) : NONE;
            if (rival >= start && rival < first)
                *ARRAY_PUSH(ends) = start = first;
            index_map_set(&row_of_lid, lid, i);
        }
    }
    *ARRAY_PUSH(ends) = scan->rows.count;
    return ends;
}

static void copy_node(struct scan *part, const struct scan *whole, struct row_end *end)
{
    if (end->node == NONE)
        return;
    const struct scan_node *node = &whole->nodes.items[end->node];
    end->node = scan_node_by_port_guid(part, node->port_guid, node->line);
    part->nodes.items[end->node] = *node;
}

static struct scan *copy_rows(const struct scan *whole, uint32_t first, uint32_t end)
{
    struct scan *part = allocate(1, sizeof *part);
    *part = (struct scan){.format = whole->format,
                          .source = whole->source,
                          .first_line = whole->rows.items[first].line,
                          .from_ibdiagnet = whole->from_ibdiagnet,
                          .time = whole->time,
                          .partial = whole->partial};
    for (uint32_t i = first; i < end; i++) {
        struct row row = whole->rows.items[i];
        copy_node(part, whole, &row.local);
        copy_node(part, whole, &row.peer);
        scan_add_row(part, &row);
    }
    /* Nothing tells which subnet a timeout is of, and one that is left out makes a false loss. */
    ARRAY_EACH (const struct timeout, timeout, whole->timeouts)
        *ARRAY_PUSH(part->timeouts) = *timeout;
    return part;
}

void joined_scans_split(struct scan *scan, scan_array *scans)
{
    AUTO_FREE index_array ends = find_ends(scan);
    if (ends.count == 1 || (uint64_t)ends.count * scan->timeouts.count > TIMEOUT_COPIES_MAX) {
        *ARRAY_PUSH(*scans) = scan;
    } else {
        for (uint32_t i = 0; i < ends.count; i++)
            *ARRAY_PUSH(*scans) = copy_rows(scan, i ? ends.items[i - 1] : 0, ends.items[i]);
        scan_destroy(scan);
    }
}
