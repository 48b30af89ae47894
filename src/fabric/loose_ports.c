#include "src/fabric/loose_ports.h"

#include "src/fabric/panel.h"
#include "src/fabric/phy_subjects.h"
#include "src/fabric/port_end.h"
#include "src/fabric/readings.h"
#include "src/model/phy.h"

/* No adapter has more ports, XDR's planes aside. */
enum { ADAPTER_PORTS_MAX = 2 };

struct draft {
    struct node node;
    const char *unnamed_device; /* of a host that nothing names */
    uint32_t source;
    uint16_t lid;
    uint8_t number; /* the highest */
};

struct drafts {
    const struct loose_search *search;
    ARRAY(struct draft) nodes;
    struct index_map by_guid, by_lid;
    struct index_map scanned_lids;
};

static const struct node *find_scanned(const struct loose_search *search, uint64_t guid)
{
    for (uint32_t i = 0; i < search->scanned_count; i++) {
        uint32_t node = fabric_find_node(search->scanned[i], guid);
        if (node != NONE)
            return fabric_node(search->scanned[i], node);
    }
    return NULL;
}

static bool is_scanned_lid(struct drafts *drafts, uint16_t lid)
{
    const struct loose_search *search = drafts->search;
    bool lacks_lids = !drafts->scanned_lids.count;
    for (uint32_t i = 0; lacks_lids && i < search->scanned_count; i++) {
        ARRAY_EACH (const struct port, port, search->scanned[i]->ports)
            index_map_claim(&drafts->scanned_lids, port->lid, 0);
    }
    return index_map_get(&drafts->scanned_lids, lid) != NONE;
}

static const char *name_on_host(const struct loose_search *search, struct span host,
                                const char *device)
{
    return arena_format(&search->capture->arena, "%.*s %s", SPAN_ARGUMENTS(host), device);
}

static void learn_name(struct draft *draft, const struct loose_search *search,
                       const struct scan *scan, const struct reading *reading)
{
    const char *path = search->capture->sources.items[scan->source].path;
    if (reading->kind == READING_PHY &&
        reading->guid == phy_unplaced_guid(search->subjects, path, reading)) {
        draft->node.is_unplaced = true;
        draft->node.name = draft->node.device =
            arena_format(&search->capture->arena, "unplaced port (%s:%u)", path, reading->line);
    } else if (!reading->device) {
        draft->node.name = reading->name && !*draft->node.name ? reading->name : draft->node.name;
    }
    if (!reading->device)
        return;
    struct span host = subject_host(search->subjects, reading, path);
    if (*draft->node.name || (draft->unnamed_device && span_is_empty(host)))
        return;
    draft->node.host_key = subject_host_key(search->subjects, scan, path, reading);
    draft->source = scan->source;
    if (span_is_empty(host))
        draft->unnamed_device = reading->device;
    else
        draft->node.name = name_on_host(search, host, reading->device);
}

static void learn_reading(struct draft *draft, const struct reading *reading)
{
    draft->lid = draft->lid ? draft->lid : reading->lid;
    if (reading->kind == READING_OWN_LID && lid_is_valid(lid_from_number(reading->value.number)))
        draft->lid = (uint16_t)reading->value.number;
    bool has_other_port = draft->number && reading->number && draft->number != reading->number;
    if (!reading->device &&
        (reading->is_of_switch || has_other_port || reading->number > ADAPTER_PORTS_MAX))
        draft->node.kind = KIND_SWITCH;
    draft->number = MAX(draft->number, reading->number);
    draft->node.is_ethernet |= reading->kind == READING_PHY && reading->value.phy->is_ethernet;
    draft->node.is_ethernet |=
        reading->kind == READING_LINK_LAYER && reading->value.number == LINK_LAYER_ETHERNET;
}

static void draft_reading(struct drafts *drafts, const struct scan *scan,
                          const struct reading *reading, uint64_t guid)
{
    uint32_t index = guid ? NONE : index_map_get(&drafts->by_lid, reading->lid);
    if (!guid && (!lid_is_valid(reading->lid) || is_scanned_lid(drafts, reading->lid)))
        return;
    guid = guid ? guid : stand_in_guid(NULL, span_of(""), span_of("LID"), reading->lid);
    if (index >= AMBIGUOUS)
        index = index_map_claim(&drafts->by_guid, guid, drafts->nodes.count);
    if (index >= drafts->nodes.count)
        *ARRAY_PUSH(drafts->nodes) =
            (struct draft){.node = {.guid = guid,
                                    .name = "",
                                    .origin = {scan->source, reading->line},
                                    .kind = KIND_ADAPTER,
                                    .is_described = true}};
    struct draft *draft = &drafts->nodes.items[index];
    learn_name(draft, drafts->search, scan, reading);
    learn_reading(draft, reading);
    if (lid_is_valid(draft->lid))
        index_map_claim_uniquely(&drafts->by_lid, draft->lid, index);
}

/* What has only a LID comes last, when the ports have said which LIDs they have. */
static void draft_readings(struct drafts *drafts, bool have_only_lid)
{
    const struct loose_search *search = drafts->search;
    ARRAY_EACH (struct scan *const, scan, *search->scans) {
        const char *path = search->capture->sources.items[(*scan)->source].path;
        ARRAY_EACH (const struct reading, original, (*scan)->readings) {
            struct reading reading = *original;
            if (reading_info(reading.kind)->scope < SCOPE_ADDRESS ||
                have_only_lid != (!reading.guid && !reading.device && !reading.name))
                continue;
            reading.guid = subject_guid(search->subjects, *scan, path, original);
            if (reading.kind == READING_PHY && !phy_subject(search->subjects, path, &reading))
                continue;
            const char *label = reading.kind == READING_PHY ? reading.value.phy->label : NULL;
            if (label && reading.is_of_switch && !reading.number)
                reading.number = panel_number(panel_of_label(label), label);
            draft_reading(drafts, *scan, &reading, reading.guid);
        }
    }
}

/* A host that nothing names is known by a port of its that a scan has, or else by its file. Setting
 * a node's device here keeps src/site/ from reading a host into its name. */
static void name_the_unnamed(struct drafts *drafts)
{
    const struct loose_search *search = drafts->search;
    struct index_map named_by = {0};
    text_array hosts = {0};
    bool has_several = false;
    ARRAY_EACH (struct draft, draft, drafts->nodes) {
        const struct node *scanned = find_scanned(search, draft->node.guid);
        draft->node.is_scanned = scanned;
        has_several |= !*draft->node.name && draft->unnamed_device && draft->node.host_key;
        if (scanned && scanned->host && draft->unnamed_device &&
            index_map_claim(&named_by, draft->node.host_key, hosts.count) == hosts.count)
            *ARRAY_PUSH(hosts) = scanned->host;
    }
    ARRAY_EACH (struct draft, draft, drafts->nodes) {
        struct node *node = &draft->node;
        uint32_t host = index_map_get(&named_by, node->host_key);
        if (*node->name)
            continue;
        if (draft->unnamed_device && host < hosts.count) {
            node->name = name_on_host(search, span_of(hosts.items[host]), draft->unnamed_device);
        } else if (draft->unnamed_device) {
            node->name = node->device = draft->unnamed_device;
            if (has_several)
                node->name = arena_format(&search->capture->arena, "%s (%s)", node->device,
                                          search->capture->sources.items[draft->source].path);
        } else if (guid_is_stand_in(node->guid)) {
            node->name = node->device = arena_format(&search->capture->arena, "LID %u", draft->lid);
        }
    }
    free(hosts.items);
    index_map_release(&named_by);
}

static int compare_drafts(const void *left, const void *right)
{
    return COMPARE(((const struct draft *)left)->node.guid,
                   ((const struct draft *)right)->node.guid);
}

static void add_node(struct fabric *fabric, const struct draft *draft)
{
    uint32_t index = fabric->nodes.count;
    struct node *node = ARRAY_PUSH(fabric->nodes);
    *node = draft->node;
    node->first_port = fabric->ports.count;
    for (unsigned number = node_is_switch(node) ? 0 : draft->number; number <= draft->number;
         number++)
        *ARRAY_PUSH(fabric->ports) = (struct port){.guid = node->guid,
                                                   .origin = node->origin,
                                                   .node = index,
                                                   .peer = NONE,
                                                   .number = (uint8_t)number};
    node->port_count = (uint16_t)(fabric->ports.count - node->first_port);
    fabric->ports.items[node->first_port].lid = draft->lid;
    index_map_claim(&fabric->by_port_guid, node->guid, index);
    fabric->counts.switches += node->kind == KIND_SWITCH && !node->is_scanned;
    fabric->counts.adapters +=
        node->kind == KIND_ADAPTER && !node->is_ethernet && !node->is_scanned && !node->is_unplaced;
}

void loose_ports_build(struct fabric *fabric, const struct loose_search *search)
{
    struct drafts drafts = {.search = search};
    draft_readings(&drafts, false);
    draft_readings(&drafts, true);
    name_the_unnamed(&drafts);
    if (!drafts.nodes.count)
        *ARRAY_PUSH(drafts.nodes) = (struct draft){.node = {.guid = STAND_IN_GUIDS, .name = ""}};
    ARRAY_SORT(drafts.nodes, compare_drafts);
    *fabric = (struct fabric){.start_node = NONE, .is_loose = true};
    fabric_limit(fabric, LIMIT_NO_SCAN, "it is no scan", 0);
    ARRAY_EACH (const struct draft, draft, drafts.nodes)
        add_node(fabric, draft);
    free(drafts.nodes.items);
    index_map_release(&drafts.by_guid);
    index_map_release(&drafts.by_lid);
    index_map_release(&drafts.scanned_lids);
}

void loose_ports_take_states(struct fabric *fabric)
{
    ARRAY_EACH (struct node, node, fabric->nodes) {
        const struct placed_reading *id = reading_of_guid(fabric, node->guid, READING_DEVICE_ID);
        node->device_id = id ? (uint16_t)id->value.number : 0;
    }
    for (uint32_t index = 0; index < fabric->ports.count; index++) {
        struct port *port = &fabric->ports.items[index];
        const struct placed_reading *phy = reading_of_port(fabric, index, READING_PHY);
        const char *label = phy ? phy->value.phy->label : NULL;
        if (label && strchr(label, '/') &&
            panel_number(panel_of_label(label), label) == port->number && port->number)
            port->label = label;
        struct port_end end = port_end_of_readings(fabric, index);
        if (!port_end_has_state(&end))
            continue;
        port->logical = end.logical;
        port->physical = end.physical;
        port->rate = end.rate;
        port->origin = end.origin;
        port->presence = port_end_is_down(&end) ? PORT_DOWN : PORT_PEER_UNKNOWN;
        port->is_described = true;
        fabric->shows_state = true;
    }
}
