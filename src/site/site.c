#include "src/site/site.h"

#include "src/site/stages.h"

bool site_join(struct site *site, enum thing_kind kind, uint64_t key, uint32_t member)
{
    uint32_t thing = index_map_claim(&site->things[kind].by_key, key, site->things[kind].count);
    bool is_new = thing == site->things[kind].count;
    site_add_member(site, kind, is_new ? NONE : thing, member);
    return is_new;
}

void site_add_name(struct site *site, enum thing_kind kind, struct span name)
{
    *ARRAY_PUSH(site->things[kind].names) =
        span_is_empty(name) ? NULL : arena_text(&site->arena, name.start, span_length(name));
}

void site_list_members(struct site *site, enum thing_kind kind)
{
    struct things *things = &site->things[kind];
    uint32_t candidates = things->of_member ? site_possible_members(site, kind) : 0;
    /* Each count stands two places on, and filling the lists moves it into place as a start. */
    const uint32_t *of_member = things->of_member;
    uint32_t *starts = things->starts = allocate(things->count + 2U, sizeof *starts);
    for (uint32_t member = 0; member < candidates; member++) {
        if (of_member[member] != NONE)
            starts[of_member[member] + 2]++;
    }
    for (uint32_t i = 2; i < things->count + 2; i++)
        starts[i] += starts[i - 1];
    uint32_t *members = things->members =
        reallocate(NULL, starts[things->count + 1], sizeof *members);
    for (uint32_t member = 0; member < candidates; member++) {
        if (of_member[member] != NONE)
            members[starts[of_member[member] + 1]++] = member;
    }
}

void site_build(struct site *site, struct fabric *fabric, const struct naming_rules *rules)
{
    static const struct naming_rules no_rules;
    rules = rules ? rules : &no_rules;
    *site = (struct site){.fabric = fabric};
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        if (node_is_switch(fabric_node(fabric, index)))
            *ARRAY_PUSH(site->switches) = index;
    }
    site_find_boxes(site);
    site_find_chassis(site, fabric);
    site_find_cables(site);
    site_find_modules(site);
    site_find_hosts(site, &rules->hosts);
    site_find_racks(site, &rules->racks);
    site_find_tiers(site);
    site_find_rails(site);
    site_find_leaf_groups(site);
}

void site_release(struct site *site)
{
    for (enum thing_kind kind = 0; kind < THING_KIND_COUNT; kind++) {
        free(site->things[kind].of_member);
        free(site->things[kind].members);
        free(site->things[kind].starts);
        free(site->things[kind].names.items);
        index_map_release(&site->things[kind].by_key);
    }
    free(site->switches.items);
    free(site->connector_of);
    free(site->switch_beyond);
    arena_release(&site->arena);
}

const char *thing_kind_name(enum thing_kind kind)
{
    static const char *const names[THING_KIND_COUNT] = {
        [THING_CABLE] = "cable", [THING_MODULE] = "module",         [THING_HOST] = "host",
        [THING_CARD] = "card",   [THING_CHASSIS] = "chassis",       [THING_RACK] = "rack",
        [THING_RAIL] = "rail",   [THING_LEAF_GROUP] = "leaf-group", [THING_TIER] = "tier"};
    return names[kind];
}
