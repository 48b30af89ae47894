/* What the word given to ibtriage explain can mean. */
#ifndef IBTRIAGE_ANALYSIS_EXPLAIN_FIND_H
#define IBTRIAGE_ANALYSIS_EXPLAIN_FIND_H

#include "src/fabric/fabric.h"

/* The ports that a GUID, a name, "name:port", "name:label", a label, "lid:N" or a serial can mean.
 * A whole switch is its port 0. The caller frees the items. */
index_array explain_find(const struct fabric *fabric, const char *what);

#endif
