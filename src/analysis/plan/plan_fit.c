#include "src/analysis/plan/plan_fit.h"

#include "src/analysis/plan/plan_lookup.h"
#include "src/base/majority.h"
#include "src/site/names.h"

struct fitting {
    const struct fabric *fabric;
    struct tally nodes_of_name, names_of_node;
    struct index_map named; /* a name's key, to the link and end that spell it */
    uint32_t fulfilled;
};

static void survey_link(struct fitting *fitting, const struct cabling_plan *plan, uint32_t index,
                        const struct found_end ends[2])
{
    const struct fabric *fabric = fitting->fabric;
    bool is_fulfilled = false;
    for (unsigned end = 0; end < 2; end++) {
        uint64_t key = plan_name_key(span_of(plan->links.items[index].ends[!end].name));
        ARRAY_EACH (const uint32_t, port, ends[end].ports) {
            const struct node *far = fabric_neighbour(fabric, *port);
            const struct port *own = fabric_port(fabric, *port);
            for (uint32_t i = 0; far && i < ends[!end].ports.count; i++)
                is_fulfilled |= ends[!end].ports.items[i] == own->peer;
            if (ends[!end].nodes.count || !node_is_switch(far) || far->mapped_name ||
                !name_is_factory(far->name))
                continue;
            tally_add(&fitting->nodes_of_name, key, own->peer_node);
            tally_add(&fitting->names_of_node, own->peer_node, key);
            index_map_claim(&fitting->named, key, index * 2 + !end);
        }
    }
    fitting->fulfilled += is_fulfilled;
}

/* A switch and a name belong together if most cables of each say so. Returns how many it named. */
static uint32_t survey(struct snapshot *snapshot, const struct cabling_plan *plan,
                       uint32_t *fulfilled)
{
    struct fitting fitting = {.fabric = &snapshot->fabric};
    struct found_end ends[2] = {{.is_one_port = false}, {.is_one_port = false}};
    struct plan_lookup lookup;
    uint32_t named = 0;
    plan_lookup_init(&lookup, &snapshot->site);
    for (uint32_t index = 0; index < plan->links.count; index++) {
        plan_lookup_find_link(&lookup, &plan->links.items[index], ends);
        survey_link(&fitting, plan, index, ends);
    }
    ARRAY_EACH (const uint32_t, node, snapshot->site.switches) {
        struct majority name = tally_majority(&fitting.names_of_node, *node);
        struct majority back = tally_majority(&fitting.nodes_of_name, name.value);
        if (name.votes * 2 <= name.members || back.votes * 2 <= back.members || back.value != *node)
            continue;
        uint32_t end = index_map_get(&fitting.named, name.value);
        snapshot->fabric.nodes.items[*node].mapped_name =
            plan->links.items[end / 2].ends[end % 2].name;
        named++;
    }
    *fulfilled = fitting.fulfilled;
    plan_lookup_release(&lookup);
    found_ends_release(ends);
    tally_release(&fitting.nodes_of_name);
    tally_release(&fitting.names_of_node);
    index_map_release(&fitting.named);
    return named;
}

static bool has_unnamed_switch(const struct site *site)
{
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *node = fabric_node(site->fabric, *index);
        if (!node->mapped_name && name_is_factory(node->name))
            return true;
    }
    return false;
}

/* Each round names the next tier. Returns the links that the last capture fulfils, if asked to. */
static uint32_t fit(struct cabling_plan *plan, struct case_file *case_file, bool counts)
{
    uint32_t total = 0;
    ARRAY_EACH (struct subnet, subnet, case_file->subnets) {
        for (unsigned i = 0; i < subnet->snapshot_count; i++) {
            struct snapshot *snapshot = &subnet->snapshots[i];
            bool is_last = snapshot->side + 1 == case_file->side_count;
            uint32_t fulfilled = 0;
            for (uint32_t named = 1; named && (counts || has_unnamed_switch(&snapshot->site));) {
                named = survey(snapshot, plan, &fulfilled);
                plan->named_switches += is_last ? named : 0;
            }
            total += is_last ? fulfilled : 0;
        }
    }
    return total;
}

static void give_port_to_other_end(struct cabling_plan *plan)
{
    ARRAY_EACH (struct planned_link, link, plan->links) {
        for (int end = 0; end < 2; end++) {
            const char *port = link->ends[end].port;
            link->ends[end].port = link->other_ports[end];
            link->other_ports[end] = port;
        }
    }
}

bool plan_fit(struct cabling_plan *plan, struct case_file *case_file)
{
    bool has_choice = plan->links.items[0].other_ports[0];
    plan->named_switches = 0;
    uint32_t as_written = fit(plan, case_file, has_choice);
    if (!has_choice || as_written == plan->links.count)
        return true;
    give_port_to_other_end(plan);
    uint32_t otherwise = fit(plan, case_file, true);
    if (otherwise <= as_written)
        give_port_to_other_end(plan);
    return otherwise != as_written || !otherwise;
}
