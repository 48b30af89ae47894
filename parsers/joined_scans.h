/* Output without a header or an end, of several subnets in one file. */
#ifndef IBTRIAGE_PARSERS_JOINED_SCANS_H
#define IBTRIAGE_PARSERS_JOINED_SCANS_H

#include "src/model/scan.h"

/* Adds the scan to `scans`, or else destroys it and adds one for each subnet that it holds. Its
 * rows must have named their nodes by port GUID. */
void joined_scans_split(struct scan *scan, scan_array *scans);

#endif
