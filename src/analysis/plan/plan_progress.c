#include "src/analysis/plan/plan_progress.h"

#include "src/analysis/finding.h"

/* The plan judges where a cable is now, and the port that lacks one. A loss is told only where it
 * takes a node out of sight. */
static bool is_left_to_plan(const struct result *result, const struct finding *finding)
{
    if (finding->class != CLASS_LINK_LOST)
        return finding->class == CLASS_LINK_MOVED;
    return result_port_on(result, finding->ports[0], AFTER) &&
           result_port_on(result, finding->ports[1], AFTER);
}

static uint64_t key_of(const struct result *result, const struct finding *finding)
{
    return finding->class == CLASS_LINK_UNPLANNED ? result_port_key(result, finding->ports[0])
                                                  : (uintptr_t)finding->facts.plan.link;
}

void plan_compare(struct result *result, const finding_array *was, finding_array *now,
                  const bool *is_fulfilled)
{
    struct index_map open = {0};
    struct index_map lost = {0};
    uint32_t kept = 0;
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (is_left_to_plan(result, finding))
            continue;
        for (unsigned i = 0; finding->class == CLASS_LINK_LOST && i < finding->port_count; i++)
            index_map_set(&lost, result_port_key(result, finding->ports[i]), 0);
        result->findings.items[kept++] = *finding;
    }
    result->findings.count = kept;
    for (uint32_t i = 0; i < was->count; i++) {
        struct finding finding = was->items[i];
        if (index_map_claim(&open, key_of(result, &finding), i) != i ||
            finding.class == CLASS_LINK_UNPLANNED || finding.severity < SEVERITY_WARNING ||
            !is_fulfilled[finding.facts.plan.link - result->options.plan->links.items])
            continue;
        result->plan.repaired++;
        findings_add(&result->findings, finding_as_repaired(result, finding));
    }
    kept = 0;
    ARRAY_EACH (struct finding, finding, *now) {
        finding->facts.plan.was_open = index_map_get(&open, key_of(result, finding)) != NONE;
        result->plan.still_open += finding->facts.plan.was_open;
        if (index_map_get(&lost, result_port_key(result, finding->ports[0])) == NONE)
            now->items[kept++] = *finding;
    }
    now->count = kept;
    index_map_release(&open);
    index_map_release(&lost);
}
