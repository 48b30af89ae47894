/* For formats that list links, and have no record for each node. */
#ifndef IBTRIAGE_PARSERS_LINK_LIST_H
#define IBTRIAGE_PARSERS_LINK_LIST_H

#include "src/model/scan.h"

struct row row_reversed(const struct row *row);
/* Adds the link as seen from both of its ends. */
void link_list_add(struct scan *scan, struct row row);

/* Such a list proves a port unlinked only if all of it is there. Nothing in it says so, but a
 * scan finds one connected fabric with a host in it, which an excerpt seldom is. */
void link_list_finish(struct scan *scan);

#endif
