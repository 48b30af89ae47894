#include "src/analysis/incidents/impact.h"

#include "src/site/names.h"
#include "src/site/tiers.h"

enum { RACKS_WIDTH = 80 };

void impact_add_hosts_behind(const struct result *result, struct arena *arena, struct port_ref port,
                             text_array *hosts)
{
    names_add_hosts_behind(hosts, arena, result_fabric(result, port.side),
                           result_node(result, port));
}

/* Tiers are taken from BEFORE, since a leaf that lost its hosts no longer looks like one. */
static bool is_uplink_now(const struct result *result, const struct node *owner_before,
                          uint32_t port)
{
    const struct fabric *after = result_fabric(result, AFTER);
    uint32_t far = fabric_port(after, port)->peer;
    const struct node *was =
        far == NONE ? NULL : match_twin_node(&result->match, AFTER, fabric_port(after, far)->node);
    if (!was)
        return tiers_is_uplink(after, port);
    return node_is_switch(was) && was != owner_before &&
           (was->tier > owner_before->tier || (was->tier == 1 && owner_before->tier == 1));
}

static void add_link(uint32_t *links, uint64_t *megabits, bool *has_all_rates,
                     const struct port *port)
{
    ++*links;
    *megabits += rate_megabits(port->rate);
    *has_all_rates &= rate_megabits(port->rate) != 0;
}

static struct uplink_share measure_uplinks(const struct result *result, struct port_ref owner)
{
    const struct match *match = &result->match;
    const struct node *before = result_node(result, owner);
    struct uplink_share share = {.owner = {BEFORE, before->first_port}};
    bool has_all_rates = true;
    NODE_EACH_PORT (match->fabric[BEFORE], before, port) {
        if (tiers_is_uplink(match->fabric[BEFORE], port)) {
            add_link(&share.links_before, &share.megabits_before, &has_all_rates,
                     fabric_port(match->fabric[BEFORE], port));
            share.links_unseen +=
                match_is_out_of_sight(match, BEFORE, port) &&
                !match_is_seen_unlinked(match, BEFORE,
                                        fabric_port(match->fabric[BEFORE], port)->peer);
        }
    }
    const struct node *after = match_twin_node(match, BEFORE, result_port(result, owner)->node);
    NODE_EACH_PORT (match->fabric[AFTER], after, port) {
        if (is_uplink_now(result, before, port))
            add_link(&share.links_after, &share.megabits_after, &has_all_rates,
                     fabric_port(match->fabric[AFTER], port));
    }
    if (!has_all_rates || share.links_unseen)
        share.megabits_before = share.megabits_after = 0;
    return share;
}

static void add_uplink_share(struct result *result, struct incident *incident, struct port_ref end,
                             struct index_map *measured)
{
    uint32_t node = result_port(result, end)->node;
    bool is_still_there = end.side == BEFORE && match_twin_node(&result->match, BEFORE, node);
    uint32_t count = incident->uplinks.count;
    if (is_still_there && tiers_is_uplink(result_fabric(result, BEFORE), end.port) &&
        index_map_claim(measured, node, count) == count)
        *ARRAY_PUSH(incident->uplinks) = measure_uplinks(result, end);
}

static void list_racks(struct result *result, struct incident *incident)
{
    text_array racks = {0};
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        const struct finding *finding = &result->findings.items[*index];
        for (unsigned i = 0; i < finding->port_count; i++) {
            if (result_node(result, finding->ports[i])->rack)
                *ARRAY_PUSH(racks) = result_node(result, finding->ports[i])->rack;
        }
    }
    names_sort(&racks);
    if (racks.count)
        incident_add_fact(incident, "racks", names_as_ranges(&result->arena, &racks, RACKS_WIDTH));
    free(racks.items);
}

void impact_assess(struct result *result, struct incident *incident)
{
    if (incident->cause == CAUSE_LID_CHURN)
        return;
    struct index_map measured = {0};
    ARRAY_EACH (const uint32_t, index, incident->findings) {
        const struct finding *finding = &result->findings.items[*index];
        for (unsigned i = 0; i < finding->port_count; i++) {
            names_add(&incident->hosts, &result->arena,
                      node_host(result_node(result, finding->ports[i])));
            if (class_info(finding->class)->cause == CAUSE_REBOOTED &&
                incident->cause == CAUSE_REBOOTED)
                impact_add_hosts_behind(result, &result->arena, finding->ports[i],
                                        &incident->hosts);
            else if (result->snapshot_count == 2 &&
                     class_info(finding->class)->cause == CAUSE_CABLES &&
                     class_info(finding->class)->subject == SUBJECT_LINK)
                add_uplink_share(result, incident, finding->ports[i], &measured);
        }
    }
    index_map_release(&measured);
    if (!incident->hosts.count) {
        ARRAY_EACH (const struct uplink_share, share, incident->uplinks)
            impact_add_hosts_behind(result, &result->arena, share->owner, &incident->hosts);
        incident->hosts_are_indirect = incident->hosts.count > 0;
    }
    names_sort(&incident->hosts);
    list_racks(result, incident);
}
