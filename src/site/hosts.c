/* Hosts and racks, from the descriptions of their nodes. */
#include "src/base/printable.h"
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
static struct span find_host(struct site *site, struct node *node, const struct naming_list *rules)
{
    const struct real_names *real = site->fabric->real_names;
    const char *description = real_text(real, node_description(node));
    struct span host = naming_list_find(rules, description, true);
    if (span_is_empty(host))
        host = name_host(description);
    if (span_is_empty(host))
        return host;
    node->device = shown_text(real, device_beside(site, description, host));
    return real ? span_of(shown_text(real, arena_text(&site->arena, host.start, span_length(host))))
                : host;
}

void site_find_hosts(struct site *site, const struct naming_list *rules)
{
    const struct fabric *fabric = site->fabric;
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        struct node *node = &fabric->nodes.items[index];
        fabric_prefetch_name(fabric, index + LOOKAHEAD);
        /* A loose port that has its device already is of a host that nothing names. */
        if (node->kind != KIND_ADAPTER || node->device)
            continue;
        struct span host = find_host(site, node, rules);
        if (span_is_empty(host))
            continue;
        if (site_join(site, THING_HOST, hash_span(host), index))
            site_add_name(site, THING_HOST, host);
        node->host = site_name(site, THING_HOST, site_thing(site, THING_HOST, index));
        node->family = family_of(host);
    }
    site_list_members(site, THING_HOST);
}

void site_find_racks(struct site *site, const struct naming_list *rules)
{
    const struct real_names *real = site->fabric->real_names;
    for (uint32_t node = 0; rules->count && node < site->fabric->nodes.count; node++) {
        const char *description = node_description(fabric_node(site->fabric, node));
        struct span rack = naming_list_find(rules, real_text(real, description), false);
        if (!span_is_empty(rack) && site_join(site, THING_RACK, hash_span(rack), node))
            site_add_name(site, THING_RACK,
                          span_of(shown_text(real, printable_name(&site->arena, rack))));
    }
    site_list_members(site, THING_RACK);
}

uint32_t site_find_host(const struct site *site, struct span name)
{
    return index_map_get(&site->things[THING_HOST].by_key, hash_span(name));
}

uint32_t site_cables_of_host(const struct site *site, uint32_t host)
{
    uint32_t cables = 0;
    THING_EACH_MEMBER (site, THING_HOST, host, adapter)
        cables += site_cables_of_node(site, *adapter);
    return cables;
}
