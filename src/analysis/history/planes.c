/* How links stand at the end, with the planes of an XDR cable joined in one sequence of phases. */
#include "src/analysis/history/stages.h"

static enum standing standing_of(const struct history *history, const struct tracked_link *link)
{
    if (link->first_transition == NONE)
        return STEADY;
    enum condition last = history->phases.items[link->known_phase].condition;
    if (last != LINK_UP)
        return last == LINK_RECABLED ? STILL_RECABLED : STILL_BROKEN;
    if (link->ends[0].node.guid != link->first_guids[0] ||
        link->ends[1].node.guid != link->first_guids[1])
        return EXCHANGED;
    return link->breaks > 1 ? RECURRING : link->breaks ? REPAIRED : CHANGED;
}

static bool changes_in(const struct phase *phase, uint32_t capture)
{
    return phase->capture == capture && phase->transition;
}

/* A cable is in the state of its worst planes. */
static struct phase join_phases(const struct phase *phases, struct tracked_link *planes,
                                uint32_t count, uint32_t capture)
{
    static const int badness[CONDITION_COUNT] = {
        [LINK_UNSEEN] = 1, [LINK_IMPAIRED] = 2, [LINK_DOWN] = 3, [LINK_RECABLED] = 4};
    const struct phase *worst = NULL;
    const struct phase *changed = NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = phases[planes[i].joined_phase].next;
        if (next != NONE && phases[next].capture == capture)
            planes[i].joined_phase = next;
        const struct phase *phase = &phases[planes[i].joined_phase];
        int order = worst ? badness[phase->condition] - badness[worst->condition] : 1;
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
    for (uint32_t i = 0; i < count; i++) {
        if (phases[planes[i].joined_phase].condition == worst->condition) {
            joined.planes |= (uint8_t)(1U << planes[i].plane);
            alike++;
        }
    }
    joined.planes = alike == count ? 0 : joined.planes & 0xfe;
    return joined;
}

static struct tracked_link join_links(struct history *history, struct tracked_link *planes,
                                      uint32_t count)
{
    struct tracked_link cable = planes[0];
    cable.standing = STEADY;
    cable.joins_planes = count > 1;
    for (uint32_t i = 0; i < count; i++) {
        planes[i].joined_phase = planes[i].first_phase;
        planes[i].standing = (uint8_t)standing_of(history, &planes[i]);
        cable.standing = MIN(cable.standing, planes[i].standing);
    }
    if (count <= 1 || cable.standing == STEADY)
        return cable;

    struct phase last = {0};
    bool is_faulty = false;
    cable.first_phase = cable.last_phase = cable.first_transition = NONE;
    cable.breaks = 0;
    ARRAY_EACH (const uint32_t, capture, *history_captures_of(history, &cable)) {
        struct phase now = join_phases(history->phases.items, planes, count, *capture);
        if (now.transition == TRANSITION_BROKE && is_faulty)
            now.transition = TRANSITION_CHANGED;
        if (cable.last_phase == NONE || now.transition || now.condition != last.condition ||
            now.planes != last.planes)
            history_add_phase(history, &cable, now);
        is_faulty = now.condition == LINK_UNSEEN ? is_faulty : now.condition != LINK_UP;
        last = now;
    }
    if (cable.standing == REPAIRED && cable.breaks > 1)
        cable.standing = RECURRING;
    return cable;
}

static int compare_cables(const void *left, const void *right)
{
    const struct tracked_link *a = left;
    const struct tracked_link *b = right;
    if (a->cable != b->cable)
        return COMPARE(a->cable, b->cable);
    return a->plane != b->plane ? COMPARE(a->plane, b->plane)
                                : COMPARE(a->first_phase, b->first_phase);
}

void history_join_planes(struct history *history)
{
    struct tracked_link *links = history->links.items;
    ARRAY_SORT(history->links, compare_cables);
    ARRAY_RESERVE(history->cables, history->links.count);
    for (uint32_t first = 0, end = 1; end <= history->links.count; end++) {
        if (end == history->links.count || links[end].cable != links[first].cable) {
            *ARRAY_PUSH(history->cables) = join_links(history, links + first, end - first);
            first = end;
        }
    }
}
