#include <assert.h>

#include "src/fabric/merge.h"

enum { AGGREGATION_DEVICE_ID = 0xcf09 };

/* A port that is kept in a list, as its number is no index: an adapter's, or a switch's without a
 * number. */
struct listed_port {
    uint64_t guid;
    const char *label;
    uint32_t next;
    uint8_t number;
};

struct draft {
    struct node node;
    uint32_t first_listed, listed_count;
    uint8_t highest_port;
    uint8_t row_numbers; /* a bit for each port number modulo 8: enough to see several rows */
    bool has_other_rate_than_planes, is_from_link_list;
};

struct drafts {
    ARRAY(struct draft) nodes;
    ARRAY(struct listed_port) listed;
    bool has_several_scans; /* one scan's nodes are distinct already, and need no index */
    struct index_map by_node_guid, by_port_guid;
};

static uint32_t add_draft(struct drafts *drafts, const struct scan_node *seen)
{
    *ARRAY_PUSH(drafts->nodes) =
        (struct draft){.node.node_guid = seen->node_guid, .first_listed = NONE};
    return drafts->nodes.count - 1;
}

static uint32_t find_draft(struct drafts *drafts, const struct scan_node *seen)
{
    if (!drafts->has_several_scans)
        return add_draft(drafts, seen);
    uint32_t index = seen->node_guid ? index_map_get(&drafts->by_node_guid, seen->node_guid)
                                     : index_map_get(&drafts->by_port_guid, seen->port_guid);
    if (index == NONE) {
        index = add_draft(drafts, seen);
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

static void learn_node(struct draft *draft, const struct scan *scan, const struct scan_node *seen,
                       bool is_new)
{
    struct node *node = &draft->node;
    if (is_new || (seen->is_described && !node->is_described))
        node->origin = (struct origin){scan->source, seen->line};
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
}

/* Rows come node by node, but their peers in no order. */
PREFETCHER prefetch_peer_draft(const struct drafts *drafts, const struct merged_scan *merged,
                               const struct row *row)
{
    const struct scan *scan = merged->scan;
    if (scan->rows.items + scan->rows.count - row > 2 * LOOKAHEAD &&
        row[2 * LOOKAHEAD].peer.node != NONE)
        prefetch(&drafts->nodes.items[merged->node_of[row[2 * LOOKAHEAD].peer.node]],
                 sizeof(struct draft));
}

static void learn_from_rows(struct drafts *drafts, const struct merged_scan *merged)
{
    ARRAY_EACH (const struct row, row, merged->scan->rows) {
        prefetch_peer_draft(drafts, merged, row);
        const struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends) && ends[i]->node != NONE; i++) {
            uint32_t index = merged->node_of[ends[i]->node];
            struct draft *draft = &drafts->nodes.items[index];
            draft->highest_port = MAX(draft->highest_port, ends[i]->number);
            if (drafts->has_several_scans && ends[i]->guid && ends[i]->guid != draft->node.guid)
                index_map_claim(&drafts->by_port_guid, ends[i]->guid, index);
            if (!draft->node.kind && i == 0) {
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
    ARRAY_RESERVE(drafts->nodes, scan->nodes.count);
    if (drafts->has_several_scans) {
        index_map_reserve(&drafts->by_port_guid, scan->nodes.count);
        index_map_reserve(&drafts->by_node_guid, scan->by_node_guid.count);
    }
    bool nodes_tell_all = !drafts->has_several_scans && !scan->has_bare_labels;
    for (uint32_t i = 0; i < scan->nodes.count; i++) {
        const struct scan_node *seen = &scan->nodes.items[i];
        uint32_t known = drafts->nodes.count;
        uint32_t index = merged->node_of[i] = find_draft(drafts, seen);
        learn_node(&drafts->nodes.items[index], scan, seen, index == known);
        nodes_tell_all &= seen->kind && seen->port_count && seen->port_count >= seen->highest_port;
    }
    assert(drafts->nodes.items || !scan->rows.items);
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

static void settle_identity(struct draft *draft, const struct observations *other)
{
    struct node *node = &draft->node;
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
}

static bool is_same_listed_port(const struct listed_port *port, const struct row_end *end,
                                bool on_switch)
{
    if (on_switch)
        return strcmp(port->label, end->label) == 0;
    if (port->guid && end->guid && port->guid != end->guid)
        return false;
    return port->number == end->number || !port->number || !end->number;
}

static inline bool is_listed(const struct draft *draft, const struct row_end *end)
{
    /* Where another source numbers the switch's ports, a bare label would double one of them. */
    return draft->node.kind != KIND_SWITCH ||
           (!end->number && end->label && !draft->node.all_ports_known);
}

static void draft_listed_port(struct drafts *drafts, struct draft *draft, const struct row_end *end)
{
    bool on_switch = draft->node.kind == KIND_SWITCH;
    for (uint32_t i = draft->first_listed; i < drafts->listed.count;
         i = drafts->listed.items[i].next) {
        struct listed_port *port = &drafts->listed.items[i];
        if (is_same_listed_port(port, end, on_switch)) {
            port->guid = port->guid ? port->guid : end->guid;
            port->number = port->number ? port->number : end->number;
            return;
        }
    }
    if (draft->listed_count == PORT_NUMBER_MAX)
        return;
    *ARRAY_PUSH(drafts->listed) =
        (struct listed_port){end->guid, end->label, draft->first_listed, end->number};
    draft->first_listed = drafts->listed.count - 1;
    draft->listed_count++;
}

static void draft_listed_ports(struct drafts *drafts, const struct merged_scan *merged)
{
    const struct scan *scan = merged->scan;
    ARRAY_EACH (const struct row, row, scan->rows) {
        prefetch_peer_draft(drafts, merged, row);
        const struct row_end *ends[] = {&row->local, &row->peer};
        for (size_t i = 0; i < COUNT_OF(ends) && ends[i]->node != NONE; i++) {
            struct draft *draft = &drafts->nodes.items[merged->node_of[ends[i]->node]];
            if (is_listed(draft, ends[i]))
                draft_listed_port(drafts, draft, ends[i]);
        }
    }
    if (scan->partial || scan->has_bare_labels)
        return;
    /* A whole scan lists every port, though a cut could hide the last rows of its last node. */
    uint32_t last = scan->rows.count ? scan->rows.items[scan->rows.count - 1].local.node : NONE;
    assert(drafts->nodes.items || !scan->nodes.count);
    for (uint32_t i = 0; i < scan->nodes.count; i++)
        drafts->nodes.items[merged->node_of[i]].node.all_ports_known |= i != last;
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

/* The ports are allocated zeroed, and setting fields is faster than copying a whole port. */
static struct port *add_unseen_port(struct fabric *fabric, uint32_t node)
{
    struct port *port = &fabric->ports.items[fabric->ports.count++];
    port->guid = fabric_node(fabric, node)->guid;
    port->origin = fabric_node(fabric, node)->origin;
    port->node = node;
    port->peer = NONE;
    return port;
}

static void place_node(struct fabric *fabric, const struct drafts *drafts,
                       const struct draft *draft)
{
    uint32_t index = fabric->nodes.count++;
    struct node *node = &fabric->nodes.items[index];
    *node = draft->node;
    node->first_port = fabric->ports.count;
    for (unsigned number = 0; node_is_switch(node) && number <= draft->highest_port; number++)
        add_unseen_port(fabric, index)->number = (uint8_t)number;
    uint32_t first_listed = fabric->ports.count;
    for (uint32_t i = draft->first_listed; drafts->listed.items && i != NONE;
         i = drafts->listed.items[i].next) {
        const struct listed_port *listed = &drafts->listed.items[i];
        struct port *port = add_unseen_port(fabric, index);
        port->guid = listed->guid && !node_is_switch(node) ? listed->guid : node->guid;
        port->number = listed->number;
        port->label = listed->label;
        if (port->guid != node->guid)
            index_map_claim(&fabric->by_port_guid, port->guid, index);
    }
    if (draft->listed_count > 1)
        qsort(&fabric->ports.items[first_listed], draft->listed_count, sizeof(struct port),
              compare_listed_ports);
    /* An adapter whose record was cut before its port still needs one, to be named by. */
    if (fabric->ports.count == node->first_port)
        add_unseen_port(fabric, index);
    node->unnumbered_count = (uint16_t)(node_is_switch(node) ? draft->listed_count : 0);
    node->port_count = (uint16_t)(fabric->ports.count - node->first_port - node->unnumbered_count);
    index_map_claim(&fabric->by_port_guid, node->guid, index);
    if (node->node_guid)
        index_map_claim(&fabric->by_node_guid, node->node_guid, index);
}

struct sort_key {
    uint64_t guid, node_guid;
    uint32_t draft;
};

static int compare_sort_keys(const void *left, const void *right)
{
    const struct sort_key *a = left;
    const struct sort_key *b = right;
    return a->guid != b->guid ? COMPARE(a->guid, b->guid) : COMPARE(a->node_guid, b->node_guid);
}

PREFETCHER prefetch_drafts(const struct fabric *fabric, const struct drafts *drafts,
                           const struct sort_key *key)
{
    const struct draft *near = &drafts->nodes.items[key[LOOKAHEAD].draft];
    const struct draft *far = &drafts->nodes.items[key[2 * LOOKAHEAD].draft];
    prefetch(far, sizeof *far);
    if (near->first_listed != NONE)
        prefetch(&drafts->listed.items[near->first_listed], sizeof(struct listed_port));
    index_map_prefetch(&fabric->by_port_guid, key[LOOKAHEAD].guid);
    index_map_prefetch(&fabric->by_node_guid, key[LOOKAHEAD].node_guid);
}

/* Sorting by GUID makes every later result independent of the order of the records. Ids name the
 * first of several nodes, so a policy's ids fit an anonymised fabric only in the real order. */
static void place_nodes(struct merge *merge, const struct drafts *drafts)
{
    struct fabric *fabric = merge->fabric;
    uint32_t count = drafts->nodes.count;
    struct sort_key *order = allocate(count, sizeof *order);
    uint32_t *node_of_draft = allocate_indexes(count);
    size_t ports = 0;
    size_t node_guids = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct draft *draft = &drafts->nodes.items[i];
        order[i] = (struct sort_key){real_guid(fabric->real_names, draft->node.guid),
                                     draft->node.node_guid, i};
        node_guids += draft->node.node_guid != 0;
        ports +=
            1U + draft->listed_count + (node_is_switch(&draft->node) ? draft->highest_port : 0U);
    }
    qsort(order, count, sizeof *order, compare_sort_keys);
    fabric->nodes.items = allocate(count, sizeof(struct node));
    fabric->ports.items = allocate(ports, sizeof(struct port));
    index_map_reserve(&fabric->by_port_guid, count);
    index_map_reserve(&fabric->by_node_guid, node_guids);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * LOOKAHEAD < count)
            prefetch_drafts(fabric, drafts, &order[i]);
        node_of_draft[order[i].draft] = i;
        place_node(fabric, drafts, &drafts->nodes.items[order[i].draft]);
    }
    ARRAY_EACH (struct merged_scan, merged, merge->scans) {
        for (uint32_t i = 0; i < merged->scan->nodes.count; i++)
            merged->node_of[i] = node_of_draft[merged->node_of[i]];
    }
    free(order);
    free(node_of_draft);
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
    ARRAY_EACH (struct draft, draft, drafts.nodes)
        settle_identity(draft, merge->other);
    for (int with_bare_labels = 0; with_bare_labels <= 1; with_bare_labels++) {
        ARRAY_EACH (struct merged_scan, merged, merge->scans) {
            if (merged->scan->has_bare_labels == with_bare_labels)
                draft_listed_ports(&drafts, merged);
        }
    }
    index_map_release(&drafts.by_node_guid);
    index_map_release(&drafts.by_port_guid);
    place_nodes(merge, &drafts);
    free(drafts.nodes.items);
    free(drafts.listed.items);
}
