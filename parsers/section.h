/* A stretch of one source in one format: what a parser works on. A terminal log has several. */
#ifndef IBTRIAGE_PARSERS_SECTION_H
#define IBTRIAGE_PARSERS_SECTION_H

#include "src/capture/lines.h"
#include "src/model/observations.h"

/* What takes about as much memory, for the limits. A scan without a topology has no indexes. */
enum {
    SCAN_COST_IN_NODES = 100,
    VIEW_COST_IN_NODES = 10,
    ROWS_OF_A_NODE = 8,
    PHY_COST_IN_READINGS = 8
};

struct section {
    struct capture *capture;
    struct observations *observations;
    uint32_t source;
    struct line line; /* the line being read; number 0 in a binary source */

    const struct format *format; /* NULL while no section is open */
    struct scan *scan;
    void *state;
    const char *prompt_host; /* whose output this is, by a prompt or a prefix; or NULL */
    const char *path_host;   /* by a collector's folder, or ""; NULL until it is asked for */
    bool has_fixed_host;     /* by a prefix, which no prompt overrules */
    bool is_in_record;       /* a node's header was read, and the lines since then are its own */
    bool has_output;         /* the open section has found something besides what its scan holds */
    bool was_useful;         /* some section of this source has yielded observations */
};

/* A closed section of the same source, for what is nested in `parent`. */
static inline struct section section_inside(const struct section *parent)
{
    return (struct section){parent->capture, parent->observations, .source = parent->source};
}

void section_open(struct section *section, const struct format *format);
/* Does nothing unless a section is open. A scan without observations is dropped. */
void section_close(struct section *section);
/* Drops the open section's scan. */
void section_abandon(struct section *section);
/* For a parser that sees a second output of its command begin. Its state is kept. */
void section_start_over(struct section *section);
/* Starts over if an earlier block has described this port: output without a header repeats. */
void section_start_over_on_repeat(struct section *section, const struct row_end *port);

/* Makes the scan partial, and says where. The first reason given is kept. */
void section_mark_damaged(struct section *section, uint32_t line, const char *cause);
/* A hole can leave one node's header above another node's rows. This drops those that the other end
 * of their link gives away. The rows must identify their peers. */
void section_drop_spliced_rows(struct section *section);
#define JOINED_RECORDS "lines are missing, so that the records of two nodes are joined"
/* Adds the scan to `scans`, or else destroys it and adds one for each subnet that it holds. Its
 * rows must have named their nodes by port GUID. */
void joined_scans_split(struct scan *scan, scan_array *scans);

/* A reading without a line gets the one being read. */
void section_add_reading(struct section *section, struct reading reading);
/* These add nothing for 0, or for an empty text. */
void section_add_number(struct section *section, struct reading subject, enum reading_kind kind,
                        uint64_t value);
void section_add_text(struct section *section, struct reading subject, enum reading_kind kind,
                      struct span text);
/* `counter` has the subject, and the counter as its kind. Adds nothing for COUNTER_COUNT. */
void section_add_counter(struct section *section, struct reading counter, uint64_t value);

/* The log of this source, which is begun on first use. */
struct event_log *section_event_log(struct section *section);
/* Sets the event's source; its line is the caller's. */
void section_add_event(struct section *section, const struct event *event);
/* A pack's copy of the line that is being read has only these pieces of it, where there are any. */
void section_keep(struct section *section, struct span piece);

/* A printable copy of a name or label, shared by all who ask for the same one. */
const char *section_text(struct section *section, struct span raw);
void section_name_node(struct section *section, uint32_t node, struct span name, bool is_own);
const char *section_path(const struct section *section);
/* Fails, with the capture refused, once there are too many nodes, readings or events. */
bool section_within_quotas(struct section *section);

struct row row_reversed(const struct row *row);
/* For formats that list links, and have no record for each node: adds a row for either end. */
void link_list_add(struct scan *scan, struct row row);
/* Such a list proves a port unlinked only if all of it is there. Nothing in it says so, but a
 * scan finds one connected fabric with a host in it, which an excerpt seldom is. */
void link_list_finish(struct scan *scan);

#endif
