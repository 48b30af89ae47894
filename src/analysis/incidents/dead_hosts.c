/* Hosts that are off are one incident, unless they fell hours apart. */
#include "src/analysis/incidents/groups.h"
#include "src/analysis/incidents/loss_states.h"
#include "src/analysis/incidents/outages.h"
#include "src/analysis/incidents/waves.h"

/* An adapter that vanished with its only cable may be a host or a cable. So many cables do not fail
 * together. */
enum { DARK_ADAPTERS_MIN = 4 };

/* A host that is off, or an adapter whose host nothing shows alive. */
struct dead_host {
    struct finding *link; /* a lost one */
    int64_t time;
    uint32_t group; /* that it joins, or NONE */
    bool is_off, is_disabled;
};

struct survey {
    struct grouping *grouping;
    ARRAY(struct dead_host) suspects;
    struct index_map by_group; /* for the hosts that are off */
    uint32_t *dark_links;      /* for each switch, those that it has lost to any suspect */
};

static bool is_dark(const struct result *result, const struct finding *link, const bool *is_alive)
{
    struct port_ref end = link->ports[1];
    uint32_t host = result_thing(result, THING_HOST, end);
    return end.side == BEFORE && result_node(result, end)->kind == KIND_ADAPTER &&
           !outages_adapter_is_alive(result, result_port(result, end)->node) &&
           (host == NONE || !is_alive[host]) && !loss_is_disabled(result, link) &&
           !loss_is_training(result, link);
}

static void find_suspects(struct survey *survey)
{
    const struct result *result = survey->grouping->result;
    bool *is_alive = NULL;
    ARRAY_EACH (struct finding *const, fault, survey->grouping->faults) {
        struct finding *link = *fault;
        const struct group *group = group_of(survey->grouping, link);
        if (link->class != CLASS_LINK_LOST || !finding_is_link(link) ||
            link->ports[0].side != BEFORE)
            continue;
        is_alive = is_alive ? is_alive : outages_find_living_hosts(result);
        if (group->cause == CAUSE_HOST_OFF) {
            uint32_t index =
                index_map_claim(&survey->by_group, link->incident, survey->suspects.count);
            if (index == survey->suspects.count)
                *ARRAY_PUSH(survey->suspects) =
                    (struct dead_host){link, TIME_UNKNOWN, NONE, true, true};
            struct dead_host *host = &survey->suspects.items[index];
            host->time = MAX(host->time, loss_time(result, link));
            host->is_disabled &= loss_is_disabled(result, link);
            survey->dark_links[result_port(result, link->ports[0])->node]++;
        } else if (group->cause == CAUSE_CABLES && !group->is_of_switch &&
                   is_dark(result, link, is_alive)) {
            *ARRAY_PUSH(survey->suspects) =
                (struct dead_host){link, loss_time(result, link), NONE, false, false};
            survey->dark_links[result_port(result, link->ports[0])->node]++;
        }
    }
    free(is_alive);
}

/* Whether it is off, or is one of many that its leaf has lost. */
static bool is_likely_off(const struct survey *survey, const struct dead_host *suspect)
{
    uint32_t leaf = result_port(survey->grouping->result, suspect->link->ports[0])->node;
    return suspect->is_off || survey->dark_links[leaf] >= DARK_ADAPTERS_MIN;
}

static void join_wave(struct survey *survey, const struct wave *wave)
{
    const struct result *result = survey->grouping->result;
    struct dead_host *suspects = survey->suspects.items;
    uint32_t dark = 0;
    uint32_t likely = 0;
    for (uint32_t i = 0; i < wave->count; i++) {
        dark += !suspects[wave->items[i].item].is_off;
        likely += is_likely_off(survey, &suspects[wave->items[i].item]);
    }
    bool takes_dark = dark >= DARK_ADAPTERS_MIN;
    if (!takes_dark && likely < 2)
        return;
    uint32_t index = group_add(survey->grouping, CAUSE_HOST_OFF, (struct port_ref){BEFORE, NONE},
                               (struct extent){.kind = EXTENT_HOSTS});
    struct group *group = &survey->grouping->groups.items[index];
    struct index_map hosts = {0};
    for (uint32_t i = 0; i < wave->count; i++) {
        struct dead_host *suspect = &suspects[wave->items[i].item];
        struct port_ref adapter = suspect->link->ports[1];
        if (!takes_dark && !is_likely_off(survey, suspect))
            continue;
        group->extent.may_be_unplugged |= !suspect->is_off;
        suspect->group = index;
        const char *rack = result_rack(result, adapter);
        if (group->subject.port == NONE) {
            group->subject = result_first_port(result, adapter);
            group->extent.name = rack;
        }
        group->extent.name = group->extent.name == rack ? rack : NULL;
        uint32_t host = result_thing(result, THING_HOST, adapter);
        if (host == NONE)
            group->extent.unnamed++;
        else
            index_map_claim(&hosts, host, 0);
    }
    group->extent.faulty = group->extent.members = hosts.count;
    index_map_release(&hosts);
}

static void join_suspects(struct survey *survey)
{
    for (int are_disabled = 0; are_disabled <= 1; are_disabled++) {
        loss_array losses = {0};
        for (uint32_t i = 0; i < survey->suspects.count; i++) {
            if (survey->suspects.items[i].is_disabled == are_disabled)
                *ARRAY_PUSH(losses) = (struct loss){survey->suspects.items[i].time, i};
        }
        wave_array waves = waves_find(&losses, SAME_CAUSE);
        ARRAY_EACH (const struct wave, wave, waves)
            join_wave(survey, wave);
        free(waves.items);
        free(losses.items);
    }
    ARRAY_EACH (struct finding *const, fault, survey->grouping->faults) {
        uint32_t host = index_map_get(&survey->by_group, (*fault)->incident);
        if (host != NONE && survey->suspects.items[host].group != NONE)
            (*fault)->incident = survey->suspects.items[host].group;
    }
    ARRAY_EACH (const struct dead_host, suspect, survey->suspects) {
        if (suspect->group != NONE)
            suspect->link->incident = suspect->group;
    }
}

void group_dead_hosts(struct grouping *grouping)
{
    if (grouping->result->snapshot_count != 2)
        return;
    struct survey survey = {
        .grouping = grouping,
        .dark_links =
            allocate(result_fabric(grouping->result, BEFORE)->nodes.count, sizeof(uint32_t))};
    find_suspects(&survey);
    if (survey.suspects.items)
        join_suspects(&survey);
    free(survey.dark_links);
    free(survey.suspects.items);
    index_map_release(&survey.by_group);
}
