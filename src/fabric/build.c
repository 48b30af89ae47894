#include "src/fabric/build.h"

#include "parsers/format.h"
#include "src/fabric/merge.h"

/* Lower is better to cite: a line with a state, from the stand-alone tool, in a whole scan. */
static int citation_rank(const struct scan *scan)
{
    bool is_binary = scan->first_line == 0;
    bool shows_down_rows = scan->format->shows_state && !scan->format->omits_unlinked;
    return !scan_has_rates(scan) << 6 | is_binary << 5 | !shows_down_rows << 4 |
           !scan->format->shows_state << 3 | (scan->partial != NULL) << 2 |
           scan->from_ibdiagnet << 1 |
           (strcmp(scan->format->name, format_iblinkinfo.traits.name) != 0);
}

int scans_compare_places(const struct scan *a, const struct scan *b)
{
    return a->source != b->source ? COMPARE(a->source, b->source)
                                  : COMPARE(a->first_line, b->first_line);
}

static int compare_scans(const void *left, const void *right)
{
    const struct scan *a = ((const struct merged_scan *)left)->scan;
    const struct scan *b = ((const struct merged_scan *)right)->scan;
    int order = citation_rank(a) - citation_rank(b);
    return order ? order : scans_compare_places(a, b);
}

/* The node that the scan seems to have started from, by the order of its records; or NONE. */
static uint32_t assumed_start(const struct merged_scan *merged)
{
    const struct scan *scan = merged->scan;
    if (!scan->format->ends_at_start_node || scan->partial || scan->from_ibdiagnet)
        return NONE;
    return merged->node_of[scan->rows.items[scan->rows.count - 1].local.node];
}

static void find_coverage(struct fabric *fabric, const struct merge *merge)
{
    const struct scan *partial = NULL;
    bool has_whole_scan = false;
    bool has_rates = false;
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        const struct scan *scan = merged->scan;
        if (!scan->format->has_topology)
            continue;
        /* Those with rates come first. One without cannot fill the gaps that they leave. */
        has_whole_scan |= !scan->partial && (!has_rates || scan_has_rates(scan));
        has_rates |= scan_has_rates(scan);
        partial = !partial && scan->partial ? scan : partial;
        uint32_t stated = index_map_get(&fabric->by_port_guid, scan->start_guid);
        if (fabric->start_node == NONE || (stated != NONE && fabric->start_node_is_assumed)) {
            fabric->start_node = stated != NONE ? stated : assumed_start(merged);
            fabric->start_node_is_assumed = fabric->start_node != stated;
        }
    }
    if (partial && !has_whole_scan)
        fabric_limit(fabric, LIMIT_PARTIAL_SCAN, partial->partial, partial->source);
}

/* Where one scan started; sosreport scans from every port, so the fabric's start may be another. */
static uint32_t scan_start(const struct fabric *fabric, const struct merged_scan *merged)
{
    if (merged->scan->start_guid)
        return index_map_get(&fabric->by_port_guid, merged->scan->start_guid);
    return assumed_start(merged) != NONE ? assumed_start(merged) : fabric->start_node;
}

static uint32_t exit_port(const struct fabric *fabric, uint32_t node, uint8_t number)
{
    return number ? fabric_find_port(fabric, fabric_node(fabric, node), 0, number, NULL) : NONE;
}

/* Fails if `index` is NONE. */
static bool mark_port(struct fabric *fabric, uint32_t index, enum presence presence,
                      struct origin origin)
{
    struct port *port = index == NONE ? NULL : &fabric->ports.items[index];
    if (port && (port->presence == PORT_NO_PEER || port->presence == PORT_UNSEEN)) {
        port->presence = (uint8_t)presence;
        port->origin = origin;
    }
    return port;
}

/* Follows the route to the port whose peer kept silent. Fails where it leaves the known fabric. */
static bool apply_timeout(struct fabric *fabric, const struct merged_scan *merged,
                          const struct timeout *timeout)
{
    struct origin origin = {merged->scan->source, timeout->line};
    uint32_t node = timeout->has_route ? scan_start(fabric, merged) : NONE;
    for (unsigned hop = 0; hop < timeout->hop_count && node != NONE; hop++) {
        uint32_t port = exit_port(fabric, node, timeout->hops[hop]);
        if (port == NONE || fabric_port(fabric, port)->peer == NONE)
            return hop + 1 == timeout->hop_count && mark_port(fabric, port, PORT_SILENT, origin);
        node = fabric_port(fabric, port)->peer_node;
    }
    if (node != NONE && timeout->asked_for_port)
        mark_port(fabric, exit_port(fabric, node, timeout->port), PORT_UNSEEN, origin);
    return node != NONE;
}

static void apply_timeouts(struct fabric *fabric, const struct merge *merge)
{
    bool is_suspect[PORT_NUMBER_MAX + 1] = {false};
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        ARRAY_EACH (const struct timeout, timeout, merged->scan->timeouts) {
            if (apply_timeout(fabric, merged, timeout))
                continue;
            if (timeout->hop_count)
                is_suspect[timeout->asked_for_port ? timeout->port
                                                   : timeout->hops[timeout->hop_count - 1]] = true;
            if (!fabric_is_partial(fabric))
                fabric_limit(fabric, LIMIT_PARTIAL_SCAN,
                             "a query timed out, and the message does not show where",
                             merged->scan->source);
        }
    }
    /* A route that cannot be followed still ends in the number of the silent port. */
    for (uint32_t i = 0; fabric_is_partial(fabric) && i < fabric->ports.count; i++) {
        struct port *port = &fabric->ports.items[i];
        if (port->presence == PORT_NO_PEER && is_suspect[port->number])
            port->presence = PORT_UNSEEN;
    }
}

void fabric_build(struct fabric *fabric, const scan_array *scans, const struct observations *other)
{
    *fabric = (struct fabric){
        .start_node = NONE, .real_names = other ? other->real_names : NULL, .has_scan = true};
    struct merge merge = {.fabric = fabric, .other = other};
    bool has_chips = false;
    POINTER_EACH (struct scan, scan, *scans)
        has_chips |= scan->rows.count && !scan->format->folds_planes;
    /* Whole boxes and their chips cannot stand in one graph. */
    POINTER_EACH (struct scan, scan, *scans) {
        if (!has_chips || !scan->format->folds_planes)
            ARRAY_PUSH(merge.scans)->scan = scan;
    }
    ARRAY_SORT(merge.scans, compare_scans);

    merge_nodes(&merge);
    merge_rows(&merge);
    find_coverage(fabric, &merge);
    apply_timeouts(fabric, &merge);
    fabric_summarise(fabric);

    ARRAY_EACH (struct merged_scan, merged, merge.scans)
        free(merged->node_of);
    free(merge.scans.items);
}

bool scan_has_rates(const struct scan *scan)
{
    ARRAY_EACH (const struct row, row, scan->rows) {
        if (row->rate.width || row->rate.speed)
            return true;
    }
    return false;
}

uint64_t scan_hash_links(const struct scan *scan, bool with_rates)
{
    uint64_t sum = 0;
    ARRAY_EACH (const struct row, row, scan->rows) {
        /* Some formats list a link only from its switch. */
        if (row->peer.node == NONE || scan->nodes.items[row->local.node].kind != KIND_SWITCH)
            continue;
        uint64_t ends = hash_mix(scan_end_guid(scan, &row->local), scan_end_guid(scan, &row->peer));
        unsigned facts = (unsigned)row->rate.width << 16 | (unsigned)row->rate.speed << 8 |
                         logical_is_waiting(row->logical);
        sum += hash_mix(ends, with_rates ? facts : 0);
    }
    return sum;
}
