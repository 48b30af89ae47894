/* Settles what a plan leaves open, by the scans. */
#include "src/analysis/plan/plan_check.h"
#include "src/analysis/plan/plan_lookup.h"
#include "src/base/majority.h"

/* A switch and a name belong together if most cables of each say so. Returns how many it named. */
static uint32_t survey(struct snapshot *snapshot, const struct cabling_plan *plan,
                       uint32_t *fulfilled)
{
    SCOPED(tally) nodes_of_name = {0};
    SCOPED(tally) names_of_node = {0};
    SCOPED(index_map) spelled_at = {0}; /* a name's key, to the link and end that spell it */
    SCOPED(plan_lookup) lookup = plan_lookup_of(&snapshot->site);
    uint32_t named = 0;
    *fulfilled = 0;
    for (uint32_t index = 0; index < plan->links.count; index++) {
        plan_lookup_find(&lookup, &plan->links.items[index]);
        *fulfilled += lookup.is_fulfilled;
        for (unsigned end = 0; end < 2; end++) {
            uint64_t key = plan_name_key(span_of(plan->links.items[index].ends[!end].name));
            ARRAY_EACH (const uint32_t, port, lookup.ends[end].ports) {
                const struct port *own = fabric_port(&snapshot->fabric, *port);
                if (lookup.ends[!end].nodes.count || own->peer_kind != KIND_SWITCH ||
                    !node_is_unnamed(fabric_node(&snapshot->fabric, own->peer_node)))
                    continue;
                tally_add(&nodes_of_name, key, own->peer_node);
                tally_add(&names_of_node, own->peer_node, key);
                index_map_claim(&spelled_at, key, index * 2 + !end);
            }
        }
    }
    ARRAY_EACH (const uint32_t, node, snapshot->site.switches) {
        struct majority name = tally_majority(&names_of_node, *node);
        struct majority back = tally_majority(&nodes_of_name, name.value);
        if (name.votes * 2 <= name.members || back.votes * 2 <= back.members || back.value != *node)
            continue;
        uint32_t end = index_map_get(&spelled_at, name.value);
        snapshot->fabric.nodes.items[*node].mapped_name =
            plan->links.items[end / 2].ends[end % 2].name;
        named++;
    }
    return named;
}

static bool has_unnamed_switch(const struct site *site)
{
    ARRAY_EACH (const uint32_t, index, site->switches) {
        if (node_is_unnamed(fabric_node(site->fabric, *index)))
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

/* A host can be in several subnets, so a switch says more. */
static unsigned weigh_presence(const struct fabric *fabric, const struct found_end *end)
{
    if (!end->nodes.count)
        return 0;
    return (node_is_switch(fabric_node(fabric, end->nodes.items[0])) ? 3U : 1U) +
           (end->ports.count > 0);
}

unsigned *plan_assign_subnets(const struct cabling_plan *plan, const struct case_file *case_file)
{
    unsigned *subnet_of_link = allocate(plan->links.count, sizeof *subnet_of_link);
    AUTO_FREE unsigned *best = allocate(plan->links.count, sizeof *best);
    for (uint32_t i = 0; i < plan->links.count; i++)
        subnet_of_link[i] = case_main_subnet(case_file)->number;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        if (case_file->subnets.count == 1)
            break;
        const struct site *site = &subnet->snapshots[subnet->snapshot_count - 1].site;
        SCOPED(plan_lookup) lookup = plan_lookup_of(site);
        for (uint32_t i = 0; i < plan->links.count; i++) {
            plan_lookup_find(&lookup, &plan->links.items[i]);
            unsigned presence = weigh_presence(site->fabric, &lookup.ends[0]) +
                                weigh_presence(site->fabric, &lookup.ends[1]);
            subnet_of_link[i] = presence > best[i] ? subnet->number : subnet_of_link[i];
            best[i] = MAX(best[i], presence);
        }
    }
    return subnet_of_link;
}
