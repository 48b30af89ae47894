/* A site's own rules for finding hosts and racks in descriptions. Zeroed, it has none. */
#ifndef IBTRIAGE_FABRIC_SITE_NAMES_H
#define IBTRIAGE_FABRIC_SITE_NAMES_H

#include "src/base/pattern.h"
#include "src/fabric/fabric.h"

struct naming_rule {
    struct pattern *pattern; /* its first group, or else its whole match, is the name */
    const char *name;        /* of a rack, in place of that; may be NULL */
};

struct site_names {
    ARRAY(struct naming_rule) hosts, racks; /* the first rule that matches counts */
};

/* Racks' names go into `arena`. Patterns hold their last match, so one thread at a time. */
void site_names_apply(const struct site_names *site, struct fabric *fabric, struct arena *arena);
void site_names_release(struct site_names *site);

#endif
