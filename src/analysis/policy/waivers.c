#include "src/analysis/policy/waivers.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/incidents.h"
#include "src/base/hostlist.h"
#include "src/site/names.h"

/* All that a waiver can select a finding by, without pseudonyms. */
struct handles {
    struct arena arena;
    text_array ids;
    ARRAY(struct place) places;
    ARRAY(struct policy_names) names;
};

/* Each waiver stands in one of these by its narrowest selector, so a long policy costs little. */
struct waiver_index {
    struct needles by_id, by_guid, by_name;
};

static void add_place(struct handles *handles, const struct real_names *real, uint64_t guid,
                      uint8_t number)
{
    *ARRAY_PUSH(handles->places) = (struct place){real_guid(real, guid), .number = number};
}

/* For a node of which only a description is known, from a plan or from events. */
static void add_description(struct handles *handles, const char *description)
{
    struct span rest = span_of(name_shortened(&handles->arena, description));
    *ARRAY_PUSH(handles->names) = (struct policy_names){span_of(description), span_of(description),
                                                        span_take_word(&rest), true};
}

static void add_ports(struct handles *handles, const struct result *result,
                      const struct finding *finding)
{
    const struct real_names *real = result_fabric(result, AFTER)->real_names;
    for (unsigned i = 0; i < finding->port_count + finding->now_count; i++) {
        struct port_ref ref = finding_port(finding, i);
        const struct fabric *fabric = result_fabric(result, ref.side);
        const struct node *node = result_node(result, ref);
        uint8_t number = result_port_number(result, ref);
        add_place(handles, fabric->real_names, result_port(result, ref)->guid, number);
        add_place(handles, fabric->real_names, node->node_guid, number);
        *ARRAY_PUSH(handles->names) = policy_names_of(&handles->arena, fabric, node);
    }
    for (unsigned i = 0; i < finding->absent_count; i++) {
        add_place(handles, real, finding->absent[i].place.guid, finding->absent[i].place.number);
        if (finding->absent[i].node)
            add_description(handles, real_text(real, finding->absent[i].node));
    }
    if (class_has(finding->class, TRAIT_OF_PLAN))
        add_description(handles, finding->facts.plan.link->ends[finding->facts.plan.far_end].name);
}

static bool selects(const struct waiver *waiver, const struct handles *handles)
{
    bool has_id = !waiver->id;
    bool has_guid = !waiver->guid;
    bool has_name = !waiver->name;
    bool has_host = !waiver->hosts;
    ARRAY_EACH (const char *const, id, handles->ids)
        has_id = has_id || strcmp(waiver->id, *id) == 0;
    ARRAY_EACH (const struct place, place, handles->places)
        has_guid |= place->guid == waiver->guid && (!waiver->port || waiver->port == place->number);
    ARRAY_EACH (const struct policy_names, names, handles->names) {
        has_name = has_name || policy_names_match(waiver->name, *names);
        has_host = has_host || hostlist_contains(waiver->hosts, names->system);
    }
    return has_id && has_guid && has_name && has_host;
}

static struct span bytes_of(const uint64_t *guid)
{
    return (struct span){(const char *)guid, (const char *)(guid + 1)};
}

static void index_waiver(struct waiver_index *index, const struct waiver *waiver, uint32_t number)
{
    if (waiver->id)
        needles_add(&index->by_id, span_of(waiver->id), number);
    else if (waiver->guid)
        needles_add(&index->by_guid, bytes_of(&waiver->guid), number);
    else if (waiver->hosts)
        hostlist_add_needles(&index->by_name, waiver->hosts, number);
    else
        needles_add(waiver->name ? &index->by_name : &index->by_id, waiver->name_needle, number);
}

/* The waivers that could select it, by their places in the policy. The caller frees the items. */
static index_array find_candidates(const struct waiver_index *index, const struct handles *handles)
{
    index_array waivers = {0};
    needles_find(&index->by_id, span_of(""), &waivers); /* those that have only a class */
    ARRAY_EACH (const char *const, id, handles->ids)
        needles_find_whole(&index->by_id, span_of(*id), &waivers);
    ARRAY_EACH (const struct place, place, handles->places)
        needles_find_whole(&index->by_guid, bytes_of(&place->guid), &waivers);
    ARRAY_EACH (const struct policy_names, names, handles->names) {
        struct span own = names->description;
        const struct span others[] = {names->system, names->in_reports};
        needles_find(&index->by_name, own, &waivers);
        /* Most nodes have no name that their description does not hold. */
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            if (!memmem(own.start, span_length(own), others[i].start, span_length(others[i])))
                needles_find(&index->by_name, others[i], &waivers);
        }
    }
    indexes_sort(&waivers);
    return waivers;
}

static void waive_selected(const struct result *result, const struct waiver_index *index,
                           struct finding *finding, uint32_t *matches)
{
    struct handles handles = {0};
    if (index->by_id.entries.count) {
        *ARRAY_PUSH(handles.ids) = finding_real_id(result, &handles.arena, finding);
        finding_add_covering_ids(result, &handles.arena, finding, &handles.ids);
    }
    add_ports(&handles, result, finding);
    AUTO_FREE index_array candidates = find_candidates(index, &handles);
    ARRAY_EACH (const uint32_t, candidate, candidates) {
        const struct waiver *waiver = &result->options.policy->waivers.items[*candidate];
        if ((waiver->class != CLASS_COUNT && waiver->class != finding->class) ||
            !selects(waiver, &handles))
            continue;
        matches[*candidate]++;
        if (!finding->waiver && !waiver->is_expired)
            finding->waiver = waiver;
    }
    free(handles.ids.items);
    free(handles.places.items);
    free(handles.names.items);
    arena_release(&handles.arena);
}

/* Of the causes with one key, one that is not waived decides. */
static void add_cause(struct index_map *causes, const struct result *result, uint64_t key,
                      const struct finding *cause)
{
    if (!cause->waiver || !index_map_has(causes, key))
        index_map_set(causes, key, (uint32_t)(cause - result->findings.items));
}

static void follow_cause(const struct index_map *causes, const struct result *result, uint64_t key,
                         struct finding *effect)
{
    uint32_t cause = index_map_get(causes, key);
    if (!effect->waiver && cause != NONE)
        effect->waiver = result->findings.items[cause].waiver;
}

/* The node at one of the finding's ports, or after those at one of its absent ports. */
static uint64_t node_key(const struct result *result, const struct finding *finding, unsigned index)
{
    if (index >= finding->port_count)
        return hash_mix(1, finding->absent[index - finding->port_count].place.guid);
    return (uint64_t)finding->ports[index].side << 32 |
           result_port(result, finding->ports[index])->node;
}

/* A node that is allowed to be gone takes its links with it. */
static void waive_links_of_nodes(struct result *result)
{
    SCOPED(index_map) gone = {0};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->waiver && finding->class == CLASS_NODE_MISSING &&
            finding->port_count + finding->absent_count)
            add_cause(&gone, result, node_key(result, finding, 0), finding);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        bool is_gone = class_info(finding->class)->shape == SHAPE_LINK &&
                       finding->port_count + finding->absent_count == 2 &&
                       class_has(finding->class, TRAIT_ABSENCE);
        for (unsigned end = 0; is_gone && end < 2; end++)
            follow_cause(&gone, result, node_key(result, finding, end), finding);
    }
}

/* An adapter vanishes with its last cable. A dead switch is worse than its cables, and needs a
 * waiver of its own. */
static void waive_adapters_of_links(struct result *result)
{
    SCOPED(index_map) losses = {0};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        for (unsigned i = 0; finding->class == CLASS_LINK_LOST && i < finding->port_count; i++)
            add_cause(&losses, result, node_key(result, finding, i), finding);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding_is_missing_adapter(result, finding))
            follow_cause(&losses, result, node_key(result, finding, 0), finding);
    }
}

/* Whether the finding is, or is part of, what put the rest of its thing out of sight. */
static bool is_cause(const struct result *result, const struct finding *finding)
{
    if (finding->fate == CAUSE_SILENT)
        return finding->class == CLASS_NODE_UNOBSERVED &&
               result_node(result, finding->ports[0])->guid == finding->thing_guid;
    return class_has(finding->class, TRAIT_RECABLING) && !class_has(finding->class, TRAIT_UNSEEN);
}

/* What is out of sight only through waived faults is waived with them. */
static void waive_unobserved(struct result *result)
{
    SCOPED(index_map) causes = {0};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (is_cause(result, finding) && finding->fate != CAUSE_CUT_OFF)
            add_cause(&causes, result, hash_mix(finding->fate, finding->thing_guid), finding);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding->severity == SEVERITY_UNKNOWN && finding->thing_guid)
            follow_cause(&causes, result, hash_mix(finding->fate, finding->thing_guid), finding);
    }
}

void waivers_apply(struct result *result, uint32_t *matches)
{
    const struct policy *policy = result->options.policy;
    struct waiver_index index = {0};
    if (!policy->waivers.count)
        return;
    for (uint32_t i = 0; i < policy->waivers.count; i++)
        index_waiver(&index, &policy->waivers.items[i], i);
    ARRAY_EACH (struct finding, finding, result->findings)
        waive_selected(result, &index, finding, matches);
    needles_release(&index.by_id);
    needles_release(&index.by_guid);
    needles_release(&index.by_name);
    waive_links_of_nodes(result);
    waive_adapters_of_links(result);
    waive_unobserved(result);
}

bool waivers_cover_blind_ports(const struct result *result, uint32_t side)
{
    SCOPED(index_map) covered = {0};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        bool is_waived_doubt = finding->waiver && finding->severity == SEVERITY_UNKNOWN;
        for (unsigned i = 0; is_waived_doubt && i < finding->port_count; i++) {
            const struct port *port = result_port_on(result, finding->ports[i], side);
            if (port && port_is_blind(port))
                index_map_add(&covered, (uintptr_t)port);
        }
    }
    return covered.count == result_fabric(result, side)->counts.blind_ports;
}
