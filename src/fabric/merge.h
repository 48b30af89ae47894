/* The stages that merge a run's scans into a fabric. Only build.c calls them. */
#ifndef IBTRIAGE_FABRIC_MERGE_H
#define IBTRIAGE_FABRIC_MERGE_H

#include "src/fabric/fabric.h"
#include "src/model/observations.h"

struct merged_scan {
    const struct scan *scan;
    uint32_t *node_of;  /* from the scan's nodes to the fabric's */
    enum speed fastest; /* that the scan names; set only where there are several scans */
};

struct merge {
    struct fabric *fabric;
    ARRAY(struct merged_scan) scans;  /* the best evidence first */
    const struct observations *other; /* the other capture's, or NULL */
};

/* Creates the nodes, and ports that are all still unseen. */
void merge_nodes(struct merge *merge);
/* Fills in what the rows say of the ports, and records where they disagree. */
void merge_rows(struct merge *merge);

#endif
