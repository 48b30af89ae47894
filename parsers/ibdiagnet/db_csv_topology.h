/* The sections of db_csv that describe the fabric, and their checks against each other. */
#ifndef IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_TOPOLOGY_H
#define IBTRIAGE_PARSERS_IBDIAGNET_DB_CSV_TOPOLOGY_H

#include "parsers/ibdiagnet/db_csv.h"

enum db_topology_section {
    DB_NODES,
    DB_PORTS,
    DB_LINKS,
    DB_LABELS,
    DB_NEEDED_SECTIONS = DB_LABELS
};

/* The readers find it at the start of section->state. */
struct db_topology {
    ARRAY(struct db_port) ports;
    struct index_map port_by_place;
};

/* In the order of the enum; it ends with one without a name. */
extern const struct db_section db_topology_sections[];

/* Takes back what PORTS said, once other sections' rows are known to have run into it. */
void db_topology_forget_ports(struct section *section);
/* Adds the scan's rows, and frees the topology. `has_all_links`: the index table vouches for LINKS.
 */
void db_topology_finish(struct section *section, bool has_all_links);

#endif
