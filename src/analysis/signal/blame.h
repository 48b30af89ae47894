/* The rules of blame, and what they are given. */
#ifndef IBTRIAGE_ANALYSIS_SIGNAL_BLAME_H
#define IBTRIAGE_ANALYSIS_SIGNAL_BLAME_H

#include "src/analysis/signal/signal.h"

/* One end of a cable in the last capture, as it was judged. */
struct cable_end {
    uint32_t port; /* NONE where it is not known */
    bool is_read;
    bool is_disabled; /* by the scan */
    struct port_phy reading;
    struct signal_facts ber, rx, tx, module;
};

struct blame_case {
    const struct result *result;
    const struct fabric *fabric;
    const struct finding *finding;
    const struct index_map *has_errors; /* a set of the ports whose BER is a fault */
};

/* The first rule that applies to either end. */
struct suspect blame(const struct blame_case *matter, const struct cable_end ends[2]);

#endif
