/* A site's own rules for finding hosts and racks in descriptions. Zeroed, it has none. */
#ifndef IBTRIAGE_SITE_NAMING_RULES_H
#define IBTRIAGE_SITE_NAMING_RULES_H

#include "src/base/pattern.h"
#include "src/fabric/fabric.h"

struct naming_rule {
    struct pattern *pattern; /* its first group, or else its whole match, is the name */
    const char *name;        /* of a rack, in place of that; may be NULL */
};

struct naming_rules {
    ARRAY(struct naming_rule) hosts, racks; /* the first rule that matches counts */
};

/* Each is empty where no rule matches. A host's name lies within the description. */
struct span naming_rules_find_host(const struct naming_rules *rules, const char *description);
struct span naming_rules_find_rack(const struct naming_rules *rules, const char *description);
void naming_rules_release(struct naming_rules *rules);

#endif
