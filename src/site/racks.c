/* Racks, by the policy's rules. */
#include "src/base/printable.h"
#include "src/site/names.h"
#include "src/site/stages.h"

void site_find_racks(struct site *site, const struct naming_rules *rules)
{
    const struct fabric *fabric = site->fabric;
    struct index_map by_name = {0};
    for (uint32_t node = 0; rules->racks.count && node < fabric->nodes.count; node++) {
        const char *description = node_description(fabric_node(fabric, node));
        struct span rack =
            naming_rules_find_rack(rules, real_text(fabric->real_names, description));
        if (!span_is_empty(rack) && site_join(site, THING_RACK, &by_name, hash_span(rack), node))
            site_add_name(
                site, THING_RACK,
                span_of(shown_text(fabric->real_names, printable_name(&site->arena, rack))));
    }
    site_list_members(site, THING_RACK);
    index_map_release(&by_name);
}
