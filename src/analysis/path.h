/* The way of a packet between two ports of one capture. */
#ifndef IBTRIAGE_ANALYSIS_PATH_H
#define IBTRIAGE_ANALYSIS_PATH_H

#include "src/analysis/result.h"

/* A link on a shortest path, by the port that it leaves from. */
struct likely_hop {
    uint32_t port;
    uint32_t number; /* from 1 */
};

struct path {
    const struct result *result;
    uint32_t from, to; /* ports; a switch's is its port 0 */
    uint16_t lid;      /* of `to` */
    enum route_fate fate;
    bool has_tables;
    route_trace steps;                 /* with tables: those of the switches */
    ARRAY(struct likely_hop) shortest; /* without */
    double shortest_count;             /* of whole paths */
};

/* Its result, ports and LID are set. */
void path_follow(struct path *path);
void path_release(struct path *path);

#endif
