#include "src/analysis/policy/waivers.h"

#include "src/analysis/finding.h"
#include "src/base/strbuf.h"

static bool has_guid(const struct result *result, const struct waiver *waiver, struct port_ref ref)
{
    return (result_port(result, ref)->guid == waiver->guid ||
            result_node(result, ref)->node_guid == waiver->guid) &&
           (!waiver->port || waiver->port == result_port_number(result, ref));
}

static bool selects(const struct result *result, const struct waiver *waiver,
                    const struct finding *finding, const char *id)
{
    if (waiver->class != CLASS_COUNT && waiver->class != finding->class)
        return false;
    if (waiver->id && strcmp(waiver->id, id) != 0 &&
        strcmp(waiver->id, result->incidents.items[finding->incident].id) != 0)
        return false;
    bool lacks_guid = waiver->guid != 0;
    bool lacks_name =
        waiver->name &&
        !(finding->planned_peer && pattern_match(waiver->name, span_of(finding->planned_peer)));
    for (unsigned i = 0; i < finding->port_count + finding->now_count; i++) {
        struct port_ref ref = finding_port(finding, i);
        lacks_guid = lacks_guid && !has_guid(result, waiver, ref);
        lacks_name = lacks_name && !policy_names_node(waiver->name, result_node(result, ref));
    }
    return !lacks_guid && !lacks_name;
}

static void waive_selected(struct result *result, struct finding *finding)
{
    const struct policy *policy = result->options.policy;
    const char *id = finding_id(result, &result->arena, finding);
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        if (!selects(result, waiver, finding, id))
            continue;
        result->waiver_matches[i]++;
        if (!finding->waiver && !waiver->is_expired)
            finding->waiver = waiver;
    }
}

static uint64_t node_key(const struct result *result, struct port_ref ref)
{
    return (uint64_t)ref.side << 32 | result_port(result, ref)->node;
}

/* A node that is allowed to be gone takes its links with it. */
static void waive_links_of_nodes(struct result *result)
{
    struct index_map gone = {0};
    for (uint32_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        if (finding->waiver && finding->class == CLASS_NODE_MISSING)
            index_map_claim(&gone, node_key(result, finding->ports[0]), i);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        bool is_gone = finding->class == CLASS_LINK_LOST || finding->class == CLASS_LINK_UNOBSERVED;
        for (unsigned end = 0; is_gone && !finding->waiver && end < 2; end++) {
            uint32_t cause = index_map_get(&gone, node_key(result, finding->ports[end]));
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
        for (unsigned end = 0; finding->class == CLASS_LINK_LOST && end < 2; end++) {
            uint64_t key = node_key(result, finding->ports[end]);
            if (!finding->waiver || index_map_get(&telling_loss, key) == NONE)
                index_map_set(&telling_loss, key, i);
        }
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding->class != CLASS_NODE_MISSING || finding->waiver ||
            node_is_switch(result_node(result, finding->ports[0])))
            continue;
        uint32_t loss = index_map_get(&telling_loss, node_key(result, finding->ports[0]));
        finding->waiver = loss == NONE ? NULL : result->findings.items[loss].waiver;
    }
    index_map_release(&telling_loss);
}

/* Whether the finding is, or is part of, what put the rest of its incident out of sight. */
static bool is_cause(const struct result *result, const struct incident *incident,
                     const struct finding *finding)
{
    if (incident->cause == CAUSE_SILENT)
        return finding->class == CLASS_NODE_UNOBSERVED &&
               result_node(result, finding->ports[0]) == result_node(result, incident->subject);
    return finding->class == CLASS_NODE_MISSING || finding->class == CLASS_LINK_LOST ||
           finding->class == CLASS_LINK_MOVED;
}

/* A scanner that is cut off leaves most of the fabric unjudged, which no waived cable excuses. */
static void waive_unobserved(struct result *result, const struct incident *incident)
{
    const struct waiver *waiver = NULL;
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        const struct finding *finding = &result->findings.items[*index];
        if (!is_cause(result, incident, finding))
            continue;
        if (!finding->waiver || incident->cause == CAUSE_CUT_OFF)
            return;
        waiver = finding->waiver;
    }
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        struct finding *finding = &result->findings.items[*index];
        if (!finding->waiver && finding->severity == SEVERITY_UNKNOWN)
            finding->waiver = waiver;
    }
}

static void note_idle_waivers(struct result *result)
{
    const struct policy *policy = result->options.policy;
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        uint32_t matches = result->waiver_matches[i];
        if (waiver->is_expired)
            result_note(result, "%s:%u: the waiver \"%s\" expired after %s, and %s.", policy->path,
                        waiver->line, waiver->reason, waiver->until,
                        matches ? arena_format(&result->arena, "no longer covers %s",
                                               counted(&result->arena, matches, "finding"))
                                : "matches nothing");
        else if (!matches)
            result_note(result, "%s:%u: the waiver \"%s\" is unused: it matches nothing.",
                        policy->path, waiver->line, waiver->reason);
    }
}

void waivers_apply(struct result *result)
{
    uint32_t count = result->options.policy->waivers.count;
    if (!count)
        return;
    result->waiver_matches = arena_allocate(&result->arena, count * sizeof(uint32_t));
    ARRAY_EACH (struct finding, finding, result->findings)
        waive_selected(result, finding);
    waive_links_of_nodes(result);
    waive_adapters_of_links(result);
    ARRAY_EACH (const struct incident, incident, result->incidents)
        waive_unobserved(result, incident);
    note_idle_waivers(result);
}

const char *waiver_state(const struct result *result, uint32_t waiver)
{
    if (result->options.policy->waivers.items[waiver].is_expired)
        return "expired";
    return result->waiver_matches[waiver] ? "used" : "unused";
}

const char *waiver_describe(const struct result *result, struct arena *arena,
                            const struct waiver *waiver)
{
    return arena_format(arena, "%s (%s:%u%s%s)", waiver->reason, result->options.policy->path,
                        waiver->line, waiver->until ? ", until " : "",
                        waiver->until ? waiver->until : "");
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
