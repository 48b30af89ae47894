/* Faulty cables that are all of one host, of one moment, of one module, or just one. */
#include "src/analysis/incidents/groups.h"
#include "src/analysis/incidents/waves.h"

/* The faulty cables of each host or group, as indexes of faults. */
struct bundles {
    struct index_map by_key;
    ARRAY(loss_array) lists;
};

/* Whether no earlier rule has found a larger cause for it. */
static bool is_unclaimed_cable(const struct grouping *grouping, const struct finding *finding)
{
    const struct group *group = group_of(grouping, finding);
    return group->cause == CAUSE_CABLES && !group->is_of_switch && !group->extent.kind;
}

static void bundle(struct bundles *bundles, const struct grouping *grouping, uint64_t key,
                   uint32_t fault)
{
    uint32_t index = index_map_claim(&bundles->by_key, key, bundles->lists.count);
    if (index == bundles->lists.count)
        *ARRAY_PUSH(bundles->lists) = (loss_array){0};
    *ARRAY_PUSH(bundles->lists.items[index]) =
        (struct loss){loss_time(grouping->result, grouping->faults.items[fault]), fault};
}

static struct bundles bundle_by_group(const struct grouping *grouping)
{
    struct bundles bundles = {0};
    for (uint32_t fault = 0; fault < grouping->faults.count; fault++) {
        if (is_unclaimed_cable(grouping, grouping->faults.items[fault]))
            bundle(&bundles, grouping, grouping->faults.items[fault]->incident, fault);
    }
    return bundles;
}

static void bundles_release(struct bundles *bundles)
{
    ARRAY_EACH (loss_array, list, bundles->lists)
        free(list->items);
    free(bundles->lists.items);
    index_map_release(&bundles->by_key);
}

static struct finding *cable_at(const struct grouping *grouping, const struct wave *wave,
                                uint32_t index)
{
    return grouping->faults.items[wave->items[index].item];
}

/* The host is to blame unless one of its leaves has more faulty host cables than it has. More than
 * two faulty cables that are all it has outweigh that. `counts` has those of each group. */
static void blame_host(struct grouping *grouping, const struct wave *wave, const uint32_t *counts)
{
    const struct result *result = grouping->result;
    struct port_ref adapter = cable_at(grouping, wave, 0)->ports[1];
    const struct site *site = result_site(result, adapter.side);
    uint32_t host = result_thing(result, THING_HOST, adapter);
    struct extent extent = {.kind = EXTENT_HOST,
                            .name = site_name(site, THING_HOST, host),
                            .members = site_cables_of_host(site, host),
                            .faulty = wave->count};
    uint32_t rival = 0;
    for (uint32_t i = 0; i < wave->count; i++)
        rival = MAX(rival, counts[cable_at(grouping, wave, i)->incident]);
    if (wave->count > 1 &&
        (wave->count >= rival || (wave->count > 2 && wave->count >= extent.members)))
        group_wave(grouping, wave, CAUSE_CABLES, result_first_port(result, adapter), extent);
}

void group_cables_of_host(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    struct bundles hosts = {0};
    uint32_t *counts = allocate(grouping->groups.count, sizeof *counts);
    for (uint32_t fault = 0; fault < grouping->faults.count; fault++) {
        const struct finding *finding = grouping->faults.items[fault];
        const char *host = is_unclaimed_cable(grouping, finding) && finding_is_link(finding)
                               ? result_node(result, finding->ports[1])->host
                               : NULL;
        counts[finding->incident] += host != NULL;
        if (host)
            bundle(&hosts, grouping, hash_text(host), fault);
    }
    ARRAY_EACH (loss_array, cables, hosts.lists) {
        wave_array waves = waves_find(cables, SAME_CAUSE);
        ARRAY_EACH (const struct wave, wave, waves)
            blame_host(grouping, wave, counts);
        free(waves.items);
    }
    free(counts);
    bundles_release(&hosts);
}

static void part_distant_losses(struct grouping *grouping)
{
    struct bundles groups = bundle_by_group(grouping);
    ARRAY_EACH (loss_array, cables, groups.lists) {
        wave_array waves = waves_find(cables, SAME_CAUSE);
        struct group *group = group_of(grouping, cable_at(grouping, &waves.items[0], 0));
        struct port_ref subject = group->subject;
        group->extent.is_parted = waves.count > 1;
        for (uint32_t i = 1; i < waves.count; i++)
            group_wave(grouping, &waves.items[i], CAUSE_CABLES, subject,
                       (struct extent){.is_parted = true});
        free(waves.items);
    }
    bundles_release(&groups);
}

/* Cables of several switches that were lost at one moment share a trunk or a tray, or one person
 * pulled them. */
static void join_simultaneous_losses(struct grouping *grouping)
{
    loss_array losses = {0};
    for (uint32_t fault = 0; fault < grouping->faults.count; fault++) {
        const struct finding *finding = grouping->faults.items[fault];
        if (is_unclaimed_cable(grouping, finding) && loss_time(grouping->result, finding))
            *ARRAY_PUSH(losses) = (struct loss){loss_time(grouping->result, finding), fault};
    }
    wave_array waves = waves_find(&losses, SAME_MOMENT);
    ARRAY_EACH (const struct wave, wave, waves) {
        const struct finding *first = cable_at(grouping, wave, 0);
        bool has_several = false;
        for (uint32_t i = 1; i < wave->count; i++)
            has_several |= cable_at(grouping, wave, i)->incident != first->incident;
        if (has_several)
            group_wave(grouping, wave, CAUSE_CABLES, group_of(grouping, first)->subject,
                       (struct extent){
                           .kind = EXTENT_MOMENT, .members = wave->count, .faulty = wave->count});
    }
    free(waves.items);
    free(losses.items);
}

void group_cables_by_time(struct grouping *grouping)
{
    part_distant_losses(grouping);
    join_simultaneous_losses(grouping);
}

/* A port of the module that one end of the cables fills; `port` is NONE where they fill none. */
static struct port_ref filled_module(const struct grouping *grouping, const struct wave *cables,
                                     unsigned end)
{
    const struct result *result = grouping->result;
    const struct finding *first = cable_at(grouping, cables, 0);
    struct port_ref none = {0, NONE};
    if (!finding_is_link(first))
        return none;
    struct port_ref port = first->ports[end];
    uint32_t module = result_thing(result, THING_MODULE, port);
    if (module == NONE)
        return none;
    for (uint32_t i = 1; i < cables->count; i++) {
        const struct finding *cable = cable_at(grouping, cables, i);
        bool is_in_module = false;
        for (unsigned j = 0; j < cable->port_count; j++)
            is_in_module |= cable->ports[j].side == port.side &&
                            result_thing(result, THING_MODULE, cable->ports[j]) == module;
        if (!is_in_module)
            return none;
    }
    const struct site *site = result_site(result, port.side);
    struct index_map plugged = {0};
    THING_EACH_MEMBER (site, THING_MODULE, module, member) {
        if (site_thing(site, THING_CABLE, *member) != NONE)
            index_map_claim(&plugged, site_thing(site, THING_CABLE, *member), 0);
    }
    bool is_filled = plugged.count == cables->count;
    index_map_release(&plugged);
    return is_filled ? port : none;
}

void name_modules_and_cables(struct grouping *grouping)
{
    struct bundles groups = bundle_by_group(grouping);
    ARRAY_EACH (const loss_array, list, groups.lists) {
        struct wave cables = {list->items, list->count};
        const struct finding *first = cable_at(grouping, &cables, 0);
        struct extent extent = group_of(grouping, first)->extent;
        extent.members = extent.faulty = cables.count;
        if (cables.count == 1) {
            struct port_ref near = first->ports[0];
            extent.kind = EXTENT_CABLE;
            extent.ends[0] = near;
            extent.ends[1] =
                finding_is_link(first)
                    ? first->ports[1]
                    : (struct port_ref){near.side, result_port(grouping->result, near)->peer};
        } else {
            bool is_far = filled_module(grouping, &cables, 0).port == NONE;
            extent.ends[0] = filled_module(grouping, &cables, is_far);
            extent.ends[1] = filled_module(grouping, &cables, !is_far);
            extent.kind = extent.ends[0].port == NONE ? EXTENT_NONE : EXTENT_MODULE;
        }
        group_of(grouping, first)->extent = extent;
    }
    bundles_release(&groups);
}
