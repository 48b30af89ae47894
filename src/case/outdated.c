#include "src/case/outdated.h"

#include "src/fabric/richness.h"

/* The linked switch ports of a scan. Every format lists a link from its switch. */
struct known_links {
    const struct scan *scan;
    struct index_map row_of_port;
};

static bool is_of_numbered_switch_port(const struct scan *scan, const struct row *row)
{
    return row->local.number && scan->nodes.items[row->local.node].kind == KIND_SWITCH;
}

static uint64_t port_key(const struct scan *scan, const struct row_end *end)
{
    return hash_mix(scan_end_guid(scan, end), end->number);
}

static void index_links(struct known_links *known, const struct scan *scan)
{
    known->scan = scan;
    for (uint32_t i = 0; i < scan->rows.count; i++) {
        const struct row *row = &scan->rows.items[i];
        if (row->presence == PORT_LINKED && is_of_numbered_switch_port(scan, row))
            index_map_claim(&known->row_of_port, port_key(scan, &row->local), i);
    }
}

static const struct row *find_link(const struct known_links *known, const struct scan *scan,
                                   const struct row_end *end)
{
    uint32_t index = index_map_get(&known->row_of_port, port_key(scan, end));
    return index == NONE ? NULL : &known->scan->rows.items[index];
}

static bool changes_link(const struct known_links *known, const struct scan *scan,
                         const struct row *row)
{
    const struct row *old =
        is_of_numbered_switch_port(scan, row) ? find_link(known, scan, &row->local) : NULL;
    if (!old)
        return false;
    if (row->presence != PORT_LINKED)
        return row->presence != PORT_UNSEEN && row->presence != PORT_PEER_UNKNOWN;
    return scan_end_guid(scan, &row->peer) != scan_end_guid(known->scan, &old->peer) ||
           !rates_agree(row->rate, old->rate) ||
           (logical_is_waiting(row->logical) && !logical_is_waiting(old->logical));
}

static bool omits_link(const struct known_links *known, const struct scan *scan, uint32_t index)
{
    const struct scan_node *node = &scan->nodes.items[index];
    if (!scan->format->omits_unlinked || node->kind != KIND_SWITCH || !node->is_described ||
        node->is_incomplete || scan_describes_port(node, PORT_NUMBER_UNKNOWN))
        return false;
    for (unsigned number = 1; number <= PORT_NUMBER_MAX; number++) {
        if (!scan_describes_port(node, number) &&
            find_link(known, scan, &(struct row_end){.node = index, .number = (uint8_t)number}))
            return true;
    }
    return false;
}

/* What a partial scan does not show proves nothing. */
static bool contradicts(const struct known_links *known, const struct scan *scan)
{
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (changes_link(known, scan, row))
            return true;
    }
    for (uint32_t index = 0; index < scan->nodes.count; index++) {
        if (omits_link(known, scan, index))
            return true;
    }
    return false;
}

static uint32_t most_timeouts_of_a_scan(const struct run *run)
{
    uint32_t most = 0;
    ARRAY_EACH (struct scan *const, scan, run->scans)
        most = MAX(most, (*scan)->timeouts.count);
    return most;
}

/* The scan of `newer` that disagrees with `chosen`, or NULL. */
static const struct scan *find_disagreement(struct known_links *known, const struct run *chosen,
                                            const struct run *newer)
{
    const struct scan *first = newer->scans.items[0];
    if (newer->is_whole) {
        bool has_other_links =
            chosen->has_rates && !newer->has_rates &&
            scan_hash_links(first, false) != scan_hash_links(chosen->scans.items[0], false);
        return has_other_links ? first : NULL;
    }
    if (!known->scan)
        index_links(known, chosen->scans.items[0]);
    uint32_t known_timeouts = most_timeouts_of_a_scan(chosen);
    ARRAY_EACH (struct scan *const, scan, newer->scans) {
        if ((*scan)->timeouts.count > known_timeouts || contradicts(known, *scan))
            return *scan;
    }
    return NULL;
}

void input_doubt_if_outdated(struct input *input, const struct run *chosen)
{
    struct known_links known = {0};
    ARRAY_EACH (const struct run, run, input->runs) {
        bool is_newer = run->subnet == chosen->subnet && run->packed_in == chosen->packed_in &&
                        runs_compare_age(run, chosen) > 0;
        const struct scan *scan = is_newer ? find_disagreement(&known, chosen, run) : NULL;
        if (!scan)
            continue;
        capture_problem(
            &input->capture, "%s: it is newer and %s",
            input->capture.sources.items[scan->source].path,
            run->is_whole
                ? "has other links, but is not used, as it gives no rates"
                : "shows a link down, changed or silent, but is not used, as it is partial");
        input->capture.has_unread_part = true;
        break;
    }
    index_map_release(&known.row_of_port);
}

bool input_was_scanned_again(const struct input *input, const struct run *last,
                             const struct run *other)
{
    int64_t lag = other->time.utc - last->time.utc;
    /* A scan that is repeated at once is no new round. */
    const struct run *previous =
        last > input->runs.items && last[-1].subnet == last->subnet ? last - 1 : last;
    if (lag <= MAX(RUN_WINDOW, (last->time.utc - previous->time.utc) / 2) ||
        !runs_are_dated_alike(other, last))
        return false;
    ARRAY_EACH (const struct run, run, input->runs) {
        if (run->subnet == other->subnet && run->packed_in == other->packed_in &&
            runs_are_dated_alike(run, last) && llabs(run->time.utc - last->time.utc) < lag / 2)
            return true;
    }
    return false;
}
