#include "src/analysis/hosts/host_parts.h"

#include "src/fabric/subjects.h"

static enum cause cause_of_end(const struct finding *finding)
{
    const struct end_facts *facts = finding->facts.end;
    bool is_down = finding->class == CLASS_PORT_DOWN;
    bool has_link = is_down ? facts->end.physical == PHYSICAL_LINK_UP
                            : class_has(finding->class, TRAIT_SPARES_CABLE);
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
        return finding->class == CLASS_FAULT_REPAIRED ? CAUSE_COUNT : cause_of_end(finding);
    case SEEN_IN_HOST_LOG:
        return finding->facts.log->trouble == LOGGED_NO_ANSWER ? CAUSE_UNANSWERED : CAUSE_OWN_PORTS;
    case SEEN_BY_JOB:
        return CAUSE_TIMEOUTS;
    case SEEN_BY_SCAN:
        break;
    }
    bool is_of_lone_port = finding->class == CLASS_ERRORS_RISING && !finding->is_from_events &&
                           finding->port_count == 1;
    return is_of_lone_port ? CAUSE_OWN_PORTS : CAUSE_COUNT;
}

static uint64_t guid_of_host(const struct result *result, const char *name, uint64_t key)
{
    return stand_in_guid(result_fabric(result, 0)->real_names, span_of(name ? name : ""),
                         span_of(""), name ? 0 : (unsigned)key + 1);
}

bool host_part_of(const struct result *result, const struct finding *finding, struct part *part)
{
    *part = (struct part){.cause = cause_of(finding), .subject = {0, NONE}};
    if (part->cause != CAUSE_OWN_PORTS)
        return part->cause != CAUSE_COUNT;
    if (!finding->port_count) {
        const struct host_entry *entry = finding->facts.log->last;
        part->host_guid = guid_of_host(result, entry->host, entry->host_key);
        return true;
    }
    const struct node *node = result_node(result, finding->ports[0]);
    bool is_of_host =
        node->host || (node->device && !span_starts_with(span_of(node->device), "LID "));
    part->subject = finding->ports[0];
    part->host_guid = is_of_host && !node_is_switch(node)
                          ? guid_of_host(result, node->host, node->host_key)
                          : node->guid;
    return true;
}
