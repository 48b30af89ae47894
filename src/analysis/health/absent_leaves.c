/* A leaf that is off is in no scan. It shows as a pod: hosts that share their leaves, and all reach
 * fewer of them than their family does elsewhere. */
#include "src/analysis/health/free_ports.h"
#include "src/analysis/health/host_survey.h"
#include "src/base/disjoint_sets.h"

struct pod {
    index_array hosts, leaves;
};

struct search {
    struct host_survey *survey;
    const struct site *site;
    struct index_map full_host; /* of each family: one that reaches all the leaves that it should */
    struct leaf_hosts {
        uint32_t full, lacking;
        uint32_t full_host; /* one of the former */
    } * on_leaf;
    ARRAY(struct pod) pods;
};

static struct surveyed_host *host_at(const struct search *search, uint32_t index)
{
    return &search->survey->hosts.items[index];
}

/* A pod can be most of its family, so the measure is the best that a quarter of the family has. */
static void find_full_hosts(struct search *search)
{
    struct tally shapes = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t index = 0; index < search->survey->hosts.count; index++) {
            const struct surveyed_host *host = host_at(search, index);
            uint64_t shape = hash_mix(host->leaf_count, host->cables);
            if (pass == 0) {
                tally_add(&shapes, host->family, shape);
                continue;
            }
            struct majority alike = tally_majority(&shapes, host->family);
            alike.votes = tally_votes(&shapes, host->family, shape);
            if (host->leaf_count > 1 && majority_is_clear(alike, HOST_PEERS_MIN, 25) &&
                host_at(search, index_map_claim(&search->full_host, host->family, index))->cables <
                    host->cables)
                index_map_set(&search->full_host, host->family, index);
        }
    }
    tally_release(&shapes);
}

/* NULL for a family whose hosts have one leaf each, or no usual number. */
static const struct surveyed_host *full_host_like(const struct search *search,
                                                  const struct surveyed_host *host)
{
    uint32_t index = index_map_get(&search->full_host, host->family);
    return index == NONE ? NULL : host_at(search, index);
}

static bool lacks_leaf(const struct search *search, const struct surveyed_host *host)
{
    const struct surveyed_host *full = full_host_like(search, host);
    return full && host->leaf_count < full->leaf_count && host->cables < full->cables;
}

static void count_hosts_on_leaves(struct search *search)
{
    for (uint32_t index = 0; index < search->survey->hosts.count; index++) {
        const struct surveyed_host *host = host_at(search, index);
        bool is_lacking = lacks_leaf(search, host);
        for (uint32_t i = full_host_like(search, host) ? host->leaf_count : 0; i-- > 0;) {
            struct leaf_hosts *on = &search->on_leaf[leaves_of_host(search->survey, host)[i]];
            on->lacking += is_lacking;
            on->full += !is_lacking;
            on->full_host = is_lacking ? on->full_host : index;
        }
    }
}

/* A majority, since a host of another pod may have one cable astray. */
static bool is_of_pod(const struct search *search, uint32_t leaf)
{
    return search->on_leaf[leaf].lacking > search->on_leaf[leaf].full;
}

/* Joins the host's leaves that are of a pod. Returns one of them, or NONE. */
static uint32_t join_leaves(const struct search *search, const struct surveyed_host *host,
                            uint32_t *sets)
{
    uint32_t first = NONE;
    for (uint32_t i = lacks_leaf(search, host) ? host->leaf_count : 0; i-- > 0;) {
        uint32_t leaf = leaves_of_host(search->survey, host)[i];
        if (is_of_pod(search, leaf)) {
            first = first == NONE ? leaf : first;
            sets_join(sets, first, leaf);
        }
    }
    return first;
}

static void find_pods(struct search *search)
{
    uint32_t node_count = search->site->fabric->nodes.count;
    uint32_t *sets = sets_create(node_count);
    struct index_map pod_of_set = {0};
    ARRAY_EACH (const struct surveyed_host, host, search->survey->hosts)
        join_leaves(search, host, sets);
    for (uint32_t leaf = 0; leaf < node_count; leaf++) {
        if (!is_of_pod(search, leaf))
            continue;
        uint32_t pod = index_map_claim(&pod_of_set, sets_find(sets, leaf), search->pods.count);
        if (pod == search->pods.count)
            (void)ARRAY_PUSH(search->pods);
        *ARRAY_PUSH(search->pods.items[pod].leaves) = leaf;
    }
    for (uint32_t host = 0; search->pods.count && host < search->survey->hosts.count; host++) {
        uint32_t leaf = join_leaves(search, host_at(search, host), sets);
        if (leaf != NONE)
            *ARRAY_PUSH(
                search->pods.items[index_map_get(&pod_of_set, sets_find(sets, leaf))].hosts) = host;
    }
    index_map_release(&pod_of_set);
    free(sets);
}

/* The leaves of a full host that shares a spine with `sibling`; none without one. */
static struct leaf_list leaves_next_door(const struct search *search, uint32_t sibling)
{
    const struct fabric *fabric = search->site->fabric;
    NODE_EACH_PORT (fabric, fabric_node(fabric, sibling), uplink) {
        uint32_t spine = far_end_of_cable(search->site, uplink);
        if (spine == NONE || fabric_node(fabric, spine)->tier < 2)
            continue;
        NODE_EACH_PORT (fabric, fabric_node(fabric, spine), port) {
            uint32_t leaf = far_end_of_cable(search->site, port);
            if (leaf != NONE && search->on_leaf[leaf].full && !is_of_pod(search, leaf)) {
                const struct surveyed_host *host = host_at(search, search->on_leaf[leaf].full_host);
                return (struct leaf_list){leaves_of_host(search->survey, host), host->leaf_count};
            }
        }
    }
    return (struct leaf_list){NULL, 0};
}

/* The rails of a full host that no host of the pod has. None unless they add up. */
static void name_rails(const struct search *search, const struct pod *pod,
                       const struct surveyed_host *full, struct absent_leaves *facts)
{
    const struct site *site = search->site;
    struct index_map present = {0};
    text_array rails = {0};
    ARRAY_EACH (const uint32_t, host, pod->hosts) {
        THING_EACH_MEMBER (site, THING_HOST, *host, adapter)
            index_map_claim(&present, hash_text(fabric_node(site->fabric, *adapter)->device), 0);
    }
    THING_EACH_MEMBER (site, THING_HOST, site_thing(site, THING_HOST, full->adapter), adapter) {
        const char *rail = site_rail_of_adapter(site, *adapter);
        if (rail && index_map_get(&present, hash_text(rail)) == NONE)
            *ARRAY_PUSH(rails) = rail;
    }
    if (rails.count == facts->usual_cables - facts->cables) {
        facts->rails = arena_copy(&search->survey->health->result->arena, rails.items,
                                  rails.count * sizeof *rails.items);
        facts->rail_count = rails.count;
    }
    free(rails.items);
    index_map_release(&present);
}

static int compare_by_host(const void *left, const void *right, void *result)
{
    return strverscmp(result_node(result, *(const struct port_ref *)left)->host,
                      result_node(result, *(const struct port_ref *)right)->host);
}

/* Its ports are one of each host: the absent leaves have none to name. */
static void report_pod(const struct search *search, const struct pod *pod,
                       struct absent_leaves facts, const struct free_ports *above)
{
    struct health *health = search->survey->health;
    struct arena *arena = &health->result->arena;
    ARRAY(struct port_ref) ports = {0};
    ARRAY_EACH (const uint32_t, index, pod->hosts) {
        struct surveyed_host *host = host_at(search, *index);
        host->absent_cables = facts.usual_cables - facts.cables;
        *ARRAY_PUSH(ports) =
            (struct port_ref){health->side, fabric_node(health->fabric, host->adapter)->first_port};
    }
    qsort_r(ports.items, ports.count, sizeof *ports.items, compare_by_host, health->result);
    facts.sibling_count = pod->leaves.count;
    facts.siblings = arena_copy(arena, pod->leaves.items, pod->leaves.count * sizeof(uint32_t));
    facts.spine_count = above->spines.count;
    facts.spines = arena_copy(arena, above->spines.items, above->spines.count * sizeof(uint32_t));
    if (above->numbers.count == above->expected) {
        facts.free_number_count = above->numbers.count;
        facts.free_numbers = arena_copy(arena, above->numbers.items, above->numbers.count);
    }
    struct finding finding =
        finding_of_ports(health->result, CLASS_SWITCH_ABSENT, ports.items, ports.count);
    finding.is_guess = true;
    finding.facts.absent_leaves = arena_copy(arena, &facts, sizeof facts);
    finding_cite_own(health->result, &finding, ports.items[0]);
    health_add(health, finding, fabric_node(health->fabric, facts.spines[0])->origin);
    free(ports.items);
}

/* A pod with half of the leaves, or fewer, may be half built or of another kind. That takes a gap
 * on the spines, or else just one leaf lacking from what nearly all hosts have. */
static bool is_convincing(const struct search *search, const struct pod *pod,
                          const struct surveyed_host *best, uint32_t absent,
                          const struct free_ports *above)
{
    /* The leaf may be there, with all its host links down or its adapters unnamed. */
    if (!above->are_enough || (above->has_unclaimed_leaf && above->numbers.count < above->expected))
        return false;
    if (absent < pod->leaves.count)
        return true;
    return has_usual_model(search->survey, best) &&
           (above->numbers.count == above->expected ||
            (above->numbers.count > above->expected && pod->leaves.count > 1) ||
            (absent == 1 && is_below_peers(&search->survey->cables, best->family, best->cables,
                                           HOST_PEERS_MIN, HOST_PEERS_PERCENT)));
}

static void check_pod(const struct search *search, const struct pod *pod)
{
    const struct surveyed_host *best = NULL;
    bool has_leaf_to_itself = false;
    ARRAY_EACH (const uint32_t, host, pod->hosts)
        best =
            best && best->cables >= host_at(search, *host)->cables ? best : host_at(search, *host);
    ARRAY_EACH (const uint32_t, leaf, pod->leaves)
        has_leaf_to_itself |= !search->on_leaf[*leaf].full;
    const struct surveyed_host *full = best ? full_host_like(search, best) : NULL;
    if (!full || !has_leaf_to_itself || pod->hosts.count < HOST_PEERS_MIN ||
        pod->leaves.count >= full->leaf_count)
        return;
    struct absent_leaves facts = {.count = full->leaf_count - pod->leaves.count,
                                  .cables = best->cables,
                                  .usual_cables = full->cables};
    struct free_ports above =
        find_free_ports(search->site, (struct leaf_list){pod->leaves.items, pod->leaves.count},
                        leaves_next_door(search, pod->leaves.items[0]), facts.count);
    if (is_convincing(search, pod, best, facts.count, &above)) {
        name_rails(search, pod, full, &facts);
        report_pod(search, pod, facts, &above);
    }
    free(above.spines.items);
    free(above.numbers.items);
}

void check_absent_leaves(struct host_survey *survey)
{
    struct search search = {.survey = survey, .site = survey->health->site};
    find_full_hosts(&search);
    if (search.full_host.count) {
        search.on_leaf = allocate(search.site->fabric->nodes.count, sizeof *search.on_leaf);
        count_hosts_on_leaves(&search);
        find_pods(&search);
    }
    ARRAY_EACH (struct pod, pod, search.pods) {
        check_pod(&search, pod);
        free(pod->hosts.items);
        free(pod->leaves.items);
    }
    free(search.pods.items);
    free(search.on_leaf);
    index_map_release(&search.full_host);
}
