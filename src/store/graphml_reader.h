/* Streams the nodes and edges of a GraphML file, through libxml2. It loads nothing from outside. */
#ifndef IBTRIAGE_STORE_GRAPHML_READER_H
#define IBTRIAGE_STORE_GRAPHML_READER_H

#include "parsers/section.h"
#include "src/store/baseline_keys.h"

enum graphml_scope { GRAPHML_GRAPH, GRAPHML_NODE, GRAPHML_EDGE };

/* Its spans hold only during the visit, and are empty for what the file leaves out. */
struct graphml_element {
    enum graphml_scope scope;
    uint64_t ids[2]; /* hashed: a node's own, or an edge's source and target */
    struct span values[KEY_COUNT];
};

/* Each attribute of the graph itself is visited alone. It stops at the section's quotas. Returns
 * NULL, or what is wrong with the XML at the section's line. */
const char *graphml_read(struct section *section, struct stream *stream,
                         void (*visit)(struct section *section,
                                       const struct graphml_element *element));

#endif
