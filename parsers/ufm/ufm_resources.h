/* UFM's REST links, ports and systems, as a topology. */
#ifndef IBTRIAGE_PARSERS_UFM_UFM_RESOURCES_H
#define IBTRIAGE_PARSERS_UFM_UFM_RESOURCES_H

#include "parsers/json_pieces.h"

enum ufm_resource { UFM_LINKS, UFM_PORTS, UFM_SYSTEMS, UFM_RESOURCE_COUNT };

/* One source can hold several lists, so each has a section of its own. */
struct ufm_resources {
    struct section sections[UFM_RESOURCE_COUNT];
    uint64_t count;
};

/* Fails if `object` is none of the three. */
bool ufm_resources_read(struct ufm_resources *resources, const struct section *parent,
                        const json_t *object);
/* `gap` says why the lists are not whole, or is NULL. */
void ufm_resources_finish(struct ufm_resources *resources, struct section *parent, const char *gap);

#endif
