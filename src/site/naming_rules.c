#include "src/site/naming_rules.h"

#include "src/base/printable.h"
#include "src/site/names.h"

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

void naming_rules_apply(const struct naming_rules *site, struct fabric *fabric, struct arena *arena)
{
    for (uint32_t i = 0; (site->hosts.count || site->racks.count) && i < fabric->nodes.count; i++) {
        struct node *node = &fabric->nodes.items[i];
        for (uint32_t rule = 0; node->kind == KIND_ADAPTER && rule < site->hosts.count; rule++) {
            struct span host = find_name(&site->hosts.items[rule], node_description(node));
            if (host.start < host.end && !splits_character(host)) {
                node_set_host(node, host);
                break;
            }
        }
        for (uint32_t rule = 0; !node->rack && rule < site->racks.count; rule++) {
            struct span rack = find_name(&site->racks.items[rule], node_description(node));
            node->rack = rack.start < rack.end ? printable_name(arena, rack) : NULL;
        }
    }
}

void naming_rules_release(struct naming_rules *site)
{
    ARRAY_EACH (struct naming_rule, rule, site->hosts)
        pattern_destroy(rule->pattern);
    ARRAY_EACH (struct naming_rule, rule, site->racks)
        pattern_destroy(rule->pattern);
    free(site->hosts.items);
    free(site->racks.items);
}
