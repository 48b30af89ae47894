/* Finds the ports that one end of a planned link can mean. Names are compared without case. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_PLAN_LOOKUP_H
#define IBTRIAGE_ANALYSIS_HEALTH_PLAN_LOOKUP_H

#include "parsers/user/cabling_plan.h"
#include "src/fabric/fabric.h"

struct plan_lookup {
    const struct fabric *fabric;
    struct index_map last_by_name;
    ARRAY(struct named_node) entries;
};

struct found_end {
    index_array nodes; /* that have the name */
    index_array ports; /* several for a host without an adapter, or for a name that is not unique */
    bool is_one_port;  /* a host's name alone is not, even if only one of its adapters is left */
    bool are_planes;   /* the ports share a label on the chips of one switch, and all are meant */
};

void plan_lookup_init(struct plan_lookup *lookup, const struct fabric *fabric);
void plan_lookup_release(struct plan_lookup *lookup);

/* `found` is zeroed, or left from an earlier call. The caller frees its items. */
void plan_lookup_find(const struct plan_lookup *lookup, const struct planned_end *end,
                      struct found_end *found);
uint64_t plan_name_key(struct span name);

#endif
