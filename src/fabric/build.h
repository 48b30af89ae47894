/* Builds the fabric of one run. */
#ifndef IBTRIAGE_FABRIC_BUILD_H
#define IBTRIAGE_FABRIC_BUILD_H

#include "src/fabric/fabric.h"
#include "src/model/observations.h"

/* `other`, which may be NULL, lends the node types that the run's own formats lack. */
void fabric_build(struct fabric *fabric, const scan_array *scans, const struct observations *other);

/* Turns panel labels into port numbers, for scans that print only the label. Learns from the run's
 * own scans first, then from `other`, which may be NULL. */
void labels_resolve(const scan_array *scans, const struct observations *other, struct arena *arena);

/* net_dump does not say whether it names an adapter by its port GUID or by its node GUID. Where
 * another scan knows such a GUID only as a node's, puts that node's port GUID in its place. */
void neighbour_guids_resolve(const scan_array *scans, const struct observations *own,
                             const struct observations *other);

/* In the order of reading. */
int scans_compare_places(const struct scan *a, const struct scan *b);
/* Whether it gives the speed or the width of any link. One that does not must never stand in for
 * one that does. */
bool scan_has_rates(const struct scan *scan);
/* Equal for scans that have the same links, whatever their formats; `with_rates`, at the same
 * rates. */
uint64_t scan_hash_links(const struct scan *scan, bool with_rates);

#endif
