/* Which events and interruptions can touch some hosts. */
#ifndef IBTRIAGE_TIMELINE_HOST_EVENTS_H
#define IBTRIAGE_TIMELINE_HOST_EVENTS_H

#include "src/site/host_way.h"
#include "src/timeline/timeline.h"

struct host_events {
    const struct timeline *timeline;
    const struct host_set *hosts; /* NULL passes everything */
    struct host_way *ways;        /* for each of the timeline's graphs */
};

/* The distance of a fault of the whole fabric. It is greater than any number of links. */
#define WHOLE_FABRIC (NONE - 1)

void host_events_begin(struct host_events *filter, const struct timeline *timeline,
                       const struct host_set *hosts);
void host_events_release(struct host_events *filter);

/* These give the links between it and the nearest host, WHOLE_FABRIC, or NONE if it is elsewhere.
 */
uint32_t host_events_distance(const struct host_events *filter, const struct event *event);
uint32_t host_events_interruption_distance(const struct host_events *filter,
                                           const struct interruption *interruption);
/* Those that no graph and no event names, as a hostlist; NULL if there is none. */
const char *timeline_missing_hosts(const struct timeline *timeline, struct arena *arena,
                                   const struct host_set *hosts);

#endif
