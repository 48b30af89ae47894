#include "src/analysis/incidents/parts.h"

#include "src/analysis/finding.h"
#include "src/analysis/hosts/host_parts.h"
#include "src/analysis/incidents/outages.h"
#include "src/base/disjoint_sets.h"
#include "src/site/names.h"

struct grouping {
    struct result *result;
    struct index_map by_cause;  /* (cause, key) to part */
    struct index_map by_node;   /* a node to the first part about its cables */
    struct index_map faults_at; /* a switch to the number of faulty cables that end on it */
    struct index_map move_at;   /* a port to the move that uses it */
    index_array faults;     /* the findings but for moved LIDs, which can outnumber them by far */
    struct outage *outages; /* NULL with one capture */
};

static const struct port_ref nowhere = {0, NONE};

static void assign(struct grouping *grouping, struct finding *finding, enum cause cause,
                   uint64_t key, struct port_ref subject)
{
    struct result *result = grouping->result;
    finding->part = index_map_claim(&grouping->by_cause, hash_mix(cause, key), result->parts.count);
    if (finding->part == result->parts.count)
        *ARRAY_PUSH(result->parts) = (struct part){.cause = cause, .subject = subject};
}

static void assign_to_node(struct grouping *grouping, struct finding *finding, enum cause cause,
                           struct port_ref port)
{
    assign(grouping, finding, cause, result_node_key(grouping->result, port),
           result_first_port(grouping->result, port));
}

static void group_by_host(struct grouping *grouping, struct finding *finding)
{
    struct part part;
    if (!host_part_of(grouping->result, finding, &part))
        return;
    assign(grouping, finding, part.cause, part.host_guid, part.subject);
    grouping->result->parts.items[finding->part].host_guid = part.host_guid;
}

static void group_by_outage(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    const struct outage *best = NULL;
    for (unsigned i = 0;
         grouping->outages && class_has(finding->class, TRAIT_ABSENCE) && i < finding->port_count;
         i++) {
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

/* One capture's events tell what it has lost. */
static void group_by_interruption(struct grouping *grouping, struct finding *finding)
{
    const struct timeline *timeline = grouping->result->timeline;
    if (!finding->is_from_events || !class_has(finding->class, TRAIT_ABSENCE))
        return;
    const struct interruption *interruption =
        finding->link_down == NONE
            ? NULL
            : &timeline->interruptions
                   .items[timeline->link_downs.items[finding->link_down].interruption];
    bool is_of_switch = !interruption || (interruption->cause == INTERRUPTION_SWITCH &&
                                          interruption->outcome == OUTCOME_NEVER);
    assign(grouping, finding, is_of_switch ? CAUSE_SWITCH_STAYED_DOWN : CAUSE_LINKS_STAYED_DOWN, 0,
           nowhere);
}

static void group_by_absent_chip(struct grouping *grouping, struct finding *finding)
{
    if (finding->class != CLASS_PLANE_MISSING || finding->facts.planes.lacking_box == NONE)
        return;
    const struct node *chip = fabric_node(result_fabric(grouping->result, finding->witness.side),
                                          finding->facts.planes.lacking_box);
    assign_to_node(
        grouping, finding, CAUSE_CHIP_ABSENT,
        result_box(grouping->result, (struct port_ref){finding->witness.side, chip->first_port}));
}

static bool is_exchanged_switch(const struct result *result, struct port_ref ref)
{
    return result->snapshot_count == 2 && node_is_switch(result_node(result, ref)) &&
           result->match.is_exchanged[ref.side][result_port(result, ref)->node] &&
           result->options.checks & CHECK_PORT;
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
    } else if (finding_is_link_fault(finding) || finding->class == CLASS_LINK_MOVED) {
        for (unsigned i = 0; i < finding->port_count && finding->part == NONE; i++) {
            if (is_exchanged_switch(result, finding->ports[i]))
                assign_to_node(grouping, finding, CAUSE_EXCHANGED, finding->ports[i]);
        }
    }
}

static uint32_t faults_at(const struct grouping *grouping, struct port_ref ref)
{
    uint32_t count = index_map_get(&grouping->faults_at, result_node_key(grouping->result, ref));
    return count == NONE ? 0 : count;
}

static void count_cable_faults(struct grouping *grouping, struct finding *finding)
{
    for (unsigned i = 0; finding_is_link_fault(finding) && i < finding->port_count; i++) {
        if (node_is_switch(result_node(grouping->result, finding->ports[i])))
            index_map_set(&grouping->faults_at,
                          result_node_key(grouping->result, finding->ports[i]),
                          faults_at(grouping, finding->ports[i]) + 1);
    }
}

/* Faulty cables that meet at one switch probably share a cause. */
static void group_by_switch(struct grouping *grouping, struct finding *finding)
{
    if (!finding_is_link_fault(finding))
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
        if (finding->class == CLASS_LINK_MOVED && finding->part == NONE)
            assign(grouping, finding, CAUSE_RECABLED, sets_find(swaps, *index), finding->ports[0]);
    }
    free(swaps);
}

/* A link that a moved cable pushed out of its port belongs to that move. */
static void group_displaced_link(struct grouping *grouping, struct finding *finding)
{
    for (unsigned i = 0; finding->class == CLASS_LINK_UNOBSERVED && i < 2 && finding->part == NONE;
         i++) {
        uint32_t move =
            index_map_get(&grouping->move_at, result_port_key(grouping->result, finding->ports[i]));
        if (move != NONE)
            finding->part = grouping->result->findings.items[move].part;
    }
}

static void remember_nodes_of_cables(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    ARRAY_EACH (const uint32_t, index, grouping->faults) {
        const struct finding *finding = &result->findings.items[*index];
        for (unsigned i = 0; finding->part != NONE && finding_is_link(finding) && i < 2; i++)
            index_map_claim(&grouping->by_node, result_node_key(result, finding->ports[i]),
                            finding->part);
    }
}

/* An adapter that vanished with its cable belongs to the cable's incident, and an aggregation node
 * or a reboot to its switch's. */
static void group_with_cable(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    if (class_has(finding->class, TRAIT_ABSENCE) && finding->subject.kind == SUBJECT_NODE) {
        finding->part =
            index_map_get(&grouping->by_node, result_node_key(result, finding->ports[0]));
    } else if (class_has(finding->class, TRAIT_GOES_WITH_SWITCH)) {
        uint64_t its_switch = result_node_key(
            result, result_node(result, finding->ports[0])->kind == KIND_AGGREGATION
                        ? (struct port_ref){BEFORE, result_port(result, finding->ports[0])->peer}
                        : finding->ports[0]);
        finding->part =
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
    if (!is_new && finding_is_link(finding))
        is_new = result_port(result, finding->ports[0])->peer != finding->ports[1].port;
    enum side blind_side = is_new ? BEFORE : AFTER;
    assign(grouping, finding, CAUSE_GAP, blind_side, (struct port_ref){blind_side, NONE});
}

static void group_by_class(struct grouping *grouping, struct finding *finding)
{
    enum cause cause = class_info(finding->class)->cause;
    if (class_has(finding->class, TRAIT_UNSEEN))
        group_unobserved(grouping, finding);
    else if (cause_has(cause, CAUSE_IS_PER_NODE) && finding->port_count)
        assign_to_node(grouping, finding, cause, finding->ports[0]);
    else
        assign(grouping, finding, cause, 0, nowhere);
}

static void apply(struct grouping *grouping, void (*rule)(struct grouping *, struct finding *))
{
    ARRAY_EACH (const uint32_t, index, grouping->faults) {
        struct finding *finding = &grouping->result->findings.items[*index];
        if (finding->part == NONE && finding->explains == NONE)
            rule(grouping, finding);
    }
}

static uint64_t guid_of_subnet(const struct fabric *fabric)
{
    ARRAY_EACH (const struct node, node, fabric->nodes) {
        if (node_is_switch(node))
            return node->guid;
    }
    return fabric_node(fabric, 0)->guid;
}

const char *incident_id(struct result *result, enum cause cause, struct port_ref subject,
                        const char *prefix, const struct real_names *real)
{
    const struct cause_info *info = cause_info(cause);
    struct strbuf id = {0};
    bool names_node = subject.port != NONE && info->id_form <= ID_PORT;
    strbuf_add(&id, info->name);
    if (info->id_form == ID_SIDE)
        strbuf_format(&id, ":%s", result_side_name(result, subject.side));
    if (names_node)
        strbuf_format(&id, ":%s%016" PRIx64, prefix,
                      real_guid(real, result_port(result, subject)->guid));
    if (names_node && info->id_form == ID_PORT)
        strbuf_format(&id, "/%u", result_port(result, subject)->number);
    if (!names_node && !result->subnet->is_main)
        strbuf_format(&id, "@%016" PRIx64,
                      real_guid(real, guid_of_subnet(result_fabric(result, 0))));
    return strbuf_finish(&id, &result->arena);
}

void parts_find(struct result *result)
{
    struct grouping grouping = {
        .result = result, .outages = result->snapshot_count == 2 ? outages_find(result) : NULL};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        if (class_has(result->findings.items[index].class, TRAIT_CHURN))
            group_by_class(&grouping, &result->findings.items[index]);
        else
            *ARRAY_PUSH(grouping.faults) = index;
    }
    /* From the largest cause to the smallest: each rule takes what the earlier ones left. */
    apply(&grouping, group_by_host);
    apply(&grouping, group_by_interruption);
    apply(&grouping, group_by_outage);
    apply(&grouping, group_by_absent_chip);
    apply(&grouping, group_by_exchange);
    apply(&grouping, count_cable_faults);
    apply(&grouping, group_by_switch);
    group_moves(&grouping);
    apply(&grouping, group_displaced_link);
    remember_nodes_of_cables(&grouping);
    apply(&grouping, group_with_cable);
    apply(&grouping, group_by_class);
    ARRAY_EACH (const uint32_t, index, grouping.faults) {
        struct finding *finding = &result->findings.items[*index];
        finding->part = finding->explains == NONE ? finding->part
                                                  : result->findings.items[finding->explains].part;
    }

    index_map_release(&grouping.by_cause);
    index_map_release(&grouping.by_node);
    index_map_release(&grouping.faults_at);
    index_map_release(&grouping.move_at);
    free(grouping.faults.items);
    free(grouping.outages);
    ARRAY_EACH (struct part, part, result->parts) {
        if (part->host_guid) {
            const char *cause = cause_info(part->cause)->name;
            part->id = arena_format(&result->arena, "%s:%016" PRIx64, cause, part->host_guid);
            part->real_id =
                arena_format(&result->arena, "%s:%016" PRIx64, cause,
                             real_guid(result_fabric(result, 0)->real_names, part->host_guid));
            continue;
        }
        part->id = incident_id(result, part->cause, part->subject, "", NULL);
        part->real_id = incident_id(result, part->cause, part->subject, "",
                                    result_fabric(result, 0)->real_names);
    }
}
