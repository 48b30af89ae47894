/* Hosts, from the descriptions of their adapters. */
#include "src/site/names.h"
#include "src/site/stages.h"

static uint32_t family_of(struct span host)
{
    uint32_t family = 0;
    for (; host.start < host.end; host.start++)
        family = is_digit(*host.start) ? family : family * 31 + (uint8_t)*host.start;
    return family;
}

/* What follows the host in the description, or else what precedes it. */
static const char *device_beside(struct site *site, const char *description, struct span host)
{
    if (*host.end)
        return host.end + strspn(host.end, "-_:/. ");
    struct span device = span_trim((struct span){description, host.start});
    return span_is_empty(device) ? NULL
                                 : arena_text(&site->arena, device.start, span_length(device));
}

/* Sets the node's device too. Empty where the description names no host. */
static struct span find_host(struct site *site, struct node *node, const struct naming_rules *rules)
{
    const struct real_names *real = site->fabric->real_names;
    const char *description = real_text(real, node_description(node));
    struct span host = naming_rules_find_host(rules, description);
    if (span_is_empty(host))
        host = name_host(description);
    if (span_is_empty(host))
        return host;
    node->device = shown_text(real, device_beside(site, description, host));
    return real ? span_of(shown_text(real, arena_text(&site->arena, host.start, span_length(host))))
                : host;
}

void site_find_hosts(struct site *site, struct fabric *fabric, const struct naming_rules *rules)
{
    struct index_map by_name = {0};
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        struct node *node = &fabric->nodes.items[index];
        fabric_prefetch_name(fabric, index + LOOKAHEAD);
        /* A loose port that has its device already is of a host that nothing names. */
        struct span host = node->kind == KIND_ADAPTER && !node->device
                               ? find_host(site, node, rules)
                               : span_of("");
        if (span_is_empty(host))
            continue;
        if (site_join(site, THING_HOST, &by_name, hash_span(host), index))
            site_add_name(site, THING_HOST, host);
        node->host = site_name(site, THING_HOST, site_thing(site, THING_HOST, index));
        node->family = family_of(host);
    }
    site_list_members(site, THING_HOST);
    site->host_by_name = by_name;
}

uint32_t site_find_host(const struct site *site, struct span name)
{
    return index_map_get(&site->host_by_name, hash_span(name));
}

uint32_t site_cables_of_host(const struct site *site, uint32_t host)
{
    uint32_t cables = 0;
    THING_EACH_MEMBER (site, THING_HOST, host, adapter)
        cables += site_cables_of_node(site, *adapter);
    return cables;
}
