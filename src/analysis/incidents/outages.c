#include "src/analysis/incidents/outages.h"

#include "src/base/disjoint_sets.h"
#include "src/fabric/readings.h"
#include "src/site/names.h"

struct survey {
    const struct match *match;
    const struct fabric *before;
    const struct site *site;
    bool *is_missing;
    struct outage *outages;
};

static bool has_vanished(const struct survey *survey, const struct node *node)
{
    return node && survey->match->node_twin[BEFORE][node - survey->before->nodes.items] == NONE;
}

/* A region is vanished switches that were cabled together, with the vanished adapters on them. */
static uint32_t *find_regions(const struct survey *survey)
{
    const struct fabric *before = survey->before;
    uint32_t *regions = sets_create(before->nodes.count);
    for (uint32_t index = 0; index < before->nodes.count; index++) {
        const struct node *node = fabric_node(before, index);
        if (!has_vanished(survey, node))
            continue;
        NODE_EACH_PORT (before, node, port) {
            const struct node *neighbour = fabric_neighbour(before, port);
            if (!node_is_switch(neighbour) || !has_vanished(survey, neighbour))
                continue;
            sets_join(regions, index, (uint32_t)(neighbour - before->nodes.items));
            if (!node_is_switch(node))
                break; /* an adapter does not tie two switches together */
        }
    }
    return regions;
}

static bool faces_silent_port(const struct survey *survey, const struct node *node)
{
    NODE_EACH_PORT (survey->before, node, port) {
        uint32_t far = fabric_port(survey->before, port)->peer;
        const struct port *now = far == NONE ? NULL : match_twin_port(survey->match, BEFORE, far);
        if (now && now->presence == PORT_SILENT)
            return true;
    }
    return false;
}

/* Most of the fabric does not fail at once; far more likely, the scan lost its way into it. */
static bool scanner_is_cut_off(const struct survey *survey)
{
    uint32_t nodes = 0;
    uint32_t switches = 0;
    ARRAY_EACH (const struct node, node, survey->before->nodes) {
        nodes += has_vanished(survey, node);
        switches += has_vanished(survey, node) && node_is_switch(node);
    }
    return !fabric_is_partial(survey->match->fabric[AFTER]) &&
           nodes * 2 > survey->before->nodes.count &&
           switches * 2 > survey->before->counts.switches;
}

static void explain_regions(struct survey *survey)
{
    const struct fabric *before = survey->before;
    uint32_t *regions = find_regions(survey);
    bool is_cut_off = scanner_is_cut_off(survey);
    uint32_t first_missing = NONE;
    struct outage *of_region = allocate(before->nodes.count, sizeof *of_region);
    for (uint32_t node = 0; node < before->nodes.count; node++)
        of_region[node].cause = CAUSE_COUNT;
    for (uint32_t index = 0; index < before->nodes.count; index++) {
        const struct node *node = fabric_node(before, index);
        struct outage *region = &of_region[sets_find(regions, index)];
        if (node_is_switch(node) && survey->is_missing[index] && region->cause >= CAUSE_SILENT) {
            first_missing = MIN(first_missing, index);
            *region = is_cut_off ? (struct outage){CAUSE_CUT_OFF, first_missing}
                                 : (struct outage){CAUSE_SWITCH_OFF, index};
        } else if (region->cause == CAUSE_COUNT && has_vanished(survey, node) &&
                   faces_silent_port(survey, node)) {
            *region = (struct outage){CAUSE_SILENT, index};
        }
    }
    for (uint32_t node = 0; node < before->nodes.count; node++)
        survey->outages[node] = of_region[sets_find(regions, node)];
    free(of_region);
    free(regions);
}

bool outages_adapter_is_alive(const struct result *result, uint32_t adapter)
{
    /* A host that could run ibstat is not off. */
    return result->match.node_twin[BEFORE][adapter] != NONE ||
           reading_of_guid(result_fabric(result, AFTER),
                           fabric_node(result_fabric(result, BEFORE), adapter)->guid,
                           READING_OWN_STATE);
}

bool *outages_find_living_hosts(const struct result *result)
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

struct host {
    uint32_t lost_cables;
    bool is_alive;
};

/* Two cables of one host do not fail together: when all of its adapters are gone, the host is. */
static void explain_hosts(const struct result *result, struct survey *survey)
{
    const struct fabric *before = survey->before;
    struct host *hosts = allocate(before->nodes.count, sizeof *hosts);
    uint32_t *host_of = allocate_indexes(before->nodes.count);
    uint32_t *first_of_host = allocate_indexes(survey->site->things[THING_HOST].count);
    bool *is_seen = outages_find_living_hosts(result);
    for (uint32_t index = 0; index < before->nodes.count; index++) {
        const struct node *node = fabric_node(before, index);
        if (!survey->is_missing[index] || node->kind != KIND_ADAPTER ||
            survey->outages[index].cause != CAUSE_COUNT)
            continue;
        uint32_t host = site_thing(survey->site, THING_HOST, index);
        host_of[index] =
            host == NONE ? index : (first_of_host[host] = MIN(first_of_host[host], index));
        hosts[host_of[index]].lost_cables += site_cables_of_node(survey->site, index);
        hosts[host_of[index]].is_alive |=
            outages_adapter_is_alive(result, index) || (host != NONE && is_seen[host]);
    }
    for (uint32_t index = 0; index < before->nodes.count; index++) {
        if (host_of[index] != NONE && hosts[host_of[index]].lost_cables > 1 &&
            !hosts[host_of[index]].is_alive)
            survey->outages[index] = (struct outage){CAUSE_HOST_OFF, host_of[index]};
    }
    free(is_seen);
    free(first_of_host);
    free(host_of);
    free(hosts);
}

struct outage *outages_find(const struct result *result)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    struct survey survey = {&result->match, before, result_site(result, BEFORE),
                            allocate(before->nodes.count, sizeof(bool)),
                            allocate(before->nodes.count, sizeof(struct outage))};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->class == CLASS_NODE_MISSING)
            survey.is_missing[result_port(result, finding->ports[0])->node] = true;
    }
    explain_regions(&survey);
    explain_hosts(result, &survey);
    free(survey.is_missing);
    return survey.outages;
}
