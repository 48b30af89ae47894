#include "src/report/work_list.h"

#include "src/analysis/finding.h"
#include "src/wording/advice.h"
#include "src/wording/details.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"
#include "src/wording/rack.h"
#include "src/wording/signal/signal.h"

const struct planned_link *planned_link_of(const struct result *result,
                                           const struct finding *finding)
{
    if (class_has(finding->class, TRAIT_OF_PLAN))
        return finding->facts.plan.link;
    for (int side = AFTER; finding->port_count && side >= BEFORE; side--) {
        const struct planned_link *const *link_at = result->plan.link_at[side];
        uint32_t port =
            link_at ? result_port_index_on(result, finding->ports[0], (uint32_t)side) : NONE;
        if (port != NONE && link_at[port])
            return link_at[port];
    }
    return NULL;
}

static bool is_given(const char *text)
{
    return text && *text;
}

const char *phrase_planned_cable(struct arena *arena, const struct planned_link *link,
                                 const char *serials)
{
    return link && is_given(link->cable) ? phrase_joined(arena, link->cable, "; ", serials)
                                         : serials;
}

static const char *phrase_place(struct arena *arena, const struct planned_end *end)
{
    const char *place = phrase_joined(arena, phrase_planned_end(arena, end), ", rack ", end->rack);
    if (!is_given(end->unit))
        return place;
    return arena_format(arena, "%s, %s%s", place, is_digit(*end->unit) ? "U" : "", end->unit);
}

/* By the faceplate's label where the plan has labels, so that a row has one numbering. */
static const char *phrase_like_plan(struct arena *arena, const struct result *result,
                                    const struct planned_link *link, uint32_t port)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    struct port_ref ref = {AFTER, port};
    for (int end = 0; end < 2 && node_is_switch(fabric_owner(fabric, port)); end++) {
        struct span spelling = span_of(link->ends[end].port);
        span_take(&spelling, "IB");
        if (!span_starts_with(spelling, "1/"))
            continue;
        const char *label = fabric_port(fabric, port)->label;
        return arena_format(arena, "%s port %s%s", phrase_connector_owner(result, arena, ref),
                            label ? "" : "1/", label ? label : panel_label(fabric, arena, port));
    }
    return phrase_connector(result, arena, ref);
}

static const char *phrase_rewiring(struct arena *arena, const struct result *result,
                                   const struct finding *finding)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    const struct planned_link *link = finding->facts.plan.link;
    const struct planned_link *other = finding->facts.plan.swapped_with;
    uint32_t near = finding->ports[0].port;
    uint32_t ports[] = {finding->facts.plan.far_port, fabric_port(fabric, near)->peer};
    if (!other)
        return arena_format(arena, "Move the end in %s to %s",
                            phrase_like_plan(arena, result, link, ports[1]),
                            phrase_planned_end(arena, &link->ends[finding->facts.plan.far_end]));
    /* Either pair of ends will do, and two on one switch are the nearest. */
    if (fabric_owner(fabric, fabric_port(fabric, ports[0])->peer) == fabric_owner(fabric, near)) {
        ports[1] = fabric_port(fabric, ports[0])->peer;
        ports[0] = near;
    }
    return arena_format(arena, "Exchange the ends in %s and %s%s",
                        phrase_like_plan(arena, result, link, ports[0]),
                        phrase_like_plan(arena, result, link, ports[1]),
                        phrase_prefixed(arena, "; the other cable is ", other->cable));
}

/* Puts a planned link's item into the plan's words. Fails where another row has the same task. */
static bool describe_as_planned(struct work_item *item, struct arena *arena,
                                const struct result *result, const struct finding *finding)
{
    const struct planned_link *link = item->link = planned_link_of(result, finding);
    if (!link)
        return true;
    if (finding->class == CLASS_LINK_MISWIRED && finding->facts.plan.swapped_with &&
        finding->facts.plan.swapped_with < link)
        return false;
    for (int end = 0; end < 2; end++) {
        item->ends[end] = phrase_place(arena, &link->ends[end]);
        item->guids[end] = item->serials[end] = NULL;
    }
    /* The plan may have the ends the other way round, so a module goes by its own port. */
    struct port_ref ends[2];
    item->cable = phrase_planned_cable(
        arena, link,
        finding_cable_ends(result, finding, ends) ? phrase_serials(result, arena, ends) : NULL);
    if (finding->class == CLASS_LINK_MISWIRED)
        item->task = phrase_rewiring(arena, result, finding);
    else if (finding->class == CLASS_LINK_MISSING)
        item->task = "Fit or reseat the cable, and check that both ends are on";
    return true;
}

/* By rack, and from the top of each down. Rows that the plan does not place come last. */
static int compare_items(const void *left, const void *right)
{
    const struct work_item *a = left;
    const struct work_item *b = right;
    if (!a->link || !b->link)
        return a->link || b->link ? COMPARE(!a->link, !b->link) : COMPARE(a->rank, b->rank);
    const struct planned_end *x = a->link->ends;
    const struct planned_end *y = b->link->ends;
    int order = x->rack && y->rack ? strverscmp(x->rack, y->rack) : 0;
    order = order || !x->unit || !y->unit ? order : strverscmp(y->unit, x->unit);
    order = order ? order : strverscmp(a->ends[0], b->ends[0]);
    return order ? order : COMPARE(a->rank, b->rank);
}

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
        item->ends[end] = phrase_joined(arena, phrase_connector(result, arena, ends[end]),
                                        " in rack ", result_rack(result, ends[end]));
        item->guids[end] = guid_text(arena, result_port(result, ends[end])->guid);
        item->serials[end] = item->cable ? NULL : phrase_serial(result, arena, ends[end]);
    }
}

static void add_incident(struct work_list *work, struct view *view, const struct incident *incident,
                         uint32_t most)
{
    const struct result *result = incident->result;
    SCOPED(index_map) told = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        bool is_off_plan = class_has(finding->class, TRAIT_OF_PLAN) &&
                           finding->severity >= SEVERITY_WARNING && !finding->waiver &&
                           !finding->is_repeat;
        if (!is_off_plan && !advice_task(result, finding))
            continue;
        struct port_ref ends[2] = {finding->ports[0], {AFTER, NONE}};
        if (finding_guesses_cable(finding) && finding->port_count == 2)
            ends[1] = finding->ports[1];
        /* All findings of a suspect have one task, whichever of its cables they are about. */
        if (finding_cable_ends(result, finding, ends) &&
            !index_map_add(&told, incident->cause == CAUSE_SUSPECT ? 0 : cable_key(result, ends)))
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
        if (describe_as_planned(&item, &view->arena, result, finding))
            *ARENA_PUSH(&view->arena, work->rows) = item;
        work->has_cables |= item.cable != NULL;
    }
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
        ARRAY_SORT(work.rows, compare_items);
    work.columns = columns[work.has_cables];
    return work;
}

const char *work_item_end(struct view *view, const struct work_item *item, unsigned end)
{
    const char *parts[] = {item->ends[end] ? item->ends[end] : "not known", item->guids[end],
                           item->serials[end]};
    return phrase_series(&view->arena, parts, COUNT_OF(parts), ", ");
}
