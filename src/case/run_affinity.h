/* How likely it is that scans were taken together, by their times, paths and contents. */
#ifndef IBTRIAGE_CASE_RUN_AFFINITY_H
#define IBTRIAGE_CASE_RUN_AFFINITY_H

#include "src/model/scan.h"

struct taken_scan {
    struct scan *scan;
    const char *path;
    int64_t modified;
    uint64_t shape;      /* equal for equal cabling and LIDs, whatever the format */
    uint64_t detail;     /* equal for equal scans of one format */
    bool is_among_scans; /* in its file, scans and outputs that name LIDs take turns */
};

typedef ARRAY(const struct taken_scan *) scan_group;

/* Fills in `shape` and `detail`. */
void taken_scan_fingerprint(struct taken_scan *taken);

/* The share of the smaller scan's nodes that the other has too, from 0 to 1. */
double scans_overlap(const struct scan *a, const struct scan *b);
bool scans_share_subnet(const struct scan *a, const struct scan *b);
/* Whether a sample of the readings of `extra` names a node of `topology`. */
bool scan_names_node_of(const struct scan *extra, const struct scan *topology);
/* Whether `scan` has the LID that `extra` begins with, or as many nodes as that checked. */
bool scan_fits_contents(const struct scan *extra, const struct scan *scan);
bool scan_has_errors_by_lid(const struct scan *extra);

/* 0 if the groups cannot be one run; otherwise higher for a likelier match. With `must_agree`,
 * they need the same shape. */
size_t affinity_of_groups(const scan_group *a, const scan_group *b, bool must_agree);
/* The same for a scan without a topology. */
size_t affinity_of_extra(const scan_group *group, const struct taken_scan *extra, bool is_only_run);

#endif
