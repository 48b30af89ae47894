/* Everything that the parsers found in one capture. */
#ifndef IBTRIAGE_MODEL_OBSERVATIONS_H
#define IBTRIAGE_MODEL_OBSERVATIONS_H

#include "src/base/pattern.h"
#include "src/base/strbuf.h"
#include "src/model/event.h"
#include "src/model/real_names.h"
#include "src/model/scan.h"

struct event_name {
    uint64_t guid;
    const char *name;
    bool is_switch;
};

/* A run as a pack states it. */
struct packed_run {
    unsigned capture, subnet; /* both from 1 */
    struct timestamp time;
    int64_t files_modified;
    index_array scans;
};

/* What the user chose for BEFORE or AFTER when the pack was made. */
struct packed_side {
    unsigned run; /* from 1; 0 where none was named */
    struct timestamp time;
};

enum { PACK_CAPTURES_MAX = 10000 };

/* A pack says itself which run is which, and when each was taken. */
struct pack_contents {
    unsigned captures; /* 0 for what is no pack */
    ARRAY(struct packed_run) runs;
    struct packed_side sides[2];
    unsigned side_count;
};

struct observations {
    scan_array scans;                   /* in the order read */
    uint64_t node_count, reading_count; /* over all scans, held against the limits */

    ARRAY(struct event) events;
    ARRAY(struct event_log) event_logs;
    const char *ufm_version; /* NULL where no source gives it */
    /* What events call the GUIDs that they name, for when there is no topology. */
    ARRAY(struct event_name) event_names;
    struct index_map name_by_guid;

    /* What the latest notes of ibtriage-collect say of the files under their folder. */
    struct collection {
        const char *folder; /* NULL where there are none */
        const struct zone *zone;
        uint32_t source;
    } collection;

    struct pack_contents pack;

    const struct real_names *real_names; /* NULL unless anonymised under a policy */

    struct strbuf kept_of_line; /* see section_keep */
    text_array texts;           /* see section_text */
    struct index_map text_by_hash, phy_key_by_name;
};

void observations_learn_name(struct observations *observations, uint64_t guid, const char *name,
                             bool is_switch);
/* For when all graphs are built and nothing will be packed: the analysis then reuses the memory. */
void observations_release_rows(struct observations *observations);
void observations_release(struct observations *observations);

/* How many scans to search for one node. The bound keeps a search for every node linear. */
static inline uint32_t observations_scans_to_ask(const struct observations *observations)
{
    return MIN(observations->scans.count, 64U);
}

#endif
