/* Hosts that say the same of their own ports probably share a cause, such as their switch. */
#include "src/analysis/incidents/groups.h"
#include "src/base/majority.h"

enum { ALIKE_HOSTS_MIN = 3 };

/* Equal for findings that say the same. It is odd, so never 0 or MIXED. */
static uint64_t kind_of(const struct finding *finding)
{
    uint64_t state = 0;
    if (finding->seen_by == SEEN_AT_ONE_END)
        state = (uint64_t)finding->facts.end->end.megabits << 8 | finding->facts.end->end.physical;
    else if (finding->seen_by == SEEN_IN_HOST_LOG)
        state = hash_mix(finding->facts.log->trouble,
                         hash_text(finding->facts.log->telling->reading->value.text));
    return hash_mix(state, (uint64_t)finding->class << 8 | finding->severity) | 1;
}

static bool is_of_host(const struct grouping *grouping, const struct finding *finding)
{
    return group_of(grouping, finding)->cause == CAUSE_OWN_PORTS &&
           !(finding->port_count &&
             node_is_switch(result_node(grouping->result, finding->ports[0])));
}

void group_alike_hosts(struct grouping *grouping)
{
    enum { MIXED = 2 };
    uint32_t count = grouping->groups.count;
    uint64_t *kinds = allocate(count, sizeof *kinds);
    struct tally hosts = {0};
    struct index_map joined = {0};
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        uint64_t *kind = &kinds[(*fault)->incident];
        if (is_of_host(grouping, *fault))
            *kind = !*kind || *kind == kind_of(*fault) ? kind_of(*fault) : MIXED;
    }
    for (uint32_t group = 0; group < count; group++) {
        if (kinds[group] & 1)
            tally_add(&hosts, 0, kinds[group]);
    }
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        uint64_t kind = kinds[(*fault)->incident];
        if (!(kind & 1) || tally_votes(&hosts, 0, kind) < ALIKE_HOSTS_MIN)
            continue;
        (*fault)->incident = index_map_claim(&joined, kind, grouping->groups.count);
        if ((*fault)->incident == grouping->groups.count)
            group_add(grouping, CAUSE_OWN_PORTS, (struct port_ref){0, NONE},
                      (struct extent){.members = tally_votes(&hosts, 0, kind)});
    }
    index_map_release(&joined);
    tally_release(&hosts);
    free(kinds);
}
