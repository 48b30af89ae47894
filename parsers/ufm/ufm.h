/* What the parsers of UFM's exports share. */
#ifndef IBTRIAGE_PARSERS_UFM_UFM_H
#define IBTRIAGE_PARSERS_UFM_UFM_H

#include "parsers/json_pieces.h"
#include "parsers/tokens.h"
#include "parsers/ufm/dates.h"

/* What every export says of an event. Fields that it lacks are empty. */
struct ufm_record {
    struct span name, severity;
    struct span path;   /* "default / Switch: leaf01 / 36", or "Source <G>_<n>  TO Dest: <G>_<n>" */
    struct span object; /* a dev_id or an object_name: "<G>", "<G>_<n>" or "<G>_<n>:<G>_<n>" */
    struct span description;
};

/* Finds the event's ports in the record. `event` brings the time, the id and the type, as far as
 * they are known. */
void ufm_record_add(struct section *section, struct event event, const struct ufm_record *record);

enum ufm_resource { UFM_LINKS, UFM_PORTS, UFM_SYSTEMS, UFM_RESOURCE_COUNT };

/* The state of format_ufm_json. */
struct ufm_reply {
    /* One source can hold several of the lists that make a topology, so each has a section. */
    struct section lists[UFM_RESOURCE_COUNT];
    uint64_t entries, announced; /* a page announces more than it has */
    bool is_damaged;
    struct event_dates dates;
    unsigned nesting;
};

/* `parent` is the reply's section. Fails if `object` is an entry of none of the lists. */
bool ufm_resources_read(struct section *parent, const json_t *object);
void ufm_resources_finish(struct section *parent);

/* "sw29p2", or "A2/58" for port 58 of chip 2. */
bool ufm_is_xdr_label(struct span label);
/* Makes one link of each XDR cable's planes, with a reading that says which of them are up. */
void ufm_fold_planes(struct section *section);

/* The pages of a list that were saved as files of their own, so far. Once all are there, they
 * become one more scan, which is whole. Zeroed at first. */
struct ufm_pages {
    struct section joined;
    uint64_t count, announced;
};

/* Takes note of a section that has been read and is still open, if it is such a page. */
void ufm_pages_offer(struct ufm_pages lists[UFM_RESOURCE_COUNT], const struct section *section);
void ufm_pages_release(struct ufm_pages lists[UFM_RESOURCE_COUNT]);

#endif
