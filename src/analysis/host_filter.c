#include "src/analysis/host_filter.h"

#include "src/analysis/finding.h"
#include "src/site/names.h"

void host_filter_prepare(struct result *result)
{
    for (uint32_t side = BEFORE; result->options.hosts && side <= AFTER; side++) {
        const struct snapshot *snapshot = result->snapshots[side];
        struct host_way *way = &result->ways[side];
        struct routes *routes = &result->own_routes;
        host_way_find(way, &snapshot->fabric, result->options.hosts);
        routes_release(routes);
        routes_check(routes, &snapshot->tables, way->is_own);
        for (uint32_t port = 0; routes->is_used && port < snapshot->fabric.ports.count; port++) {
            if (routes->is_used[port])
                host_way_add_link(way, port);
        }
    }
}

/* A side that has the port's link knows where it leads, and so goes first. */
static bool is_in_way(const struct result *result, struct port_ref ref)
{
    bool has_link = false;
    bool is_switch_in_way = false;
    for (uint32_t side = BEFORE; side <= AFTER; side++) {
        uint32_t port = result_port_index_on(result, ref, side);
        if (port == NONE)
            continue;
        if (result->ways[side].has_port[port])
            return true;
        has_link |= fabric_port(result_fabric(result, side), port)->peer != NONE;
        is_switch_in_way |= host_way_has(&result->ways[side], port);
    }
    return !has_link && is_switch_in_way;
}

static bool is_of_whole_fabric(const struct finding *finding)
{
    return finding->subject.kind == SUBJECT_FABRIC || class_has(finding->class, TRAIT_FABRIC_WIDE);
}

/* Whether the subnet has any of the hosts. Without a scan, nothing shows that it has none. */
static bool has_own_port(const struct result *result)
{
    for (uint32_t side = BEFORE; side <= AFTER; side++) {
        if (!result_has_scan(result, side) ||
            memchr(result->ways[side].is_own, true, result_fabric(result, side)->ports.count))
            return true;
    }
    return false;
}

static bool breaks_own_route(const struct result *result, const struct finding *finding)
{
    ARRAY_EACH (const struct route_break, own, result->own_routes.breaks) {
        if (own->step.port == finding->facts.route->step.port)
            return true;
    }
    return false;
}

bool finding_touches_hosts(const struct result *result, const struct finding *finding)
{
    const struct host_set *hosts = result->options.hosts;
    if (!hosts || (is_of_whole_fabric(finding) && has_own_port(result)))
        return true;
    if (is_of_whole_fabric(finding))
        return false;
    if (finding->class == CLASS_ROUTE_BROKEN)
        return breaks_own_route(result, finding);
    unsigned in_way = 0;
    bool is_of_other_host = false;
    for (unsigned i = 0; i < finding->absent_count; i++) {
        struct span host = result_absent_host(result, &finding->absent[i]);
        if (host_set_find(hosts, host) != NONE)
            return true;
        is_of_other_host |= !span_is_empty(host);
    }
    for (unsigned i = 0; i < finding->port_count + finding->now_count; i++) {
        struct port_ref ref = finding_port(finding, i);
        if (host_set_find(hosts, node_host(result_node(result, ref))) != NONE)
            return true;
        in_way += is_in_way(result, ref);
    }
    /* Nothing tells where a switch stood that only events name. */
    if (!finding->port_count)
        return !is_of_other_host;
    return !is_of_other_host && in_way >= (finding_is_link(finding) ? 2U : 1U);
}

uint32_t finding_distance(const struct result *result, const struct finding *finding)
{
    uint32_t nearest = NONE;
    for (unsigned i = 0; i < finding->absent_count; i++)
        nearest = host_set_find(result->options.hosts,
                                result_absent_host(result, &finding->absent[i])) == NONE
                      ? nearest
                      : 0;
    for (unsigned i = 0; !is_of_whole_fabric(finding) && i < finding->port_count; i++) {
        struct port_ref ref = finding->ports[i];
        nearest = MIN(nearest, result->ways[ref.side].distance[result_port(result, ref)->node]);
    }
    return nearest;
}

/* If a switch in the hosts' way is gone, its lost links to other switches are the proof. */
static void keep_links_of_dead_switches(const struct result *result, uint32_t *new_index)
{
    SCOPED(index_map) dead = {0};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        if (new_index[index] != NONE && class_has(finding->class, TRAIT_ABSENCE) &&
            finding->subject.kind == SUBJECT_NODE && finding->port_count &&
            node_is_switch(result_node(result, finding->ports[0])))
            index_map_set(&dead, result_node_key(result, finding->ports[0]), 0);
    }
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        for (unsigned i = 0; finding->class == CLASS_LINK_LOST && i < finding->port_count; i++) {
            struct port_ref far = finding->ports[finding->port_count - 1 - i];
            if (index_map_has(&dead, result_node_key(result, finding->ports[i])) &&
                node_is_switch(result_node(result, far)))
                new_index[index] = 0;
        }
    }
}

void host_filter_apply(struct result *result)
{
    if (!result->options.hosts)
        return;
    AUTO_FREE uint32_t *new_index = allocate_indexes(result->findings.count);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < result->findings.count; index++)
        new_index[index] = finding_touches_hosts(result, &result->findings.items[index]) ? 0 : NONE;
    keep_links_of_dead_switches(result, new_index);
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        /* An adapter that went with its link is no second fault. */
        bool is_fault =
            finding->severity >= SEVERITY_WARNING && !finding_is_missing_adapter(result, finding);
        result->left_out += new_index[index] == NONE && is_fault;
        if (new_index[index] != NONE) {
            new_index[index] = kept;
            result->findings.items[kept++] = *finding;
        }
    }
    result->findings.count = kept;
    ARRAY_EACH (struct finding, finding, result->findings)
        finding->explains = finding->explains == NONE ? NONE : new_index[finding->explains];
}

const char *host_filter_missing(struct assessment *assessment)
{
    const struct host_set *hosts = assessment->options.hosts;
    if (!hosts)
        return NULL;
    AUTO_FREE bool *is_found = allocate(hosts->names.count, sizeof *is_found);
    ARRAY_EACH (const struct result, result, assessment->results) {
        for (uint32_t side = BEFORE; side <= AFTER; side++)
            host_set_mark_found(hosts, result_fabric(result, side), is_found);
    }
    return host_set_missing(hosts, &assessment->arena, is_found);
}
