/* Records the links of one capture, and each known port whose state is not what it was. */
#include "src/analysis/history/stages.h"
#include "src/fabric/readings.h"

/* Where a source lists an XDR cable as one link, each plane that is up is one lane. */
static uint8_t count_lanes(const struct snapshot *snapshot, uint32_t port)
{
    const struct fabric *fabric = &snapshot->fabric;
    const uint32_t ends[] = {port, fabric_port(fabric, port)->peer};
    for (size_t i = 0; i < COUNT_OF(ends) && !snapshot->site.connector_of; i++) {
        const struct placed_reading *planes = reading_of_port(fabric, ends[i], READING_PLANES_UP);
        if (planes)
            return (uint8_t)__builtin_popcountll(planes->value.number);
    }
    return 0;
}

/* `index` is NONE for a port that the capture does not show beyond doubt. */
static struct sighting observe_port(struct history *history, const struct snapshot *snapshot,
                                    const uint32_t *ids, uint32_t index)
{
    const struct fabric *fabric = &snapshot->fabric;
    const struct port *port = index == NONE ? NULL : fabric_port(fabric, index);
    struct sighting sighting = {.next = NONE, .peer = NONE};
    if (!port || (port->peer == NONE && !port_is_unlinked(port)))
        return sighting;
    sighting.cited.source = snapshot->input->capture.sources.items[port->origin.source].path;
    sighting.cited.line = port->origin.line;
    sighting.hardware = history_owner(history, ids[index])->hardware;
    sighting.state = (struct link_state){
        .rate = port_is_disputed(port, CONFLICT_RATE) ? (struct rate){0} : port->rate,
        .presence = port->presence,
        .logical = port_is_disputed(port, CONFLICT_STATE) ? LOGICAL_UNKNOWN : port->logical,
        .physical = port->physical};
    if (port->peer != NONE) {
        sighting.peer = ids[port->peer];
        if (!port->rate.width)
            sighting.state.rate.width = count_lanes(snapshot, index);
        sighting.state.lacks_lid = fabric_lid(fabric, index) == LID_UNASSIGNED ||
                                   fabric_lid(fabric, port->peer) == LID_UNASSIGNED;
    }
    return sighting;
}

static bool sightings_agree(const struct sighting *a, const struct sighting *b)
{
    return a->peer == b->peer && a->hardware == b->hardware &&
           memcmp(&a->state, &b->state, sizeof a->state) == 0;
}

static void add_sighting(struct history *history, struct known_port *port, struct sighting sighting)
{
    if (port->last_sighting == NONE
            ? !sighting.cited.source
            : sightings_agree(&history->sightings.items[port->last_sighting], &sighting))
        return;
    if (port->last_sighting == NONE)
        port->first_sighting = history->sightings.count;
    else
        history->sightings.items[port->last_sighting].next = history->sightings.count;
    port->last_sighting = history->sightings.count;
    sighting.cited.source = history_text(history, sighting.cited.source);
    *ARRAY_PUSH(history->sightings) = sighting;
}

/* As in a finding, the switch nearest to the hosts is named first. */
static uint32_t learn_link(struct history *history, const struct site *site, const uint32_t *ids,
                           uint32_t port)
{
    uint32_t peer = fabric_port(site->fabric, port)->peer;
    uint64_t key = (uint64_t)MIN(ids[port], ids[peer]) << 32 | MAX(ids[port], ids[peer]);
    uint32_t index = index_map_claim(&history->link_by_ends, key, history->links.count);
    if (index == history->links.count) {
        bool is_reversed = node_naming_rank(fabric_owner(site->fabric, port)) >
                           node_naming_rank(fabric_owner(site->fabric, peer));
        *ARRAY_PUSH(history->links) =
            (struct tracked_link){{ids[is_reversed ? peer : port], ids[is_reversed ? port : peer]},
                                  .cable = index,
                                  .first_phase = NONE,
                                  .last_phase = NONE,
                                  .first_transition = NONE,
                                  .subnet = history_owner(history, ids[port])->subnet};
    }
    struct tracked_link *link = &history->links.items[index];
    link->plane = link->plane ? link->plane : (uint8_t)site_plane(site, port);
    link->is_internal |= site_is_internal(site, port);
    return index;
}

/* A cable is named by the earliest of its links. */
static uint32_t find_cable(struct tracked_link *links, uint32_t link)
{
    while (links[link].cable != link)
        link = links[link].cable = links[links[link].cable].cable;
    return link;
}

static void learn_links(struct history *history, const struct site *site, const uint32_t *ids)
{
    uint32_t *link_of_cable = allocate_indexes(site->things[THING_CABLE].count);
    for (uint32_t port = 0; port < site->fabric->ports.count; port++) {
        if (!fabric_leads_link(site->fabric, port))
            continue;
        uint32_t link = learn_link(history, site, ids, port);
        uint32_t cable = site_thing(site, THING_CABLE, port);
        if (cable == NONE)
            continue;
        if (link_of_cable[cable] == NONE)
            link_of_cable[cable] = link;
        uint32_t own = find_cable(history->links.items, link);
        uint32_t other = find_cable(history->links.items, link_of_cable[cable]);
        history->links.items[MAX(own, other)].cable = MIN(own, other);
    }
    for (uint32_t link = 0; link < history->links.count; link++)
        history->links.items[link].cable = find_cable(history->links.items, link);
    free(link_of_cable);
}

static void mark_way(struct history *history, const struct fabric *fabric, const uint32_t *ids)
{
    struct host_way way;
    host_way_find(&way, fabric, history->hosts);
    for (uint32_t port = 0; port < fabric->ports.count; port++)
        history->ports.items[ids[port]].is_in_way |= way.has_port[port];
    host_way_release(&way);
}

void history_follow(struct history *history, uint32_t capture, const struct snapshot *snapshot)
{
    uint8_t subnet = history->captures.items[capture].subnet;
    history->captures.items[capture].position = history->subnets[subnet].captures.count;
    *ARRAY_PUSH(history->subnets[subnet].captures) = capture;

    struct matched_ports matched = history_match(history, subnet, snapshot);
    const uint32_t *ids = matched.ids;
    uint32_t *port_of = allocate_indexes(history->ports.count);
    for (uint32_t port = 0; port < snapshot->fabric.ports.count; port++)
        port_of[ids[port]] = matched.is_doubted[port] ? NONE : port;
    for (uint32_t id = 0; id < history->ports.count; id++) {
        if (history_owner(history, id)->subnet != subnet)
            continue;
        struct sighting sighting = observe_port(history, snapshot, ids, port_of[id]);
        sighting.cited.capture = capture;
        add_sighting(history, &history->ports.items[id], sighting);
    }
    learn_links(history, &snapshot->site, ids);
    if (history->hosts)
        mark_way(history, &snapshot->fabric, ids);
    free(port_of);
    free(matched.ids);
    free(matched.is_doubted);
}
