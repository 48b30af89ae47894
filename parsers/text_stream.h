/* Deals the lines that one host or terminal wrote to the formats that recognize them. */
#ifndef IBTRIAGE_PARSERS_TEXT_STREAM_H
#define IBTRIAGE_PARSERS_TEXT_STREAM_H

#include "parsers/text_source.h"

/* Zero it, and set its section. The functions work on that section's line. */
struct text_stream {
    struct section *section;
    /* The header and trailer that ibdiagnet puts around each of its text reports. */
    struct ibdiagnet_frame {
        bool is_open;
        bool promises_trailer; /* from version 2.10 */
        struct timestamp time;
    } frame;
    /* Standard error is written before the scan that it belongs to, so these wait for it. */
    ARRAY(struct timeout) timeouts;
    ARRAY(struct section) paused; /* of which only what swap_logs moves is used */
    bool skips_command;           /* the rest of this command's output is refused */
    const char *uselessness;      /* why nothing was of use, where more is known than that */
    enum line_use use;            /* of the last line */
    uint32_t last_read_line;
};

/* Offers the line to the open section. Fails if there is none, or the line is foreign to it. */
bool text_stream_continue(struct text_stream *text);
/* For a line with which text_stream_continue has failed. */
void text_stream_place(struct text_stream *text);
/* In its place, for a line that is known to begin nothing. */
void text_stream_skip(struct text_stream *text);
/* Whether the line would mean anything to a stream without an open section. */
bool text_stream_can_begin(struct span line);

/* Drops the open scan, and the rest of its command's output. */
void text_stream_refuse_diff(struct text_stream *text);
void text_stream_end_command(struct text_stream *text);
void text_stream_finish(struct text_stream *text);

/* Parts the output of clush, pdsh and dshbak by host. Zero it, and set `own`. */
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
