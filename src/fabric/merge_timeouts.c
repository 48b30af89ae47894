#include "src/fabric/merge.h"

/* Where one scan started; sosreport scans from every port, so the fabric's start may be another. */
static uint32_t scan_start(const struct fabric *fabric, const struct merged_scan *merged)
{
    const struct scan *scan = merged->scan;
    if (scan->start_guid)
        return index_map_get(&fabric->by_port_guid, scan->start_guid);
    uint32_t assumed = merged_assumed_start(merged);
    return assumed != NONE ? assumed : fabric->start_node;
}

static uint32_t exit_port(const struct fabric *fabric, uint32_t node, uint8_t number)
{
    return number ? fabric_find_port(fabric, fabric_node(fabric, node), 0, number, NULL) : NONE;
}

/* The port at which the route stops making sense, or NONE where it leaves the known fabric. A
 * route that arrives leaves `node` at its end. */
static uint32_t follow(const struct fabric *fabric, const struct timeout *timeout, uint32_t *node)
{
    for (unsigned hop = 0; hop < timeout->hop_count && *node != NONE; hop++) {
        uint32_t port = exit_port(fabric, *node, timeout->hops[hop]);
        uint32_t peer = port == NONE ? NONE : fabric_port(fabric, port)->peer;
        *node = peer == NONE ? NONE : fabric_port(fabric, peer)->node;
        if (peer == NONE)
            return hop + 1 == timeout->hop_count ? port : NONE;
    }
    return NONE;
}

static void mark_port(struct fabric *fabric, uint32_t index, enum presence presence,
                      struct origin origin)
{
    struct port *port = &fabric->ports.items[index];
    if (port->presence == PORT_NO_PEER || port->presence == PORT_UNSEEN) {
        port->presence = (uint8_t)presence;
        port->origin = origin;
    }
}

/* Fails if it cannot be told which port the message is about. */
static bool apply_timeout(struct fabric *fabric, const struct merged_scan *merged,
                          const struct timeout *timeout)
{
    struct origin origin = {merged->scan->source, timeout->line};
    uint32_t node = timeout->has_route ? scan_start(fabric, merged) : NONE;
    uint32_t port = follow(fabric, timeout, &node);
    if (port != NONE) {
        mark_port(fabric, port, PORT_SILENT, origin);
    } else if (node != NONE && timeout->asked_for_port) {
        port = exit_port(fabric, node, timeout->port);
        if (port != NONE)
            mark_port(fabric, port, PORT_UNSEEN, origin);
    }
    return port != NONE || node != NONE;
}

void merge_timeouts(struct merge *merge)
{
    struct fabric *fabric = merge->fabric;
    bool is_suspect[PORT_NUMBER_MAX + 1] = {false};
    bool any_is_suspect = false;
    ARRAY_EACH (const struct merged_scan, merged, merge->scans) {
        ARRAY_EACH (const struct timeout, timeout, merged->scan->timeouts) {
            if (apply_timeout(fabric, merged, timeout))
                continue;
            if (timeout->hop_count)
                any_is_suspect =
                    is_suspect[timeout->asked_for_port ? timeout->port
                                                       : timeout->hops[timeout->hop_count - 1]] =
                        true;
            if (!fabric_is_partial(fabric))
                fabric_limit(fabric, LIMIT_PARTIAL_SCAN,
                             "a query timed out, and the message does not show where",
                             merged->scan->source);
        }
    }
    /* A route that cannot be followed still ends in the number of the silent port. */
    for (uint32_t i = 0; any_is_suspect && i < fabric->ports.count; i++) {
        struct port *port = &fabric->ports.items[i];
        if (port->presence == PORT_NO_PEER && is_suspect[port->number])
            port->presence = PORT_UNSEEN;
    }
}
