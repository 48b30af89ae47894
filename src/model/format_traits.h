/* What a format can say, and so what its silence means. */
#ifndef IBTRIAGE_MODEL_FORMAT_TRAITS_H
#define IBTRIAGE_MODEL_FORMAT_TRAITS_H

#include <stdbool.h>

struct format_traits {
    const char *name;
    bool has_topology;
    bool shows_state;        /* prints logical and physical port states */
    bool omits_unlinked;     /* a port that a whole record leaves out has no peer */
    bool omits_adapters;     /* adapters only ever appear as peers */
    bool ends_at_start_node; /* the node that the scan started from is printed last */
    bool names_ports_by_lid;
    bool is_port_view;     /* it is judged also for a port that the scan beside it lacks */
    bool yields_to_db_csv; /* it repeats a part of that, and is not read beside one */
    bool folds_planes;     /* an XDR box is one node, and a cable one link */
    bool is_baseline;      /* it counts only alone, and has a time only if it states one */
};

#endif
