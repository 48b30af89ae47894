/* Hosts with fewer links than the rest of their family. */
#include "src/analysis/health/host_survey.h"

static uint16_t model_of(const struct host_survey *survey, const struct surveyed_host *host)
{
    return fabric_node(survey->health->fabric, host->adapter)->device_id;
}

bool has_usual_model(const struct host_survey *survey, const struct surveyed_host *host)
{
    return tally_majority(&survey->models, host->family).value == model_of(survey, host);
}

static void survey_host(struct host_survey *survey, uint32_t index, uint32_t *last_host_of_leaf)
{
    const struct site *site = survey->health->site;
    const struct fabric *fabric = site->fabric;
    struct surveyed_host host = {.adapter = *site_members(site, THING_HOST, index),
                                 .cables = site_cables_of_host(site, index),
                                 .first_leaf = survey->leaves.count};
    host.family = fabric_node(fabric, host.adapter)->family;
    THING_EACH_MEMBER (site, THING_HOST, index, adapter) {
        NODE_EACH_PORT (fabric, fabric_node(fabric, *adapter), port) {
            if (fabric_port(fabric, port)->peer_kind != KIND_SWITCH)
                continue;
            uint32_t leaf = site_box(site, fabric_port(fabric, port)->peer_node);
            if (last_host_of_leaf[leaf] != index)
                *ARRAY_PUSH(survey->leaves) = leaf;
            last_host_of_leaf[leaf] = index;
        }
    }
    host.leaf_count = survey->leaves.count - host.first_leaf;
    *ARRAY_PUSH(survey->hosts) = host;
    if (host.cables) {
        tally_add(&survey->cables, host.family, host.cables);
        tally_add(&survey->models, host.family, model_of(survey, &host));
    }
}

static bool shares_leaf_with_full_host(const struct host_survey *survey,
                                       const struct surveyed_host *host, uint64_t usual)
{
    const struct site *site = survey->health->site;
    for (uint32_t i = 0; i < host->leaf_count; i++) {
        const struct node *leaf = fabric_node(site->fabric, leaves_of_host(survey, host)[i]);
        NODE_EACH_PORT (site->fabric, leaf, port) {
            uint32_t far = far_end_of_cable(site, port);
            uint32_t other = far == NONE ? NONE : site_thing(site, THING_HOST, far);
            if (other != NONE && survey->hosts.items[other].cables >= usual)
                return true;
        }
    }
    return false;
}

/* Login and storage hosts can be named like the compute hosts. They have other adapters, or one or
 * two links to leaves of their own. */
static bool is_of_another_kind(const struct host_survey *survey, const struct surveyed_host *host,
                               uint64_t usual)
{
    return !has_usual_model(survey, host) ||
           (host->cables <= 2 && !shares_leaf_with_full_host(survey, host, usual));
}

static void check_adapters(struct host_survey *survey, const struct surveyed_host *host)
{
    if (!host->cables ||
        !is_below_peers(&survey->cables, host->family, host->cables + host->absent_cables,
                        HOST_PEERS_MIN, HOST_PEERS_PERCENT))
        return;
    struct majority usual = tally_majority(&survey->cables, host->family);
    bool is_far_below = host->cables * UINT64_C(2) < usual.value ||
                        !majority_is_clear(usual, HOST_PEERS_MIN, HOST_PEERS_PERCENT);
    if (is_far_below && !host->absent_cables && is_of_another_kind(survey, host, usual.value))
        return;
    struct finding *finding = health_add_node(survey->health, CLASS_ADAPTERS_FEWER, host->adapter);
    finding->subject = (struct subject){.kind = SUBJECT_THING, .thing_kind = THING_HOST};
    mark_guess(finding, host->cables, (uint32_t)usual.value, usual);
}

void check_hosts(struct health *health)
{
    struct host_survey survey = {.health = health};
    uint32_t *last_host_of_leaf = allocate_indexes(health->fabric->nodes.count);
    for (uint32_t host = 0; host < health->site->things[THING_HOST].count; host++)
        survey_host(&survey, host, last_host_of_leaf);
    free(last_host_of_leaf);
    check_absent_leaves(&survey);
    ARRAY_EACH (const struct surveyed_host, host, survey.hosts)
        check_adapters(&survey, host);
    free(survey.hosts.items);
    free(survey.leaves.items);
    tally_release(&survey.cables);
    tally_release(&survey.models);
}
