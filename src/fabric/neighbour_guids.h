/* net_dump does not say whether it names an adapter by its port GUID or by its node GUID. */
#ifndef IBTRIAGE_FABRIC_NEIGHBOUR_GUIDS_H
#define IBTRIAGE_FABRIC_NEIGHBOUR_GUIDS_H

#include "src/model/observations.h"
#include "src/model/scan.h"

/* Where another scan knows such a GUID only as a node's, puts that node's port GUID in its place.
 */
void neighbour_guids_resolve(const scan_array *scans, const struct observations *own,
                             const struct observations *other);

#endif
