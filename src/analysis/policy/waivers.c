#include "src/analysis/policy/waivers.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/incident_ids.h"
#include "src/analysis/policy/waiver_index.h"
#include "src/base/hostlist.h"
#include "src/site/names.h"

static bool has_guid(const struct result *result, const struct waiver *waiver, struct port_ref ref)
{
    const struct real_names *real = result_fabric(result, ref.side)->real_names;
    return (real_guid(real, result_port(result, ref)->guid) == waiver->guid ||
            real_guid(real, result_node(result, ref)->node_guid) == waiver->guid) &&
           (!waiver->port || waiver->port == result_port_number(result, ref));
}

/* The selectors of a waiver that no port of the finding has satisfied yet. */
struct unmet {
    bool guid, name, hosts;
};

static bool lists_node(const struct waiver *waiver, const struct fabric *fabric,
                       const struct node *node)
{
    struct node real = policy_real_node(fabric, node);
    return hostlist_contains(waiver->hosts, node_system(&real));
}

static void meet_port(const struct result *result, const struct waiver *waiver, struct port_ref ref,
                      struct unmet *unmet)
{
    const struct fabric *fabric = result_fabric(result, ref.side);
    const struct node *node = result_node(result, ref);
    unmet->guid = unmet->guid && !has_guid(result, waiver, ref);
    unmet->name = unmet->name && !policy_names_node(waiver->name, fabric, node);
    unmet->hosts = unmet->hosts && !lists_node(waiver, fabric, node);
}

/* For a node of which only a description is known, from a plan or from events. */
static void meet_description(const struct waiver *waiver, const char *description,
                             struct unmet *unmet)
{
    struct arena arena = {0};
    struct span rest = span_of(name_shortened(&arena, description));
    struct span host = span_take_word(&rest);
    unmet->name = unmet->name && !pattern_match(waiver->name, span_of(description)) &&
                  !pattern_match(waiver->name, host);
    unmet->hosts = unmet->hosts && !hostlist_contains(waiver->hosts, host);
    arena_release(&arena);
}

static void meet_absent_port(const struct result *result, const struct waiver *waiver,
                             const struct absent_port *port, struct unmet *unmet)
{
    const struct real_names *real = result_fabric(result, AFTER)->real_names;
    if (real_guid(real, port->place.guid) == waiver->guid &&
        (!waiver->port || waiver->port == port->place.number))
        unmet->guid = false;
    if (port->node)
        meet_description(waiver, real_text(real, port->node), unmet);
}

static bool selects(const struct result *result, const struct waiver *waiver,
                    const struct finding *finding, const text_array *ids)
{
    if (waiver->class != CLASS_COUNT && waiver->class != finding->class)
        return false;
    bool is_named = !waiver->id;
    for (uint32_t i = 0; !is_named && i < ids->count; i++)
        is_named = strcmp(waiver->id, ids->items[i]) == 0;
    if (!is_named)
        return false;

    struct unmet unmet = {waiver->guid != 0, waiver->name != NULL, waiver->hosts != NULL};
    if (class_has(finding->class, TRAIT_OF_PLAN))
        meet_description(waiver, finding->facts.plan.link->ends[finding->facts.plan.far_end].name,
                         &unmet);
    for (unsigned i = 0; i < finding->port_count; i++)
        meet_port(result, waiver, finding->ports[i], &unmet);
    for (unsigned i = 0; i < finding->now_count; i++)
        meet_port(result, waiver, finding->now[i], &unmet);
    for (unsigned i = 0; i < finding->absent_count; i++)
        meet_absent_port(result, waiver, &finding->absent[i], &unmet);
    return !unmet.guid && !unmet.name && !unmet.hosts;
}

static void waive_selected(struct result *result, uint32_t *matches)
{
    const struct policy *policy = result->options.policy;
    struct waiver_index index;
    index_array candidates = {0};
    text_array ids = {0};
    waiver_index_build(&index, policy);
    ARRAY_EACH (struct finding, finding, result->findings) {
        struct arena arena = {0};
        ids.count = 0;
        if (index.by_id.entries.count) {
            *ARRAY_PUSH(ids) = finding_real_id(result, &arena, finding);
            finding_add_covering_ids(result, &arena, finding, &ids);
        }
        waiver_index_find(&index, result, finding, &ids, &candidates);
        ARRAY_EACH (const uint32_t, candidate, candidates) {
            const struct waiver *waiver = &policy->waivers.items[*candidate];
            if (!selects(result, waiver, finding, &ids))
                continue;
            matches[*candidate]++;
            if (!finding->waiver && !waiver->is_expired)
                finding->waiver = waiver;
        }
        arena_release(&arena);
    }
    free(ids.items);
    free(candidates.items);
    waiver_index_release(&index);
}

static uint64_t node_key(const struct result *result, struct port_ref ref)
{
    return (uint64_t)ref.side << 32 | result_port(result, ref)->node;
}

/* The node at one of the finding's ports, or after those at one of its absent ports. */
static uint64_t node_key_at(const struct result *result, const struct finding *finding,
                            unsigned index)
{
    return index < finding->port_count
               ? node_key(result, finding->ports[index])
               : hash_mix(1, finding->absent[index - finding->port_count].place.guid);
}

/* A node that is allowed to be gone takes its links with it. */
static void waive_links_of_nodes(struct result *result)
{
    struct index_map gone = {0};
    for (uint32_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        if (finding->waiver && finding->class == CLASS_NODE_MISSING &&
            finding->port_count + finding->absent_count)
            index_map_claim(&gone, node_key_at(result, finding, 0), i);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        bool is_gone = class_info(finding->class)->shape == SHAPE_LINK &&
                       finding->port_count + finding->absent_count == 2 &&
                       class_has(finding->class, TRAIT_ABSENCE);
        for (unsigned end = 0; is_gone && !finding->waiver && end < 2; end++) {
            uint32_t cause = index_map_get(&gone, node_key_at(result, finding, end));
            finding->waiver = cause == NONE ? NULL : result->findings.items[cause].waiver;
        }
    }
    index_map_release(&gone);
}

/* An adapter vanishes with its last cable. A dead switch is worse than its cables, and needs a
 * waiver of its own. */
static void waive_adapters_of_links(struct result *result)
{
    struct index_map telling_loss = {0};
    for (uint32_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        for (unsigned end = 0; finding->class == CLASS_LINK_LOST && end < finding->port_count;
             end++) {
            uint64_t key = node_key(result, finding->ports[end]);
            if (!finding->waiver || index_map_get(&telling_loss, key) == NONE)
                index_map_set(&telling_loss, key, i);
        }
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding->waiver || !finding_is_missing_adapter(result, finding))
            continue;
        uint32_t loss = index_map_get(&telling_loss, node_key(result, finding->ports[0]));
        finding->waiver = loss == NONE ? NULL : result->findings.items[loss].waiver;
    }
    index_map_release(&telling_loss);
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
    struct index_map cause_of_thing = {0}; /* one that is not waived, if there is any */
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        uint64_t key = hash_mix(finding->fate, finding->thing_guid);
        if (is_cause(result, finding) && finding->fate != CAUSE_CUT_OFF &&
            index_map_claim(&cause_of_thing, key, index) != index && !finding->waiver)
            index_map_set(&cause_of_thing, key, index);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        uint32_t cause =
            finding->severity == SEVERITY_UNKNOWN && !finding->waiver && finding->thing_guid
                ? index_map_get(&cause_of_thing, hash_mix(finding->fate, finding->thing_guid))
                : NONE;
        if (cause != NONE)
            finding->waiver = result->findings.items[cause].waiver;
    }
    index_map_release(&cause_of_thing);
}

void waivers_apply(struct result *result, uint32_t *matches)
{
    if (!result->options.policy->waivers.count)
        return;
    waive_selected(result, matches);
    waive_links_of_nodes(result);
    waive_adapters_of_links(result);
    waive_unobserved(result);
}

bool waivers_cover_blind_ports(const struct result *result, uint32_t side)
{
    struct index_map covered = {0};
    ARRAY_EACH (const struct finding, finding, result->findings) {
        for (unsigned i = 0;
             finding->waiver && finding->severity == SEVERITY_UNKNOWN && i < finding->port_count;
             i++) {
            const struct port *port = result_port_on(result, finding->ports[i], side);
            if (port && port_is_blind(port))
                index_map_claim(&covered, (uintptr_t)port, 0);
        }
    }
    bool are_covered = covered.count == result_fabric(result, side)->counts.blind_ports;
    index_map_release(&covered);
    return are_covered;
}
