#include <assert.h>

#include "src/fabric/edit.h"
#include "src/fabric/merge.h"

enum { AGGREGATION_DEVICE_ID = 0xcf09 };

/* What is known of a node besides its own fields. */
struct draft {
    uint32_t first_listed; /* of the ports whose number is no index: an adapter's, or a switch's
                              without one */
    uint8_t highest_port;
    uint8_t row_numbers; /* a bit for each port number modulo 8: enough to see several rows */
    bool has_other_rate_than_planes, is_from_link_list;
};

struct drafts {
    struct fabric_edit edit; /* has the nodes, and the listed ports */
    ARRAY(struct draft) of_node;
    index_array next_listed; /* for each port */
    bool has_several_scans;  /* one scan's nodes are distinct already, and need no index */
    struct index_map by_node_guid, by_port_guid;
};

static uint32_t add_draft(struct drafts *drafts, const struct scan_node *seen, struct origin origin)
{
    ARRAY_PUSH(drafts->of_node)->first_listed = NONE;
    *ARRAY_PUSH(drafts->edit.nodes) = (struct node){.node_guid = seen->node_guid, .origin = origin};
    return drafts->of_node.count - 1;
}

static uint32_t find_draft(struct drafts *drafts, const struct scan_node *seen,
                           struct origin origin)
{
    if (!drafts->has_several_scans)
        return add_draft(drafts, seen, origin);
    uint32_t index = seen->node_guid ? index_map_get(&drafts->by_node_guid, seen->node_guid)
                                     : index_map_get(&drafts->by_port_guid, seen->port_guid);
    if (index == NONE) {
        index = add_draft(drafts, seen, origin);
        if (seen->node_guid)
            index_map_claim(&drafts->by_node_guid, seen->node_guid, index);
    }
    /* A switch that is only named as a peer nearly always has its node GUID on port 0. */
    if (seen->port_guid || seen->kind == KIND_SWITCH)
        index_map_claim(&drafts->by_port_guid, seen->port_guid ? seen->port_guid : seen->node_guid,
                        index);
    return index;
}

static void learn_name(struct node *node, const char *name, bool may_be_cut)
{
    if (!name || (node->name && strcmp(node->name, name) == 0))
        return;
    if (!node->name ||
        (node->name_may_be_cut && strncmp(name, node->name, strlen(node->name)) == 0)) {
        node->name = name;
        node->name_may_be_cut = may_be_cut;
    } else if (!node->alias) {
        node->alias = name;
    }
}

static uint32_t learn_node(struct drafts *drafts, const struct scan *scan,
                           const struct scan_node *seen)
{
    struct origin origin = {scan->source, seen->line};
    uint32_t index = find_draft(drafts, seen, origin);
    struct node *node = &drafts->edit.nodes.items[index];
    struct draft *draft = &drafts->of_node.items[index];
    if (seen->is_described && !node->is_described)
        node->origin = origin;
    node->is_described |= seen->is_described;
    if (seen->port_guid && (!node->guid || seen->port_guid < node->guid))
        node->guid = seen->port_guid;
    node->system_guid = node->system_guid ? node->system_guid : seen->system_guid;
    node->device_id = node->device_id ? node->device_id : seen->device_id;
    node->kind = node->kind ? node->kind : seen->kind;
    node->all_ports_known |= seen->port_count != 0;
    node->stated_ports = MAX(node->stated_ports, seen->port_count);
    draft->is_from_link_list |=
        scan->format->omits_unlinked && seen->is_described && !seen->port_count;
    draft->highest_port = MAX(draft->highest_port, seen->port_count);
    learn_name(node, seen->name, seen->name_may_be_cut);
    learn_name(node, seen->alias, false);
    return index;
}

/* Rows come node by node, but their peers in no order. */
PREFETCHER prefetch_peer_draft(const struct drafts *drafts, const struct merged_scan *merged,
                               const struct row *row)
{
    const struct scan *scan = merged->scan;
    if (scan->rows.items + scan->rows.count - row > 2 * LOOKAHEAD &&
        row[2 * LOOKAHEAD].peer.node != NONE)
        prefetch(&drafts->edit.nodes.items[merged->node_of[row[2 * LOOKAHEAD].peer.node]],
                 sizeof(struct node));
}

static void learn_from_rows(struct drafts *drafts, const struct merged_scan *merged)
{
    ARRAY_EACH (const struct row, row, merged->scan->rows) {
        prefetch_peer_draft(drafts, merged, row);
        const struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends) && ends[i]->node != NONE; i++) {
            uint32_t index = merged->node_of[ends[i]->node];
            const struct node *node = &drafts->edit.nodes.items[index];
            struct draft *draft = &drafts->of_node.items[index];
            draft->highest_port = MAX(draft->highest_port, ends[i]->number);
            if (drafts->has_several_scans && ends[i]->guid && ends[i]->guid != node->guid)
                index_map_claim(&drafts->by_port_guid, ends[i]->guid, index);
            if (!node->kind && i == 0) {
                draft->row_numbers |= (uint8_t)(1U << row->local.number % 8);
                draft->has_other_rate_than_planes |= !rate_is_of_plane(row->rate);
            }
        }
    }
}

static void draft_scan(struct drafts *drafts, struct merged_scan *merged)
{
    const struct scan *scan = merged->scan;
    merged->node_of = allocate_indexes(scan->nodes.count);
    ARRAY_RESERVE(drafts->edit.nodes, scan->nodes.count);
    if (drafts->has_several_scans) {
        index_map_reserve(&drafts->by_port_guid, scan->nodes.count);
        index_map_reserve(&drafts->by_node_guid, scan->by_node_guid.count);
    }
    bool nodes_tell_all = !drafts->has_several_scans && !scan->has_bare_labels;
    for (uint32_t i = 0; i < scan->nodes.count; i++) {
        const struct scan_node *seen = &scan->nodes.items[i];
        merged->node_of[i] = learn_node(drafts, scan, seen);
        nodes_tell_all &= seen->kind && seen->port_count && seen->port_count >= seen->highest_port;
    }
    assert((drafts->edit.nodes.items && drafts->of_node.items) || !scan->rows.items);
    if (!nodes_tell_all)
        learn_from_rows(drafts, merged);
}

/* The kind that the other capture gives a GUID; `*ports` is raised to its number of ports. */
static enum node_kind ask_other_capture(const struct observations *other, uint64_t guid,
                                        uint8_t *ports)
{
    enum node_kind kind = KIND_UNKNOWN;
    for (uint32_t i = 0; other && i < observations_scans_to_ask(other); i++) {
        const struct scan *scan = other->scans.items[i];
        uint32_t node = index_map_get(&scan->by_port_guid, guid);
        if (node == NONE)
            continue;
        const struct scan_node *seen = &scan->nodes.items[node];
        *ports = MAX(*ports, MAX(seen->port_count, seen->highest_port));
        kind = kind ? kind : seen->kind;
    }
    return kind || *ports <= PLANES_MAX ? kind : KIND_SWITCH;
}

static void settle_identity(struct node *node, struct draft *draft,
                            const struct observations *other)
{
    node->guid_is_assumed = !node->guid;
    node->guid = node->guid ? node->guid : node->node_guid;
    node->name = node->name ? node->name : "";
    uint8_t ports = 0;
    if (!node->kind)
        node->kind = (uint8_t)ask_other_capture(other, node->guid, &ports);
    /* A list of links does not say how many ports it leaves out. */
    if (node->kind == KIND_SWITCH && draft->is_from_link_list)
        ask_other_capture(other, node->guid, &draft->highest_port);
    if (!node->kind) {
        /* Several rows make a switch, unless they are the planes of one XDR port. */
        bool has_several_rows =
            __builtin_popcount(draft->row_numbers) > 1 && draft->has_other_rate_than_planes;
        node->kind =
            has_several_rows || draft->highest_port > PLANES_MAX ? KIND_SWITCH : KIND_ADAPTER;
    }
    if (node->kind == KIND_ADAPTER &&
        (node->device_id == AGGREGATION_DEVICE_ID || describes_aggregation_node(node->name) ||
         describes_aggregation_node(node->alias)))
        node->kind = KIND_AGGREGATION;
    /* iblinkinfo prints the router inside an XDR chip like an adapter. */
    if (node->kind == KIND_ADAPTER && describes_built_in_router(node->name))
        node->kind = KIND_ROUTER;
    node->port_count = draft->highest_port + 1U;
}

static bool is_same_listed_port(const struct port *port, const struct row_end *end, bool on_switch)
{
    if (on_switch)
        return strcmp(port->label, end->label) == 0;
    if (port->guid && end->guid && port->guid != end->guid)
        return false;
    return port->number == end->number || !port->number || !end->number;
}

static inline bool is_listed(const struct node *node, const struct row_end *end)
{
    /* Where another source numbers the switch's ports, a bare label would double one of them. */
    return node->kind != KIND_SWITCH || (!end->number && end->label && !node->all_ports_known);
}

static void list_port(struct drafts *drafts, uint32_t index, const struct row_end *end)
{
    const struct node *node = &drafts->edit.nodes.items[index];
    uint32_t *first = &drafts->of_node.items[index].first_listed;
    unsigned count = 0;
    for (uint32_t i = *first; i < drafts->next_listed.count; i = drafts->next_listed.items[i]) {
        struct port *port = &drafts->edit.ports.items[i];
        if (is_same_listed_port(port, end, node_is_switch(node))) {
            port->guid = port->guid ? port->guid : end->guid;
            port->number = port->number ? port->number : end->number;
            return;
        }
        if (++count == PORT_NUMBER_MAX)
            return;
    }
    *ARRAY_PUSH(drafts->next_listed) = *first;
    *first = fabric_edit_add_port(
        &drafts->edit, index,
        (struct port){end->guid, end->label, node->origin, .number = end->number});
}

static void draft_listed_ports(struct drafts *drafts, const struct merged_scan *merged)
{
    const struct scan *scan = merged->scan;
    assert(drafts->edit.nodes.items || (!scan->nodes.count && !scan->rows.items));
    ARRAY_EACH (const struct row, row, scan->rows) {
        prefetch_peer_draft(drafts, merged, row);
        const struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends) && ends[i]->node != NONE; i++) {
            uint32_t index = merged->node_of[ends[i]->node];
            if (is_listed(&drafts->edit.nodes.items[index], ends[i]))
                list_port(drafts, index, ends[i]);
        }
    }
    if (scan->partial || scan->has_bare_labels)
        return;
    /* A whole scan lists every port, though a cut could hide the last rows of its last node. */
    uint32_t last = scan->rows.count ? scan->rows.items[scan->rows.count - 1].local.node : NONE;
    for (uint32_t i = 0; i < scan->nodes.count; i++)
        drafts->edit.nodes.items[merged->node_of[i]].all_ports_known |= i != last;
}

static int compare_listed_ports(const void *left, const void *right)
{
    const struct port *a = left;
    const struct port *b = right;
    if (a->number != b->number)
        return COMPARE(a->number, b->number);
    return a->guid != b->guid || !a->label || !b->label ? COMPARE(a->guid, b->guid)
                                                        : strcmp(a->label, b->label);
}

/* Gives the listed ports their GUIDs and their order, and indexes the GUIDs. */
static void settle_ports(struct fabric *fabric)
{
    index_map_reserve(&fabric->by_port_guid, fabric->nodes.count);
    for (uint32_t index = 0; index < fabric->nodes.count; index++) {
        const struct node *node = fabric_node(fabric, index);
        unsigned numbered = node_is_switch(node) ? node->port_count : 0;
        unsigned count = node->port_count + node->unnumbered_count - numbered;
        struct port *listed = &fabric->ports.items[node->first_port + numbered];
        if (index + LOOKAHEAD < fabric->nodes.count)
            index_map_prefetch(&fabric->by_port_guid, node[LOOKAHEAD].guid);
        index_map_claim(&fabric->by_port_guid, node->guid, index);
        for (struct port *port = listed; port < listed + count; port++) {
            port->guid = port->guid && !node_is_switch(node) ? port->guid : node->guid;
            if (port->guid != node->guid)
                index_map_claim(&fabric->by_port_guid, port->guid, index);
        }
        if (count > 1)
            qsort(listed, count, sizeof *listed, compare_listed_ports);
    }
}

void merge_nodes(struct merge *merge)
{
    unsigned scans_with_nodes = 0;
    ARRAY_EACH (const struct merged_scan, merged, merge->scans)
        scans_with_nodes += merged->scan->nodes.count > 0;
    struct drafts drafts = {.has_several_scans = scans_with_nodes > 1};
    /* Node GUIDs group ports into nodes, so the scans that have them go first. */
    for (int with_node_guids = 1; with_node_guids >= 0; with_node_guids--) {
        ARRAY_EACH (struct merged_scan, merged, merge->scans) {
            if ((merged->scan->by_node_guid.count > 0) == with_node_guids)
                draft_scan(&drafts, merged);
        }
    }
    for (uint32_t i = 0; i < drafts.of_node.count; i++)
        settle_identity(&drafts.edit.nodes.items[i], &drafts.of_node.items[i], merge->other);
    for (int with_bare_labels = 0; with_bare_labels <= 1; with_bare_labels++) {
        ARRAY_EACH (struct merged_scan, merged, merge->scans) {
            if (merged->scan->has_bare_labels == with_bare_labels)
                draft_listed_ports(&drafts, merged);
        }
    }
    index_map_release(&drafts.by_node_guid);
    index_map_release(&drafts.by_port_guid);
    free(drafts.of_node.items);
    free(drafts.next_listed.items);
    fabric_edit_lay_out(&drafts.edit, merge->fabric);
    settle_ports(merge->fabric);
    ARRAY_EACH (struct merged_scan, merged, merge->scans) {
        for (uint32_t i = 0; i < merged->scan->nodes.count; i++)
            merged->node_of[i] = drafts.edit.moved_node[merged->node_of[i]];
    }
    fabric_edit_release(&drafts.edit);
}
