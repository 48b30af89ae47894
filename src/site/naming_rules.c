#include "src/site/naming_rules.h"

/* Empty if the rule does not match. */
static struct span find_name(const struct naming_rule *rule, const char *description)
{
    if (!pattern_match(rule->pattern, span_of(description)))
        return span_of("");
    if (rule->name)
        return span_of(rule->name);
    struct span group = pattern_group(rule->pattern, 1);
    return span_is_empty(group) ? pattern_group(rule->pattern, 0) : group;
}

/* Patterns work on bytes, and can end inside a character. */
static bool splits_character(struct span name)
{
    return ((uint8_t)*name.start & 0xc0) == 0x80 || ((uint8_t)*name.end & 0xc0) == 0x80;
}

void naming_list_add(struct naming_list *list, struct naming_rule rule, const char *source)
{
    needles_add(&list->needles, pattern_needle(source), list->count);
    *ARRAY_PUSH(*list) = rule;
}

struct span naming_list_find(const struct naming_list *list, const char *description, bool is_host)
{
    AUTO_FREE index_array rules = {0};
    struct span name = span_of("");
    if (!list->count)
        return name;
    needles_find(&list->needles, span_of(description), &rules);
    indexes_sort(&rules);
    for (uint32_t i = 0; i < rules.count && span_is_empty(name); i++) {
        name = find_name(&list->items[rules.items[i]], description);
        name = is_host && splits_character(name) ? span_of("") : name;
    }
    return name;
}

static void release_list(struct naming_list *list)
{
    ARRAY_EACH (struct naming_rule, rule, *list)
        pattern_destroy(rule->pattern);
    free(list->items);
    needles_release(&list->needles);
}

void naming_rules_release(struct naming_rules *rules)
{
    release_list(&rules->hosts);
    release_list(&rules->racks);
}
