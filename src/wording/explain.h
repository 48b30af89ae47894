/* Everything that one capture knows of a port or a node. */
#ifndef IBTRIAGE_WORDING_EXPLAIN_H
#define IBTRIAGE_WORDING_EXPLAIN_H

#include "src/analysis/result.h"

typedef ARRAY(struct origin) origin_array;

/* Adds what is known of `port`, in a result of one snapshot, and the lines that say so.
 * The labels are constants, which outlive the result. */
void explain_port(struct result *result, uint32_t port, fact_array *facts, origin_array *origins);
/* The same for a host or a device that only logs name. It adds nothing for any other. */
void explain_logged(struct result *result, const char *what, fact_array *facts,
                    origin_array *origins);
/* Adds `origin`, unless it is there already. */
void explain_cite(origin_array *origins, struct origin origin);

#endif
