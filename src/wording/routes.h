/* The words for routes and forwarding tables. */
#ifndef IBTRIAGE_WORDING_ROUTES_H
#define IBTRIAGE_WORDING_ROUTES_H

#include "src/wording/detail_writers.h"
#include "src/wording/notes.h"
#include "src/wording/titles/story.h"

detail_writer detail_route_broken;
story_writer tell_broken_routes, tell_credit_loop, tell_idle_links;
/* For the incident of a link at which routes still end. */
story_writer add_stale_routes;

/* "the table has no entry", and so on. */
const char *phrase_fate(enum route_fate fate);
/* Why the snapshot's tables prove nothing, or only a part; NULL where they are whole, or absent. */
const char *phrase_table_trouble(const struct snapshot *snapshot, struct arena *arena);
void note_tables(const struct noter *noter, uint32_t side);

#define TABLE_LIMITS                                                                               \
    "Tables do not show adaptive routing, which spreads packets over more ports, or virtual "      \
    "lanes."

#endif
