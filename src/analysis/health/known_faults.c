#include "src/analysis/health/known_faults.h"

#include "src/analysis/health/fault_rules.h"
#include "src/fabric/readings.h"

const char *fault_mark(const struct result *result, struct arena *arena,
                       const struct finding *finding, struct port_ref port)
{
    const struct fault_rule *rule = fault_rule(finding->class);
    const char *kind = rule->kind_in_mark ? rule->kind_in_mark(finding) : NULL;
    /* Formats disagree on the numbers of an adapter's ports. */
    unsigned number =
        node_is_switch(result_node(result, port)) ? result_port(result, port)->number : 0;
    return arena_format(arena, "%s%s%s/%u", class_info(finding->class)->name, kind ? "@" : "",
                        kind ? kind : "", number);
}

bool fault_is_known(struct result *result, const struct finding *finding)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    for (unsigned i = 0; i < finding->id_port_count; i++) {
        struct port_ref port = result_as_before(result, finding->ports[i]);
        const struct placed_reading *known =
            port.side == BEFORE
                ? reading_of_guid(before, result_node(result, port)->guid, READING_KNOWN_FAULT)
                : NULL;
        const char *mark = known ? fault_mark(result, &result->arena, finding, port) : NULL;
        while (known && strcmp(known->value.text, mark) != 0)
            known = reading_next(before, known);
        if (!known)
            return false;
    }
    return true;
}
