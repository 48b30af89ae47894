#include "src/analysis/policy/waiver_index.h"

#include "src/base/hostlist.h"
#include "src/site/names.h"

static struct span bytes_of(const uint64_t *guid)
{
    return (struct span){(const char *)guid, (const char *)(guid + 1)};
}

void waiver_index_build(struct waiver_index *index, const struct policy *policy)
{
    *index = (struct waiver_index){0};
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        if (waiver->id)
            needles_add(&index->by_id, span_of(waiver->id), i);
        else if (waiver->guid)
            needles_add(&index->by_guid, bytes_of(&waiver->guid), i);
        else if (waiver->hosts)
            hostlist_add_needles(&index->by_name, waiver->hosts, i);
        else
            needles_add(waiver->name ? &index->by_name : &index->by_id,
                        waiver->name ? waiver->name_needle : span_of(""), i);
    }
}

void waiver_index_release(struct waiver_index *index)
{
    needles_release(&index->by_id);
    needles_release(&index->by_guid);
    needles_release(&index->by_name);
}

static void find_by_guid(const struct waiver_index *index, uint64_t guid, index_array *waivers)
{
    needles_find_whole(&index->by_guid, bytes_of(&guid), waivers);
}

static void find_by_port(const struct waiver_index *index, const struct result *result,
                         struct port_ref ref, index_array *waivers)
{
    const struct fabric *fabric = result_fabric(result, ref.side);
    struct node node = policy_real_node(fabric, result_node(result, ref));
    find_by_guid(index, real_guid(fabric->real_names, result_port(result, ref)->guid), waivers);
    find_by_guid(index, real_guid(fabric->real_names, node.node_guid), waivers);
    needles_find(&index->by_name, span_of(node.name), waivers);
    /* Most nodes have no name that their description does not hold. */
    if (node.host && !strstr(node.name, node.host))
        needles_find(&index->by_name, span_of(node.host), waivers);
    if (node.mapped_name || !node.host) {
        struct arena arena = {0};
        needles_find(&index->by_name, span_of(node_short_name(&arena, &node)), waivers);
        arena_release(&arena);
    }
}

static void find_by_description(const struct waiver_index *index, const char *description,
                                index_array *waivers)
{
    struct arena arena = {0};
    needles_find(&index->by_name, span_of(description), waivers);
    needles_find(&index->by_name, span_of(name_shortened(&arena, description)), waivers);
    arena_release(&arena);
}

void waiver_index_find(const struct waiver_index *index, const struct result *result,
                       const struct finding *finding, const text_array *ids, index_array *waivers)
{
    const struct real_names *real = result_fabric(result, AFTER)->real_names;
    waivers->count = 0;
    needles_find(&index->by_id, span_of(""), waivers); /* those that have only a class */
    ARRAY_EACH (const char *const, id, *ids)
        needles_find_whole(&index->by_id, span_of(*id), waivers);
    for (unsigned i = 0; i < finding->port_count; i++)
        find_by_port(index, result, finding->ports[i], waivers);
    for (unsigned i = 0; i < finding->now_count; i++)
        find_by_port(index, result, finding->now[i], waivers);
    for (unsigned i = 0; i < finding->absent_count; i++) {
        find_by_guid(index, real_guid(real, finding->absent[i].place.guid), waivers);
        if (finding->absent[i].node)
            find_by_description(index, real_text(real, finding->absent[i].node), waivers);
    }
    if (class_has(finding->class, TRAIT_OF_PLAN))
        find_by_description(index, finding->facts.plan.link->ends[finding->facts.plan.far_end].name,
                            waivers);
    indexes_sort(waivers);
}
