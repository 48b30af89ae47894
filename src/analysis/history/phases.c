/* Each link's states over time, and which of them are changes. */
#include "src/analysis/history/stages.h"

struct follower {
    struct history *history;
    struct tracked_link *link;
    uint32_t capture;
    struct sighting ends[2];                 /* as that capture has them */
    uint32_t known_phase, known_capture;     /* the last that saw the link; or NONE */
    uint64_t first_hardware[2], hardware[2]; /* when it was first and last up */
    struct rate best;
    bool was_up, is_broken;
    bool came_up; /* it was first seen down, or with other cables in its ports */
};

static enum condition condition_at(const struct follower *follower, int end)
{
    const struct known_port *ports = follower->history->ports.items;
    const struct sighting *seen = &follower->ends[end];
    uint32_t far = follower->link->ends[!end];
    if (seen->peer == NONE)
        return seen->cited.source ? LINK_DOWN : LINK_UNSEEN;
    if (seen->peer == far)
        return LINK_UP;
    return ports[seen->peer].alias == ports[far].alias ? LINK_UNSEEN : LINK_RECABLED;
}

static struct phase observe_link(const struct follower *follower)
{
    enum condition conditions[] = {condition_at(follower, 0), condition_at(follower, 1)};
    /* Of a moved cable, people ask where its host went. */
    int end = conditions[1] > conditions[0] || conditions[1] == LINK_RECABLED;
    struct phase phase = {.capture = follower->capture,
                          .known_before = follower->known_capture,
                          .condition = (uint8_t)conditions[end]};
    if (phase.condition == LINK_UNSEEN)
        return phase;
    phase.state = follower->ends[end].state;
    phase.state.lacks_lid &= phase.condition == LINK_UP;
    for (int i = 0; i < 2 && phase.condition == LINK_UP; i++) {
        if (conditions[i] == LINK_UP && follower->hardware[i] &&
            follower->ends[i].hardware != follower->hardware[i]) {
            end = i;
            phase.old_guid = follower->hardware[i];
            phase.new_guid = follower->ends[i].hardware;
        }
    }
    phase.port = follower->link->ends[end];
    phase.peer = follower->ends[end].peer;
    phase.cited = follower->ends[end].cited;
    return phase;
}

static bool is_unconfigured(const struct phase *phase)
{
    return phase->state.lacks_lid || logical_is_waiting(phase->state.logical);
}

/* A rate that this capture's format cannot give is taken to be as it was. */
static void judge_quality(struct rate best, const struct phase *known, struct phase *now)
{
    struct link_state *state = &now->state;
    if (known && known->condition <= LINK_IMPAIRED) {
        /* A link can wait in Initialize with its old LIDs. */
        if (logical_is_waiting(known->state.logical) && !known->state.lacks_lid &&
            !state->logical && !state->lacks_lid) {
            *now = (struct phase){.capture = now->capture};
            return;
        }
        state->rate.width = state->rate.width ? state->rate.width : known->state.rate.width;
        state->rate.speed = state->rate.speed ? state->rate.speed : known->state.rate.speed;
    }
    if (is_unconfigured(now) || rate_change(best, state->rate) < 0)
        now->condition = LINK_IMPAIRED;
}

static bool differs(const struct phase *a, const struct phase *b)
{
    if (a->condition != b->condition)
        return true;
    if (a->condition == LINK_DOWN)
        return a->state.physical && b->state.physical && a->state.physical != b->state.physical;
    return a->condition != LINK_RECABLED && (rate_change(a->state.rate, b->state.rate) != 0 ||
                                             is_unconfigured(a) != is_unconfigured(b));
}

static enum transition find_transition(bool was_up, const struct phase *known,
                                       const struct phase *now)
{
    if (!known || now->condition == LINK_UNSEEN)
        return TRANSITION_NONE;
    if (!differs(known, now))
        return now->new_guid ? TRANSITION_EXCHANGED : TRANSITION_NONE;
    if (was_up && now->condition == LINK_RECABLED)
        return TRANSITION_RECABLED;
    if (!was_up || known->condition == LINK_RECABLED)
        return now->condition <= LINK_IMPAIRED ? TRANSITION_CAME_UP : TRANSITION_NONE;
    if (now->condition == LINK_UP)
        return known->condition == LINK_UP ? TRANSITION_IMPROVED : TRANSITION_REPAIRED;
    return known->condition == LINK_UP ? TRANSITION_BROKE : TRANSITION_CHANGED;
}

static void remember_up(struct follower *follower, struct rate rate)
{
    for (int end = 0; end < 2; end++) {
        if (!follower->ends[end].hardware) /* sources can dispute one end alone */
            continue;
        follower->hardware[end] = follower->ends[end].hardware;
        if (!follower->first_hardware[end])
            follower->first_hardware[end] = follower->hardware[end];
    }
    if (rate_change(follower->best, rate) >= 0)
        follower->best = rate;
    follower->was_up = true;
}

/* Returns whether the capture leaves open what became of a link that was up. */
static bool follow_capture(struct follower *follower)
{
    struct history *history = follower->history;
    struct tracked_link *link = follower->link;
    const struct phase *phases = history->phases.items;
    const struct phase *known =
        follower->known_phase == NONE ? NULL : &phases[follower->known_phase];
    struct phase now = observe_link(follower);
    bool is_up = now.condition == LINK_UP;
    if (is_up)
        judge_quality(follower->best, known, &now);
    now.transition = (uint8_t)find_transition(follower->was_up, known, &now);
    if (link->last_phase == NONE || now.transition || differs(&phases[link->last_phase], &now))
        history_add_phase(history, link, now);
    if (now.condition == LINK_UNSEEN) {
        follower->is_broken &= !is_up;
        return follower->was_up && !follower->is_broken;
    }
    follower->known_phase = link->last_phase;
    follower->known_capture = follower->capture;
    follower->came_up |= now.transition == TRANSITION_CAME_UP && !follower->was_up;
    if (is_up)
        remember_up(follower, now.state.rate);
    follower->is_broken = follower->was_up && now.condition != LINK_UP;
    return false;
}

static enum standing standing_of(const struct follower *follower)
{
    const struct tracked_link *link = follower->link;
    if (link->first_transition == NONE && !follower->is_broken)
        return STEADY;
    enum condition last = follower->history->phases.items[follower->known_phase].condition;
    /* A cable that sat in a wrong port for a while, and was put back, is not missed there. */
    if (last == LINK_RECABLED)
        return follower->came_up ? CHANGED : STILL_RECABLED;
    if (follower->is_broken)
        return STILL_BROKEN;
    if (memcmp(follower->hardware, follower->first_hardware, sizeof follower->hardware) != 0)
        return EXCHANGED;
    if (link->breaks && last == LINK_UP)
        return link->breaks > 1 ? RECURRING : REPAIRED;
    return CHANGED;
}

/* `last_unseen` has, for each capture, the last cable that was counted as unseen in it. */
static void judge_link(struct history *history, struct tracked_link *link, uint32_t *last_unseen)
{
    const struct sighting *sightings = history->sightings.items;
    struct follower follower = {history, link, .known_phase = NONE, .known_capture = NONE};
    for (int end = 0; end < 2; end++)
        follower.ends[end] = (struct sighting){
            .next = history->ports.items[link->ends[end]].first_sighting, .peer = NONE};
    ARRAY_EACH (const uint32_t, capture, *history_captures_of(history, link)) {
        follower.capture = *capture;
        for (struct sighting *end = follower.ends; end < follower.ends + 2; end++) {
            if (end->next != NONE && sightings[end->next].cited.capture == *capture)
                *end = sightings[end->next];
        }
        if (!follow_capture(&follower))
            continue;
        history->captures.items[*capture].unseen_links++;
        history->captures.items[*capture].unseen_cables +=
            !link->is_internal && last_unseen[*capture] != link->cable;
        last_unseen[*capture] = link->cable;
    }
    link->standing = (uint8_t)standing_of(&follower);
}

void history_judge_links(struct history *history)
{
    uint32_t *last_unseen = allocate_indexes(history->captures.count);
    ARRAY_EACH (struct tracked_link, link, history->links)
        judge_link(history, link, last_unseen);
    free(last_unseen);
}
