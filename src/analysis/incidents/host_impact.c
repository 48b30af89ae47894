/* Which hosts have no link left, and which have less bandwidth, over all subnets. */
#include "src/analysis/incidents/impact.h"
#include "src/site/names.h"

/* A host, or an adapter that names none. */
struct host {
    const char *name;
    const struct result *result; /* where the adapter is */
    struct port_ref port;
    unsigned kinds; /* a bit for each of its shortfalls */
    bool fails;     /* the policy does not allow all of them */
    bool is_proven; /* by more than a guess */
    enum host_loss loss;
};

/* That an incident takes bandwidth from a host. */
struct harm {
    uint32_t host, incident;
};

struct census {
    struct assessment *assessment;
    ARRAY(struct host) hosts;
    ARRAY(struct harm) harms;
    struct index_map host_by_key, harm_by_key, gone_ports;
    struct reach *reaches;
};

/* Of one host, over all subnets. */
struct links {
    uint32_t left;
    bool are_fewer; /* in some subnet, than in BEFORE */
    bool may_be_unseen;
};

static uint64_t key_in_subnet(const struct result *result, uint64_t key)
{
    return hash_mix(result->subnet->number, key);
}

static void note_shortfall(struct census *census, const struct result *result,
                           const struct shortfall *shortfall)
{
    bool is_named = !span_is_empty(shortfall->host);
    uint64_t key = is_named ? hash_span(shortfall->host)
                            : key_in_subnet(result, result_node(result, shortfall->port)->guid);
    uint32_t index = index_map_claim(&census->host_by_key, key, census->hosts.count);
    if (index == census->hosts.count)
        *ARRAY_PUSH(census->hosts) =
            (struct host){is_named ? arena_text(&census->assessment->arena, shortfall->host.start,
                                                span_length(shortfall->host))
                                   : NULL,
                          result, .port = shortfall->port};
    struct host *host = &census->hosts.items[index];
    uint32_t incident = result->incidents.items[shortfall->finding->incident].rank;
    host->kinds |= 1U << shortfall->kind;
    census->reaches[incident].sharing += shortfall->kind == SHORTFALL_UPLINKS;
    census->assessment->impact.is_sharing_proven |=
        shortfall->kind == SHORTFALL_UPLINKS && !shortfall->finding->is_guess;
    if (shortfall->kind == SHORTFALL_UPLINKS || shortfall->kind == SHORTFALL_UNSEEN)
        return;
    if (shortfall->kind == SHORTFALL_LINK_GONE)
        index_map_set(&census->gone_ports, key_in_subnet(result, port_ref_key(shortfall->port)), 0);
    host->fails |= !bandwidth_loss_is_allowed(shortfall->finding);
    host->is_proven |= !shortfall->finding->is_guess;
    if (index_map_add(&census->harm_by_key, (uint64_t)index << 32 | incident))
        *ARRAY_PUSH(census->harms) = (struct harm){index, incident};
}

/* The host's adapters on one side. Returns their number. */
static uint32_t find_adapters(const struct host *host, const struct result *result, uint32_t side,
                              const uint32_t **adapters)
{
    if (!host->name) {
        *adapters = &result_port(host->result, host->port)->node;
        return result == host->result &&
               (side == host->port.side || !result_has_expectation(result));
    }
    const struct site *site = result_site(result, side);
    uint32_t thing = site_find_host(site, span_of(host->name));
    if (thing == NONE)
        return 0;
    *adapters = site_members(site, THING_HOST, thing);
    return site_size(site, THING_HOST, thing);
}

/* A port that its host says is up, and that has left the scan, is cut off from this subnet. */
static uint32_t count_links(const struct result *result, uint32_t side, const struct node *adapter)
{
    const struct fabric *fabric = result_fabric(result, side);
    uint32_t count = 0;
    if (adapter->is_pasted && fabric->has_scan &&
        fabric_has_scanned(result_fabric(result, other_side(side)), adapter->guid))
        return 0;
    NODE_EACH_PORT (fabric, adapter, port)
        count +=
            fabric_port(fabric, port)->peer != NONE || port_is_blind(fabric_port(fabric, port));
    return count;
}

static bool has_unproven_link(const struct census *census, const struct result *result,
                              const struct node *adapter)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    NODE_EACH_PORT (before, adapter, port) {
        uint64_t key = key_in_subnet(result, port_ref_key((struct port_ref){BEFORE, port}));
        if (fabric_port(before, port)->peer != NONE && !index_map_has(&census->gone_ports, key))
            return true;
    }
    return false;
}

/* An adapter stays its host's when it is renamed or exchanged. */
static void compare_links(const struct census *census, const struct host *host,
                          const struct result *result, struct links *links)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    const struct fabric *after = result_fabric(result, AFTER);
    const uint32_t *adapters = NULL;
    uint32_t had = 0;
    uint32_t has = 0;
    for (uint32_t i = find_adapters(host, result, BEFORE, &adapters); i-- > 0;) {
        const struct node *twin = match_twin_node(&result->match, BEFORE, adapters[i]);
        had += count_links(result, BEFORE, fabric_node(before, adapters[i]));
        if (twin && (!host->name || !span_equals(node_host(twin), host->name)))
            has += count_links(result, AFTER, twin);
        links->may_be_unseen |= has_unproven_link(census, result, fabric_node(before, adapters[i]));
    }
    for (uint32_t i = find_adapters(host, result, AFTER, &adapters); i-- > 0;)
        has += count_links(result, AFTER, fabric_node(after, adapters[i]));
    links->left += has;
    links->are_fewer |= has < had;
    links->may_be_unseen |= !had && fabric_is_partial(after) && result == host->result;
}

static struct links find_links(const struct census *census, const struct host *host)
{
    struct links links = {0};
    ARRAY_EACH (const struct result, result, census->assessment->results) {
        if (result_has_expectation(result)) {
            compare_links(census, host, result, &links);
            continue;
        }
        const struct fabric *fabric = result_fabric(result, AFTER);
        const uint32_t *adapters = NULL;
        uint32_t count = 0;
        for (uint32_t i = find_adapters(host, result, AFTER, &adapters); i-- > 0;)
            count += count_links(result, AFTER, fabric_node(fabric, adapters[i]));
        if (result_is_unobserved(result)) {
            links.may_be_unseen |= count > 0;
        } else {
            links.left += count;
            /* One host's paste may show only some of its ports; one of many hosts shows all. */
            links.may_be_unseen |= !fabric->has_scan
                                       ? result_site(result, AFTER)->things[THING_HOST].count < 2
                                       : !fabric_is_fully_seen(fabric);
        }
    }
    return links;
}

static bool has_kind(const struct host *host, enum shortfall_kind kind)
{
    return host->kinds >> kind & 1;
}

static void count_host(struct host_count *count, const struct host *host)
{
    ++*(host->name ? &count->hosts : &count->adapters);
}

/* Most hosts only lie below thinner uplinks, and one link of theirs settles it. */
static bool only_shares_uplinks(const struct host *host)
{
    const struct result *result = host->result;
    const struct port *now =
        host->kinds == 1U << SHORTFALL_UPLINKS ? result_port_on(result, host->port, AFTER) : NULL;
    return now && now->peer != NONE && !result_is_unobserved(result);
}

static void judge_host(const struct census *census, struct host *host)
{
    struct impact *impact = &census->assessment->impact;
    if (only_shares_uplinks(host)) {
        count_host(&impact->sharing, host);
        host->loss = HOST_LOSS_COUNT;
        return;
    }
    struct links links = find_links(census, host);
    /* A new link makes up for a lost one, as when a new adapter is cabled to another port. */
    bool has_less =
        has_kind(host, SHORTFALL_OWN) || (has_kind(host, SHORTFALL_LINK_GONE) && links.are_fewer);
    host->loss = links.left || links.may_be_unseen ? HOST_REDUCED : HOST_CUT_OFF;
    if (links.left && has_kind(host, SHORTFALL_UPLINKS))
        count_host(&impact->sharing, host);
    if (!links.left && links.may_be_unseen && has_kind(host, SHORTFALL_UNSEEN))
        count_host(&impact->unseen, host);
    if (!has_less) {
        host->loss = HOST_LOSS_COUNT;
        return;
    }
    struct host_group *group = &(host->fails ? impact->failing : impact->allowed)[host->loss];
    impact->guessed += host->fails && !host->is_proven;
    if (host->name)
        *ARRAY_PUSH(group->names) = host->name;
    else
        group->adapters++;
}

struct reach *host_impact_assess(struct assessment *assessment)
{
    struct census census = {assessment,
                            .reaches = allocate(assessment->incidents.count, sizeof(struct reach))};
    ARRAY_EACH (const struct result, result, assessment->results) {
        AUTO_FREE shortfall_array shortfalls = bandwidth_find_shortfalls(result);
        ARRAY_EACH (const struct shortfall, shortfall, shortfalls)
            note_shortfall(&census, result, shortfall);
    }
    ARRAY_EACH (struct host, host, census.hosts)
        judge_host(&census, host);
    ARRAY_EACH (const struct harm, harm, census.harms) {
        const struct host *host = &census.hosts.items[harm->host];
        struct incident *incident = assessment->incidents.items[harm->incident];
        if (host->loss == HOST_LOSS_COUNT)
            continue;
        census.reaches[harm->incident].hosts[host->loss]++;
        if (host->name && host->fails && !incident->is_waived)
            *ARRAY_PUSH(incident->harmed[host->loss]) = host->name;
    }
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        names_sort(&assessment->impact.failing[loss].names);
        names_sort(&assessment->impact.allowed[loss].names);
    }
    free(census.hosts.items);
    free(census.harms.items);
    index_map_release(&census.host_by_key);
    index_map_release(&census.harm_by_key);
    index_map_release(&census.gone_ports);
    return census.reaches;
}
