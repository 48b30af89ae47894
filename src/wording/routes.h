/* The words for routes and forwarding tables. */
#ifndef IBTRIAGE_WORDING_ROUTES_H
#define IBTRIAGE_WORDING_ROUTES_H

#include "src/analysis/assessment.h"

/* "the table has no entry", and so on. */
const char *phrase_fate(enum route_fate fate);
/* Why the snapshot's tables prove nothing, or only a part; NULL where they are whole, or absent. */
const char *phrase_table_trouble(const struct snapshot *snapshot, struct arena *arena);

#define TABLE_LIMITS                                                                               \
    "Tables do not show adaptive routing, which spreads packets over more ports, or virtual "      \
    "lanes."

#endif
