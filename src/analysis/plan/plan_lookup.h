/* Finds the ports that one end of a planned link can mean. Names are compared without case. */
#ifndef IBTRIAGE_ANALYSIS_PLAN_PLAN_LOOKUP_H
#define IBTRIAGE_ANALYSIS_PLAN_PLAN_LOOKUP_H

#include "parsers/user/cabling_plan.h"
#include "src/site/names.h"
#include "src/site/site.h"

struct found_end {
    index_array nodes; /* that have the name */
    index_array ports; /* several for a host without an adapter, or for a name that is not unique */
    bool is_one_port;  /* a host's name alone is not, even if only one of its adapters is left */
    bool are_planes;   /* the ports are the planes of one XDR port, and all are meant */
};

struct plan_lookup {
    const struct site *site;
    struct index_map last_by_name;
    ARRAY(struct named_node) entries;
    struct found_end ends[2]; /* of the link that was last looked up */
    bool is_fulfilled;        /* a cable joins them */
};

struct plan_lookup plan_lookup_of(const struct site *site);
void plan_lookup_find(struct plan_lookup *lookup, const struct planned_link *link);
void plan_lookup_release(struct plan_lookup *lookup);

bool indexes_contain(const index_array *indexes, uint32_t wanted);
/* Equal for names that differ only in case. */
uint64_t plan_name_key(struct span name);

static inline bool node_is_unnamed(const struct node *node)
{
    return !node->mapped_name && name_is_factory(node->name);
}

#endif
