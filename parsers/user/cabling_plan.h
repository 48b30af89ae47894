/* Intended cabling, from a spreadsheet's CSV or from a .topo file. */
#ifndef IBTRIAGE_PARSERS_USER_CABLING_PLAN_H
#define IBTRIAGE_PARSERS_USER_CABLING_PLAN_H

#include "src/base/index_map.h"
#include "src/base/infiniband.h"

struct planned_end {
    const char *name; /* of a node or a host, or a GUID */
    const char *port; /* a number or a label, perhaps behind an adapter's name; may be empty */
    uint64_t guid;    /* settles a name that several nodes have; 0 without one */
    const char *rack, *unit; /* may be NULL or empty */
};

struct planned_link {
    struct planned_end ends[2];
    struct rate rate;  /* zero where the plan gives none */
    uint32_t megabits; /* of all lanes, where the plan gives that instead */
    uint32_t line;
    const char *cable;          /* its id, length and part number; may be NULL or empty */
    const char *other_ports[2]; /* of the ends, if the sheet's one Port column is the other end's */
};

struct cabling_plan {
    const char *path;
    ARRAY(struct planned_link) links; /* each once, though a plan may list it from both ends */
    struct index_map by_ends;
    uint32_t named_switches; /* that were identified by their cabling */
};

/* Returns NULL, or a message in `arena` that names the line. Release the plan either way. */
const char *cabling_plan_read(struct cabling_plan *plan, struct arena *arena, const char *path);
void cabling_plan_release(struct cabling_plan *plan);

#endif
