/* The timeline of a report: short, and without what its incidents have told. */
#include "src/report/events/events.h"
#include "src/site/names.h"
#include "src/wording/grammar.h"
#include "src/wording/interruptions.h"

enum { NAMES_WIDTH = 48 };

/* A mark, or interruptions that are told together. */
struct episode {
    struct moment first;
    uint32_t count, events;
    int64_t last_start, end;
    text_array names;
    bool is_told; /* it is the beginning of an incident that is given in full */
};

typedef ARRAY(struct episode) episode_array;

static bool is_harmless_upgrade(const struct interruption *interruption)
{
    return interruption->is_upgrade && interruption->outcome != OUTCOME_NEVER &&
           !interruption->still_down;
}

static bool is_of_node(const struct interruption *interruption)
{
    return interruption->cause == INTERRUPTION_SWITCH || interruption->cause == INTERRUPTION_HOST;
}

/* The index of the episode that a node's interruption is part of, which may be the next. `latest`
 * has that of each sort. */
static uint32_t choose_episode(struct index_map *latest, const episode_array *episodes,
                               const struct interruption *interruption)
{
    bool is_upgrade = is_harmless_upgrade(interruption);
    uint64_t sort = is_upgrade ? NONE : (uint64_t)interruption->cause << 8 | interruption->outcome;
    uint32_t last = index_map_get(latest, sort);
    if (last < episodes->count &&
        (is_upgrade || interruption->start - episodes->items[last].last_start <= SAME_MOMENT))
        return last;
    index_map_set(latest, sort, episodes->count);
    return episodes->count;
}

static uint64_t told_key(const struct interruption *interruption)
{
    return interruption->planes ? (uintptr_t)interruption->planes : (uintptr_t)interruption;
}

static episode_array find_episodes(struct view *view, const struct outline *outline)
{
    const struct timeline *timeline = &view->assessment->case_file->timeline;
    SCOPED(index_map) told = {0};
    ARRAY_EACH (const struct outline_row, row, outline->rows) {
        if (row->is_in_full && row->incident->onset.interruption && !view->verbose)
            index_map_add(&told, told_key(row->incident->onset.interruption));
    }
    moment_array moments = view_moments(view);
    episode_array episodes = {0};
    SCOPED(index_map) latest = {0};
    ARRAY_EACH (const struct moment, moment, moments) {
        const struct interruption *interruption = moment->interruption;
        /* Findings have told of single links already. */
        if (interruption && interruption->cause == INTERRUPTION_LINK && !view->verbose)
            continue;
        bool may_join = interruption && is_of_node(interruption) && !view->verbose;
        uint32_t index =
            may_join ? choose_episode(&latest, &episodes, interruption) : episodes.count;
        if (index >= episodes.count)
            ARENA_PUSH(&view->arena, episodes)->first = *moment;
        if (!interruption)
            continue;
        struct episode *episode = &episodes.items[index];
        episode->count++;
        episode->events += interruption_event_count(interruption);
        episode->last_start = interruption->start;
        episode->end = MAX(episode->end, interruption->end);
        episode->is_told |= index_map_has(&told, told_key(interruption));
        if (is_of_node(interruption))
            *ARENA_PUSH(&view->arena, episode->names) =
                interruption_subject_name(timeline, &view->arena, interruption);
    }
    return episodes;
}

static const char *phrase_together(struct arena *arena, const struct episode *episode)
{
    const struct interruption *first = episode->first.interruption;
    if (is_harmless_upgrade(first))
        return phrase_joined(arena, "restarted during an upgrade", ", until ",
                             episode->end ? time_to_minute(arena, episode->end) : NULL);
    if (first->outcome == OUTCOME_CAME_BACK)
        return arena_format(arena, "went down together, for up to %s",
                            time_duration_text(arena, episode->end - first->start));
    return first->outcome == OUTCOME_NEVER ? "went down together and never came back"
                                           : "went down together and came back";
}

static const char *describe_episode(struct view *view, struct episode *episode)
{
    const struct timeline *timeline = &view->assessment->case_file->timeline;
    const struct interruption *first = episode->first.interruption;
    struct arena *arena = &view->arena;
    if (!first || (episode->count == 1 && !episode->is_told))
        return events_describe_moment(timeline, arena, &episode->first);
    if (episode->count == 1 && episode->names.count)
        return arena_format(arena, "%s went down (see above)", episode->names.items[0]);
    if (episode->count == 1)
        return "An incident began (see above)";
    names_sort(&episode->names);
    struct strbuf text = {0};
    strbuf_add_count(&text, episode->names.count,
                     first->cause == INTERRUPTION_SWITCH ? "switch" : "host");
    strbuf_format(&text, " %s", phrase_together(arena, episode));
    if (episode->is_told)
        strbuf_add(&text, " (see above)");
    else if (!is_harmless_upgrade(first))
        strbuf_format(&text, ": %s (%s, from %s)",
                      names_as_ranges(arena, &episode->names, NAMES_WIDTH),
                      counted(arena, episode->events, "event"),
                      event_place(timeline, arena, timeline->events.items[first->event]));
    return strbuf_finish(&text, arena);
}

fact_array view_timeline(struct view *view, const struct outline *outline, uint32_t limit)
{
    episode_array episodes = find_episodes(view, outline);
    uint32_t first = episodes.count; /* of the interruptions that are shown */
    uint32_t skipped = 0;
    bool has_news = false;
    for (uint32_t i = episodes.count, shown = 0; i-- > 0;) {
        const struct episode *episode = &episodes.items[i];
        has_news |= !episode->is_told || episode->count > 1;
        if (episode->count && (view->verbose || shown++ < limit))
            first = i;
        else
            skipped += episode->count;
    }
    fact_array rows = {0};
    if (skipped && has_news)
        view_add(view, &rows, "",
                 view_format(view, "%s; ibtriage events lists them",
                             counted(&view->arena, skipped, "earlier interruption")));
    ARRAY_EACH (struct episode, episode, episodes) {
        if (has_news && (!episode->count || episode >= episodes.items + first))
            view_add(view, &rows, time_to_second(&view->arena, episode->first.time),
                     describe_episode(view, episode));
    }
    return rows;
}
