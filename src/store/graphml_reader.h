/* Streams the nodes and edges of a GraphML file, through libxml2. It loads nothing from outside. */
#ifndef IBTRIAGE_STORE_GRAPHML_READER_H
#define IBTRIAGE_STORE_GRAPHML_READER_H

#include "src/base/arena.h"
#include "src/capture/stream.h"
#include "src/store/baseline_keys.h"

enum graphml_scope { GRAPHML_GRAPH, GRAPHML_NODE, GRAPHML_EDGE };

/* Its spans hold only during the visit, and are empty for what the file leaves out. */
struct graphml_element {
    enum graphml_scope scope;
    uint32_t line;
    struct span ids[2]; /* a node's own, or an edge's source and target */
    struct span values[KEY_COUNT];
};

/* Each attribute of the graph itself is visited alone. The visitor ends the reading by failing.
 * Returns NULL, or what is wrong with the XML at `*line`. */
const char *graphml_read(struct stream *stream, struct arena *arena, uint32_t *line,
                         bool (*visit)(void *context, const struct graphml_element *element),
                         void *context);

#endif
