#include "src/analysis/incidents/impact.h"

#include "src/analysis/finding.h"
#include "src/site/names.h"

/* The chips of the XDR switch that owns `ref`; or its one node. Returns their number. */
static unsigned chips_of(const struct result *result, struct port_ref ref,
                         uint32_t chips[PLANES_MAX])
{
    unsigned count = 0;
    chips[0] = result_port(result, ref)->node;
    if (!result_node(result, ref)->plane)
        return 1;
    THING_EACH_MEMBER (result_site(result, ref.side), THING_CHASSIS,
                       result_thing(result, THING_CHASSIS, ref), chip)
        chips[count++] = *chip;
    return count;
}

void impact_add_hosts_behind(const struct result *result, struct arena *arena, struct port_ref port,
                             text_array *hosts)
{
    const struct fabric *fabric = result_fabric(result, port.side);
    uint32_t chips[PLANES_MAX];
    for (unsigned count = chips_of(result, port, chips); count-- > 0;)
        names_add_hosts_behind(hosts, arena, fabric, fabric_node(fabric, chips[count]));
}

/* Tiers are taken from BEFORE, since a leaf that lost its hosts no longer looks like one. */
static bool is_uplink_now(const struct result *result, const struct node *owner_before,
                          uint32_t port)
{
    const struct fabric *after = result_fabric(result, AFTER);
    uint32_t far = fabric_port(after, port)->peer;
    if (far != NONE && match_keeps_link(&result->match, AFTER, port))
        return site_is_uplink(result_site(result, BEFORE), result->match.port_twin[AFTER][port]);
    const struct node *was =
        far == NONE ? NULL : match_twin_node(&result->match, AFTER, fabric_port(after, far)->node);
    if (!was || fabric_owner(after, port)->plane)
        return site_is_uplink(result_site(result, AFTER), port) ||
               (was && was->tier > owner_before->tier);
    return node_is_switch(was) && was != owner_before &&
           (was->tier > owner_before->tier || (was->tier == 1 && owner_before->tier == 1));
}

/* One switch's uplinks on one side, by the cable. */
struct uplinks {
    struct index_map cables;
    uint64_t megabits;
    bool lacks_rate;
};

/* Whether it is the first link of its cable. */
static bool add_link(struct uplinks *uplinks, const struct site *site, uint32_t port)
{
    uint32_t megabits = rate_megabits(fabric_port(site->fabric, port)->rate);
    uplinks->megabits += megabits;
    uplinks->lacks_rate |= !megabits;
    return index_map_add(&uplinks->cables, site_connector(site, port));
}

static void measure_chip(const struct result *result, uint32_t chip, struct uplinks uplinks[2],
                         struct uplink_share *share)
{
    const struct match *match = &result->match;
    const struct site *sites[] = {result_site(result, BEFORE), result_site(result, AFTER)};
    const struct node *before = fabric_node(match->fabric[BEFORE], chip);
    NODE_EACH_PORT (match->fabric[BEFORE], before, port) {
        if (site_is_uplink(sites[BEFORE], port) && add_link(&uplinks[BEFORE], sites[BEFORE], port))
            share->links_unseen +=
                match_is_out_of_sight(match, BEFORE, port) &&
                !match_is_seen_unlinked(match, BEFORE,
                                        fabric_port(match->fabric[BEFORE], port)->peer);
    }
    const struct node *after = match_twin_node(match, BEFORE, chip);
    if (!after)
        return;
    NODE_EACH_PORT (match->fabric[AFTER], after, port) {
        uint32_t old = match->port_twin[AFTER][port];
        if (is_uplink_now(result, before, port) && add_link(&uplinks[AFTER], sites[AFTER], port))
            share->links_lacking_planes +=
                old != NONE && site_plane(sites[AFTER], port) &&
                site_cable_links(sites[AFTER], port) < site_cable_links(sites[BEFORE], old);
    }
}

/* Fails for a switch that is gone. */
static bool measure_uplinks(const struct result *result, struct uplink_share *share)
{
    struct uplinks uplinks[2] = {{.megabits = 0}, {.megabits = 0}};
    uint32_t chips[PLANES_MAX];
    bool is_there = false;
    for (unsigned count = chips_of(result, share->owner, chips); count-- > 0;) {
        measure_chip(result, chips[count], uplinks, share);
        is_there |= match_twin_node(&result->match, BEFORE, chips[count]) != NULL;
    }
    share->links_before = uplinks[BEFORE].cables.count;
    share->links_after = uplinks[AFTER].cables.count;
    /* How much a cable carries without one of its planes is not known. */
    if (!uplinks[BEFORE].lacks_rate && !uplinks[AFTER].lacks_rate && !share->links_unseen &&
        !share->links_lacking_planes) {
        share->megabits_before = uplinks[BEFORE].megabits;
        share->megabits_after = uplinks[AFTER].megabits;
    }
    index_map_release(&uplinks[BEFORE].cables);
    index_map_release(&uplinks[AFTER].cables);
    return is_there;
}

static void add_uplink_share(struct result *result, struct incident *incident, struct port_ref end,
                             struct index_map *measured)
{
    if (end.side != BEFORE || !site_is_uplink(result_site(result, BEFORE), end.port))
        return;
    struct uplink_share share = {.owner = result_box(result, end)};
    if (index_map_add(measured, share.owner.port) && measure_uplinks(result, &share))
        *ARRAY_PUSH(incident->uplinks) = share;
}

void impact_assess(struct result *result, struct incident *incident)
{
    struct index_map measured = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        for (unsigned i = 0; i < finding->absent_count; i++)
            names_add(&incident->hosts, &result->arena,
                      result_absent_host(result, &finding->absent[i]));
        for (unsigned i = 0; i < finding->port_count; i++) {
            names_add(&incident->hosts, &result->arena,
                      node_host(result_node(result, finding->ports[i])));
            if (cause_has(incident->cause, CAUSE_HITS_HOSTS_BEHIND))
                impact_add_hosts_behind(result, &result->arena, finding->ports[i],
                                        &incident->hosts);
            else if (result_has_expectation(result) && result_has_both_scans(result) &&
                     finding_is_link_fault(finding) &&
                     (result->is_diff || finding->class == CLASS_LINK_LOST))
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
}
