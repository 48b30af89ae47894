/* Faulty cables that are inside one chassis, or all of one host, of one moment, of one switch, of
 * one module, or just one. */
#include <assert.h>

#include "src/analysis/incidents/grouping.h"

struct cable {
    struct finding *finding;
    struct port_ref owner; /* its end on the switch that has more faulty cables */
};

struct survey {
    struct grouping *grouping;
    ARRAY(struct cable) cables;
    struct index_map restarted;
    struct index_map host_cables_of; /* a switch, to the number of its cables to hosts here */
};

static struct finding *cable_at(const struct survey *survey, const struct wave *wave,
                                uint32_t index)
{
    return survey->cables.items[wave->items[index]].finding;
}

static struct port_ref owner_at(const struct survey *survey, const struct wave *wave,
                                uint32_t index)
{
    return survey->cables.items[wave->items[index]].owner;
}

static void claim_wave(struct survey *survey, const struct wave *wave, uint32_t incident)
{
    for (uint32_t i = 0; i < wave->count; i++) {
        cable_at(survey, wave, i)->incident = incident;
        cable_at(survey, wave, i)->thing_guid =
            result_port(survey->grouping->result, owner_at(survey, wave, i))->guid;
    }
}

/* A link inside a box is no cable, so nobody can reseat it. */
static bool claim_if_internal(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    struct port_ref chip = chassis_of(result, finding->ports[0]);
    if (chip.port == NONE ||
        !site_is_internal(result_site(result, finding->witness.side), finding->witness.port))
        return false;
    finding->incident = incident_of_thing(grouping, CAUSE_INTERNAL, port_ref_key(chip), chip);
    return true;
}

/* Faulty cables that meet at one switch probably share a cause, above all if it restarted. */
static void find_owners(struct survey *survey)
{
    const struct result *result = survey->grouping->result;
    SCOPED(index_map) faults_at = {0};
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (struct cable, cable, survey->cables) {
            uint32_t most = 0;
            for (unsigned end = 0; end < (finding_is_link_fault(cable->finding) ? 2U : 1U); end++) {
                struct port_ref port = finding_end(result, cable->finding, end);
                if (port.port == NONE || !node_is_switch(result_node(result, port)))
                    continue;
                uint64_t key = box_key(result, port);
                uint32_t weight =
                    index_map_has(&survey->restarted, key) ? NONE : index_map_get(&faults_at, key);
                if (pass == 0)
                    index_map_count_up(&faults_at, key, 1);
                else if (weight > most)
                    cable->owner = port;
                most = MAX(most, weight);
            }
        }
    }
}

/* NULL for a cable that leads to no named host. */
static const char *host_of(const struct result *result, const struct cable *cable)
{
    return finding_is_link(cable->finding) ? result_node(result, cable->finding->ports[1])->host
                                           : NULL;
}

/* The host is to blame unless one of its leaves has more faulty host cables than it has. More than
 * two faulty cables that are all it has outweigh that. */
static void blame_host(struct survey *survey, const struct wave *wave)
{
    const struct result *result = survey->grouping->result;
    struct port_ref adapter = cable_at(survey, wave, 0)->ports[1];
    const struct site *site = result_site(result, adapter.side);
    uint32_t host = result_thing(result, THING_HOST, adapter);
    struct extent extent = {EXTENT_HOST, site_name(site, THING_HOST, host),
                            .members = site_cables_of_host(site, host), .faulty = wave->count};
    uint32_t rival = 0;
    for (uint32_t i = 0; i < wave->count; i++)
        rival = MAX(rival, index_map_get(&survey->host_cables_of,
                                         box_key(result, owner_at(survey, wave, i))));
    if (wave->count > 1 &&
        (wave->count >= rival || (wave->count > 2 && wave->count >= extent.members)))
        claim_wave(survey, wave,
                   incident_of_set(survey->grouping, CAUSE_CABLES,
                                   result_first_port(result, adapter), extent));
}

/* Cables of several switches that were lost at one moment share a trunk or a tray, or one person
 * pulled them. */
static void blame_moment(struct survey *survey, const struct wave *wave)
{
    const struct result *result = survey->grouping->result;
    struct port_ref first = owner_at(survey, wave, 0);
    bool has_several = false;
    for (uint32_t i = 1; i < wave->count; i++)
        has_several |= box_key(result, owner_at(survey, wave, i)) != box_key(result, first);
    if (has_several)
        claim_wave(survey, wave,
                   incident_of_set(survey->grouping, CAUSE_CABLES, result_first_port(result, first),
                                   (struct extent){EXTENT_MOMENT, .members = wave->count,
                                                   .faulty = wave->count}));
}

/* A port of the module that one end of the cables fills; `port` is NONE where they fill none. */
static struct port_ref filled_module(const struct survey *survey, const struct wave *cables,
                                     unsigned end)
{
    const struct result *result = survey->grouping->result;
    const struct finding *first = cable_at(survey, cables, 0);
    uint32_t module =
        finding_is_link(first) ? result_thing(result, THING_MODULE, first->ports[end]) : NONE;
    if (module == NONE)
        return NOWHERE;
    struct port_ref port = first->ports[end];
    for (uint32_t i = 1; i < cables->count; i++) {
        const struct finding *cable = cable_at(survey, cables, i);
        bool is_in_module = false;
        for (unsigned j = 0; j < cable->port_count; j++)
            is_in_module |= cable->ports[j].side == port.side &&
                            result_thing(result, THING_MODULE, cable->ports[j]) == module;
        if (!is_in_module)
            return NOWHERE;
    }
    const struct site *site = result_site(result, port.side);
    SCOPED(index_map) plugged = {0};
    THING_EACH_MEMBER (site, THING_MODULE, module, member) {
        if (site_thing(site, THING_CABLE, *member) != NONE)
            index_map_add(&plugged, site_thing(site, THING_CABLE, *member));
    }
    return plugged.count == cables->count ? port : NOWHERE;
}

static void claim_for_switch(struct survey *survey, const struct wave *wave)
{
    struct result *result = survey->grouping->result;
    struct port_ref owner = owner_at(survey, wave, 0);
    const struct finding *first = cable_at(survey, wave, 0);
    struct extent extent = {EXTENT_CABLE, .members = wave->count, .faulty = wave->count,
                            .is_parted = wave->is_parted,
                            .ends = {finding_end(result, first, 0), finding_end(result, first, 1)}};
    if (wave->count > 1) {
        bool is_far = filled_module(survey, wave, 0).port == NONE;
        extent.ends[0] = filled_module(survey, wave, is_far);
        extent.ends[1] = filled_module(survey, wave, !is_far);
        extent.kind = extent.ends[0].port == NONE ? EXTENT_NONE : EXTENT_MODULE;
    }
    /* The switch's own id goes to its largest wave. */
    bool is_first = incident_find(survey->grouping, CAUSE_CABLES, box_key(result, owner)) == NONE;
    uint32_t incident =
        is_first ? incident_of_thing(survey->grouping, CAUSE_CABLES, box_key(result, owner),
                                     result_first_port(result, owner))
                 : incident_of_set(survey->grouping, CAUSE_CABLES, result_first_port(result, owner),
                                   extent);
    result->incidents.items[incident].extent = extent;
    claim_wave(survey, wave, incident);
}

/* The end of a link's finding that is further from the switches. */
static struct port_ref outer_end(const struct finding *finding)
{
    return finding->ports[finding->port_count - 1];
}

static bool is_host_cable_lost(const struct result *result, const struct finding *finding)
{
    if (finding->class != CLASS_LINK_LOST ||
        result_node(result, outer_end(finding))->kind != KIND_ADAPTER)
        return false;
    struct port_ref end = finding->witness;
    uint32_t planes[PLANES_MAX];
    for (unsigned i = site_planes_of_connector(result_site(result, end.side), end.port, planes);
         i-- > 0;) {
        const struct port *now =
            result_port_on(result, (struct port_ref){end.side, planes[i]}, AFTER);
        if (now && now->peer != NONE)
            return false;
    }
    return true;
}

static uint32_t count_cables_of_host(const struct result *result, struct port_ref adapter)
{
    const struct site *site = result_site(result, adapter.side);
    uint32_t host = result_thing(result, THING_HOST, adapter);
    return host == NONE ? site_cables_of_node(site, result_port(result, adapter)->node)
                        : site_cables_of_host(site, host);
}

/* A host that is gone with its only cable may just be off. So it goes with its switch's other
 * faults only if one of those is a lost host cable too, or began at about its time. */
static bool stands_apart(const struct survey *survey, const struct wave *wave, uint32_t index)
{
    const struct result *result = survey->grouping->result;
    const struct finding *own = cable_at(survey, wave, index);
    if (wave->count == 1 || !is_host_cable_lost(result, own) ||
        count_cables_of_host(result, outer_end(own)) != 1)
        return false;
    for (uint32_t i = 0; i < wave->count; i++) {
        const struct finding *other = cable_at(survey, wave, i);
        if (other != own && (is_host_cable_lost(result, other) ||
                             (own->link_down != NONE && other->link_down != NONE &&
                              llabs(result->timeline->link_downs.items[other->link_down].start -
                                    loss_time(result, own)) <= SAME_CAUSE)))
            return false;
    }
    return true;
}

static void blame_switch(struct survey *survey, const struct wave *wave)
{
    AUTO_FREE index_array rest = {0};
    const uint32_t *apart = NULL;
    for (uint32_t i = 0; i < wave->count; i++) {
        if (stands_apart(survey, wave, i))
            apart = &wave->items[i];
        else
            *ARRAY_PUSH(rest) = wave->items[i];
    }
    assert(rest.items); /* one cable at most stands apart, and never the only one */
    claim_for_switch(survey, &(struct wave){rest.items, rest.count, wave->is_parted});
    if (apart)
        claim_for_switch(survey, &(struct wave){apart, 1, wave->is_parted});
}

enum bundle_kind { BY_HOST, BY_MOMENT, BY_SWITCH };

static void blame(struct survey *survey, enum bundle_kind kind)
{
    static void (*const rules[])(struct survey *, const struct wave *) = {blame_host, blame_moment,
                                                                          blame_switch};
    struct result *result = survey->grouping->result;
    AUTO_FREE loss_array losses = {0};
    for (uint32_t index = 0; index < survey->cables.count; index++) {
        const struct cable *cable = &survey->cables.items[index];
        struct loss loss = {loss_time(result, cable->finding), index, 0};
        if (cable->finding->incident != NONE || (kind == BY_HOST && !host_of(result, cable)) ||
            (kind == BY_MOMENT && !loss.time))
            continue;
        if (kind != BY_MOMENT)
            loss.key =
                kind == BY_HOST ? hash_text(host_of(result, cable)) : box_key(result, cable->owner);
        /* Flaps have no one time, but are not of that of a loss. */
        if (kind == BY_SWITCH && cable->finding->class == CLASS_LINK_FLAPPED &&
            cable->finding->link_down != NONE)
            loss.time = 1;
        *ARRAY_PUSH(losses) = loss;
    }
    AUTO_FREE wave_array waves =
        waves_find(result, &losses, kind == BY_MOMENT ? SAME_MOMENT : SAME_CAUSE);
    ARRAY_EACH (const struct wave, wave, waves)
        rules[kind](survey, wave);
}

void group_cables(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    struct survey survey = {grouping, .restarted = find_restarted_switches(grouping)};
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (finding_is_link_fault(finding) ? !claim_if_internal(grouping, finding)
                                           : finding->has_other_symptom)
            *ARRAY_PUSH(survey.cables) = (struct cable){finding, finding->ports[0]};
    }
    find_owners(&survey);
    ARRAY_EACH (const struct cable, cable, survey.cables) {
        if (index_map_has(&survey.restarted, box_key(result, cable->owner)))
            claim_for_box(grouping, cable->finding, CAUSE_CABLES, cable->owner);
        else if (host_of(result, cable))
            index_map_count_up(&survey.host_cables_of, box_key(result, cable->owner), 1);
    }
    for (enum bundle_kind kind = BY_HOST; survey.cables.items && kind <= BY_SWITCH; kind++)
        blame(&survey, kind);
    free(survey.cables.items);
    index_map_release(&survey.restarted);
    index_map_release(&survey.host_cables_of);
}
