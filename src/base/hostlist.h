/* Slurm's lists of hosts, such as "gpu[001-004,007],rack[1-2]n[01-16]". They are never expanded. */
#ifndef IBTRIAGE_BASE_HOSTLIST_H
#define IBTRIAGE_BASE_HOSTLIST_H

#include "src/base/span.h"

bool hostlist_is_valid(const char *list);
bool hostlist_contains(const char *list, struct span host);

#endif
