/* Restarts that have one reason: an upgrade, an outage, a chassis, or hosts' own reboots. */
#include "src/analysis/incidents/grouping.h"
#include "src/site/shared_names.h"

/* The switch that something befell, which may explain its cables; else NOWHERE. */
static struct port_ref switch_of(const struct result *result, const struct finding *finding)
{
    if (finding->fate == CAUSE_AGGREGATION)
        return finding_end(result, finding, 1);
    return finding->fate == CAUSE_REBOOTED && finding->port_count &&
                   node_is_switch(result_node(result, finding->ports[0]))
               ? finding->ports[0]
               : NOWHERE;
}

struct index_map find_restarted_switches(const struct grouping *grouping)
{
    struct index_map switches = {0};
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (switch_of(grouping->result, finding).port != NONE)
            index_map_add(&switches,
                          box_key(grouping->result, switch_of(grouping->result, finding)));
    }
    return switches;
}

/* The incident of the switch's exchange or faulty links; or NONE. */
static uint32_t find_incident_of_switch(const struct grouping *grouping,
                                        const struct finding *finding)
{
    struct port_ref port = switch_of(grouping->result, finding);
    if (port.port == NONE)
        return NONE;
    uint64_t box = box_key(grouping->result, port);
    uint32_t incident = MIN(incident_find(grouping, CAUSE_EXCHANGED, box),
                            incident_find(grouping, CAUSE_CABLES, box));
    return incident != NONE ? incident
                            : incident_find(grouping, CAUSE_INTERNAL,
                                            port_ref_key(chassis_of(grouping->result, port)));
}

static const char *find_shared_name(struct result *result, const struct finding *outage)
{
    uint32_t side = outage->ports[0].side;
    const struct site *site = result_site(result, side);
    AUTO_FREE uint8_t *roles = allocate(site->fabric->nodes.count, 1);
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
    return shared;
}

static struct extent extent_of_outage(struct result *result, const struct finding *outage)
{
    struct index_map boxes = {0};
    const char *rack = result_rack(result, outage->ports[0]);
    for (unsigned i = 0; i < outage->port_count; i++) {
        index_map_add(&boxes, box_key(result, outage->ports[i]));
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

/* Returns the incident of each switch's outage. A switch that went down more often has none. */
static struct index_map claim_outages(struct grouping *grouping)
{
    struct result *result = grouping->result;
    struct index_map outage_of = {0};
    SCOPED(index_map) times = {0};
    POINTER_EACH (struct finding, outage, grouping->open) {
        if (outage->class != CLASS_OUTAGE)
            continue;
        outage->incident = incident_of_set(grouping, CAUSE_OUTAGE, outage->ports[0],
                                           extent_of_outage(result, outage));
        for (unsigned i = 0; i < outage->port_count; i++) {
            uint64_t key = port_ref_key(outage->ports[i]);
            index_map_claim(&outage_of, key, outage->incident);
            index_map_count_up(&times, key, outage->amount);
        }
    }
    POINTER_EACH (struct finding, item, grouping->open) {
        if (item->class == CLASS_SWITCH_FLAPPED && item->port_count &&
            item->amount > index_map_get(&times, result_node_key(result, item->ports[0])))
            index_map_set(&outage_of, result_node_key(result, item->ports[0]), NONE);
    }
    return outage_of;
}

/* All hosts that restarted are one set, and so are the chips of one director. */
static void claim_restart(struct grouping *grouping, struct finding *finding)
{
    const struct result *result = grouping->result;
    struct port_ref port = result_first_port(result, finding->ports[0]);
    struct port_ref chassis = chassis_of(result, port);
    finding->incident = incident_of_thing(grouping, CAUSE_REBOOTED, port_ref_key(chassis), port);
    struct incident *incident = &result->incidents.items[finding->incident];
    if (box_key(result, incident->subject) == box_key(result, port))
        return;
    incident->is_set = true;
    incident->extent.kind = chassis.port == NONE ? EXTENT_HOSTS : EXTENT_CHASSIS;
    incident->extent.name = site_name(result_site(result, port.side), THING_CHASSIS,
                                      result_thing(result, THING_CHASSIS, port));
}

void group_restarts(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    SCOPED(index_map) outage_of = claim_outages(grouping);
    POINTER_EACH (struct finding, finding, grouping->open) {
        if (finding->incident == NONE)
            finding->incident = find_incident_of_switch(grouping, finding);
        if (finding->incident == NONE && finding->is_of_upgrade) {
            finding->incident = incident_of_thing(grouping, CAUSE_UPGRADE, 0, NOWHERE);
            result->incidents.items[finding->incident].is_set = true;
        }
        if (finding->incident != NONE || finding->fate != CAUSE_REBOOTED || !finding->port_count)
            continue;
        finding->incident = index_map_get(&outage_of, result_node_key(result, finding->ports[0]));
        if (finding->incident == NONE)
            claim_restart(grouping, finding);
    }
}
