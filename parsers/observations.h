/* Everything that the parsers found in one capture. */
#ifndef IBTRIAGE_PARSERS_OBSERVATIONS_H
#define IBTRIAGE_PARSERS_OBSERVATIONS_H

#include "parsers/scan.h"
#include "src/capture/capture.h"

struct observations {
    ARRAY(struct scan *) scans; /* in the order read */
    uint64_t node_count;        /* over all scans, held against the limit */

    text_array texts;
    struct index_map text_by_hash;
};

/* A printable copy of a name or label, shared by all who ask for the same one. */
const char *observations_text(struct observations *observations, struct arena *arena,
                              struct span raw);
void observations_release(struct observations *observations);

#endif
