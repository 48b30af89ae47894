/* Joins the planes of an XDR cable into one sequence of phases. */
#include "src/analysis/history/stages.h"

struct planes {
    const struct tracked_link *links;
    uint32_t count;
    uint32_t *phases; /* the current one of each */
};

static int badness(const struct phase *phase)
{
    static const int ranks[CONDITION_COUNT] = {
        [LINK_UNSEEN] = 1, [LINK_IMPAIRED] = 2, [LINK_DOWN] = 3, [LINK_RECABLED] = 4};
    return ranks[phase->condition];
}

static bool changes_in(const struct phase *phase, uint32_t capture)
{
    return phase->capture == capture && phase->transition;
}

/* A cable is in the state of its worst planes. */
static struct phase join_phases(const struct history *history, const struct planes *planes,
                                uint32_t capture)
{
    const struct phase *worst = &history->phases.items[planes->phases[0]];
    const struct phase *changed = NULL;
    for (uint32_t i = 0; i < planes->count; i++) {
        const struct phase *phase = &history->phases.items[planes->phases[i]];
        int order = badness(phase) - badness(worst);
        if (order > 0 || (order == 0 && changes_in(phase, capture) && !changes_in(worst, capture)))
            worst = phase;
        changed = changes_in(phase, capture) ? phase : changed;
    }
    struct phase joined = *worst;
    if (!changes_in(worst, capture)) {
        joined.capture = capture;
        joined.old_guid = joined.new_guid = 0;
        joined.transition = changed ? TRANSITION_CHANGED : TRANSITION_NONE;
        joined.known_before = changed ? changed->known_before : NONE;
    }
    uint32_t alike = 0;
    for (uint32_t i = 0; i < planes->count; i++) {
        if (history->phases.items[planes->phases[i]].condition == worst->condition) {
            joined.planes |= (uint8_t)(1U << planes->links[i].plane);
            alike++;
        }
    }
    joined.planes = alike == planes->count ? 0 : joined.planes & 0xfe;
    return joined;
}

static void follow_planes(struct history *history, struct tracked_link *cable,
                          const struct planes *planes)
{
    struct phase last = {0};
    bool is_faulty = false;
    ARRAY_EACH (const uint32_t, capture, *history_captures_of(history, cable)) {
        for (uint32_t i = 0; i < planes->count; i++) {
            uint32_t next = history->phases.items[planes->phases[i]].next;
            if (next != NONE && history->phases.items[next].capture == *capture)
                planes->phases[i] = next;
        }
        struct phase now = join_phases(history, planes, *capture);
        if (now.transition == TRANSITION_BROKE && is_faulty)
            now.transition = TRANSITION_CHANGED;
        if (cable->last_phase == NONE || now.transition || now.condition != last.condition ||
            now.planes != last.planes)
            history_add_phase(history, cable, now);
        is_faulty = now.condition == LINK_UNSEEN ? is_faulty : now.condition != LINK_UP;
        last = now;
    }
}

static struct tracked_link join_links(struct history *history, const struct tracked_link *links,
                                      uint32_t count)
{
    struct tracked_link cable = links[0];
    for (uint32_t i = 1; i < count; i++)
        cable.standing = MIN(cable.standing, links[i].standing);
    cable.joins_planes = count > 1;
    if (count == 1 || cable.standing == STEADY)
        return cable;

    struct planes planes = {links, count, allocate_indexes(count)};
    for (uint32_t i = 0; i < count; i++)
        planes.phases[i] = links[i].first_phase;
    cable.first_phase = cable.last_phase = cable.first_transition = NONE;
    cable.breaks = 0;
    follow_planes(history, &cable, &planes);
    if (cable.standing == REPAIRED && cable.breaks > 1)
        cable.standing = RECURRING;
    free(planes.phases);
    return cable;
}

void history_join_planes(struct history *history)
{
    const struct tracked_link *links = history->links.items;
    ARRAY_RESERVE(history->cables, history->links.count);
    for (uint32_t first = 0, end = 1; end <= history->links.count; end++) {
        if (end == history->links.count || links[end].cable != links[first].cable) {
            *ARRAY_PUSH(history->cables) = join_links(history, links + first, end - first);
            first = end;
        }
    }
}
