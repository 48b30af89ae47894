/* A site's own rules for finding hosts and racks in descriptions. Zeroed, it has none. */
#ifndef IBTRIAGE_SITE_NAMING_RULES_H
#define IBTRIAGE_SITE_NAMING_RULES_H

#include "src/base/needles.h"
#include "src/base/pattern.h"
#include "src/fabric/fabric.h"

struct naming_rule {
    struct pattern *pattern; /* its first group, or else its whole match, is the name */
    const char *name;        /* of a rack, in place of that; may be NULL */
};

/* An array, which naming_list_add keeps an index of. */
struct naming_list {
    struct naming_rule *items;
    uint32_t count, capacity;
    struct needles needles;
};

/* `source` is that of the rule's pattern. */
void naming_list_add(struct naming_list *list, struct naming_rule rule, const char *source);

struct naming_rules {
    struct naming_list hosts, racks; /* the first rule that matches counts */
};

/* Empty where no rule matches. A host's name lies within the description. */
struct span naming_list_find(const struct naming_list *list, const char *description, bool is_host);
void naming_rules_release(struct naming_rules *rules);

#endif
