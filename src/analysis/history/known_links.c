/* The links that a history remembers from one capture to the next. */
#include "src/analysis/history/stages.h"
#include "src/site/names.h"

static struct known_end copy_end(struct history *history, const struct site *site, uint32_t port)
{
    const struct port *own = fabric_port(site->fabric, port);
    const struct node *node = fabric_node(site->fabric, own->node);
    SCOPED(arena) scratch = {0};
    const char *box = site_name(site, THING_CHASSIS, site_thing(site, THING_CHASSIS, own->node));
    const char *face =
        own->label && node_is_switch(node) ? own->label : panel_face(site->fabric, &scratch, port);
    return (struct known_end){
        {.guid = node->guid,
         .node_guid = node->node_guid,
         .system_guid = node->system_guid,
         .name = history_text(history, node->name),
         .device_id = node->device_id,
         .kind = node->kind,
         .is_described = true,
         .guid_is_assumed = node->guid_is_assumed},
        {.guid = own->guid, .label = history_text(history, own->label), .number = own->number},
        history_text(history, node_short_name(&scratch, node)),
        history_text(history, node->plane && !node->mapped_name ? box : NULL),
        history_text(history, face)};
}

const struct known_end *history_keep_end(struct history *history, const struct result *result,
                                         struct port_ref port)
{
    struct known_end end = copy_end(history, result_site(result, port.side), port.port);
    return arena_copy(&history->arena, &end, sizeof end);
}

static uint32_t find_node(const struct known_end *end, const struct fabric *fabric)
{
    const uint64_t guids[] = {end->port.guid, end->node.guid, end->node.node_guid};
    uint32_t node = NONE;
    for (size_t i = 0; i < COUNT_OF(guids) && node == NONE; i++)
        node = guids[i] ? fabric_find_node(fabric, guids[i]) : NONE;
    return node;
}

uint32_t known_end_find(const struct known_end *end, const struct fabric *fabric)
{
    uint32_t node = end ? find_node(end, fabric) : NONE;
    if (node == NONE)
        return NONE;
    if (node_is_switch(&end->node) && !end->port.number && !end->port.label)
        return fabric_node(fabric, node)->first_port;
    bool is_assumed = end->node.guid_is_assumed || fabric_node(fabric, node)->guid_is_assumed;
    return fabric_find_port(fabric, fabric_node(fabric, node), is_assumed ? 0 : end->port.guid,
                            end->port.number, end->port.label);
}

struct restoring {
    struct history *history;
    struct capture *capture;
    struct fabric_edit edit;
    struct index_map added_nodes, added_sources;
};

/* The line is of an earlier capture, so it goes by that one's name. */
static struct origin origin_of(struct restoring *restoring, struct cited_line cited)
{
    struct capture *capture = restoring->capture;
    uint32_t source =
        index_map_claim(&restoring->added_sources, hash_mix(cited.capture, hash_text(cited.source)),
                        capture->sources.count);
    const char *name = restoring->history->captures.items[cited.capture].name;
    if (source == capture->sources.count)
        ARRAY_PUSH(capture->sources)->path =
            strcmp(name, capture->name) == 0
                ? cited.source
                : arena_format(&capture->arena, "%s!%s", name, cited.source);
    return (struct origin){source, cited.line};
}

static uint32_t restore_end(struct restoring *restoring, struct known_end end, struct origin origin)
{
    struct fabric_edit *edit = &restoring->edit;
    uint32_t port = known_end_find(&end, edit->base);
    uint32_t node = find_node(&end, edit->base);
    bool is_vague = node < edit->base->nodes.count &&
                    fabric_node(edit->base, node)->guid_is_assumed && !end.node.guid_is_assumed;
    if (port != NONE && !is_vague)
        return port;
    end.node.origin = end.port.origin = origin;
    if (is_vague) {
        edit->nodes.items[node].guid = end.node.guid;
        edit->nodes.items[node].guid_is_assumed = false;
    }
    if (node == NONE)
        node = index_map_claim(&restoring->added_nodes, end.node.guid, edit->nodes.count);
    if (node == edit->nodes.count)
        fabric_edit_add_node(edit, end.node);
    return fabric_edit_add_port(edit, node, end.port);
}

static void restore_link(struct restoring *restoring, const struct fabric *fabric,
                         const struct tracked_link *link)
{
    uint32_t ends[] = {known_end_find(&link->ends[0], fabric),
                       known_end_find(&link->ends[1], fabric)};
    bool is_there =
        ends[0] != NONE && ends[1] != NONE && fabric_port(fabric, ends[0])->peer == ends[1];
    if (is_there && rates_equal(fabric_port(fabric, ends[0])->rate, link->best))
        return;
    if (!restoring->edit.base)
        fabric_edit_begin(&restoring->edit, fabric);
    struct origin origin = origin_of(restoring, link->last_up);
    for (int end = 0; end < 2; end++) {
        ends[end] = restore_end(restoring, link->ends[end], origin);
        restoring->edit.ports.items[ends[end]].rate = link->best;
        restoring->edit.ports.items[ends[end]].origin = origin;
    }
    if (!is_there)
        fabric_edit_link(&restoring->edit, ends, link->best, origin);
}

void history_restore_links(struct history *history, struct snapshot *before, struct naming naming)
{
    uint8_t subnet = history->captures.items[before->number].subnet;
    struct restoring restoring = {history, &before->input->capture, .edit = {0}};
    history->subnets[subnet].was_whole |= fabric_is_fully_seen(&before->fabric);
    if (history->subnets[subnet].was_whole)
        before->fabric.limits.count = 0;
    ARRAY_EACH (const struct tracked_link, link, history->links) {
        if (link->subnet == subnet)
            restore_link(&restoring, &before->fabric, link);
    }
    if (restoring.edit.base)
        snapshot_apply_edit(before, &restoring.edit, naming);
    index_map_release(&restoring.added_nodes);
    index_map_release(&restoring.added_sources);
}

uint32_t *history_place_links(struct history *history, const struct result *result)
{
    const struct fabric *before = result_fabric(result, BEFORE);
    uint32_t *link_at = allocate_indexes(before->ports.count);
    for (uint32_t index = 0; index < history->links.count; index++) {
        struct tracked_link *link = &history->links.items[index];
        if (link->subnet != capture_of(history, result, AFTER)->subnet)
            continue;
        if (link->last_phase != NONE)
            link->near = (struct port_ref){BEFORE, known_end_find(link->ends, before)};
        if (link->near.port != NONE && fabric_port(before, link->near.port)->peer != NONE)
            link_at[link->near.port] = link_at[fabric_port(before, link->near.port)->peer] = index;
    }
    return link_at;
}

/* The adapter's host, or the hosts of the switch that is nearer to them. */
static text_array hosts_of_link(struct history *history, const struct fabric *fabric, uint32_t near)
{
    text_array hosts = {0};
    NODE_EACH_PORT (fabric, fabric_owner(fabric, near), port) {
        const struct node *far = fabric_neighbour(fabric, port);
        if (far && far->host &&
            (port == near || fabric_port(fabric, near)->peer_kind == KIND_SWITCH))
            *ARRAY_PUSH(hosts) = history_text(history, far->host);
    }
    return hosts;
}

/* As in a finding, the switch nearest to the hosts is named first. */
static void track_link(struct history *history, const struct result *result, struct port_ref port,
                       uint32_t cable, uint32_t *link_at)
{
    const struct site *site = result_site(result, port.side);
    uint32_t peer = result_port(result, port)->peer;
    if (peer == NONE || link_at[port.port] != NONE)
        return;
    bool is_reversed = node_naming_rank(result_node(result, port)) >
                       node_naming_rank(fabric_owner(site->fabric, peer));
    uint32_t ends[] = {is_reversed ? peer : port.port, is_reversed ? port.port : peer};
    struct tracked_link link = {
        {copy_end(history, site, ends[0]), copy_end(history, site, ends[1])},
        .first_guids = {fabric_owner(site->fabric, ends[0])->guid,
                        fabric_owner(site->fabric, ends[1])->guid},
        .cable = cable,
        .near = {port.side, ends[0]},
        .first_phase = NONE,
        .last_phase = NONE,
        .known_phase = NONE,
        .known_capture = NONE,
        .fault = NONE,
        .first_transition = NONE,
        .last_break = NONE,
        .subnet = capture_of(history, result, AFTER)->subnet,
        .plane = (uint8_t)site_plane(site, port.port),
        .is_internal = site_is_internal(site, port.port)};
    if (history->workload && history->workload->jobs.count)
        link.hosts = hosts_of_link(history, site->fabric, ends[0]);
    link_at[port.port] = link_at[peer] = history->links.count;
    *ARRAY_PUSH(history->links) = link;
}

void history_track_cable(struct history *history, const struct result *result, struct port_ref port,
                         uint32_t *link_at)
{
    const struct site *site = result_site(result, port.side);
    uint32_t cable = site_thing(site, THING_CABLE, port.port);
    uint32_t first = history->links.count;
    if (cable == NONE) {
        track_link(history, result, port, first, link_at);
        return;
    }
    THING_EACH_MEMBER (site, THING_CABLE, cable, member)
        first = link_at[*member] == NONE ? first : history->links.items[link_at[*member]].cable;
    THING_EACH_MEMBER (site, THING_CABLE, cable, member)
        track_link(history, result, (struct port_ref){port.side, *member}, first, link_at);
}
