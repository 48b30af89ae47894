#include "src/fabric/build.h"

#include "parsers/format.h"
#include "src/fabric/merge.h"
#include "src/fabric/richness.h"

/* Lower is better to cite: a line that shows a state, from the stand-alone tool, in a whole scan.
 */
static int citation_rank(const struct scan *scan)
{
    bool is_binary = scan->first_line == 0;
    bool shows_down_rows = scan->format->shows_state && !scan->format->omits_unlinked;
    return !scan_has_rates(scan) << 6 | is_binary << 5 | !shows_down_rows << 4 |
           !scan->format->shows_state << 3 | (scan->partial != NULL) << 2 |
           scan->from_ibdiagnet << 1 |
           (strcmp(scan->format->name, format_iblinkinfo.traits.name) != 0);
}

static int compare_scans(const void *left, const void *right)
{
    const struct scan *a = ((const struct merged_scan *)left)->scan;
    const struct scan *b = ((const struct merged_scan *)right)->scan;
    if (citation_rank(a) != citation_rank(b))
        return citation_rank(a) - citation_rank(b);
    return a->source != b->source ? COMPARE(a->source, b->source)
                                  : COMPARE(a->first_line, b->first_line);
}

static void find_coverage(struct fabric *fabric, const struct merge *merge)
{
    const struct scan *partial = NULL;
    bool has_whole_scan = false;
    bool has_rates = false;
    fabric->start_node = NONE;
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        const struct scan *scan = merged->scan;
        if (!scan->format->has_topology)
            continue;
        /* Those with rates come first. One without cannot fill the gaps that they leave. */
        has_whole_scan |= !scan->partial && (!has_rates || scan_has_rates(scan));
        has_rates |= scan_has_rates(scan);
        partial = !partial && scan->partial ? scan : partial;
        uint32_t stated = index_map_get(&fabric->by_port_guid, scan->start_guid);
        if (stated != NONE && (fabric->start_node == NONE || fabric->start_node_is_assumed)) {
            fabric->start_node = stated;
            fabric->start_node_is_assumed = false;
        } else if (fabric->start_node == NONE && merged_assumed_start(merged) != NONE) {
            fabric->start_node = merged_assumed_start(merged);
            fabric->start_node_is_assumed = true;
        }
    }
    if (partial && !has_whole_scan)
        fabric_limit(fabric, LIMIT_PARTIAL_SCAN, partial->partial, partial->source);
}

static void summarise_ports(struct fabric *fabric, struct node *node, const uint8_t *kinds)
{
    struct fabric_counts *counts = &fabric->counts;
    const struct port *first_linked = NULL;
    NODE_EACH_PORT (fabric, node, index) {
        struct port *port = &fabric->ports.items[index];
        fabric->shows_state |=
            port->physical != PHYSICAL_UNKNOWN || port->logical != LOGICAL_UNKNOWN;
        counts->xdr_ports += port->rate.speed == SPEED_XDR;
        counts->blind_ports += port_is_blind(port);
        counts->waiting_ports += logical_is_waiting(port->logical);
        if (port->peer == NONE)
            continue;
        port->peer_kind = kinds[port->peer_node] & 7U;
        first_linked = first_linked ? first_linked : port;
        node->has_mixed_rates |= !rates_equal(port->rate, first_linked->rate);
        node->has_one_lane_link |= port->rate.width == 1;
        counts->links += index < port->peer;
        counts->links_with_speed += index < port->peer && port->rate.speed;
        counts->top_speed = MAX(counts->top_speed, port->rate.speed);
        if ((port->supported_rate.width || port->supported_rate.speed) && index < port->peer)
            counts->links_below_enabled +=
                rate_possible(port->rate, port->supported_rate).speed != 0;
    }
}

void fabric_summarise(struct fabric *fabric)
{
    struct fabric_counts *counts = &fabric->counts;
    /* The nodes themselves lie too far apart for the cache. */
    uint8_t *kinds = allocate(fabric->nodes.count, sizeof *kinds);
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        kinds[node - fabric->nodes.items] = node->kind;
        fabric->scanned_count += !node->is_pasted;
        if (node->is_pasted && (fabric->has_scan || node->is_ethernet || node->is_unplaced))
            continue;
        counts->switches += node->kind == KIND_SWITCH;
        counts->adapters += node->kind == KIND_ADAPTER;
        counts->aggregation_nodes += node->kind == KIND_AGGREGATION;
        counts->routers += node->kind == KIND_ROUTER;
    }
    for (uint32_t node = 0; node < fabric->scanned_count; node++)
        summarise_ports(fabric, &fabric->nodes.items[node], kinds);
    free(kinds);
}

void fabric_build(struct fabric *fabric, const scan_array *scans, const struct observations *other)
{
    *fabric = (struct fabric){.real_names = other ? other->real_names : NULL, .has_scan = true};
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
    merge_timeouts(&merge);
    fabric_summarise(fabric);

    ARRAY_EACH (struct merged_scan, merged, merge.scans)
        free(merged->node_of);
    free(merge.scans.items);
}
