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

struct span naming_rules_find_host(const struct naming_rules *rules, const char *description)
{
    ARRAY_EACH (const struct naming_rule, rule, rules->hosts) {
        struct span host = find_name(rule, description);
        if (!span_is_empty(host) && !splits_character(host))
            return host;
    }
    return span_of("");
}

struct span naming_rules_find_rack(const struct naming_rules *rules, const char *description)
{
    ARRAY_EACH (const struct naming_rule, rule, rules->racks) {
        struct span rack = find_name(rule, description);
        if (!span_is_empty(rack))
            return rack;
    }
    return span_of("");
}

void naming_rules_release(struct naming_rules *rules)
{
    ARRAY_EACH (struct naming_rule, rule, rules->hosts)
        pattern_destroy(rule->pattern);
    ARRAY_EACH (struct naming_rule, rule, rules->racks)
        pattern_destroy(rule->pattern);
    free(rules->hosts.items);
    free(rules->racks.items);
}
