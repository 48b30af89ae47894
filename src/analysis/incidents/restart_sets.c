/* Restarts that have one reason: an upgrade, an outage, a chassis, or hosts' own reboots. */
#include "src/analysis/incidents/groups.h"
#include "src/site/shared_names.h"

static const struct port_ref nowhere = {0, NONE};

static bool is_bare_restart(const struct grouping *grouping, const struct finding *finding)
{
    return group_of(grouping, finding)->cause == CAUSE_REBOOTED;
}

static void group_upgrade(struct grouping *grouping)
{
    uint32_t group = NONE;
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        if (!(*fault)->is_of_upgrade || group_of(grouping, *fault)->cause == CAUSE_CABLES)
            continue;
        if (group == NONE)
            group = group_add(grouping, CAUSE_UPGRADE, nowhere, (struct extent){0});
        (*fault)->incident = group;
    }
}

static const char *find_shared_name(struct result *result, const struct finding *outage)
{
    uint32_t side = outage->ports[0].side;
    const struct site *site = result_site(result, side);
    uint8_t *roles = allocate(site->fabric->nodes.count, 1);
    for (unsigned i = 0; i < outage->port_count && outage->ports[i].side == side; i++)
        roles[result_port(result, outage->ports[i])->node] = NAME_CHOSEN;
    shared_name_array names = shared_names_find(site, &result->arena, roles);
    const char *shared = NULL;
    ARRAY_EACH (const struct shared_name, name, names) {
        if (!shared && name->nodes.count == outage->port_count &&
            (name->is_like_place || name->nodes.count > 2))
            shared = name->text;
    }
    shared_names_release(&names);
    free(roles);
    return shared;
}

static struct extent extent_of_outage(struct result *result, const struct finding *outage)
{
    struct index_map boxes = {0};
    const char *rack = result_rack(result, outage->ports[0]);
    for (unsigned i = 0; i < outage->port_count; i++) {
        index_map_claim(&boxes, port_ref_key(result_box(result, outage->ports[i])), 0);
        rack = result_rack(result, outage->ports[i]) == rack ? rack : NULL;
    }
    struct extent extent = {.kind = EXTENT_RACK, .name = rack};
    extent.members = extent.faulty = boxes.count;
    index_map_release(&boxes);
    if (!rack) {
        extent.shared_name = find_shared_name(result, outage);
        extent.kind = extent.shared_name ? EXTENT_SHARED_NAME : EXTENT_MOMENT;
    }
    return extent;
}

/* An outage takes in the reboots of its switches, but for those that went down more often. */
static void group_outages(struct grouping *grouping)
{
    struct result *result = grouping->result;
    struct index_map outage_of = {0};
    struct index_map times = {0};
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        struct finding *outage = *fault;
        if (outage->class != CLASS_OUTAGE)
            continue;
        outage->incident =
            group_add(grouping, CAUSE_OUTAGE, outage->ports[0], extent_of_outage(result, outage));
        for (unsigned i = 0; i < outage->port_count; i++) {
            uint64_t key = port_ref_key(outage->ports[i]);
            index_map_claim(&outage_of, key, outage->incident);
            index_map_set(&times, key, index_map_claim(&times, key, 0) + outage->amount);
        }
    }
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        if ((*fault)->class != CLASS_SWITCH_FLAPPED || !(*fault)->port_count)
            continue;
        uint64_t key = result_node_key(result, (*fault)->ports[0]);
        if ((*fault)->amount > index_map_get(&times, key))
            index_map_set(&outage_of, key, NONE);
    }
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        if (!is_bare_restart(grouping, *fault) || !(*fault)->port_count)
            continue;
        uint32_t group = index_map_get(&outage_of, result_node_key(result, (*fault)->ports[0]));
        (*fault)->incident = group == NONE ? (*fault)->incident : group;
    }
    index_map_release(&outage_of);
    index_map_release(&times);
}

/* The set that a restart is of: all hosts, or the chips of one director; else NONE. */
static uint32_t set_of_restart(const struct grouping *grouping, const struct finding *finding)
{
    const struct result *result = grouping->result;
    if (!is_bare_restart(grouping, finding) || !finding->port_count)
        return NONE;
    const struct node *node = result_node(result, finding->ports[0]);
    if (!node_is_switch(node))
        return 0;
    uint32_t chassis = node->plane ? NONE : result_thing(result, THING_CHASSIS, finding->ports[0]);
    return chassis == NONE ? NONE : 2 * chassis + finding->ports[0].side + 1;
}

static void group_hosts_and_chassis(struct grouping *grouping)
{
    struct index_map first_group = {0};
    struct index_map joined = {0};
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        uint32_t set = set_of_restart(grouping, *fault);
        if (set == NONE ||
            index_map_claim(&first_group, set, (*fault)->incident) == (*fault)->incident ||
            index_map_get(&joined, set) != NONE)
            continue;
        struct extent extent = {.kind = set ? EXTENT_CHASSIS : EXTENT_HOSTS};
        struct port_ref port = (*fault)->ports[0];
        if (set)
            extent.name = site_name(result_site(grouping->result, port.side), THING_CHASSIS,
                                    result_thing(grouping->result, THING_CHASSIS, port));
        index_map_set(&joined, set, group_add(grouping, CAUSE_REBOOTED, port, extent));
    }
    ARRAY_EACH (struct finding *const, fault, grouping->faults) {
        uint32_t set = set_of_restart(grouping, *fault);
        uint32_t group = set == NONE ? NONE : index_map_get(&joined, set);
        (*fault)->incident = group == NONE ? (*fault)->incident : group;
    }
    index_map_release(&first_group);
    index_map_release(&joined);
}

void group_restarts(struct grouping *grouping)
{
    group_upgrade(grouping);
    group_outages(grouping);
    group_hosts_and_chassis(grouping);
}
