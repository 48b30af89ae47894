/* infiniband-diags' node name map: a node GUID and a name on each line. */
#ifndef IBTRIAGE_PARSERS_USER_NAME_MAP_H
#define IBTRIAGE_PARSERS_USER_NAME_MAP_H

#include "src/base/arena.h"
#include "src/base/index_map.h"

/* A zeroed map is empty. */
struct name_map {
    text_array names;
    struct index_map by_guid;
};

/* Returns NULL or an error message. Both that and the names live in `arena`. */
const char *name_map_read(struct name_map *map, struct arena *arena, const char *path);
/* NULL for a GUID without an entry. */
const char *name_map_get(const struct name_map *map, uint64_t guid);
void name_map_release(struct name_map *map);

#endif
