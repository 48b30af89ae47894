/* The stages of site_build, in their order. Only src/site/ calls them. */
#ifndef IBTRIAGE_SITE_STAGES_H
#define IBTRIAGE_SITE_STAGES_H

#include "src/site/site.h"

void site_find_boxes(struct site *site);
void site_find_chassis(struct site *site, struct fabric *fabric);
void site_find_cables(struct site *site);
void site_find_modules(struct site *site);
void site_find_hosts(struct site *site, const struct naming_list *rules);
void site_find_racks(struct site *site, const struct naming_list *rules);
void site_find_tiers(struct site *site);
void site_find_rails(struct site *site);
void site_find_leaf_groups(struct site *site);

static inline uint32_t site_possible_members(const struct site *site, enum thing_kind kind)
{
    return kind <= THING_MODULE ? site->fabric->ports.count : site->fabric->nodes.count;
}

/* Makes `member` one of the thing that has this key, which is begun on first use. Members must come
 * in order. Returns whether the thing is new. */
bool site_join(struct site *site, enum thing_kind kind, uint64_t key, uint32_t member);
/* The same, for a thing that is known by its index. NONE begins a new one. Returns the index. */
static inline uint32_t site_add_member(struct site *site, enum thing_kind kind, uint32_t thing,
                                       uint32_t member)
{
    struct things *things = &site->things[kind];
    if (!things->of_member)
        things->of_member = allocate_indexes(site_possible_members(site, kind));
    return things->of_member[member] = thing == NONE ? things->count++ : thing;
}

/* Names the thing that was begun last. */
void site_add_name(struct site *site, enum thing_kind kind, struct span name);
/* Lists each thing's members, once all have joined. */
void site_list_members(struct site *site, enum thing_kind kind);

#endif
