/* What one capture shows of each tracked link, and whether that is a turn in its history. */
#include "src/analysis/history/history.h"
#include "src/site/names.h"

struct follower {
    struct history *history;
    const struct fabric *fabric;
    const struct capture *capture;
    uint32_t index; /* of the capture in the history */
    struct arena scratch;
};

static const struct node *find_node(const struct fabric *fabric, const struct tracked_end *end)
{
    uint32_t node = index_map_get(&fabric->by_port_guid, end->guid);
    if (node == NONE)
        node = index_map_get(&fabric->by_node_guid, end->node_guid);
    return node == NONE ? NULL : fabric_node(fabric, node);
}

static uint32_t find_port(const struct fabric *fabric, const struct tracked_end *end)
{
    const struct node *node = find_node(fabric, end);
    uint32_t port = node ? fabric_find_port(fabric, node, end->guid_is_assumed ? 0 : end->guid,
                                            end->number, end->label)
                         : NONE;
    return port == NONE || fabric_is_switch_itself(fabric, port) ? NONE : port;
}

/* Whether the port's peer may be the link's far end, which this format names in another way. */
static bool may_be_far_end(const struct fabric *fabric, uint32_t port,
                           const struct tracked_end *far)
{
    const struct node *actual = fabric_neighbour(fabric, port);
    const struct node *node = find_node(fabric, far);
    if (node)
        return node == actual && (find_port(fabric, far) == NONE || actual->unnumbered_count);
    return actual->guid_is_assumed != far->guid_is_assumed;
}

static enum condition judge_end(const struct fabric *fabric, uint32_t index, uint32_t far_index,
                                const struct tracked_end *far)
{
    const struct port *port = index == NONE ? NULL : fabric_port(fabric, index);
    if (!port || port_is_disputed(port, CONFLICT_LINK))
        return LINK_UNSEEN;
    if (port->peer == NONE)
        return port_is_unlinked(port) ? LINK_DOWN : LINK_UNSEEN;
    if (port->peer == far_index)
        return LINK_UP;
    return may_be_far_end(fabric, index, far) ? LINK_UNSEEN : LINK_RECABLED;
}

/* `*witness` is the port that shows it. */
static struct phase observe(const struct follower *follower, const struct tracked_link *link,
                            const uint32_t ports[2], uint32_t *witness)
{
    const struct fabric *fabric = follower->fabric;
    enum condition conditions[] = {judge_end(fabric, ports[0], ports[1], &link->ends[1]),
                                   judge_end(fabric, ports[1], ports[0], &link->ends[0])};
    /* Of a moved cable, people ask where its host went. */
    int end = conditions[1] > conditions[0] || conditions[1] == LINK_RECABLED;
    struct phase phase = {.capture = follower->index,
                          .next = NONE,
                          .known_before = link->known_capture,
                          .condition = (uint8_t)conditions[end]};
    *witness = ports[end];
    if (phase.condition == LINK_UNSEEN)
        return phase;
    const struct port *port = fabric_port(fabric, *witness);
    phase.lacks_lid =
        phase.condition == LINK_UP && (fabric_lid(fabric, ports[0]) == LID_UNASSIGNED ||
                                       fabric_lid(fabric, ports[1]) == LID_UNASSIGNED);
    phase.presence = port->presence;
    phase.logical = port_is_disputed(port, CONFLICT_STATE) ? LOGICAL_UNKNOWN : port->logical;
    phase.physical = port->physical;
    phase.rate = port_is_disputed(port, CONFLICT_RATE) ? (struct rate){0} : port->rate;
    return phase;
}

static bool is_unconfigured(const struct phase *phase)
{
    return phase->lacks_lid || logical_is_waiting(phase->logical);
}

/* A rate that this capture's format cannot give is taken to be as it was. */
static void judge_quality(const struct tracked_link *link, const struct phase *known,
                          struct phase *now)
{
    if (known && known->condition <= LINK_IMPAIRED) {
        /* A link can wait in Initialize with its old LIDs. */
        if (logical_is_waiting(known->logical) && !known->lacks_lid && !now->logical &&
            !now->lacks_lid) {
            *now = (struct phase){.capture = now->capture, .next = NONE};
            return;
        }
        now->rate.width = now->rate.width ? now->rate.width : known->rate.width;
        now->rate.speed = now->rate.speed ? now->rate.speed : known->rate.speed;
    }
    if (is_unconfigured(now) || rate_change(link->best, now->rate) < 0)
        now->condition = LINK_IMPAIRED;
}

static bool differs(const struct phase *a, const struct phase *b)
{
    if (a->condition != b->condition)
        return true;
    if (a->condition == LINK_DOWN)
        return a->physical && b->physical && a->physical != b->physical;
    return a->condition != LINK_RECABLED &&
           (rate_change(a->rate, b->rate) != 0 || is_unconfigured(a) != is_unconfigured(b));
}

static enum transition find_transition(const struct tracked_link *link, const struct phase *known,
                                       const struct phase *now)
{
    if (!known || now->condition == LINK_UNSEEN || !differs(known, now))
        return TRANSITION_NONE;
    if (link->was_up && now->condition == LINK_RECABLED)
        return TRANSITION_RECABLED;
    if (!link->was_up || known->condition == LINK_RECABLED)
        return now->condition <= LINK_IMPAIRED ? TRANSITION_CAME_UP : TRANSITION_NONE;
    if (now->condition == LINK_UP)
        return known->condition == LINK_UP ? TRANSITION_IMPROVED : TRANSITION_REPAIRED;
    return known->condition == LINK_UP ? TRANSITION_BROKE : TRANSITION_CHANGED;
}

static const char *phrase_new_peer(struct follower *follower, uint32_t port)
{
    const struct fabric *fabric = follower->fabric;
    const struct port *peer = fabric_port(fabric, fabric_port(fabric, port)->peer);
    return arena_format(&follower->history->arena, "%s goes to %s port %u, " GUID_FORMAT,
                        node_short_name(&follower->scratch, fabric_owner(fabric, port)),
                        node_short_name(&follower->scratch, fabric_node(fabric, peer->node)),
                        peer->number, peer->guid);
}

static void add_phase(struct follower *follower, struct tracked_link *link, struct phase phase,
                      uint32_t witness)
{
    struct history *history = follower->history;
    if (phase.condition != LINK_UNSEEN) {
        struct origin origin = fabric_port(follower->fabric, witness)->origin;
        phase.source = history_text(history, follower->capture->sources.items[origin.source].path);
        phase.line = origin.line;
        link->known_phase = history->phases.count;
    }
    if (phase.condition == LINK_RECABLED)
        phase.new_peer = phrase_new_peer(follower, witness);
    if (link->last_phase == NONE)
        link->first_phase = history->phases.count;
    else
        history->phases.items[link->last_phase].next = history->phases.count;
    link->last_phase = history->phases.count;
    *ARRAY_PUSH(history->phases) = phase;
}

/* The latest name wins, unless it is only what the firmware ships with. */
static void learn_name(struct follower *follower, struct tracked_end *end, uint32_t port)
{
    const struct node *node = port == NONE ? NULL : fabric_owner(follower->fabric, port);
    if (node && (!end->name || !name_is_factory(node_description(node))))
        end->name = history_text(follower->history, node_short_name(&follower->scratch, node));
}

static void follow_link(struct follower *follower, struct tracked_link *link)
{
    struct history *history = follower->history;
    const struct phase *phases = history->phases.items;
    const struct phase *known = link->known_phase == NONE ? NULL : &phases[link->known_phase];
    uint32_t ports[] = {find_port(follower->fabric, &link->ends[0]),
                        find_port(follower->fabric, &link->ends[1])};
    uint32_t witness;
    struct phase now = observe(follower, link, ports, &witness);
    bool is_up = now.condition == LINK_UP;
    if (is_up)
        judge_quality(link, known, &now);
    now.transition = (uint8_t)find_transition(link, known, &now);
    if (link->last_phase == NONE || differs(&phases[link->last_phase], &now))
        add_phase(follower, link, now, witness);
    for (int end = 0; end < 2; end++)
        learn_name(follower, &link->ends[end], ports[end]);

    if (now.condition == LINK_UNSEEN) {
        history->captures.items[follower->index].unseen_links +=
            link->was_up && (is_up || !link->is_broken);
        link->is_broken &= !is_up;
        return;
    }
    link->known_capture = follower->index;
    link->first_transition = MIN(link->first_transition, now.transition ? follower->index : NONE);
    link->breaks += now.transition == TRANSITION_BROKE;
    link->came_up |= now.transition == TRANSITION_CAME_UP && !link->was_up;
    link->was_up |= is_up;
    link->is_broken = link->was_up && now.condition != LINK_UP;
    if (is_up && rate_change(link->best, now.rate) >= 0)
        link->best = now.rate;
}

void history_follow(struct history *history, uint32_t capture, const struct snapshot *snapshot)
{
    struct follower follower = {
        history, &snapshot->fabric, &snapshot->input->capture, capture, {0}};
    ARRAY_EACH (struct tracked_link, link, history->links)
        follow_link(&follower, link);
    arena_release(&follower.scratch);
}
