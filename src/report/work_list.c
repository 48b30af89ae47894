#include "src/report/work_list.h"

#include "src/analysis/finding.h"
#include "src/wording/advice.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"
#include "src/wording/rack.h"
#include "src/wording/signal/signal.h"

/* Those that the finding and its repeats name, if they are only some of the cable's. */
static unsigned faulty_planes(const struct result *result, const struct finding *const *at,
                              const finding_list *all)
{
    unsigned planes = 0;
    for (const struct finding *const *end = (const struct finding *const *)all->items + all->count;
         at < end && (*at)->spares_planes && (!planes || (*at)->is_repeat); at++)
        planes |= 1U << site_plane(result_site(result, (*at)->witness.side), (*at)->witness.port);
    return planes & ~1U;
}

static const char *phrase_task(struct arena *arena, const struct result *result,
                               const struct finding *finding, unsigned planes)
{
    const struct suspect *suspect = suspect_tells(finding->suspect) ? finding->suspect : NULL;
    struct strbuf text = {0};
    text_array twins = {0};
    if (suspect && suspect->part && suspect->part != SUSPECT_SETTING)
        strbuf_format(&text, "Suspect %s. ", phrase_suspect(result, arena, suspect));
    strbuf_format(&text, "%s Found: %s", advice_task(result, finding),
                  finding_detail(result, arena, finding));
    if (planes)
        strbuf_format(&text, " (%s)", phrase_planes(arena, planes));
    strbuf_add(&text, finding->suspect && finding->suspect->is_assumed
                          ? ". It is only assumed that these are the ends of one cable."
                          : ".");
    finding_add_twins(result, arena, finding, &twins);
    if (twins.count)
        strbuf_format(&text, " %s", phrase_twins(arena, &twins));
    return strbuf_finish(&text, arena);
}

static void name_ends(struct work_item *item, struct arena *arena, const struct result *result,
                      const struct port_ref ends[2])
{
    item->cable = phrase_whole_cable(result, arena, ends);
    for (unsigned end = 0; end < 2 && ends[end].port != NONE; end++) {
        const char *rack = result_rack(result, ends[end]);
        item->ends[end] = arena_format(arena, "%s%s%s", phrase_connector(result, arena, ends[end]),
                                       rack ? " in rack " : "", rack ? rack : "");
        item->guids[end] = guid_text(arena, result_port(result, ends[end])->guid);
        item->serials[end] = item->cable ? NULL : phrase_serial(result, arena, ends[end]);
    }
}

static void add_incident(struct work_list *work, struct view *view, const struct incident *incident,
                         uint32_t most)
{
    const struct result *result = incident->result;
    struct index_map told = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        bool is_off_plan = class_has(finding->class, TRAIT_OF_PLAN) &&
                           finding->severity >= SEVERITY_WARNING && !finding->waiver &&
                           !finding->is_repeat;
        if (!is_off_plan && !advice_task(result, finding))
            continue;
        struct port_ref ends[2] = {finding->ports[0], {AFTER, NONE}};
        uint32_t known = told.count;
        if (finding_guesses_cable(finding) && finding->port_count == 2)
            ends[1] = finding->ports[1];
        /* All findings of a suspect have one task, whichever of its cables they are about. */
        if (finding_cable_ends(result, finding, ends) &&
            index_map_claim(&told, incident->cause == CAUSE_SUSPECT ? 0 : cable_key(result, ends),
                            known) != known)
            continue;
        if (work->rows.count >= most) {
            work->left_out++;
            continue;
        }
        struct work_item item = {.incident = incident, .rank = work->rows.count};
        if (!is_off_plan) {
            item.task = phrase_task(&view->arena, result, finding,
                                    faulty_planes(result, finding_at, &incident->findings));
            name_ends(&item, &view->arena, result, ends);
        }
        if (plan_work_describe(&item, &view->arena, result, finding))
            *ARENA_PUSH(&view->arena, work->rows) = item;
        work->has_cables |= item.cable != NULL;
    }
    index_map_release(&told);
}

struct work_list work_list_make(struct view *view, uint32_t most)
{
    static const char *const columns[][5] = {{"One end", "The other end", "Task"},
                                             {"One end", "The other end", "Cable", "Task"}};
    struct work_list work = {.left_out = 0};
    bool has_plan = view->assessment->options.plan;
    POINTER_EACH (const struct incident, incident, view->assessment->incidents)
        add_incident(&work, view, incident, view->verbose || has_plan ? NONE : most);
    if (has_plan)
        ARRAY_SORT(work.rows, plan_work_compare);
    work.columns = columns[work.has_cables];
    return work;
}

const char *work_item_end(struct view *view, const struct work_item *item, unsigned end)
{
    const char *guid = item->guids[end] ? item->guids[end] : "";
    return view_format(view, "%s%s%s%s%s", item->ends[end] ? item->ends[end] : "not known",
                       *guid ? ", " : "", guid, item->serials[end] ? ", " : "",
                       item->serials[end] ? item->serials[end] : "");
}
