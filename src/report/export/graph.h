/* A fabric as records of named attributes, in GUID order. The export formats render these. */
#ifndef IBTRIAGE_REPORT_EXPORT_GRAPH_H
#define IBTRIAGE_REPORT_EXPORT_GRAPH_H

#include "src/analysis/assessment.h"
#include "src/report/writers/writers.h"
#include "src/store/baseline_keys.h"

struct graph {
    const struct snapshot *snapshot;
    const struct fabric *fabric;
    bool has_volatile_facts;
    struct strbuf *known_faults; /* for each node */
    unsigned subnet;             /* 0 where it is the only one */
    struct graph *next;          /* the next subnet's */
};

enum record_kind { RECORD_GRAPH, RECORD_NODE, RECORD_LINK };

struct record {
    enum record_kind kind;
    const struct graph *graph;
    struct arena *arena;           /* the caller's; it holds the texts */
    const char *ids[2];            /* a node's own, or a link's two nodes' */
    const char *values[KEY_COUNT]; /* NULL for what is unknown or left out */
    uint32_t node;                 /* of a node */
    uint32_t ports[2];             /* of a link */
};

typedef void record_visitor(void *context, const struct record *record);

/* The largest subnet of one capture, with the others after it. */
struct graph *graph_create(const struct assessment *assessment, bool has_volatile_facts);
void graph_destroy(struct graph *graph);

/* Why the graphs are not the whole fabric, or NULL. */
const char *graph_gap(const struct graph *graph);

/* The nodes or the links of this graph and the later ones; or one record for them as a whole. */
void graph_visit(const struct graph *graph, enum record_kind kind, record_visitor *visit,
                 void *context);

typedef void graph_writer(FILE *out, const struct graph *graph);
graph_writer export_graphml, export_json, export_csv, export_dot, export_ibnetdiscover;
/* Why ibnetdiscover's format would misstate this graph, or NULL. */
const char *export_ibnetdiscover_obstacle(const struct graph *graph);

#endif
