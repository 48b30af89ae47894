/* The routes to one LID form a tree. Each switch is visited once for each LID, whatever the number
 * of pairs that pass it, so the cost follows the size of the tables. */
#include "src/routing/routes.h"

/* What a switch does with the LID that is being followed. */
struct visit {
    uint32_t round;        /* the rest holds only in this round */
    uint32_t exit, next;   /* a port, and the switch that it leads to or NONE */
    uint32_t flow;         /* the sources whose packets pass */
    uint32_t later;        /* the next in the round's list */
    struct route_step end; /* ROUTE_GOES_ON while the switch is on the walk under way */
};

/* A switch that has hosts. */
struct leaf {
    uint32_t node, hosts;
    uint32_t examples[2];    /* of their ports */
    struct route_step worst; /* of the routes to the destination's LIDs */
    uint16_t worst_lid;
};

struct check {
    struct routes *routes;
    const struct tables *tables;
    const struct fabric *fabric;
    index_array hosts; /* their ports, by LID */
    ARRAY(struct leaf) leaves;
    struct visit *visits; /* for each node */
    uint32_t first; /* of the list of the round's switches, each before the one that it sends to */
    uint32_t round;
    struct waits *waits;
    struct index_map break_at, leaf_of_break;
};

static int compare_lids(const void *left, const void *right, void *fabric)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    int order = COMPARE(fabric_port(fabric, a)->lid, fabric_port(fabric, b)->lid);
    return order ? order : COMPARE(a, b);
}

static void find_hosts(struct check *check, const bool *is_member)
{
    struct fabric fabric = *check->fabric;
    SCOPED(index_map) leaf_of = {0};
    for (uint32_t index = 0; index < fabric.ports.count; index++) {
        const struct port *port = fabric_port(&fabric, index);
        if (port->peer_kind != KIND_SWITCH ||
            fabric_node(&fabric, port->node)->kind != KIND_ADAPTER || !lid_is_valid(port->lid) ||
            logical_is_waiting(port->logical) || port->disputes || (is_member && !is_member[index]))
            continue;
        *ARRAY_PUSH(check->hosts) = index;
        uint32_t at = index_map_claim(&leaf_of, port->peer_node, check->leaves.count);
        struct leaf *leaf =
            at < check->leaves.count ? &check->leaves.items[at] : ARRAY_PUSH(check->leaves);
        leaf->node = port->peer_node;
        leaf->examples[MIN(leaf->hosts, 1U)] = index;
        leaf->hosts++;
    }
    /* Neighbouring LIDs share the cache lines of every table. */
    if (check->hosts.count)
        qsort_r(check->hosts.items, check->hosts.count, sizeof(uint32_t), compare_lids, &fabric);
}

/* The lowest exit of the loop stands for it, wherever a packet enters. */
static struct route_step name_loop(const struct check *check, uint32_t entry)
{
    uint32_t lowest = check->visits[entry].exit;
    for (uint32_t node = check->visits[entry].next; node != entry; node = check->visits[node].next)
        lowest = MIN(lowest, check->visits[node].exit);
    return (struct route_step){ROUTE_LOOP, lowest};
}

/* Walks on until the route ends, or meets one that was followed before. */
static void follow(struct check *check, uint32_t node, unsigned lid)
{
    struct route_step end = {ROUTE_GOES_ON, NONE};
    uint32_t earlier = check->first;
    for (uint32_t *link = &check->first; end.fate == ROUTE_GOES_ON;) {
        struct visit *visit = &check->visits[node];
        if (visit->round == check->round) {
            end = visit->end.fate == ROUTE_GOES_ON ? name_loop(check, node) : visit->end;
            break;
        }
        end = tables_step(check->tables, node, lid);
        *link = node;
        link = &visit->later;
        node = end.fate == ROUTE_GOES_ON ? fabric_port(check->fabric, end.port)->peer_node : NONE;
        *visit = (struct visit){check->round, end.port, node, 0, earlier, {ROUTE_GOES_ON, NONE}};
    }
    for (node = check->first; node != earlier; node = check->visits[node].later)
        check->visits[node].end = end;
}

/* From the sources towards the destination. */
static void add_up_flows(struct check *check, bool is_first_lid)
{
    struct routes *routes = check->routes;
    for (uint32_t node = check->first; node != NONE; node = check->visits[node].later) {
        const struct visit *visit = &check->visits[node];
        routes->is_used[visit->exit] = true;
        routes->load[visit->exit] += is_first_lid ? visit->flow : 0;
        if (visit->next == NONE)
            continue;
        struct visit *next = &check->visits[visit->next];
        next->flow += visit->flow;
        if (visit->end.fate == ROUTE_ARRIVES && next->next != NONE) {
            unsigned number = fabric_port(check->fabric, next->exit)->number;
            check->waits[visit->exit].bits[number / 64] |= UINT64_C(1) << number % 64;
        }
    }
}

/* Each plane of an XDR fabric is a network of its own. */
static uint32_t sources_at(const struct check *check, const struct leaf *leaf,
                           const struct port *destination)
{
    if (fabric_node(check->fabric, leaf->node)->plane !=
        fabric_node(check->fabric, destination->peer_node)->plane)
        return 0;
    return leaf->hosts - (leaf->node == destination->peer_node);
}

static void count_break(struct check *check, const struct leaf *leaf, uint32_t destination,
                        uint32_t sources)
{
    struct routes *routes = check->routes;
    uint32_t at = index_map_claim(
        &check->break_at, (uint64_t)leaf->worst.port << 8 | leaf->worst.fate, routes->breaks.count);
    if (at == routes->breaks.count)
        *ARRAY_PUSH(routes->breaks) = (struct route_break){
            leaf->worst, .source = leaf->examples[leaf->examples[0] == destination],
            .destination = destination, .lid = leaf->worst_lid};
    struct route_break *broken = &routes->breaks.items[at];
    if (!broken->pairs || broken->destinations.items[broken->destinations.count - 1] != destination)
        *ARRAY_PUSH(broken->destinations) = destination;
    if (index_map_add(&check->leaf_of_break, (uint64_t)at << 32 | leaf->node))
        *ARRAY_PUSH(broken->leaves) = leaf->node;
    broken->pairs += sources;
    routes->broken_pairs += sources;
}

static void check_destination(struct check *check, uint32_t index)
{
    const struct port *destination = fabric_port(check->fabric, index);
    for (unsigned lid = destination->lid; lid < destination->lid + (1U << destination->lmc);
         lid++) {
        check->round++;
        check->first = NONE;
        ARRAY_EACH (struct leaf, leaf, check->leaves) {
            uint32_t sources = sources_at(check, leaf, destination);
            if (!sources)
                continue;
            follow(check, leaf->node, lid);
            struct visit *visit = &check->visits[leaf->node];
            visit->flow += sources;
            if (lid == destination->lid ||
                (!fate_is_broken(leaf->worst.fate) && visit->end.fate > leaf->worst.fate)) {
                leaf->worst = visit->end;
                leaf->worst_lid = (uint16_t)lid;
            }
        }
        add_up_flows(check, lid == destination->lid);
    }
    ARRAY_EACH (const struct leaf, leaf, check->leaves) {
        uint32_t sources = sources_at(check, leaf, destination);
        check->routes->pairs += sources;
        check->routes->load[index] += sources; /* it sends to as many as it hears from */
        check->routes->unknown_pairs += leaf->worst.fate == ROUTE_UNKNOWN ? sources : 0;
        if (sources && fate_is_broken(leaf->worst.fate))
            count_break(check, leaf, index, sources);
    }
}

void routes_check(struct routes *routes, const struct tables *tables, const bool *is_member)
{
    *routes = (struct routes){0};
    if (tables->fit != TABLES_FIT)
        return;
    const struct fabric *fabric = tables->fabric;
    struct check check = {routes, tables, fabric,
                          .visits = allocate(fabric->nodes.count, sizeof(struct visit)),
                          .waits = allocate(fabric->ports.count, sizeof(struct waits))};
    routes->load = allocate(fabric->ports.count, sizeof *routes->load);
    routes->is_used = allocate(fabric->ports.count, sizeof *routes->is_used);
    find_hosts(&check, is_member);
    ARRAY_EACH (const uint32_t, host, check.hosts)
        check_destination(&check, *host);
    routes->credit_loop = credit_loop_find(fabric, check.waits);
    free(check.hosts.items);
    free(check.leaves.items);
    free(check.visits);
    free(check.waits);
    index_map_release(&check.break_at);
    index_map_release(&check.leaf_of_break);
}

void routes_release(struct routes *routes)
{
    ARRAY_EACH (struct route_break, broken, routes->breaks) {
        free(broken->destinations.items);
        free(broken->leaves.items);
    }
    free(routes->breaks.items);
    free(routes->credit_loop.items);
    free(routes->load);
    free(routes->is_used);
    *routes = (struct routes){0};
}

uint64_t routes_pairs_on_link(const struct routes *routes, const struct fabric *fabric,
                              uint32_t port)
{
    uint32_t peer = fabric_port(fabric, port)->peer;
    return (uint64_t)routes->load[port] + (peer == NONE ? 0 : routes->load[peer]);
}

route_trace routes_trace(const struct tables *tables, uint32_t node, unsigned lid)
{
    route_trace trace = {0};
    SCOPED(index_map) passed = {0};
    for (struct route_step step = {ROUTE_GOES_ON, NONE}; step.fate == ROUTE_GOES_ON;) {
        index_map_add(&passed, node);
        step = tables_step(tables, node, lid);
        node = fabric_port(tables->fabric, step.port)->peer_node;
        if (step.fate == ROUTE_GOES_ON && index_map_has(&passed, node))
            step.fate = ROUTE_LOOP;
        *ARRAY_PUSH(trace) = step;
    }
    return trace;
}
