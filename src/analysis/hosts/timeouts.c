/* Jobs whose retries ran out: whom they name, and what is known to be wrong on the way there. */
#include "src/analysis/hosts/hosts.h"
#include "src/base/stored_hash.h"
#include "src/site/host_way.h"

/* A subnet manager keeps its LIDs for long, but not for ever. */
#define LID_LIFETIME DAY

/* Each takes two walks through the fabric. */
enum { PATHS_SEARCHED = 64 };

struct search {
    struct result *result;
    struct index_map by_lid, by_pair; /* the first has the side in its keys */
    uint32_t known_findings, paths;
};

static void index_lids(struct search *search)
{
    for (uint32_t side = BEFORE; side <= AFTER; side++) {
        const struct fabric *fabric = result_fabric(search->result, side);
        for (uint32_t index = 0; index < fabric->ports.count; index++) {
            const struct port *port = fabric_port(fabric, index);
            bool owns_lid = lid_is_valid(port->lid) && !port_is_unlinked(port) &&
                            (port->node < fabric->scanned_count || !fabric->has_scan) &&
                            site_connector(result_site(search->result, side), index) == index;
            for (unsigned i = 0; owns_lid && i < 1U << port->lmc; i++)
                index_map_claim_uniquely(&search->by_lid, hash_mix(side, port->lid + i), index);
        }
    }
}

static bool is_of_that_time(const struct result *result, uint32_t side,
                            const struct host_entry *entry)
{
    struct timestamp taken = result->snapshots[side]->time;
    return !host_entry_is_dated(entry) || !taken.basis ||
           llabs(taken.utc - entry->reading->time) <= LID_LIFETIME;
}

static void resolve_lid(const struct search *search, struct timeout_facts *facts)
{
    const struct result *result = search->result;
    uint32_t ports[2] = {NONE, NONE};
    bool fits[2] = {false, false};
    for (uint32_t side = result_first_side(result); side <= AFTER; side++) {
        ports[side] = index_map_get(&search->by_lid, hash_mix(side, facts->lid));
        fits[side] = ports[side] < AMBIGUOUS && is_of_that_time(result, side, facts->first);
    }
    bool are_both = ports[BEFORE] < AMBIGUOUS && ports[AFTER] < AMBIGUOUS;
    bool do_agree = are_both && result->match.port_twin[BEFORE][ports[BEFORE]] == ports[AFTER];
    /* Every subnet uses the same LIDs. */
    bool knows_subnet = result->case_file->subnets.count == 1 || entry_has_port(facts->first);
    facts->peer_side = !do_agree && !fits[BEFORE];
    if (knows_subnet && (do_agree || fits[BEFORE] != fits[AFTER]))
        facts->peer = ports[facts->peer_side];
    else if (MIN(ports[BEFORE], ports[AFTER]) < AMBIGUOUS)
        facts->knowledge = PEER_LID_MAY_HAVE_MOVED;
}

static void resolve_host(const struct result *result, struct timeout_facts *facts)
{
    facts->peer_side = facts->first->peer_adapter[BEFORE] == NONE;
    uint32_t adapter = facts->first->peer_adapter[facts->peer_side];
    if (adapter != NONE)
        facts->peer = fabric_node(result_fabric(result, facts->peer_side), adapter)->first_port;
}

/* From one adapter, or from all of its host. NULL for NONE. The caller frees it. */
static uint32_t *hops_from(const struct site *site, uint32_t adapter, bool is_whole_host)
{
    uint32_t host = adapter != NONE && is_whole_host ? site_thing(site, THING_HOST, adapter) : NONE;
    if (host != NONE)
        return hops_from_nodes(site->fabric, site_members(site, THING_HOST, host),
                               site_size(site, THING_HOST, host));
    return adapter == NONE ? NULL : hops_from_nodes(site->fabric, &adapter, 1);
}

/* Without a path, only a fault at either end is known to be on the way. */
static bool lies_between(const struct result *result, const struct finding *finding,
                         uint32_t *const hops[2], uint32_t length)
{
    bool is_on_path = length != NONE && finding->port_count;
    for (unsigned i = 0; i < finding->port_count; i++) {
        const struct port *port =
            result_port_on(result, finding->ports[i], result_first_side(result));
        if (!port)
            return false;
        uint32_t node = port->node;
        if ((hops[0] && !hops[0][node]) || (hops[1] && !hops[1][node]))
            return true;
        is_on_path =
            is_on_path && hops[0] && hops[1] && (uint64_t)hops[0][node] + hops[1][node] == length;
    }
    /* A fault at one port of a switch may be on the way to any other host. */
    return is_on_path && (finding_is_link(finding) || finding->subject.kind == SUBJECT_NODE);
}

static void find_fault_between(struct search *search, struct timeout_facts *facts)
{
    const struct result *result = search->result;
    uint32_t side = result_first_side(result);
    const struct site *site = result_site(result, side);
    const struct host_place *own = &facts->first->place;
    uint32_t peer = facts->peer == NONE || facts->peer_side != side
                        ? NONE
                        : fabric_port(site->fabric, facts->peer)->node;
    if (search->paths++ >= PATHS_SEARCHED)
        return;
    AUTO_FREE uint32_t *from_own = hops_from(site, own->adapter[side], own->port[side] == NONE);
    AUTO_FREE uint32_t *from_peer = hops_from(site, peer, !facts->lid);
    uint32_t *hops[2] = {from_own, from_peer};
    uint32_t length = NONE;
    for (uint32_t node = 0; hops[0] && hops[1] && node < site->fabric->nodes.count; node++)
        length = hops[1][node] ? length : MIN(length, hops[0][node]);
    facts->has_known_path = length != NONE;
    for (uint32_t index = 0; index < search->known_findings && facts->between == NONE; index++) {
        const struct finding *finding = &result->findings.items[index];
        if (finding->severity >= SEVERITY_WARNING && lies_between(result, finding, hops, length))
            facts->between = index;
    }
}

static void report(struct search *search, const struct host_entry *entry)
{
    struct result *result = search->result;
    const struct reading *reading = entry->reading;
    uint16_t lid = reading->kind == READING_TIMEOUT_TO_LID ? (uint16_t)reading->value.number : 0;
    struct span peer_name = span_of(entry->peer ? entry->peer : "");
    uint32_t peer = lid ? lid : stored_hash(peer_name);
    uint32_t index =
        index_map_claim(&search->by_pair, hash_mix(entry->guid, peer), result->findings.count);
    if (index < result->findings.count) {
        result->findings.items[index].amount++;
        return;
    }
    struct timeout_facts facts = {entry, .lid = lid, .peer = NONE, .between = NONE};
    if ((lid || entry->peer) && result_has_scan(result, BEFORE))
        facts.knowledge = PEER_NOT_IN_SCAN;
    if (lid)
        resolve_lid(search, &facts);
    else
        resolve_host(result, &facts);
    facts.knowledge = facts.peer == NONE ? facts.knowledge : PEER_FOUND;
    find_fault_between(search, &facts);
    struct finding finding = finding_of_entry(result, CLASS_TRANSPORT_TIMEOUT, entry);
    finding.seen_by = SEEN_BY_JOB;
    finding.amount = 1;
    if (lid)
        finding.qualifier = arena_format(&result->arena, "lid-%u", lid);
    else
        finding_qualify_by_name(result, &finding, "", peer_name);
    finding.facts.timeout = arena_copy(&result->arena, &facts, sizeof facts);
    findings_add(&result->findings, finding);
}

void find_timeouts(struct result *result)
{
    struct search search = {result, .known_findings = result->findings.count};
    ARRAY_EACH (const struct host_entry, entry, result->case_file->host_log.entries) {
        if ((entry->reading->kind != READING_TIMEOUT_TO_LID &&
             entry->reading->kind != READING_TIMEOUT_TO_HOST) ||
            entry->subnet != result->subnet || entry->link_layer == LINK_LAYER_ETHERNET ||
            (result->is_diff && !entry_is_recent(result, entry)))
            continue;
        if (!search.by_pair.count)
            index_lids(&search);
        report(&search, entry);
    }
    index_map_release(&search.by_lid);
    index_map_release(&search.by_pair);
}
