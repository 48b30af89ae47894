#include "src/report/history/history_view.h"

#include "src/report/json.h"

const struct condition_info *condition_info(enum condition condition)
{
    static const struct condition_info infos[CONDITION_COUNT] = {
        [LINK_UNSEEN] = {"unseen", '?', "not seen"},
        [LINK_UP] = {"up", '=', "up"},
        [LINK_IMPAIRED] = {"impaired", '~', "slower, or not configured"},
        [LINK_DOWN] = {"down", 'X', "down"},
        [LINK_RECABLED] = {"recabled", '>', "a port holds another cable"}};
    return &infos[condition];
}

const char *standing_name(enum standing standing)
{
    static const char *const names[] = {"broken",   "recabled", "exchanged", "recurring",
                                        "repaired", "changed",  "steady"};
    return names[standing];
}

static const char *keep_json(struct history *history, json_t *value)
{
    AUTO_FREE char *text = json_encode(value);
    return history_text(history, text);
}

void history_keep_faults(struct history *history, const struct assessment *assessment)
{
    SCOPED(view) view = {.assessment = assessment};
    const char **incidents =
        arena_allocate(&view.arena, assessment->incidents.count * sizeof *incidents);
    ARRAY_EACH (struct known_fault, fault, history->faults) {
        if (!fault->finding)
            continue;
        view.result = fault->incident->result;
        if (!incidents[fault->incident->rank])
            incidents[fault->incident->rank] =
                keep_json(history, json_of_incident(fault->incident));
        fault->incident_json = incidents[fault->incident->rank];
        fault->title = history_text(history, fault->incident->title);
        fault->json = keep_json(history, json_of_finding(view.result, fault->finding));
        struct entry entry = view_entry(&view, fault->finding);
        fault->text = arena_format(&history->arena, "%s: %s  %s (%s)", entry.tag, entry.subject,
                                   entry.detail, entry.evidence);
    }
}

fact_array history_latest(const struct history *history, struct arena *arena)
{
    fact_array rows = {0};
    SCOPED(index_map) told = {0};
    for (enum fault_age age = 0; age < FAULT_AGE_COUNT; age++) {
        ARRAY_EACH (const struct known_fault, fault, history->faults) {
            const char *title = fault->finding ? fault->incident->title : fault->title;
            if (history_fault_age(history, fault) == age &&
                index_map_add(&told, hash_mix(hash_text(title), age)))
                *ARENA_PUSH(arena, rows) = (struct fact){fault_age_names[age], title};
        }
    }
    return rows;
}

bool history_list_events(struct view *view, const struct history *history, uint32_t limit,
                         fact_array *rows)
{
    AUTO_FREE happening_array events = history_happenings(history, &view->arena, 0, INT64_MAX);
    uint32_t skipped = view->verbose ? 0 : MAX(events.count, limit) - limit;
    ARRAY_EACH (const struct happening, event, events) {
        if (event >= events.items + skipped || event->is_mark)
            view_add(view, rows, time_to_minute(&view->arena, event->start),
                     phrase_happening(&view->arena, event));
    }
    return skipped;
}
