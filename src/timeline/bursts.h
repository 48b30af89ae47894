/* Links of one switch or host that went down together. */
#ifndef IBTRIAGE_TIMELINE_BURSTS_H
#define IBTRIAGE_TIMELINE_BURSTS_H

#include "src/timeline/timeline.h"

/* The link_downs that began within SAME_MOMENT of the first of them. */
struct burst {
    uint64_t first_guid;
    bool has_several_ports;
    bool is_told_by_owner;
    /* OpenSM read it from the switch, which therefore runs */ /* of a host. The planes of one
                                                                  cable share a GUID, and are no
                                                                  reboot */
    uint32_t first_link_down;
    uint32_t links, links_to_hosts;
    uint32_t interruption;
};

/* Sorts each end of each link_down into one of `bursts`, and returns their indexes, two to a
 * link_down. The caller frees them. */
uint32_t *find_bursts(const struct timeline *timeline, struct burst *bursts);
/* Whether so many links went down that the switch or host at `end` itself did. */
bool burst_is_whole(const struct timeline *timeline, const struct burst *burst, struct place end);
/* Whether the link_down's end is the first of its port in the burst. */
bool burst_counts(const struct burst *burst, const struct link_down *link_down, unsigned end);

#endif
