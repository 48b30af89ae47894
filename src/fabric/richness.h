/* How much a scan can tell, so that a poorer one never stands in for a richer. */
#ifndef IBTRIAGE_FABRIC_RICHNESS_H
#define IBTRIAGE_FABRIC_RICHNESS_H

#include "src/model/scan.h"

/* Whether it gives the speed or the width of any link. */
bool scan_has_rates(const struct scan *scan);
/* Equal for scans that have the same links, whatever their formats; `with_rates`, at the same
 * rates. */
uint64_t scan_hash_links(const struct scan *scan, bool with_rates);

#endif
