#include "src/fabric/pasted_ports.h"

#include "src/fabric/panel.h"
#include "src/fabric/phy_subjects.h"
#include "src/fabric/port_end.h"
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
    const struct paste_search *search;
    ARRAY(struct draft) nodes;
    struct index_map by_guid, by_lid, scanned_adapter_of_view;
};

static const char *name_on_host(const struct paste_search *search, struct span host,
                                const char *device)
{
    return arena_format(&search->capture->arena, "%.*s %s", SPAN_ARGUMENTS(host), device);
}

static void learn_name(struct draft *draft, const struct paste_search *search,
                       const struct scan *scan, const struct reading *reading)
{
    const char *path = search->capture->sources.items[scan->source].path;
    if (reading->kind == READING_PHY &&
        reading->guid == phy_unplaced_guid(search->placing->subjects, path, reading)) {
        draft->node.is_unplaced = true;
        draft->node.name = draft->node.device =
            arena_format(&search->capture->arena, "unplaced port (%s:%u)", path, reading->line);
    } else if (!reading->device) {
        draft->node.name = reading->name && !*draft->node.name ? reading->name : draft->node.name;
    }
    if (!reading->device)
        return;
    struct span host = subject_host(search->placing->subjects, reading, path);
    if (*draft->node.name || (draft->unnamed_device && span_is_empty(host)))
        return;
    draft->node.host_key = subject_host_key(search->placing->subjects, scan, path, reading);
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
    if (!guid && !lid_is_valid(reading->lid))
        return;
    guid = guid ? guid : stand_in_guid_of_lid(reading->lid);
    if (index >= AMBIGUOUS)
        index = index_map_claim(&drafts->by_guid, guid, drafts->nodes.count);
    if (index >= drafts->nodes.count)
        *ARRAY_PUSH(drafts->nodes) =
            (struct draft){.node = {.guid = guid,
                                    .name = "",
                                    .origin = {scan->source, reading->line},
                                    .kind = KIND_ADAPTER,
                                    .is_described = true,
                                    .is_pasted = true}};
    struct draft *draft = &drafts->nodes.items[index];
    learn_name(draft, drafts->search, scan, reading);
    learn_reading(draft, reading);
    if (lid_is_valid(draft->lid))
        index_map_claim_uniquely(&drafts->by_lid, draft->lid, index);
}

/* A view that names no host is of the host that the scan gives one of its ports. */
static void learn_host(struct drafts *drafts, const struct scan *scan, const char *path,
                       const struct reading *reading)
{
    const struct placing *placing = drafts->search->placing;
    uint32_t node =
        reading->device && !reading->name ? fabric_find_node(placing->fabric, reading->guid) : NONE;
    if (node != NONE && fabric_node(placing->fabric, node)->host)
        index_map_claim(&drafts->scanned_adapter_of_view,
                        subject_host_key(placing->subjects, scan, path, reading), node);
}

/* What has only a LID comes last, when the ports have said which LIDs they have. */
static void draft_readings(struct drafts *drafts, bool have_only_lid)
{
    const struct paste_search *search = drafts->search;
    const struct fabric *fabric = search->placing->fabric;
    POINTER_EACH (struct scan, scan, *search->scans) {
        const char *path = search->capture->sources.items[scan->source].path;
        for (uint32_t i = 0;
             i < scan->readings.count && (scan->format->is_port_view || !fabric->has_scan); i++) {
            struct reading reading = scan->readings.items[i];
            if (reading_info(reading.kind)->scope < SCOPE_ADDRESS ||
                have_only_lid != (!reading.guid && !reading.device && !reading.name))
                continue;
            if (placing_find_port(search->placing, scan, path, &reading) != NONE)
                learn_host(drafts, scan, path, &reading);
            else if (reading.guid ? fabric_find_node(fabric, reading.guid) == NONE
                                  : index_map_get(&search->placing->by_lid, reading.lid) == NONE)
                draft_reading(drafts, scan, &reading, reading.guid);
        }
    }
}

/* A host that nothing names is known by a port of its that a scan has, or else by its file. Setting
 * a node's device here keeps src/site/ from reading a host into its name. */
static void name_the_unnamed(struct drafts *drafts)
{
    const struct paste_search *search = drafts->search;
    bool has_several = false;
    ARRAY_EACH (const struct draft, draft, drafts->nodes)
        has_several |= !*draft->node.name && draft->unnamed_device && draft->node.host_key;
    ARRAY_EACH (struct draft, draft, drafts->nodes) {
        struct node *node = &draft->node;
        uint32_t sibling = index_map_get(&drafts->scanned_adapter_of_view, node->host_key);
        if (*node->name)
            continue;
        if (draft->unnamed_device && sibling != NONE) {
            node->name =
                name_on_host(search, span_of(fabric_node(search->placing->fabric, sibling)->host),
                             draft->unnamed_device);
        } else if (draft->unnamed_device) {
            node->name = node->device = draft->unnamed_device;
            if (has_several)
                node->name = arena_format(&search->capture->arena, "%s (%s)", node->device,
                                          search->capture->sources.items[draft->source].path);
        } else if (guid_is_stand_in(node->guid)) {
            node->name = node->device = arena_format(&search->capture->arena, "LID %u", draft->lid);
        }
    }
}

/* A LID that the scan has too is of another subnet, and would make the scan's ambiguous. */
static void add_node(struct fabric_edit *edit, const struct draft *draft,
                     const struct index_map *scanned_lids)
{
    uint32_t node = fabric_edit_add_node(edit, draft->node);
    struct port port = {.guid = draft->node.guid,
                        .origin = draft->node.origin,
                        .lid = index_map_get(scanned_lids, draft->lid) == NONE ? draft->lid
                                                                               : LID_UNKNOWN};
    if (node_is_switch(&draft->node)) {
        fabric_edit_add_port(edit, node, port);
        port.lid = LID_UNKNOWN;
    }
    port.number = draft->number;
    if (port.number || !node_is_switch(&draft->node))
        fabric_edit_add_port(edit, node, port);
}

void pasted_ports_add(struct fabric_edit *edit, const struct paste_search *search)
{
    struct drafts drafts = {.search = search};
    fabric_index_lids(search->placing->fabric, &search->placing->by_lid);
    draft_readings(&drafts, false);
    draft_readings(&drafts, true);
    name_the_unnamed(&drafts);
    ARRAY_EACH (const struct draft, draft, drafts.nodes) {
        if (!search->is_wanted(search->context, &draft->node))
            continue;
        if (!edit->base)
            fabric_edit_begin(edit, search->placing->fabric);
        add_node(edit, draft, &search->placing->by_lid);
    }
    if (!edit->base && !search->placing->fabric->nodes.count) {
        fabric_edit_begin(edit, search->placing->fabric);
        add_node(edit,
                 &(struct draft){.node = {.guid = STAND_IN_GUIDS, .name = "", .is_pasted = true}},
                 &drafts.by_lid);
    }
    free(drafts.nodes.items);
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
