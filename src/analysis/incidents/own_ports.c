/* What one end, a host's log or a job has seen groups by host, and not by cable. Hosts that say the
 * same of their own ports probably share a cause, such as their switch. */
#include "src/analysis/incidents/grouping.h"
#include "src/fabric/subjects.h"

enum { ALIKE_HOSTS_MIN = 3, MIXED = 2 };

static enum cause cause_of_end(const struct finding *finding)
{
    const struct end_facts *facts = finding->facts.end;
    bool is_down = finding->class == CLASS_PORT_DOWN;
    bool has_link =
        is_down ? facts->end.physical == PHYSICAL_LINK_UP : finding->class == CLASS_PORT_NOT_ACTIVE;
    if (has_link && facts->reason != END_DISPUTED)
        return facts->end.is_virtual ? CAUSE_VIRTUAL_FUNCTIONS : CAUSE_UNCONFIGURED;
    bool is_idle = is_down && (facts->reason == END_PLAIN || facts->reason == DOWN_LIKE_PEERS);
    return is_idle ? CAUSE_IDLE_PORTS : CAUSE_OWN_PORTS;
}

/* CAUSE_COUNT for a finding that groups like any other. */
static enum cause cause_of(const struct finding *finding)
{
    switch ((enum seen_by)finding->seen_by) {
    case SEEN_AT_ONE_END:
        return finding->class == CLASS_FAULT_REPAIRED || finding_goes_by_suspect(finding)
                   ? CAUSE_COUNT
                   : cause_of_end(finding);
    case SEEN_IN_HOST_LOG:
        return finding->facts.log->trouble == LOGGED_NO_ANSWER ? CAUSE_UNANSWERED : CAUSE_OWN_PORTS;
    case SEEN_BY_JOB:
        return CAUSE_TIMEOUTS;
    case SEEN_BY_SCAN:
        break;
    }
    return finding->class == CLASS_ERRORS_RISING && !finding->is_from_events &&
                   finding->port_count == 1
               ? CAUSE_OWN_PORTS
               : CAUSE_COUNT;
}

static uint64_t guid_of_host(const struct result *result, const char *name, uint64_t key)
{
    return stand_in_guid(result_fabric(result, AFTER)->real_names, span_of(name ? name : ""),
                         span_of(""), name ? 0 : (unsigned)key + 1);
}

static uint64_t guid_of_owner(const struct result *result, const struct finding *finding)
{
    if (!finding->port_count)
        return guid_of_host(result, finding->facts.log->last->host,
                            finding->facts.log->last->host_key);
    const struct node *node = result_node(result, finding->ports[0]);
    bool is_of_host =
        node->host || (node->device && !span_starts_with(span_of(node->device), "LID "));
    return is_of_host && !node_is_switch(node) ? guid_of_host(result, node->host, node->host_key)
                                               : node->guid;
}

/* Equal for findings that say the same of a host. It is odd, so never MIXED. */
static uint32_t kind_of(const struct result *result, const struct finding *finding)
{
    uint64_t state = 0;
    if (finding->port_count && node_is_switch(result_node(result, finding->ports[0])))
        return MIXED;
    if (finding->seen_by == SEEN_AT_ONE_END)
        state = (uint64_t)finding->facts.end->end.megabits << 8 | finding->facts.end->end.physical;
    else if (finding->seen_by == SEEN_IN_HOST_LOG)
        state = hash_mix(finding->facts.log->trouble,
                         hash_text(finding->facts.log->trouble == LOGGED_MESSAGE
                                       ? finding->qualifier
                                       : finding->facts.log->telling->reading->value.text));
    return (uint32_t)(hash_mix(state, (uint64_t)finding->class << 8 | finding->severity) >> 33) | 1;
}

static void claim_for_host(struct grouping *grouping, struct finding *finding, uint32_t kind,
                           uint32_t alike)
{
    bool is_set = kind != MIXED && alike >= ALIKE_HOSTS_MIN;
    finding->incident =
        incident_of_thing(grouping, CAUSE_OWN_PORTS, is_set ? kind : finding->thing_guid,
                          is_set || !finding->port_count ? NOWHERE : finding->ports[0]);
    struct incident *incident = &grouping->result->incidents.items[finding->incident];
    incident->is_set = is_set;
    incident->extent.members = is_set ? alike : 0;
    incident->host_guid = is_set ? 0 : finding->thing_guid;
}

void group_own_ports(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    SCOPED(index_map) kind_of_host = {0};
    SCOPED(index_map) counted = {0};
    SCOPED(index_map) hosts_of_kind = {0};
    AUTO_FREE finding_list own = {0};
    POINTER_EACH (struct finding, finding, grouping->open) {
        enum cause cause = cause_of(finding);
        if (cause == CAUSE_OWN_PORTS) {
            finding->fate = CAUSE_OWN_PORTS;
            finding->thing_guid = guid_of_owner(result, finding);
            if (index_map_claim(&kind_of_host, finding->thing_guid, kind_of(result, finding)) !=
                kind_of(result, finding))
                index_map_set(&kind_of_host, finding->thing_guid, MIXED);
            *ARRAY_PUSH(own) = finding;
        } else if (cause != CAUSE_COUNT) {
            claim_for_thing(grouping, finding, incident_of_thing(grouping, cause, 0, NOWHERE));
        }
    }
    POINTER_EACH (struct finding, finding, own) {
        if (index_map_add(&counted, finding->thing_guid))
            index_map_count_up(&hosts_of_kind, index_map_get(&kind_of_host, finding->thing_guid),
                               1);
    }
    POINTER_EACH (struct finding, finding, own) {
        uint32_t kind = index_map_get(&kind_of_host, finding->thing_guid);
        claim_for_host(grouping, finding, kind, index_map_count(&hosts_of_kind, kind));
    }
}
