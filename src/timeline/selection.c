#include "src/timeline/selection.h"

enum { NOISIEST_KEPT = 10 };

static bool names_node(const struct timeline *timeline, struct pattern *pattern,
                       const struct event *event, const struct place ends[2])
{
    SCOPED(arena) arena = {0};
    bool matches = event->name && pattern_match(pattern, span_of(event->name));
    for (int end = 0; end < 2 && !matches; end++)
        matches =
            ends[end].guid &&
            pattern_match(pattern, span_of(place_node_name(&timeline->places, &arena, ends[end])));
    /* Some events name their node only in their text. */
    return matches ||
           (!event->name && !ends[1].guid && pattern_match(pattern, span_of(event->text)));
}

static bool passes(const struct timeline *timeline, const struct event_filter *filter,
                   const struct event *event)
{
    bool has_type = !filter->types.count;
    ARRAY_EACH (const uint32_t, type, filter->types)
        has_type |= *type == event->type;
    if (!has_type || event->severity < filter->least_severity || event->time < filter->since ||
        (filter->until && event->time > filter->until))
        return false;
    if (!filter->guid && !filter->node)
        return true;
    struct place ends[2];
    places_of_event(&timeline->places, event, ends);
    bool has_guid = !filter->guid;
    for (int end = 0; end < 2; end++) {
        const struct node *node = place_find_node(&timeline->places, ends[end], NULL);
        has_guid |= event->guid[end] == filter->guid || ends[end].guid == filter->guid ||
                    (node && node->node_guid == filter->guid);
    }
    return has_guid && (!filter->node || names_node(timeline, filter->node, event, ends));
}

static int compare_noise(const void *left, const void *right)
{
    const struct noisy_link *a = left;
    const struct noisy_link *b = right;
    return a->link_downs != b->link_downs ? COMPARE(b->link_downs, a->link_downs)
                                          : COMPARE(a->last->link_down, b->last->link_down);
}

static void find_noisiest(struct selection *selection)
{
    const struct timeline *timeline = selection->timeline;
    SCOPED(index_map) by_link = {0};
    SCOPED(index_map) told = {0};
    ARRAY_EACH (const uint32_t, index, selection->interruptions) {
        const struct interruption *interruption = &timeline->interruptions.items[*index];
        if (interruption->cause != INTERRUPTION_LINK || interruption_is_repeat(&told, interruption))
            continue;
        const struct link_down *link_down = &timeline->link_downs.items[interruption->link_down];
        uint32_t at = index_map_claim(&by_link, interruption_link_key(timeline, interruption),
                                      selection->noisiest.count);
        struct noisy_link *link = at < selection->noisiest.count ? &selection->noisiest.items[at]
                                                                 : ARRAY_PUSH(selection->noisiest);
        link->last = interruption;
        link->link_downs++;
        link->downtime +=
            link_down->outcome == OUTCOME_CAME_BACK ? link_down->end - link_down->start : 0;
    }
    ARRAY_SORT(selection->noisiest, compare_noise);
    selection->noisiest.count = MIN(selection->noisiest.count, (uint32_t)NOISIEST_KEPT);
}

void selection_make(struct selection *selection, const struct timeline *timeline,
                    const struct event_filter *filter)
{
    *selection = (struct selection){.timeline = timeline};
    SCOPED(host_events) of_hosts;
    host_events_begin(&of_hosts, timeline, filter->hosts);
    AUTO_FREE bool *is_selected = allocate(timeline->interruptions.count, sizeof *is_selected);
    for (uint32_t event = 0; event < timeline->events.count; event++) {
        if (!passes(timeline, filter, timeline->events.items[event]))
            continue;
        if (host_events_distance(&of_hosts, timeline->events.items[event]) == NONE) {
            selection->left_out++;
            continue;
        }
        *ARRAY_PUSH(selection->events) = event;
        if (timeline->interruption_of[event] != NONE)
            is_selected[timeline->interruption_of[event]] = true;
    }
    for (uint32_t i = 0; i < timeline->interruptions.count; i++) {
        if (is_selected[i])
            *ARRAY_PUSH(selection->interruptions) = i;
    }
    find_noisiest(selection);
}

void selection_release(struct selection *selection)
{
    free(selection->events.items);
    free(selection->interruptions.items);
    free(selection->noisiest.items);
}
