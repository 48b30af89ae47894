#include "parsers/section.h"

static bool lacks_a_record(const struct scan *scan)
{
    ARRAY_EACH (const struct scan_node, node, scan->nodes) {
        if (!node->is_described && (node->kind == KIND_SWITCH || !scan->format->omits_adapters))
            return true;
    }
    return false;
}

/* net_dump gives only the label of a peer's port. */
static uint64_t port_name(const struct scan *scan, const struct row_end *end)
{
    return scan->format->omits_adapters && end->label ? hash_text(end->label) : end->number;
}

static uint64_t port_key(const struct scan *scan, const struct row_end *end)
{
    return hash_mix(port_name(scan, end), end->node);
}

enum answer { ANSWER_NONE, ANSWER_CONFIRMS, ANSWER_NAMES_LOST_NODE };

/* What the peer's own row says of this link. */
static enum answer ask_peer(const struct scan *scan, const struct index_map *by_port,
                            const struct row *row)
{
    uint32_t index = index_map_get(by_port, port_key(scan, &row->peer));
    const struct row_end *said = index == NONE ? NULL : &scan->rows.items[index].peer;
    if (!said || said->node == NONE || port_name(scan, said) != port_name(scan, &row->local))
        return ANSWER_NONE;
    if (said->node == row->local.node)
        return ANSWER_CONFIRMS;
    return scan->nodes.items[said->node].is_described ? ANSWER_NONE : ANSWER_NAMES_LOST_NODE;
}

/* Any row after the last confirmed one may be another node's. Returns where the record ends. */
static uint32_t check_record(struct section *section, const struct index_map *by_port,
                             uint32_t first, bool may_hide_joint, bool *is_dropped)
{
    const struct scan *scan = section->scan;
    const struct row *rows = scan->rows.items;
    uint32_t unconfirmed = first;
    uint32_t jump = NONE;
    uint32_t proof = NONE;
    uint32_t end = first;
    for (; end < scan->rows.count && rows[end].local.node == rows[first].local.node; end++) {
        enum answer answer = ask_peer(scan, by_port, &rows[end]);
        unsigned previous = end > first ? rows[end - 1].local.number : 0;
        if (answer == ANSWER_CONFIRMS) {
            unconfirmed = end + 1;
            jump = proof = NONE;
        } else if (answer == ANSWER_NAMES_LOST_NODE ||
                   (end > first && rows[end].local.number == previous)) {
            proof = MIN(proof, end);
        } else if (!scan->format->omits_unlinked && rows[end].local.number != previous + 1) {
            jump = MIN(jump, end);
        }
    }
    if (proof != NONE)
        section_mark_damaged(section, rows[proof].line, JOINED_RECORDS);
    /* After a mere jump in the numbers, links are kept, as a comparison can still check them. */
    for (uint32_t i = unconfirmed; i < end; i++)
        is_dropped[i] =
            proof != NONE || ((i >= jump || may_hide_joint) && rows[i].presence == PORT_DOWN);
    return end;
}

void section_drop_spliced_rows(struct section *section)
{
    struct scan *scan = section->scan;
    if (!lacks_a_record(scan))
        return;
    /* The file has its end but lacks a switch: the hole may have left the numbers in order, and no
     * adapter has a record that would object. */
    bool may_hide_joint = scan->format->omits_adapters && !scan->partial;
    SCOPED(index_map) by_port = {0};
    AUTO_FREE bool *is_dropped = allocate(scan->rows.count, sizeof *is_dropped);
    for (uint32_t i = 0; i < scan->rows.count; i++)
        index_map_claim(&by_port, port_key(scan, &scan->rows.items[i].local), i);
    for (uint32_t i = 0; i < scan->rows.count;)
        i = check_record(section, &by_port, i, may_hide_joint, is_dropped);
    scan_drop_rows(scan, is_dropped);
}
