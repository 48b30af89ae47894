/* What the names of some switches share and no other's does, which may be their rack or rail. */
#ifndef IBTRIAGE_SITE_SHARED_NAMES_H
#define IBTRIAGE_SITE_SHARED_NAMES_H

#include "src/site/site.h"

/* A switch that is out of sight may have the shared part or not. */
enum name_role { NAME_EXCLUDED, NAME_IGNORED, NAME_CHOSEN };

struct shared_name {
    const char *text;   /* "A09" */
    index_array nodes;  /* the chosen switches that have it */
    bool is_like_place; /* by itself it looks like a rack, and unlike "leaf3" or "03" */
};
typedef ARRAY(struct shared_name) shared_name_array;

/* Every set of two or more chosen switches that a part of their names tells from all excluded ones.
 * `roles` has an enum name_role for each node. */
shared_name_array shared_names_find(const struct site *site, struct arena *arena,
                                    const uint8_t *roles);
void shared_names_release(shared_name_array *names);

#endif
