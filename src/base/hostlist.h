/* Slurm's lists of hosts, such as "gpu[001-004,007],rack[1-2]n[01-16]", and the like for people. */
#ifndef IBTRIAGE_BASE_HOSTLIST_H
#define IBTRIAGE_BASE_HOSTLIST_H

#include "src/base/arena.h"
#include "src/base/needles.h"

bool hostlist_is_valid(const char *list);
bool hostlist_contains(const char *list, struct span host);
/* Adds the names of a valid list. Fails, with some added, if it has more than `most`. */
bool hostlist_expand(struct arena *arena, const char *list, uint32_t most, text_array *names);
/* Makes each name of a list a needle of the item. A long list gets the empty one. */
void hostlist_add_needles(struct needles *needles, const char *list, uint32_t item);

/* Whether the name can stand in a list, and is safe to paste into a shell. */
bool hostlist_takes(const char *name);
/* The whole list of those `names` that it takes, which may come in any order. NULL if there is
 * none. Only a number that ends a name goes into brackets, as older versions of Slurm demand. */
const char *hostlist_format(struct arena *arena, const text_array *names);

/* Sorts `names` as people count, and drops repeats. */
void names_sort(text_array *names);
/* "gpu[021-040,044], login1", from sorted names. Past about `width` characters it ends in
 * "and N more"; 0 sets no limit. */
const char *names_as_ranges(struct arena *arena, const text_array *names, size_t width);

#endif
