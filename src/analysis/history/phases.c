/* Each link's states over time, read off the findings of each step. */
#include "src/analysis/history/stages.h"

struct follower {
    struct history *history;
    const struct result *result;
    uint32_t *link_at[2];              /* by port; on AFTER, only for new links */
    const struct finding **finding_of; /* the worst of each link of BEFORE, at both its ports */
};

static enum condition condition_of(const struct finding *finding)
{
    static const enum condition conditions[CLASS_COUNT] = {
        [CLASS_LINK_LOST] = LINK_DOWN,           [CLASS_LINK_MOVED] = LINK_RECABLED,
        [CLASS_LINK_DEGRADED] = LINK_IMPAIRED,   [CLASS_PLANE_MISSING] = LINK_IMPAIRED,
        [CLASS_PORT_NOT_ACTIVE] = LINK_IMPAIRED, [CLASS_LID_UNASSIGNED] = LINK_IMPAIRED};
    return finding ? conditions[finding->class] : LINK_UNSEEN;
}

static struct phase observe(struct follower *follower, struct port_ref ref,
                            enum condition condition)
{
    uint32_t number = follower->result->snapshots[ref.side]->number;
    if (ref.port == NONE || condition == LINK_UNSEEN)
        return (struct phase){.capture = number};
    const struct port *port = result_port(follower->result, ref);
    const char *path =
        result_capture(follower->result, ref.side)->sources.items[port->origin.source].path;
    return (struct phase){
        .capture = number,
        .cited = {history_text(follower->history, path), number, port->origin.line},
        .rate = port->rate,
        .presence = port->presence,
        .logical = port->logical,
        .physical = port->physical,
        .condition = (uint8_t)condition};
}

static bool differs(const struct phase *a, const struct phase *b)
{
    if (a->condition != b->condition)
        return true;
    if (a->condition == LINK_DOWN)
        return a->physical && b->physical && a->physical != b->physical;
    return a->condition != LINK_RECABLED && rate_change(a->rate, b->rate) != 0;
}

static enum transition find_transition(bool was_up, const struct phase *known,
                                       const struct phase *now)
{
    if (!known || now->condition == LINK_UNSEEN)
        return TRANSITION_NONE;
    if (!differs(known, now))
        return now->new_guid ? TRANSITION_EXCHANGED : TRANSITION_NONE;
    if (now->condition == LINK_RECABLED)
        return TRANSITION_RECABLED;
    if (!was_up || known->condition == LINK_RECABLED)
        return now->condition <= LINK_IMPAIRED ? TRANSITION_CAME_UP : TRANSITION_NONE;
    if (now->condition == LINK_UP)
        return known->condition == LINK_UP ? TRANSITION_IMPROVED : TRANSITION_REPAIRED;
    return known->condition == LINK_UP ? TRANSITION_BROKE : TRANSITION_CHANGED;
}

static void advance(struct history *history, struct tracked_link *link, struct phase now)
{
    const struct phase *phases = history->phases.items;
    struct tracked_link *cable = &history->links.items[link->cable];
    now.known_before = link->known_capture;
    now.transition = (uint8_t)find_transition(
        link->last_up.source, link->known_phase == NONE ? NULL : &phases[link->known_phase], &now);
    if (link->last_phase == NONE || now.transition || differs(&phases[link->last_phase], &now))
        history_add_phase(history, link, now);
    if (now.transition == TRANSITION_BROKE && cable->last_break != now.capture) {
        cable->last_break = now.capture;
        cable->cable_breaks++;
    }
    if (now.condition == LINK_UNSEEN)
        return;
    link->known_phase = link->last_phase;
    link->known_capture = now.capture;
    if (now.condition <= LINK_IMPAIRED &&
        (!link->last_up.source || rate_change(link->best, now.rate) >= 0)) {
        link->best = (struct rate){now.rate.width ? now.rate.width : link->best.width,
                                   now.rate.speed ? now.rate.speed : link->best.speed};
        link->last_up = now.cited;
    }
}

/* Until now, the link was as the first capture has it. */
static void begin(struct follower *follower, struct tracked_link *link, struct port_ref port,
                  enum condition condition)
{
    advance(follower->history, link, observe(follower, port, condition));
    follower->history->phases.items[link->first_phase].capture =
        history_captures_of(follower->history, link)->items[0];
}

/* A state, such as Initialize, is a finding only where it begins. */
static enum condition judge(struct follower *follower, struct tracked_link *link, uint32_t port)
{
    const struct history *history = follower->history;
    const struct finding *finding = follower->finding_of[port];
    const struct known_fault *fault =
        link->fault == NONE ? NULL : &history->faults.items[link->fault];
    if (condition_of(finding) == LINK_IMPAIRED)
        link->fault = history_find_fault(history, follower->result, finding);
    if (finding)
        return condition_of(finding);
    if (!match_keeps_link(&follower->result->match, BEFORE, port))
        return LINK_UNSEEN;
    if (fault && fault->is_open)
        return fault->last_step == history->step ? LINK_IMPAIRED : LINK_UNSEEN;
    return LINK_UP;
}

/* Of a moved cable, people ask where its host went. */
static unsigned telling_end(const struct result *result, const uint32_t ends[2],
                            enum condition condition)
{
    const struct port *near = match_twin_port(&result->match, BEFORE, ends[0]);
    const struct port *far = match_twin_port(&result->match, BEFORE, ends[1]);
    if (condition == LINK_RECABLED)
        return far && far->peer != NONE;
    return !near || (far && condition == LINK_DOWN && !port_is_unlinked(near));
}

static void follow(struct follower *follower, struct tracked_link *link)
{
    struct history *history = follower->history;
    const struct result *result = follower->result;
    const uint32_t ends[] = {link->near.port, result_port(result, link->near)->peer};
    if (link->last_phase == NONE)
        begin(follower, link, link->near, LINK_UP);
    enum condition condition = judge(follower, link, ends[0]);
    unsigned end = telling_end(result, ends, condition);
    struct port_ref port = {AFTER, result->match.port_twin[BEFORE][ends[end]]};
    struct phase now = observe(follower, port, condition);
    now.end = (uint8_t)end;
    now.lacks_lid = condition == LINK_IMPAIRED && link->fault != NONE &&
                    history->faults.items[link->fault].class == CLASS_LID_UNASSIGNED;
    if (now.condition == LINK_UP && rate_change(link->best, now.rate) < 0)
        now.rate = link->best; /* the comparison did not trust it */
    if (now.condition == LINK_RECABLED && result_port(result, port)->peer != NONE)
        now.new_peer = history_keep_end(history, result,
                                        (struct port_ref){AFTER, result_port(result, port)->peer});
    for (unsigned i = 0; i < 2; i++) {
        struct port_ref twin = {AFTER, result->match.port_twin[BEFORE][ends[i]]};
        if (twin.port == NONE ||
            !result->match.is_exchanged[AFTER][result_port(result, twin)->node])
            continue;
        now.old_guid = link->ends[i].node.guid;
        link->ends[i] = *history_keep_end(history, result, twin);
        now.new_guid = link->ends[i].node.guid;
        now.end = (uint8_t)i;
    }
    advance(history, link, now);
}

static void follow_new_link(struct follower *follower, struct tracked_link *link)
{
    struct port_ref was = {BEFORE, result_port_index_on(follower->result, link->near, BEFORE)};
    bool was_down = was.port != NONE && port_is_unlinked(result_port(follower->result, was));
    begin(follower, link, was, was_down ? LINK_DOWN : LINK_UNSEEN);
    advance(follower->history, link, observe(follower, link->near, LINK_UP));
}

static void track_finding(struct follower *follower, const struct finding *finding)
{
    const struct result *result = follower->result;
    struct port_ref port = result_as_before(result, finding->ports[0]);
    if (finding->class == CLASS_LINK_ADDED) {
        port = (struct port_ref){AFTER, result_port_index_on(result, port, AFTER)};
        history_track_cable(follower->history, result, port, follower->link_at[AFTER]);
    } else if (finding->class == CLASS_NODE_REPLACED) {
        NODE_EACH_PORT (result_fabric(result, BEFORE), result_node(result, port), index)
            history_track_cable(follower->history, result, (struct port_ref){BEFORE, index},
                                follower->link_at[BEFORE]);
    } else if (port.side == BEFORE && result_port(result, port)->peer != NONE &&
               (condition_of(finding) ||
                (finding->class == CLASS_LINK_UNOBSERVED && !finding->is_from_events &&
                 !match_keeps_link(&result->match, BEFORE, port.port)))) {
        history_track_cable(follower->history, result, port, follower->link_at[BEFORE]);
        if (condition_of(finding) >= condition_of(follower->finding_of[port.port]))
            follower->finding_of[port.port] =
                follower->finding_of[result_port(result, port)->peer] = finding;
    }
}

static void count_unseen(struct history *history, const struct result *result)
{
    ARRAY_EACH (const struct finding, finding, result->findings) {
        bool is_unseen = finding->class == CLASS_LINK_UNOBSERVED && finding_is_link(finding) &&
                         !finding->is_from_events && finding->witness.side == BEFORE;
        capture_of(history, result, AFTER)->unseen_links += is_unseen;
        capture_of(history, result, AFTER)->unseen_cables +=
            is_unseen && !finding->is_repeat &&
            !site_is_internal(result_site(result, BEFORE), finding->witness.port);
    }
}

void history_follow_links(struct history *history, const struct result *result)
{
    AUTO_FREE uint32_t *old_links = history_place_links(history, result);
    AUTO_FREE uint32_t *new_links = allocate_indexes(result_fabric(result, AFTER)->ports.count);
    AUTO_FREE const struct finding **finding_of =
        allocate(result_fabric(result, BEFORE)->ports.count, sizeof(struct finding *));
    struct follower follower = {history, result, {old_links, new_links}, finding_of};
    ARRAY_EACH (const uint32_t, port, result->match.changed_links)
        history_track_cable(history, result, (struct port_ref){BEFORE, *port}, old_links);
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->port_count && finding->class != CLASS_LID_CHANGED)
            track_finding(&follower, finding);
    }
    for (uint32_t index = 0; index < history->links.count; index++) {
        struct tracked_link *link = &history->links.items[index];
        if (link->subnet != capture_of(history, result, AFTER)->subnet || link->near.port == NONE)
            continue;
        if (link->near.side == AFTER)
            follow_new_link(&follower, link);
        else if (old_links[link->near.port] == index)
            follow(&follower, link);
    }
    count_unseen(history, result);
}

/* Two logs can hold the same fall, and each can hold too few to be a flap. */
static void count_falls(struct tracked_link *cable, const struct result *result,
                        const struct finding *finding)
{
    const struct link_down *link_downs = result->timeline->link_downs.items;
    int64_t last = link_downs[finding->facts.link_downs.last].start;
    cable->falls += link_downs[finding->link_down].start > cable->last_fall + SAME_MOMENT
                        ? finding->amount
                        : last > cable->last_fall + SAME_MOMENT;
    cable->last_fall = MAX(cable->last_fall, last);
}

void history_find_recurring(struct history *history, struct result *result)
{
    AUTO_FREE uint32_t *link_at = history_place_links(history, result);
    SCOPED(index_map) finding_at = {0};
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        if (!class_has(finding->class, TRAIT_RECURRING) || !finding_is_link(finding) ||
            finding->ports[0].side != BEFORE)
            continue;
        history_track_cable(history, result, finding->ports[0], link_at);
        uint32_t link = link_at[finding->ports[0].port];
        index_map_set(&finding_at, link, index);
        if (link != NONE && !finding->is_from_events && !finding->seen_by)
            count_falls(&history->links.items[history->links.items[link].cable], result, finding);
    }
    for (uint32_t port = 0; port < result_fabric(result, BEFORE)->ports.count; port++) {
        if (link_at[port] == NONE || !fabric_leads_link(result_fabric(result, BEFORE), port) ||
            !match_keeps_link(&result->match, BEFORE, port))
            continue;
        const struct tracked_link *cable =
            &history->links.items[history->links.items[link_at[port]].cable];
        uint32_t index = index_map_get(&finding_at, link_at[port]);
        if ((cable->cable_breaks < 2 && cable->falls < result->options.policy->flap_threshold) ||
            (index != NONE && result->findings.items[index].class == CLASS_LINK_FLAPPED))
            continue;
        struct port_ref end = {AFTER, result->match.port_twin[BEFORE][port]};
        struct finding flapped = finding_of_link(result, CLASS_LINK_FLAPPED, end);
        flapped.amount = MAX(cable->cable_breaks, cable->falls);
        finding_cite_own(result, &flapped, end);
        *(index == NONE ? ARRAY_PUSH(result->findings) : &result->findings.items[index]) = flapped;
    }
}
