/* How much one subnet holds, or all subnets of one capture. */
#include "src/case/case.h"

void inventory_add(struct inventory *inventory, const struct site *site)
{
    const struct fabric *fabric = site->fabric;
    inventory->counts.switches += fabric->counts.switches;
    inventory->counts.adapters += fabric->counts.adapters;
    inventory->counts.aggregation_nodes += fabric->counts.aggregation_nodes;
    inventory->counts.routers += fabric->counts.routers;
    inventory->counts.links += fabric->counts.links;
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        inventory->switches += node_is_switch(node) && site_box(site, index) == index;
        inventory->routers += node->kind == KIND_ROUTER && !node->is_built_in;
    }
    inventory->cables += site->things[THING_CABLE].count;
    inventory->hosts += site->things[THING_HOST].count;
    inventory->subnets++;
    inventory->has_planes |= site->connector_of != NULL;
    inventory->is_partial |= fabric_is_partial(fabric);
}

struct inventory inventory_of_side(const struct case_file *case_file, unsigned side)
{
    struct inventory inventory = {0};
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        if (subnet_snapshot(subnet, side))
            inventory_add(&inventory, &subnet_snapshot(subnet, side)->site);
    }
    return inventory;
}
