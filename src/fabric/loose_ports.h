/* A fabric without links, made of the ports that readings speak of and no scan has. */
#ifndef IBTRIAGE_FABRIC_LOOSE_PORTS_H
#define IBTRIAGE_FABRIC_LOOSE_PORTS_H

#include "src/fabric/subjects.h"

struct loose_search {
    const scan_array *scans;
    struct capture *capture;
    const struct subjects *subjects;
    const struct fabric *const *scanned; /* their ports are marked, and not counted */
    uint32_t scanned_count;
};

/* Where there is no loose port, it gets one node of no kind, by which findings of the whole fabric
 * are named. */
void loose_ports_build(struct fabric *fabric, const struct loose_search *search);
/* Once the readings are merged, gives each port the state, rate and label that they say. */
void loose_ports_take_states(struct fabric *fabric);

#endif
