/* Ports that readings speak of and no scan has, such as those of a pasted ibstat. Each becomes an
 * ordinary port whose peer is unknown. */
#ifndef IBTRIAGE_FABRIC_PASTED_PORTS_H
#define IBTRIAGE_FABRIC_PASTED_PORTS_H

#include "src/fabric/edit.h"
#include "src/fabric/readings.h"

struct paste_search {
    struct fabric *fabric; /* that is being edited */
    const struct subjects *subjects;
    scan_array scans;
    /* Whether the node belongs in this fabric, and not in another subnet's. */
    bool (*is_wanted)(const void *context, const struct node *node);
    const void *context;
};

/* It begins the zeroed edit only if there is something to add. A fabric that would be empty gets
 * one node of no kind, by which findings of the whole fabric are named. */
void pasted_ports_add(struct fabric_edit *edit, const struct paste_search *search);
/* Once the readings are merged, gives each port that no scan shows the state, rate and label that
 * they say. */
void pasted_ports_take_states(struct fabric *fabric);

#endif
