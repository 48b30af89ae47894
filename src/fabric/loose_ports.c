#include "src/fabric/loose_ports.h"

#include "src/fabric/readings.h"

/* No adapter has more ports, XDR's planes aside. */
enum { ADAPTER_PORTS_MAX = 2 };

struct draft {
    struct node node;
    uint16_t lid;
    uint8_t number; /* the highest */
};

struct drafts {
    const struct loose_search *search;
    ARRAY(struct draft) nodes;
    struct index_map by_guid;
    struct index_map scanned_lids;
};

static bool is_scanned(struct drafts *drafts, uint64_t guid, uint16_t lid)
{
    const struct loose_search *search = drafts->search;
    bool lacks_lids = !guid && !drafts->scanned_lids.count;
    for (uint32_t i = 0; i < search->scanned_count; i++) {
        if (guid && fabric_find_node(search->scanned[i], guid) != NONE)
            return true;
        for (uint32_t port = 0; lacks_lids && port < search->scanned[i]->ports.count; port++)
            index_map_claim(&drafts->scanned_lids, fabric_port(search->scanned[i], port)->lid, 0);
    }
    return !guid && index_map_get(&drafts->scanned_lids, lid) != NONE;
}

static void name_node(struct node *node, const struct loose_search *search,
                      const struct reading *reading, const char *path)
{
    struct span host = subject_host(search->subjects, reading, path);
    if (!reading->device) {
        node->name = reading->name ? reading->name : "";
    } else if (span_is_empty(host)) {
        node->name = node->device = reading->device;
    } else {
        node->name =
            arena_format(&search->capture->arena, "%.*s %s", SPAN_ARGUMENTS(host), reading->device);
        node->device = NULL;
    }
}

static void draft_reading(struct drafts *drafts, const struct scan *scan,
                          const struct reading *reading)
{
    const struct loose_search *search = drafts->search;
    const char *path = search->capture->sources.items[scan->source].path;
    uint64_t guid = subject_guid(search->subjects, scan, path, reading);
    if ((!guid && !lid_is_valid(reading->lid)) || is_scanned(drafts, guid, reading->lid))
        return;
    guid = guid ? guid : stand_in_guid(span_of(""), span_of("LID"), reading->lid);
    uint32_t index = index_map_claim(&drafts->by_guid, guid, drafts->nodes.count);
    if (index == drafts->nodes.count)
        *ARRAY_PUSH(drafts->nodes) =
            (struct draft){.node = {.guid = guid,
                                    .name = "",
                                    .origin = {scan->source, reading->line},
                                    .kind = KIND_ADAPTER,
                                    .is_described = true}};
    struct draft *draft = &drafts->nodes.items[index];
    if (!*draft->node.name || (draft->node.device && reading->name))
        name_node(&draft->node, search, reading, path);
    draft->lid = draft->lid ? draft->lid : reading->lid;
    bool has_other_port = draft->number && reading->number && draft->number != reading->number;
    if (!reading->device &&
        (reading->is_of_switch || has_other_port || reading->number > ADAPTER_PORTS_MAX))
        draft->node.kind = KIND_SWITCH;
    draft->number = MAX(draft->number, reading->number);
    draft->node.is_ethernet |=
        reading->kind == READING_LINK_LAYER && reading->value.number == LINK_LAYER_ETHERNET;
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
    fabric->counts.switches += node->kind == KIND_SWITCH;
    fabric->counts.adapters += node->kind == KIND_ADAPTER && !node->is_ethernet;
}

void loose_ports_build(struct fabric *fabric, const struct loose_search *search)
{
    struct drafts drafts = {.search = search};
    ARRAY_EACH (struct scan *const, scan, *search->scans) {
        ARRAY_EACH (const struct reading, reading, (*scan)->readings) {
            if (reading_info(reading->kind)->scope >= SCOPE_ADDRESS)
                draft_reading(&drafts, *scan, reading);
        }
    }
    if (!drafts.nodes.count)
        *ARRAY_PUSH(drafts.nodes) = (struct draft){.node = {.guid = STAND_IN_GUIDS, .name = ""}};
    ARRAY_SORT(drafts.nodes, compare_drafts);
    *fabric = (struct fabric){.start_node = NONE, .is_loose = true, .gap = "it is no scan"};
    fabric->gap_source = search->scans->count ? search->scans->items[0]->source : 0;
    ARRAY_EACH (const struct draft, draft, drafts.nodes)
        add_node(fabric, draft);
    free(drafts.nodes.items);
    index_map_release(&drafts.by_guid);
    index_map_release(&drafts.scanned_lids);
}

static void take_state(struct port *port, const struct placed_reading *reading)
{
    uint8_t value = (uint8_t)reading->value.number;
    switch (reading->kind) {
    case READING_OWN_STATE:
        port->physical = value;
        port->origin = reading->origin;
        break;
    case READING_OWN_LOGICAL:
        port->logical = value;
        port->origin = port->physical ? port->origin : reading->origin;
        break;
    case READING_OWN_WIDTH:
        port->rate.width = MIN(value, (uint8_t)LANES_MAX);
        break;
    case READING_OWN_SPEED:
        port->rate.speed = value;
        break;
    case READING_OWN_LID:
        port->lid = lid_from_number(reading->value.number);
        break;
    default:
        break;
    }
}

void loose_ports_take_states(struct fabric *fabric)
{
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        if (reading->port != NONE)
            take_state(&fabric->ports.items[reading->port], reading);
    }
    ARRAY_EACH (struct port, port, fabric->ports) {
        if (!port->physical && !port->logical)
            continue;
        bool is_up =
            port->physical ? port->physical == PHYSICAL_LINK_UP : port->logical != LOGICAL_DOWN;
        port->presence = is_up ? PORT_PEER_UNKNOWN : PORT_DOWN;
        port->is_described = true;
        fabric->shows_state = true;
    }
}
