#include "src/fabric/pasted_ports.h"

#include "src/fabric/panel.h"
#include "src/fabric/port_end.h"
#include "src/model/phy.h"

/* No adapter has more ports, XDR's planes aside. */
enum { ADAPTER_PORTS_MAX = 2 };

struct draft {
    struct node node;
    const char *unnamed_device, *path; /* of a host that nothing names */
    uint16_t lid;
    uint8_t number; /* the highest */
};

struct drafts {
    struct placing placing;
    struct arena *arena;
    ARRAY(struct draft) nodes;
    struct index_map by_guid, by_lid, scanned_adapter_of_view;
};

static void learn_name(const struct drafts *drafts, struct draft *draft, const struct scan *scan,
                       const struct reading *reading)
{
    const struct subjects *subjects = drafts->placing.subjects;
    const char *path = subject_path(subjects, scan);
    struct node *node = &draft->node;
    if (reading->kind == READING_PHY &&
        reading->guid == phy_unplaced_guid(subjects, path, reading)) {
        node->is_unplaced = true;
        node->name = node->device =
            arena_format(drafts->arena, "unplaced port (%s:%u)", path, reading->line);
    }
    if (*node->name)
        return;
    if (!reading->device) {
        node->name = reading->name ? reading->name : "";
        return;
    }
    struct span host = subject_host(subjects, scan, reading);
    if (draft->unnamed_device && span_is_empty(host))
        return;
    node->host_key = subject_host_key(subjects, scan, reading);
    draft->path = path;
    if (span_is_empty(host))
        draft->unnamed_device = reading->device;
    else
        node->name = arena_format(drafts->arena, "%.*s %s", SPAN_ARGUMENTS(host), reading->device);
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

static void draft_reading(struct drafts *drafts, const struct scan *scan, struct reading reading)
{
    const struct placing *placing = &drafts->placing;
    bool is_placed = placing_find_port(placing, scan, &reading) != NONE;
    uint32_t scanned = fabric_find_node(placing->fabric, reading.guid);
    /* A view that names no host is of the host that the scan gives one of its ports. */
    if (is_placed && reading.device && !reading.name && scanned != NONE &&
        fabric_node(placing->fabric, scanned)->host)
        index_map_claim(&drafts->scanned_adapter_of_view,
                        subject_host_key(placing->subjects, scan, &reading), scanned);
    if (is_placed ||
        (reading.guid ? scanned != NONE
                      : !lid_is_valid(reading.lid) || index_map_has(&placing->by_lid, reading.lid)))
        return;
    uint32_t index = reading.guid ? NONE : index_map_get(&drafts->by_lid, reading.lid);
    uint64_t guid = reading.guid ? reading.guid : stand_in_guid_of_lid(reading.lid);
    if (index >= AMBIGUOUS)
        index = index_map_claim(&drafts->by_guid, guid, drafts->nodes.count);
    if (index >= drafts->nodes.count)
        ARRAY_PUSH(drafts->nodes)->node = (struct node){.guid = guid,
                                                        .name = "",
                                                        .origin = {scan->source, reading.line},
                                                        .kind = KIND_ADAPTER,
                                                        .is_described = true,
                                                        .is_pasted = true};
    struct draft *draft = &drafts->nodes.items[index];
    learn_name(drafts, draft, scan, &reading);
    learn_reading(draft, &reading);
    if (lid_is_valid(draft->lid))
        index_map_claim_uniquely(&drafts->by_lid, draft->lid, index);
}

/* What has only a LID comes last, when the ports have said which LIDs they have. */
static void draft_readings(struct drafts *drafts, const scan_array *scans, bool have_only_lid)
{
    POINTER_EACH (struct scan, scan, *scans) {
        ARRAY_EACH (const struct reading, reading, scan->readings) {
            if (reading_info(reading->kind)->scope >= SCOPE_ADDRESS &&
                have_only_lid == (!reading->guid && !reading->device && !reading->name))
                draft_reading(drafts, scan, *reading);
        }
    }
}

/* A host that nothing names is known by a port of its that a scan has, or else by its file. Setting
 * a node's device here keeps src/site/ from reading a host into its name. */
static void name_the_unnamed(struct drafts *drafts, const struct fabric *fabric)
{
    bool has_several = false;
    ARRAY_EACH (const struct draft, draft, drafts->nodes)
        has_several |= !*draft->node.name && draft->unnamed_device && draft->node.host_key;
    ARRAY_EACH (struct draft, draft, drafts->nodes) {
        struct node *node = &draft->node;
        const char *device = draft->unnamed_device;
        uint32_t sibling = index_map_get(&drafts->scanned_adapter_of_view, node->host_key);
        if (*node->name)
            continue;
        if (device && sibling != NONE) {
            node->name =
                arena_format(drafts->arena, "%s %s", fabric_node(fabric, sibling)->host, device);
        } else if (device) {
            node->name = node->device = device;
            if (has_several)
                node->name = arena_format(drafts->arena, "%s (%s)", device, draft->path);
        } else if (guid_is_stand_in(node->guid)) {
            node->name = node->device = arena_format(drafts->arena, "LID %u", draft->lid);
        }
    }
}

/* A LID that the scan has too is of another subnet, and would make the scan's ambiguous. */
static void add_node(struct fabric_edit *edit, const struct placing *placing,
                     const struct draft *draft)
{
    if (!edit->base)
        fabric_edit_begin(edit, placing->fabric);
    uint32_t node = fabric_edit_add_node(edit, draft->node);
    struct port port = {.guid = draft->node.guid, .origin = draft->node.origin};
    port.lid = index_map_has(&placing->by_lid, draft->lid) ? LID_UNKNOWN : draft->lid;
    if (node_is_switch(&draft->node) && draft->number) {
        fabric_edit_add_port(edit, node, port);
        port.lid = LID_UNKNOWN;
    }
    port.number = draft->number;
    fabric_edit_add_port(edit, node, port);
}

void pasted_ports_add(struct fabric_edit *edit, const struct paste_search *search)
{
    static const struct draft nobody = {
        .node = {.guid = STAND_IN_GUIDS, .name = "", .is_pasted = true}};
    struct drafts drafts = {{search->fabric, search->subjects, {0}},
                            .arena = &search->subjects->capture->arena};
    struct placing *placing = &drafts.placing;
    fabric_index_lids(placing->fabric, &placing->by_lid);
    draft_readings(&drafts, &search->scans, false);
    draft_readings(&drafts, &search->scans, true);
    name_the_unnamed(&drafts, placing->fabric);
    ARRAY_EACH (const struct draft, draft, drafts.nodes) {
        if (search->is_wanted(search->context, &draft->node))
            add_node(edit, placing, draft);
    }
    if (!edit->base && !placing->fabric->nodes.count)
        add_node(edit, placing, &nobody);
    free(drafts.nodes.items);
    index_map_release(&placing->by_lid);
    index_map_release(&drafts.by_guid);
    index_map_release(&drafts.by_lid);
    index_map_release(&drafts.scanned_adapter_of_view);
}

static void take_state(struct fabric *fabric, uint32_t index)
{
    struct port *port = &fabric->ports.items[index];
    bool is_pasted = fabric_owner(fabric, index)->is_pasted;
    const struct placed_reading *phy =
        is_pasted ? reading_of_port(fabric, index, READING_PHY) : NULL;
    const char *label = phy ? phy->value.phy->label : NULL;
    if (label && strchr(label, '/') && panel_number(panel_of_label(label), label) == port->number &&
        port->number)
        port->label = label;
    struct port_end end = port_end_of_readings(fabric, index);
    /* Beside a scan, a port that is up says nothing without its peer. */
    if (!port_end_has_state(&end) || (!is_pasted && !port_end_is_down(&end)))
        return;
    port->logical = end.logical;
    port->physical = end.physical;
    port->rate = end.rate;
    port->origin = end.origin;
    port->presence = port_end_is_down(&end) ? PORT_DOWN : PORT_PEER_UNKNOWN;
    port->is_described = true;
    fabric->shows_state |= !fabric->has_scan;
}

void pasted_ports_take_states(struct fabric *fabric)
{
    for (uint32_t index = fabric->scanned_count; index < fabric->nodes.count; index++) {
        struct node *node = &fabric->nodes.items[index];
        const struct placed_reading *id = reading_of_guid(fabric, node->guid, READING_DEVICE_ID);
        node->device_id = id ? (uint16_t)id->value.number : 0;
    }
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        if (reading->port != NONE && reading_info(reading->kind)->scope >= SCOPE_ADDRESS &&
            reading->kind > READING_LAST_DELTA &&
            fabric_port(fabric, reading->port)->presence == PORT_UNSEEN &&
            (fabric_owner(fabric, reading->port)->is_pasted ||
             !fabric_is_switch_itself(fabric, reading->port)))
            take_state(fabric, reading->port);
    }
}
