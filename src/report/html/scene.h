/* What one incident, or all of a subnet's, say of switches, cables and ports. A cable counts once,
 * with the worst that is said of it. The map and the front panels draw a scene. */
#ifndef IBTRIAGE_REPORT_HTML_SCENE_H
#define IBTRIAGE_REPORT_HTML_SCENE_H

#include "src/report/html/html.h"

enum { TIERS = 5 };

struct graph_switch {
    struct port_ref ref;
    const char *name; /* no other switch has it */
    unsigned tier;    /* from 0, for a leaf */
    uint32_t host_cables;
    index_array neighbours; /* the switch at the far end of each of its other cables */
};

/* The switches of one subnet as the pictures show them: both captures in one, and an XDR switch's
 * chips as one switch. It is built once, so that a picture costs only as much as it shows. */
struct switch_graph {
    const struct result *result;
    struct arena *arena; /* holds all of it */
    ARRAY(struct graph_switch) switches;
    uint32_t *switch_of[2]; /* for each node of each side */
    index_array tiers[TIERS];
    uint32_t cables_between[TIERS][TIERS]; /* the lower tier first */
};

struct switch_graph switch_graph_of(const struct result *result, struct arena *arena);
/* The switch that has this port; NONE for an adapter's port, and for no port. */
uint32_t switch_graph_at(const struct switch_graph *graph, struct port_ref ref);

/* From the least to the worst. */
enum mark_kind {
    MARK_NONE,
    MARK_UNSEEN,
    MARK_GUESSED,
    MARK_EXCHANGED,
    MARK_MOVED,
    MARK_MISROUTED,
    MARK_DEGRADED,
    MARK_PLANES,
    MARK_LOST,
    MARK_COUNT
};

struct marks {
    uint32_t counts[MARK_COUNT];
};

struct scene_switch {
    uint32_t index; /* in the graph */
    enum mark_kind own;
    struct marks host_cables, switch_cables;
    uint32_t marked_ports;
};

struct scene_cable {
    uint32_t ends[2]; /* switches of the graph; the second is NONE for a host */
    enum mark_kind mark;
};

struct scene {
    const struct result *result;
    const struct switch_graph *graph;
    struct arena *arena;                 /* for all that is made for its pictures */
    const struct incident *incident;     /* NULL for the whole subnet */
    ARRAY(struct scene_switch) switches; /* those that the findings touch, in their order */
    /* For a whole subnet, the first few are those of each incident's worst finding, so that a large
     * incident does not crowd out a small one. */
    uint32_t leading_count;
    ARRAY(struct scene_cable) cables;
    const char *plane_words; /* "without plane 3" */
    unsigned planes;         /* that its cables lack, as bits */
    struct index_map switch_by_index, cable_by_port, mark_by_port;
};

enum mark_kind scene_port_mark(const struct scene *scene, struct port_ref ref);

enum look mark_look(enum mark_kind mark);
/* "lost", "not seen" */
const char *mark_word(const struct scene *scene, enum mark_kind mark);
enum mark_kind marks_worst(const struct marks *marks);
/* "2 of 6 lost" */
const char *marks_phrase(const struct scene *scene, const struct marks *marks, enum mark_kind mark,
                         uint32_t total);

void draw_map(xmlNode *parent, const struct scene *scene);
/* Draws the panels of at most `limit` switches. */
void draw_panels(xmlNode *parent, const struct scene *scene, uint32_t limit);

#endif
