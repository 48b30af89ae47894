/* Parts the output of clush, pdsh and dshbak by host. */
#ifndef IBTRIAGE_PARSERS_HOST_HOST_STREAMS_H
#define IBTRIAGE_PARSERS_HOST_HOST_STREAMS_H

#include "parsers/text_stream.h"

/* Zero it, and set `own`. */
struct host_streams {
    struct text_stream *own; /* of the lines without a prefix; its section has the line */
    ARRAY(struct host_stream *) streams;
    struct index_map by_name;
    struct host_stream *latest;
    /* A block's heading is a rule, the hosts, and a rule. */
    uint32_t rule_line;
    const char *heading;
};

/* Whether the line has a host's prefix. Other words have a colon too, so a name counts only once a
 * known format has followed it. */
bool host_streams_want(const struct host_streams *hosts, struct span line);
/* Whether it is of a host that has a stream already. */
bool host_streams_know(const struct host_streams *hosts, struct span line);
/* Reads a host's line, or a part of a block's heading. Fails for any other line. */
bool host_streams_read(struct host_streams *hosts, enum line_use *use);
/* Ends all streams, `own` too. What the scans from `first_scan` on say of a set of hosts, they then
 * say of each. */
void host_streams_finish(struct host_streams *hosts, uint32_t first_scan);

#endif
