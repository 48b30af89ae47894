/* Finds, among many items, the few that a text could match: each item names a piece of text that
 * every match must hold. A zeroed set is empty. */
#ifndef IBTRIAGE_BASE_NEEDLES_H
#define IBTRIAGE_BASE_NEEDLES_H

#include "src/base/index_map.h"
#include "src/base/span.h"

struct needle {
    uint32_t item, next;
};

struct needles {
    ARRAY(struct needle) entries;
    struct index_map last_entry; /* by the needle's hash */
    index_array lengths;         /* each once */
    index_array always;          /* the items with an empty needle */
};

/* An item may have several. */
void needles_add(struct needles *needles, struct span needle, uint32_t item);
/* These add to `items`: those whose needle stands in the text, or is all of it. */
void needles_find(const struct needles *needles, struct span text, index_array *items);
void needles_find_whole(const struct needles *needles, struct span text, index_array *items);
void needles_release(struct needles *needles);

/* Puts them in rising order, and drops repeats. */
void indexes_sort(index_array *indexes);

#endif
