/* What ibnetdiscover -l, iblinkinfo and their options would print, from a capture. */
#ifndef IBTRIAGE_REPORT_LISTING_H
#define IBTRIAGE_REPORT_LISTING_H

#include "src/analysis/diff/match.h"
#include "src/report/writers/table.h"

struct listing_options {
    bool nodes, ports, down, grouping, errors;
    bool switches_only, adapters_only, routers_only;
    unsigned hops;
};

/* Adds rows to a table, which starts zeroed. `centre` is the node whose neighbourhood is wanted, or
 * NONE. With `earlier`, whose AFTER is this fabric, ports that were down in its BEFORE are left
 * out; it may be NULL. */
void listing_add(struct table *table, const struct fabric *fabric,
                 const struct listing_options *options, uint32_t centre,
                 const struct match *earlier);

#endif
