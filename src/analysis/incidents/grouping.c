#include "src/analysis/incidents/grouping.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/outages.h"
#include "src/base/disjoint_sets.h"
#include "src/site/names.h"

struct grouping {
    struct result *result;
    struct index_map by_cause;  /* (cause, key) to incident */
    struct index_map by_node;   /* a node to the first incident about its cables */
    struct index_map faults_at; /* a switch to the number of faulty cables that end on it */
    struct index_map move_at;   /* a port to the move that uses it */
    index_array faults;     /* the findings but for moved LIDs, which can outnumber them by far */
    struct outage *outages; /* NULL with one capture */
};

static const struct port_ref nowhere = {0, NONE};

/* Equal for both sides' views of one node. */

static struct port_ref node_ref(const struct result *result, struct port_ref ref)
{
    const struct node *twin =
        ref.side == AFTER ? match_twin_node(&result->match, AFTER, result_port(result, ref)->node)
                          : NULL;
    return twin ? (struct port_ref){BEFORE, twin->first_port}
                : (struct port_ref){ref.side, result_node(result, ref)->first_port};
}

static uint64_t node_key(const struct result *result, struct port_ref ref)
{
    ref = node_ref(result, ref);
    return (uint64_t)ref.side << 32 | ref.port;
}

static void assign(struct grouping *grouping, struct finding *finding, enum cause cause,
                   uint64_t key, struct port_ref subject)
{
    struct result *result = grouping->result;
    finding->incident =
        index_map_claim(&grouping->by_cause, hash_mix(cause, key), result->incidents.count);
    if (finding->incident == result->incidents.count)
        *ARRAY_PUSH(result->incidents) = (struct incident){.cause = cause, .subject = subject};
}

static void assign_to_node(struct grouping *grouping, struct finding *finding, enum cause cause,
                           struct port_ref port)
{
    assign(grouping, finding, cause, node_key(grouping->result, port),
           node_ref(grouping->result, port));
}

static bool is_absence(const struct finding *finding)
{
    return finding->class == CLASS_LINK_LOST || finding->class == CLASS_LINK_UNOBSERVED ||
           finding->class == CLASS_NODE_MISSING || finding->class == CLASS_NODE_UNOBSERVED;
}

static void group_by_outage(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    const struct outage *best = NULL;
    for (unsigned i = 0; grouping->outages && is_absence(finding) && i < finding->port_count; i++) {
        struct port_ref ref = finding->ports[i];
        const struct outage *outage =
            ref.side == BEFORE ? &grouping->outages[result_port(result, ref)->node] : NULL;
        if (outage && outage->cause < (best ? best->cause : CAUSE_COUNT))
            best = outage;
    }
    if (best)
        assign_to_node(
            grouping, finding, best->cause,
            (struct port_ref){
                BEFORE, fabric_node(result_fabric(result, BEFORE), best->centre)->first_port});
}

static bool is_exchanged_switch(const struct result *result, struct port_ref ref)
{
    return result->snapshot_count == 2 && node_is_switch(result_node(result, ref)) &&
           result->match.is_exchanged[ref.side][result_port(result, ref)->node] &&
           result->options.checks & CHECK_PORT;
}

static bool is_cable_fault(const struct finding *finding)
{
    return class_info(finding->class)->cause == CAUSE_CABLES &&
           class_info(finding->class)->subject == SUBJECT_LINK;
}

/* What is wrong with the cables of a new switch is part of its exchange. */
static void group_by_exchange(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    if (finding->class == CLASS_NODE_REPLACED) {
        struct port_ref ref = finding->ports[0];
        const struct node *node = result_node(result, ref);
        struct port_ref far = {BEFORE, result_port(result, ref)->peer};
        struct span host = node_host(node);
        if (node->kind == KIND_AGGREGATION && far.port != NONE && is_exchanged_switch(result, far))
            assign_to_node(grouping, finding, CAUSE_EXCHANGED, far);
        else if (!span_is_empty(host))
            assign(grouping, finding, CAUSE_EXCHANGED, hash_span(host), ref);
        else
            assign_to_node(grouping, finding, CAUSE_EXCHANGED, ref);
    } else if (is_cable_fault(finding) || finding->class == CLASS_LINK_MOVED) {
        for (unsigned i = 0; i < finding->port_count && finding->incident == NONE; i++) {
            if (is_exchanged_switch(result, finding->ports[i]))
                assign_to_node(grouping, finding, CAUSE_EXCHANGED, finding->ports[i]);
        }
    }
}

static uint32_t faults_at(const struct grouping *grouping, struct port_ref ref)
{
    uint32_t count = index_map_get(&grouping->faults_at, node_key(grouping->result, ref));
    return count == NONE ? 0 : count;
}

static void count_cable_faults(struct grouping *grouping, struct finding *finding)
{
    for (unsigned i = 0; is_cable_fault(finding) && i < finding->port_count; i++) {
        if (node_is_switch(result_node(grouping->result, finding->ports[i])))
            index_map_set(&grouping->faults_at, node_key(grouping->result, finding->ports[i]),
                          faults_at(grouping, finding->ports[i]) + 1);
    }
}

/* Faulty cables that meet at one switch probably share a cause. */
static void group_by_switch(struct grouping *grouping, struct finding *finding)
{
    if (!is_cable_fault(finding))
        return;
    bool prefers_second =
        faults_at(grouping, finding->ports[1]) > faults_at(grouping, finding->ports[0]);
    assign_to_node(grouping, finding, CAUSE_CABLES, finding->ports[prefers_second]);
}

/* Moves that share a port are one swap. */
static void group_moves(struct grouping *grouping)
{
    struct result *result = grouping->result;
    uint32_t *swaps = sets_create(result->findings.count);
    ARRAY_EACH (const uint32_t, index, grouping->faults) {
        const struct finding *finding = &result->findings.items[*index];
        for (unsigned i = 0; finding->class == CLASS_LINK_MOVED && i < 4; i++)
            sets_join(swaps, *index,
                      index_map_claim(&grouping->move_at,
                                      result_port_key(result, finding_port(finding, i)), *index));
    }
    ARRAY_EACH (const uint32_t, index, grouping->faults) {
        struct finding *finding = &result->findings.items[*index];
        if (finding->class == CLASS_LINK_MOVED && finding->incident == NONE)
            assign(grouping, finding, CAUSE_RECABLED, sets_find(swaps, *index), finding->ports[0]);
    }
    free(swaps);
}

/* A link that a moved cable pushed out of its port belongs to that move. */
static void group_displaced_link(struct grouping *grouping, struct finding *finding)
{
    for (unsigned i = 0;
         finding->class == CLASS_LINK_UNOBSERVED && i < 2 && finding->incident == NONE; i++) {
        uint32_t move =
            index_map_get(&grouping->move_at, result_port_key(grouping->result, finding->ports[i]));
        if (move != NONE)
            finding->incident = grouping->result->findings.items[move].incident;
    }
}

static void remember_nodes_of_cables(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    ARRAY_EACH (const uint32_t, index, grouping->faults) {
        const struct finding *finding = &result->findings.items[*index];
        for (unsigned i = 0; finding->incident != NONE &&
                             class_info(finding->class)->subject == SUBJECT_LINK && i < 2;
             i++)
            index_map_claim(&grouping->by_node, node_key(result, finding->ports[i]),
                            finding->incident);
    }
}

/* An adapter that vanished with its cable belongs to the cable's incident, and an aggregation node
 * or a reboot to its switch's. */
static void group_with_cable(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    if (finding->class == CLASS_NODE_MISSING || finding->class == CLASS_NODE_UNOBSERVED) {
        finding->incident = index_map_get(&grouping->by_node, node_key(result, finding->ports[0]));
    } else if (finding->class == CLASS_AGGREGATION_NODE_LOST ||
               class_info(finding->class)->cause == CAUSE_REBOOTED) {
        uint64_t its_switch = node_key(
            result, finding->class == CLASS_AGGREGATION_NODE_LOST
                        ? (struct port_ref){BEFORE, result_port(result, finding->ports[0])->peer}
                        : finding->ports[0]);
        finding->incident =
            MIN(index_map_get(&grouping->by_cause, hash_mix(CAUSE_EXCHANGED, its_switch)),
                index_map_get(&grouping->by_cause, hash_mix(CAUSE_CABLES, its_switch)));
    }
}

static void group_unobserved(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    bool is_new = false;
    for (unsigned i = 0; i < finding->port_count; i++) {
        const struct port *now = result_port_on(result, finding->ports[i], AFTER);
        if (now && now->presence == PORT_SILENT && finding->ports[i].side == BEFORE) {
            assign_to_node(grouping, finding, CAUSE_SILENT,
                           finding->ports[finding->port_count - 1 - i]);
            return;
        }
        is_new |= finding->ports[i].side == AFTER;
    }
    if (!is_new && finding->class == CLASS_LINK_UNOBSERVED)
        is_new = result_port(result, finding->ports[0])->peer != finding->ports[1].port;
    enum side blind_side = is_new ? BEFORE : AFTER;
    assign(grouping, finding, CAUSE_GAP, blind_side, (struct port_ref){blind_side, NONE});
}

static void group_by_class(struct grouping *grouping, struct finding *finding)
{
    switch (finding->class) {
    case CLASS_LINK_UNOBSERVED:
    case CLASS_NODE_UNOBSERVED:
        group_unobserved(grouping, finding);
        break;
    case CLASS_NODE_MISSING:
        assign_to_node(grouping, finding, CAUSE_CABLES, finding->ports[0]);
        break;
    case CLASS_REBOOT_SUSPECTED:
    case CLASS_SWITCH_REBOOTED:
        assign_to_node(grouping, finding, CAUSE_REBOOTED, finding->ports[0]);
        break;
    default:
        assign(grouping, finding, class_info(finding->class)->cause, 0, nowhere);
    }
}

static void apply(struct grouping *grouping, void (*rule)(struct grouping *, struct finding *))
{
    ARRAY_EACH (const uint32_t, index, grouping->faults) {
        struct finding *finding = &grouping->result->findings.items[*index];
        if (finding->incident == NONE)
            rule(grouping, finding);
    }
}

void group_findings(struct result *result)
{
    struct grouping grouping = {
        .result = result, .outages = result->snapshot_count == 2 ? outages_find(result) : NULL};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        if (result->findings.items[index].class == CLASS_LID_CHANGED)
            group_by_class(&grouping, &result->findings.items[index]);
        else
            *ARRAY_PUSH(grouping.faults) = index;
    }
    /* From the largest cause to the smallest: each rule takes what the earlier ones left. */
    apply(&grouping, group_by_outage);
    apply(&grouping, group_by_exchange);
    apply(&grouping, count_cable_faults);
    apply(&grouping, group_by_switch);
    group_moves(&grouping);
    apply(&grouping, group_displaced_link);
    remember_nodes_of_cables(&grouping);
    apply(&grouping, group_with_cable);
    apply(&grouping, group_by_class);

    index_map_release(&grouping.by_cause);
    index_map_release(&grouping.by_node);
    index_map_release(&grouping.faults_at);
    index_map_release(&grouping.move_at);
    free(grouping.faults.items);
    free(grouping.outages);
}
