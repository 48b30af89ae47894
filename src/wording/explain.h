/* Everything that one capture knows of a port or a node. */
#ifndef IBTRIAGE_WORDING_EXPLAIN_H
#define IBTRIAGE_WORDING_EXPLAIN_H

#include "src/analysis/result.h"

typedef ARRAY(struct fact) fact_array;
typedef ARRAY(struct origin) origin_array;

/* The ports that a GUID, a name, "name:port", "name:label", a label or "lid:N" can mean. A whole
 * switch is its port 0. The caller frees the items. */
index_array explain_find(const struct fabric *fabric, const char *what);

/* Adds what is known of `port`, in a result of one snapshot, and the lines that say so. */
void explain_port(struct result *result, uint32_t port, fact_array *facts, origin_array *origins);

#endif
