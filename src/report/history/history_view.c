#include "src/report/history/history_view.h"

#include "src/report/json.h"
#include "src/report/view.h"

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

static const char *keep_json(struct history *history, json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    const char *kept = history_text(history, text);
    free(text);
    json_decref(json);
    return kept;
}

void history_keep_faults(struct history *history, const struct assessment *assessment)
{
    struct view view = {.assessment = assessment};
    const char **incidents =
        (const char **)allocate(assessment->incidents.count, sizeof *incidents);
    ARRAY_EACH (struct known_fault, fault, history->faults) {
        if (!fault->finding)
            continue;
        const struct result *result = view.result = fault->incident->result;
        if (!incidents[fault->incident->rank])
            incidents[fault->incident->rank] =
                keep_json(history, json_of_incident(fault->incident));
        fault->incident_json = incidents[fault->incident->rank];
        fault->title = history_text(history, fault->incident->title);
        fault->json = keep_json(history, json_of_finding(result, fault->finding));
        struct entry entry = view_entry(&view, fault->finding);
        fault->text = arena_format(&history->arena, "%s: %s  %s (%s)", entry.tag, entry.subject,
                                   entry.detail, entry.evidence);
    }
    free((void *)incidents);
    arena_release(&view.arena);
}

fact_array history_latest(const struct history *history)
{
    fact_array rows = {0};
    struct index_map told = {0};
    for (enum fault_age age = 0; age < FAULT_AGE_COUNT; age++) {
        ARRAY_EACH (const struct known_fault, fault, history->faults) {
            const char *title = fault->finding ? fault->incident->title : fault->title;
            if (history_fault_age(history, fault) == age &&
                index_map_claim(&told, hash_mix(hash_text(title), age), rows.count) == rows.count)
                *ARRAY_PUSH(rows) = (struct fact){fault_age_names[age], title};
        }
    }
    index_map_release(&told);
    return rows;
}
