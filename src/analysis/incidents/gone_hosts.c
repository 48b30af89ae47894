/* Hosts that are off are one incident, unless they fell hours apart. */
#include "src/analysis/incidents/grouping.h"
#include "src/analysis/incidents/incidents.h"
#include "src/fabric/readings.h"
#include "src/site/names.h"

/* An adapter that vanished with its only cable may be a host or a cable. So many cables do not fail
 * together. */
enum { DARK_ADAPTERS_MIN = 4 };

/* A host, or an adapter that names none, of which nothing is seen alive. */
struct gone_host {
    struct port_ref adapter; /* the first */
    uint32_t leaf;           /* of one lost link; or NONE */
    uint32_t cables;
    int64_t time;
    uint32_t incident;
    bool has_enabled_port, is_training;
};

struct survey {
    struct grouping *grouping;
    ARRAY(struct gone_host) hosts;
    struct index_map by_key;
    uint32_t *host_of;    /* for each adapter of BEFORE that has lost a link; else NONE */
    uint32_t *dark_links; /* for each switch, those that it has lost to any of the hosts */
    bool *is_alive;       /* for each of BEFORE's hosts */
};

static bool adapter_is_alive(const struct result *result, uint32_t adapter)
{
    /* A host that could run ibstat is not off. */
    return result->match.node_twin[BEFORE][adapter] != NONE ||
           reading_of_guid(result_fabric(result, AFTER),
                           fabric_node(result_fabric(result, BEFORE), adapter)->guid,
                           READING_OWN_STATE);
}

static bool *find_living_hosts(const struct result *result)
{
    const struct site *site = result_site(result, BEFORE);
    const struct fabric *after = result_fabric(result, AFTER);
    bool *is_alive = allocate(site->things[THING_HOST].count, sizeof *is_alive);
    for (uint32_t index = 0; index < after->nodes.count; index++) {
        /* By its old name, since a host that lost a cable may have been renamed as well. */
        uint32_t old = result->match.node_twin[AFTER][index];
        uint32_t host = old != NONE ? site_thing(site, THING_HOST, old)
                                    : site_find_host(site, node_host(fabric_node(after, index)));
        if (host != NONE)
            is_alive[host] = true;
    }
    return is_alive;
}

/* The adapter of BEFORE that a finding says is gone, or has lost a link; else NONE. */
static uint32_t adapter_of(const struct result *result, const struct finding *finding)
{
    for (unsigned end = 0; class_has(finding->class, TRAIT_ABSENCE) && finding->port_count &&
                           end < (finding->subject.kind == SUBJECT_LINK ? 2U : 1U);
         end++) {
        struct port_ref ref = finding_end(result, finding, end);
        if (ref.side == BEFORE && ref.port != NONE &&
            result_node(result, ref)->kind == KIND_ADAPTER)
            return result_port(result, ref)->node;
    }
    return NONE;
}

static void note_loss(struct survey *survey, const struct finding *finding, uint32_t adapter)
{
    const struct result *result = survey->grouping->result;
    const struct site *site = result_site(result, BEFORE);
    uint32_t thing = site_thing(site, THING_HOST, adapter);
    survey->is_alive = survey->is_alive ? survey->is_alive : find_living_hosts(result);
    if (adapter_is_alive(result, adapter) || (thing != NONE && survey->is_alive[thing]))
        return;
    struct port_ref first = result_node_ref(result, BEFORE, adapter);
    uint32_t index = index_map_claim(&survey->by_key, thing == NONE ? hash_mix(1, adapter) : thing,
                                     survey->hosts.count);
    if (index == survey->hosts.count)
        *ARRAY_PUSH(survey->hosts) = (struct gone_host){first, .leaf = NONE, .incident = NONE};
    struct gone_host *host = &survey->hosts.items[index];
    host->adapter.port = MIN(host->adapter.port, first.port);
    host->cables += survey->host_of[adapter] == NONE ? site_cables_of_node(site, adapter) : 0;
    survey->host_of[adapter] = index;
    if (finding->class != CLASS_LINK_LOST)
        return;
    const struct port *end = result_port(result, finding->ports[0]);
    host->leaf = end->node == adapter ? end->peer_node : end->node;
    host->time = MAX(host->time, loss_time(result, finding));
    host->has_enabled_port |= !loss_is_disabled(result, finding);
    host->is_training |= loss_is_training(result, finding);
    survey->dark_links[host->leaf]++;
}

/* Two cables of one host do not fail together. A log may name no cable at all. */
static bool is_surely_off(const struct gone_host *host)
{
    return host->cables != 1;
}

static bool is_likely_off(const struct survey *survey, const struct gone_host *host)
{
    return is_surely_off(host) || survey->dark_links[host->leaf] >= DARK_ADAPTERS_MIN;
}

static void join_wave(struct survey *survey, const struct wave *wave)
{
    const struct result *result = survey->grouping->result;
    uint32_t dark = 0;
    uint32_t likely = 0;
    for (uint32_t i = 0; i < wave->count; i++) {
        dark += !is_surely_off(&survey->hosts.items[wave->items[i]]);
        likely += is_likely_off(survey, &survey->hosts.items[wave->items[i]]);
    }
    if (dark < DARK_ADAPTERS_MIN && likely < 2)
        return;
    uint32_t index = incident_of_set(survey->grouping, CAUSE_HOST_OFF, NOWHERE,
                                     (struct extent){.kind = EXTENT_HOSTS});
    struct incident *incident = &result->incidents.items[index];
    struct extent *extent = &incident->extent;
    for (uint32_t i = 0; i < wave->count; i++) {
        struct gone_host *host = &survey->hosts.items[wave->items[i]];
        const char *rack = result_rack(result, host->adapter);
        if (dark < DARK_ADAPTERS_MIN && !is_likely_off(survey, host))
            continue;
        host->incident = index;
        extent->name = incident->subject.port == NONE || extent->name == rack ? rack : NULL;
        incident->subject = incident->subject.port == NONE ? host->adapter : incident->subject;
        extent->may_be_unplugged |= !is_surely_off(host);
        ++*(result_thing(result, THING_HOST, host->adapter) == NONE ? &extent->unnamed
                                                                    : &extent->faulty);
    }
    extent->members = extent->faulty;
}

/* A single cable is left to its switch if that restarted or was exchanged, or if its port says that
 * the host has power or was turned off. */
static bool may_be_off(const struct result *result, const struct gone_host *host,
                       const struct index_map *restarted)
{
    if (is_surely_off(host) || host->leaf == NONE)
        return is_surely_off(host);
    return host->has_enabled_port && !host->is_training &&
           !result->match.is_exchanged[BEFORE][host->leaf] &&
           !index_map_has(restarted, box_key(result, result_node_ref(result, BEFORE, host->leaf)));
}

static void join_hosts(struct survey *survey)
{
    struct result *result = survey->grouping->result;
    SCOPED(index_map) restarted = find_restarted_switches(survey->grouping);
    AUTO_FREE loss_array losses = {0};
    for (uint32_t i = 0; i < survey->hosts.count; i++) {
        const struct gone_host *host = &survey->hosts.items[i];
        bool is_disabled = host->leaf != NONE && !host->has_enabled_port;
        if (may_be_off(result, host, &restarted))
            *ARRAY_PUSH(losses) = (struct loss){host->time, i, .key = is_disabled};
    }
    AUTO_FREE wave_array waves = waves_find(result, &losses, SAME_CAUSE);
    ARRAY_EACH (const struct wave, wave, waves)
        join_wave(survey, wave);
}

static void claim(struct survey *survey, struct finding *finding, struct gone_host *host)
{
    const struct result *result = survey->grouping->result;
    if (host->incident == NONE && is_surely_off(host))
        host->incident = incident_of_thing(survey->grouping, CAUSE_HOST_OFF,
                                           port_ref_key(host->adapter), host->adapter);
    if (host->incident == NONE)
        return;
    finding->incident = host->incident;
    finding->fate = is_surely_off(host) ? CAUSE_HOST_OFF : CAUSE_CABLES;
    finding->thing_guid = is_surely_off(host)
                              ? result_port(result, host->adapter)->guid
                              : fabric_node(result_fabric(result, BEFORE), host->leaf)->guid;
}

void group_gone_hosts(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    uint32_t nodes = result_fabric(result, BEFORE)->nodes.count;
    if (!result_has_expectation(result) || !result_has_both_scans(result))
        return;
    struct survey survey = {grouping, .host_of = allocate_indexes(nodes),
                            .dark_links = allocate(nodes, sizeof(uint32_t))};
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (class_has(finding->class, TRAIT_PROVEN) && adapter_of(result, finding) != NONE)
            note_loss(&survey, finding, adapter_of(result, finding));
    }
    if (survey.hosts.items) {
        join_hosts(&survey);
        POINTER_EACH (struct finding, finding, grouping->open) {
            uint32_t adapter = adapter_of(result, finding);
            if (adapter != NONE && survey.host_of[adapter] != NONE)
                claim(&survey, finding, &survey.hosts.items[survey.host_of[adapter]]);
        }
    }
    free(survey.hosts.items);
    free(survey.host_of);
    free(survey.dark_links);
    free(survey.is_alive);
    index_map_release(&survey.by_key);
}
