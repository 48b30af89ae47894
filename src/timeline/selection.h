/* What ibtriage events shows of a timeline: the part that passes the user's filters. */
#ifndef IBTRIAGE_TIMELINE_SELECTION_H
#define IBTRIAGE_TIMELINE_SELECTION_H

#include "src/timeline/host_events.h"

/* A zeroed filter passes everything. */
struct event_filter {
    int64_t since, until;
    uint64_t guid;
    struct pattern *node;
    const struct host_set *hosts;
    index_array types;
    enum event_severity least_severity;
};

struct noisy_link {
    const struct interruption *last;
    uint32_t link_downs;
    int64_t downtime;
};

struct selection {
    const struct timeline *timeline;
    index_array events;
    index_array interruptions;         /* that have a selected event */
    ARRAY(struct noisy_link) noisiest; /* the links that went down most often on their own */
    uint32_t left_out;                 /* the events that only the filter of hosts rejects */
};

void selection_make(struct selection *selection, const struct timeline *timeline,
                    const struct event_filter *filter);
void selection_release(struct selection *selection);

#endif
