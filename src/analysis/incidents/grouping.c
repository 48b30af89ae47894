#include "src/analysis/incidents/grouping.h"

#include "src/analysis/incidents/incidents.h"

uint32_t incident_of_set(struct grouping *grouping, enum cause cause, struct port_ref subject,
                         struct extent extent)
{
    struct result *result = grouping->result;
    *ARRAY_PUSH(result->incidents) = (struct incident){
        .result = result, .cause = cause, .subject = subject, .extent = extent, .is_set = true};
    return result->incidents.count - 1;
}

uint32_t incident_of_thing(struct grouping *grouping, enum cause cause, uint64_t key,
                           struct port_ref subject)
{
    struct result *result = grouping->result;
    uint32_t index =
        index_map_claim(&grouping->by_thing, hash_mix(cause, key), result->incidents.count);
    if (index == result->incidents.count)
        *ARRAY_PUSH(result->incidents) =
            (struct incident){result, .cause = cause, .subject = subject};
    return index;
}

uint32_t incident_find(const struct grouping *grouping, enum cause cause, uint64_t key)
{
    return index_map_get(&grouping->by_thing, hash_mix(cause, key));
}

void claim_for_thing(struct grouping *grouping, struct finding *finding, uint32_t index)
{
    const struct incident *incident = &grouping->result->incidents.items[index];
    finding->incident = index;
    finding->fate = (uint8_t)incident->cause;
    finding->thing_guid =
        incident->subject.port == NONE ? 0 : result_port(grouping->result, incident->subject)->guid;
}

void claim_for_box(struct grouping *grouping, struct finding *finding, enum cause cause,
                   struct port_ref port)
{
    claim_for_thing(grouping, finding,
                    incident_of_thing(grouping, cause, box_key(grouping->result, port),
                                      result_first_port(grouping->result, port)));
}

struct port_ref chassis_of(const struct result *result, struct port_ref port)
{
    port = result_first_port(result, port);
    const struct site *site = result_site(result, port.side);
    uint32_t chassis = result_thing(result, THING_CHASSIS, port);
    return chassis == NONE
               ? NOWHERE
               : result_node_ref(result, port.side, *site_members(site, THING_CHASSIS, chassis));
}

static void group_absent_chips(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (finding->class != CLASS_PLANE_MISSING || finding->facts.planes.lacking_box == NONE)
            continue;
        struct port_ref chip =
            result_node_ref(result, finding->witness.side, finding->facts.planes.lacking_box);
        claim_for_box(grouping, finding, CAUSE_CHIP_ABSENT, result_box(result, chip));
    }
}

static enum cause cause_of_unconfirmed(const struct result *result, const struct finding *finding)
{
    const struct timeline *timeline = result->timeline;
    const struct interruption *down =
        finding->link_down == NONE
            ? NULL
            : &timeline->interruptions
                   .items[timeline->link_downs.items[finding->link_down].interruption];
    return !down || (down->cause == INTERRUPTION_SWITCH && down->outcome == OUTCOME_NEVER)
               ? CAUSE_SWITCH_STAYED_DOWN
               : CAUSE_LINKS_STAYED_DOWN;
}

/* What only events show lost, at different times, has different causes. */
static void group_unconfirmed_losses(struct grouping *grouping)
{
    AUTO_FREE loss_array losses = {0};
    for (uint32_t item = 0; item < grouping->open.count; item++) {
        const struct finding *finding = grouping->open.items[item];
        if (finding->is_from_events && class_has(finding->class, TRAIT_ABSENCE))
            *ARRAY_PUSH(losses) = (struct loss){finding->facts.events.first->time, item,
                                                cause_of_unconfirmed(grouping->result, finding)};
    }
    AUTO_FREE wave_array waves = waves_find(grouping->result, &losses, SAME_CAUSE);
    ARRAY_EACH (const struct wave, wave, waves) {
        enum cause cause =
            cause_of_unconfirmed(grouping->result, grouping->open.items[wave->items[0]]);
        uint32_t incident = wave->is_parted ? incident_of_set(grouping, cause, NOWHERE,
                                                              (struct extent){.is_parted = true})
                                            : incident_of_thing(grouping, cause, 0, NOWHERE);
        for (uint32_t i = 0; i < wave->count; i++)
            claim_for_thing(grouping, grouping->open.items[wave->items[i]], incident);
    }
}

static void group_unobserved(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    bool is_new = finding_is_link(finding) &&
                  result_port(result, finding->ports[0])->peer != finding->ports[1].port;
    for (unsigned i = 0; i < finding->port_count; i++) {
        const struct port *now = result_port_on(result, finding->ports[i], AFTER);
        if (now && now->presence == PORT_SILENT && finding->ports[i].side == BEFORE) {
            claim_for_box(grouping, finding, CAUSE_SILENT,
                          finding->ports[finding->port_count - 1 - i]);
            return;
        }
        is_new |= finding->ports[i].side == AFTER;
    }
    enum side blind_side = is_new ? BEFORE : AFTER;
    claim_for_thing(
        grouping, finding,
        incident_of_thing(grouping, CAUSE_GAP, blind_side, (struct port_ref){blind_side, NONE}));
}

static void group_by_class(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    enum cause cause = finding->fate;
    const struct subnet *joined = cause == CAUSE_SUBNET_UNOBSERVED
                                      ? case_find_in_other_subnet(result->case_file, result->subnet,
                                                                  result_subnet_guid(result))
                                      : NULL;
    if (cause == CAUSE_GAP)
        group_unobserved(grouping, finding);
    else if (cause_has(cause, CAUSE_IS_PER_NODE) && finding->port_count)
        claim_for_box(grouping, finding, cause, finding->ports[0]);
    else
        finding->incident =
            incident_of_thing(grouping, joined ? CAUSE_SUBNETS_JOINED : cause, 0, NOWHERE);
    if (joined)
        result->incidents.items[finding->incident].other_subnet = joined;
}

/* Missing cables are one list, in which each goes with the end that lacks more. */
static void group_guessed_cables(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    SCOPED(index_map) lacking = {0};
    for (int pass = 0; pass < 2; pass++) {
        POINTER_EACH (struct finding, finding, grouping->open) {
            for (unsigned i = 0; finding_guesses_cable(finding) && i < finding->port_count; i++) {
                uint64_t guid = result_node(result, finding->ports[i])->guid;
                uint32_t count = index_map_count_up(&lacking, hash_mix(guid, finding->class),
                                                    pass ? 0 : finding->amount);
                if (pass && (float)count > finding->harm) {
                    finding->harm = (float)count;
                    finding->thing_guid = guid;
                }
            }
        }
    }
}

static void group_rest(struct grouping *grouping)
{
    POINTER_EACH (struct finding, finding, grouping->open)
        group_by_class(grouping, finding);
}

static grouping_rule *const rules[] = {
    group_own_ports,          /* what one end, a host's log or a job has seen */
    group_unconfirmed_losses, /* what only events have seen */
    group_gone_switches,      /* the fabric, a rail, a rack, a chassis, a card, a switch */
    group_absent_chips,
    group_gone_hosts,
    group_exchanges,
    group_moves,
    follow_cables, /* from here on, one finding stands for each cable */
    group_by_suspect,
    group_cables, /* of a chassis, a host, a moment, a switch, a module; or one */
    group_restarts,
    group_guessed_cables,
    group_rest,
};

static void drop_claimed(struct grouping *grouping)
{
    uint32_t kept = 0;
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (finding_is_open(grouping, finding))
            grouping->open.items[kept++] = finding;
    }
    grouping->open.count = kept;
}

static void follow_leader(struct grouping *grouping, uint32_t index)
{
    struct finding *findings = grouping->result->findings.items;
    uint32_t leader = grouping->leader_of[index];
    if (findings[index].incident != NONE)
        return;
    follow_leader(grouping, leader);
    findings[index].incident = findings[leader].incident;
    /* A symptom keeps its own fate, by which it may be waived. */
    if (findings[index].explains != NONE || class_has(findings[index].class, TRAIT_ABSENCE)) {
        findings[index].fate = findings[leader].fate;
        findings[index].thing_guid = findings[leader].thing_guid;
    }
}

void group_findings(struct result *result)
{
    struct grouping grouping = {result, .leader_of = allocate_indexes(result->findings.count)};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        struct finding *finding = &result->findings.items[index];
        grouping.leader_of[index] = finding->explains;
        /* Moved LIDs can far outnumber all else, and no rule wants them. */
        if (finding->class == CLASS_LID_CHANGED)
            group_by_class(&grouping, finding);
        else
            *ARRAY_PUSH(grouping.open) = finding;
    }
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        drop_claimed(&grouping);
        if (grouping.open.count)
            rules[i](&grouping);
    }
    for (uint32_t index = 0; index < result->findings.count; index++)
        follow_leader(&grouping, index);
    name_incidents(result, grouping.leader_of);
    free(grouping.open.items);
    free(grouping.leader_of);
    index_map_release(&grouping.by_thing);
}
