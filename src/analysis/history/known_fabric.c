/* All nodes and ports seen so far. Each capture is matched with them as the second of a diff. */
#include "src/analysis/history/stages.h"

#include "src/analysis/diff/match.h"
#include "src/analysis/diff/old_tool.h"
#include "src/site/names.h"

/* More than any real node has. Further ports go to a second known node. */
enum { KNOWN_PORTS_MAX = 1024 };

struct matching {
    struct history *history;
    const struct snapshot *snapshot;
    struct fabric known; /* of one subnet */
    const struct match *match;
    uint32_t *node_ids;    /* for each node of `known`, its index in the history */
    uint32_t *port_ids[2]; /* the same for the ports of each side */
    bool *is_doubted;      /* for each port of the capture */
    struct arena scratch;
    uint8_t subnet;
};

static uint32_t count_ports(const struct node *node)
{
    return (uint32_t)node->port_count + node->unnumbered_count;
}

/* Lays out all that is known of the subnet as a fabric, with the links that are down or unseen. */
static void build_known_fabric(struct matching *matching)
{
    const struct history *history = matching->history;
    struct fabric *known = &matching->known;
    uint32_t *node_of = allocate_indexes(history->nodes.count);
    uint32_t *port_of = allocate_indexes(history->ports.count);
    uint32_t *placed = allocate(history->nodes.count, sizeof *placed);
    uint32_t ports = 0;
    matching->node_ids = allocate_indexes(history->nodes.count);
    for (uint32_t id = 0; id < history->nodes.count; id++) {
        if (history->nodes.items[id].subnet != matching->subnet)
            continue;
        node_of[id] = known->nodes.count;
        matching->node_ids[known->nodes.count] = id;
        struct node *node = ARRAY_PUSH(known->nodes);
        *node = history->nodes.items[id].node;
        node->first_port = placed[id] = ports;
        ports += count_ports(node);
    }
    for (uint32_t id = 0; id < history->ports.count; id++) {
        uint32_t node = history_port(history, id)->node;
        port_of[id] = node_of[node] == NONE ? NONE : placed[node]++;
    }
    known->ports.items = allocate(ports, sizeof(struct port));
    known->ports.count = known->ports.capacity = ports;
    matching->port_ids[BEFORE] = allocate_indexes(ports);
    for (uint32_t id = 0; id < history->ports.count; id++) {
        if (port_of[id] == NONE)
            continue;
        struct port port = *history_port(history, id);
        port.node = node_of[port.node];
        if (port.peer != NONE) {
            port.peer_node = node_of[history_port(history, port.peer)->node];
            port.peer = port_of[port.peer];
        }
        known->ports.items[port_of[id]] = port;
        matching->port_ids[BEFORE][port_of[id]] = id;
    }
    free(node_of);
    free(port_of);
    free(placed);
}

/* Matching needs the latest name. Reports get it too, unless it is only the factory's. */
static void learn_names(struct matching *matching, struct known_node *known, uint32_t index)
{
    const struct site *site = &matching->snapshot->site;
    const struct node *node = fabric_node(site->fabric, index);
    known->node.name = history_text(matching->history, node->name);
    if (known->name && name_is_factory(node_description(node)))
        return;
    known->name = history_text(matching->history, node_short_name(&matching->scratch, node));
    if (node->plane && !node->mapped_name)
        known->box_name =
            history_text(matching->history,
                         site_name(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, index)));
}

static uint32_t add_node(struct matching *matching, uint32_t index)
{
    const struct node *node = fabric_node(&matching->snapshot->fabric, index);
    struct known_node *known = ARRAY_PUSH(matching->history->nodes);
    *known = (struct known_node){.node = {.guid = node->guid,
                                          .node_guid = node->node_guid,
                                          .kind = node->kind,
                                          .guid_is_assumed = node->guid_is_assumed,
                                          .all_ports_known = node->all_ports_known},
                                 .hardware = node->guid,
                                 .subnet = matching->subnet};
    learn_names(matching, known, index);
    return matching->history->nodes.count - 1;
}

/* What a poorer format lacks stays as it was known. */
static uint32_t update_node(struct matching *matching, uint32_t index)
{
    const struct node *node = fabric_node(&matching->snapshot->fabric, index);
    uint32_t id = matching->node_ids[matching->match->node_twin[AFTER][index]];
    struct known_node *known = &matching->history->nodes.items[id];
    bool is_exchanged = matching->match->is_exchanged[AFTER][index];
    if (is_exchanged)
        known->hardware = node->guid;
    if (is_exchanged || !node->guid_is_assumed) {
        known->node.guid = node->guid;
        known->node.guid_is_assumed = node->guid_is_assumed;
    }
    if (is_exchanged || node->node_guid)
        known->node.node_guid = node->node_guid;
    if (node_is_switch(node))
        known->node.kind = KIND_SWITCH;
    known->node.all_ports_known |= node->all_ports_known;
    learn_names(matching, known, index);
    return id;
}

static uint32_t add_port(struct history *history, uint32_t node, const struct port *port)
{
    struct node *owner = &history->nodes.items[node].node;
    if (node_is_switch(owner) && !port->number && port->label)
        owner->unnumbered_count++;
    else
        owner->port_count++;
    uint32_t id = history->ports.count;
    *ARRAY_PUSH(history->ports) = (struct known_port){
        {.guid = port->guid, .node = node, .peer = NONE}, id, NONE, NONE, false};
    return id;
}

static void learn_node(struct matching *matching, uint32_t index)
{
    struct history *history = matching->history;
    const struct match *match = matching->match;
    const struct fabric *fabric = &matching->snapshot->fabric;
    const struct node *node = fabric_node(fabric, index);
    uint32_t owner = match_twin_node(match, AFTER, index) ? update_node(matching, index)
                                                          : add_node(matching, index);
    NODE_EACH_PORT (fabric, node, at) {
        const struct port *port = fabric_port(fabric, at);
        uint32_t twin = match->port_twin[AFTER][at];
        if (twin == NONE && count_ports(&history->nodes.items[owner].node) == KNOWN_PORTS_MAX)
            owner = add_node(matching, index);
        uint32_t id =
            twin == NONE ? add_port(history, owner, port) : matching->port_ids[BEFORE][twin];
        matching->port_ids[AFTER][at] = id;

        struct port *known = &history->ports.items[id].port;
        if (match->is_exchanged[AFTER][index] || !node->guid_is_assumed)
            known->guid = port->guid;
        known->number = port->number ? port->number : known->number;
        known->label = port->label ? history_text(history, port->label) : known->label;
        known->presence = port->presence == PORT_UNSEEN ? known->presence : port->presence;
        if (port->peer != NONE && port->rate.speed && !matching->is_doubted[at])
            known->rate = port->rate;
    }
}

static void learn_peer(struct matching *matching, uint32_t port)
{
    const struct match *match = matching->match;
    const struct port *now = fabric_port(&matching->snapshot->fabric, port);
    if (now->peer == NONE || matching->is_doubted[port] || match_keeps_link(match, AFTER, port))
        return;
    struct known_port *ports = matching->history->ports.items;
    uint32_t id = matching->port_ids[AFTER][port];
    uint32_t far = matching->port_ids[AFTER][now->peer];
    const struct port *was = match_twin_port(match, AFTER, port);
    if (was && was->peer != NONE && match_may_be_same_link(match, was->peer, now->peer))
        ports[far].alias = ports[matching->port_ids[BEFORE][was->peer]].alias;
    uint32_t displaced = ports[id].port.peer;
    if (displaced != NONE && ports[displaced].port.peer == id)
        ports[displaced].port.peer = NONE;
    ports[id].port.peer = far;
}

static bool *find_doubted_ports(const struct match *match)
{
    const struct fabric *fabric = match->fabric[AFTER];
    bool *is_doubted = allocate(fabric->ports.count, sizeof *is_doubted);
    bool may_misread_speeds = old_tool_is_suspected(match);
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        const struct port *now = fabric_port(fabric, port);
        const struct port *was = match_twin_port(match, AFTER, port);
        if (was && port_is_unlinked(now))
            is_doubted[port] =
                !match_is_seen_unlinked(match, BEFORE, match->port_twin[AFTER][port]) ||
                (was->peer != NONE &&
                 match_names_elsewhere(match, BEFORE,
                                       fabric_node(match->fabric[BEFORE], was->peer_node)->name));
        else if (may_misread_speeds && was && now->peer != NONE &&
                 match_keeps_link(match, AFTER, port))
            is_doubted[port] = old_tool_explains(was->rate, now->rate);
        is_doubted[port] |= match_doubts_link(match, AFTER, port);
    }
    return is_doubted;
}

struct matched_ports history_match(struct history *history, uint8_t subnet,
                                   const struct snapshot *snapshot)
{
    const struct fabric *fabric = &snapshot->fabric;
    struct matching matching = {.history = history, .snapshot = snapshot, .subnet = subnet};
    build_known_fabric(&matching);
    struct match match;
    match_build(&match, &matching.known, fabric);
    matching.match = &match;
    matching.is_doubted = find_doubted_ports(&match);
    matching.port_ids[AFTER] = allocate_indexes(fabric->ports.count);
    for (uint32_t node = 0; node < fabric->nodes.count; node++)
        learn_node(&matching, node);
    for (uint32_t port = 0; port < fabric->ports.count; port++)
        learn_peer(&matching, port);

    match_release(&match);
    fabric_release(&matching.known);
    arena_release(&matching.scratch);
    free(matching.node_ids);
    free(matching.port_ids[BEFORE]);
    return (struct matched_ports){matching.port_ids[AFTER], matching.is_doubted};
}
