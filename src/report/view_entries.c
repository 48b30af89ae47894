/* An incident's findings as the rows of a report, with those that say the same folded. */
#include "src/analysis/finding.h"
#include "src/report/work_list.h"
#include "src/site/names.h"
#include "src/wording/details.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"

enum { ENTRIES_SHOWN = 6, ENTRIES_IN_DOCUMENT = 10, SAMPLES_SHOWN = 2, UNLIKE_SAMPLES_SHOWN = 4 };
enum { ALL_PLANES = (1U << (PLANES_MAX + 1)) - 2 };

/* Findings that say the same, of the planes of cables in adjacent ports. */
struct series {
    const struct finding *first;
    const struct finding *last_cable; /* the first finding of the last cable */
    const char *detail;
    uint32_t count;
    uint32_t things;         /* the same, with the planes of a cable counted once */
    unsigned planes;         /* as bits */
    bool has_several_planes; /* its last cable has */
};

typedef ARRAY(struct series) series_array;

static unsigned plane_bit(const struct result *result, const struct finding *finding)
{
    if (!finding_is_link(finding) || finding->subject.kind == SUBJECT_THING)
        return 0;
    return 1U << site_plane(result_site(result, finding->witness.side), finding->witness.port) &
           ~1U;
}

/* Whether `next` is about the cable in the next port at both ends. */
static bool runs_parallel(const struct result *result, const struct finding *finding,
                          const struct finding *next)
{
    for (int i = 0; i < 2; i++) {
        const struct port *a = result_port(result, finding->ports[i]);
        const struct port *b = result_port(result, next->ports[i]);
        if (result_node(result, finding->ports[i]) != result_node(result, next->ports[i]) ||
            a->guid != b->guid || !a->number || b->number != a->number + 1)
            return false;
    }
    return !finding->spares_planes == !next->spares_planes;
}

static bool is_same_connector(const struct result *result, struct port_ref a, struct port_ref b)
{
    const struct site *site = result_site(result, a.side);
    return a.side == b.side && (site_connector(site, a.port) == site_connector(site, b.port) ||
                                (fabric_is_switch_itself(site->fabric, a.port) &&
                                 result_box(result, a).port == result_box(result, b).port));
}

/* Fails where `next` starts a series of its own. */
static bool extend_series(struct view *view, struct series *series, const struct finding *next)
{
    const struct result *result = view->result;
    if (view->verbose || !finding_is_link(series->first) != !finding_is_link(next) ||
        next->waiver != series->first->waiver || next->class != series->first->class)
        return false;
    bool fits = next->is_repeat
                    ? is_same_connector(result, series->last_cable->ports[0], next->ports[0])
                    : finding_is_link(next) && runs_parallel(result, series->last_cable, next);
    if (!fits || strcmp(series->detail, finding_detail(result, &view->arena, next)) != 0)
        return false;
    series->has_several_planes = next->is_repeat;
    series->last_cable = next->is_repeat ? series->last_cable : next;
    series->planes |= plane_bit(result, next);
    series->count++;
    series->things += !next->is_repeat;
    return true;
}

static const char *phrase_end(struct view *view, const struct series *series, unsigned end)
{
    const struct result *result = view->result;
    struct port_ref first = series->first->ports[end];
    struct port_ref last = series->last_cable->ports[end];
    bool is_of_connector =
        series->has_several_planes || series->first->subject.kind == SUBJECT_THING;
    if (finding_guesses_cable(series->first))
        return phrase_guessed_end(result, &view->arena, first);
    if (first.port == last.port)
        return (is_of_connector ? phrase_connector : phrase_port)(result, &view->arena, first);
    struct strbuf text = {0};
    strbuf_format(&text, "%s ports %u-%u",
                  is_of_connector ? phrase_connector_owner(result, &view->arena, first)
                                  : node_short_name(&view->arena, result_node(result, first)),
                  result_port(result, first)->number, result_port(result, last)->number);
    const char *faces[] = {phrase_face(result, &view->arena, first),
                           phrase_face(result, &view->arena, last)};
    if (faces[0] && faces[1])
        strbuf_format(&text, " (%s to %s)", faces[0], faces[1]);
    return strbuf_finish(&text, &view->arena);
}

static const char *phrase_node(struct view *view, const struct series *series)
{
    struct port_ref ref = series->first->ports[0];
    if (series->first->class == CLASS_NODE_RENAMED)
        return result_node(view->result, ref)->name;
    if (series->has_several_planes)
        return phrase_connector_owner(view->result, &view->arena, ref);
    return node_short_name(&view->arena, result_node(view->result, ref));
}

/* "after: iblinkinfo.txt:12-15, plan.csv:7 and 9" */
static const char *phrase_evidence(struct view *view, const struct series *series)
{
    const struct finding *first = series->first;
    const struct planned_link *link = planned_link_of(view->result, first);
    struct citation from = first->evidence[0];
    struct citation to = series->last_cable->evidence[0];
    bool is_range = from.side == to.side && from.origin.source == to.origin.source &&
                    from.origin.line != to.origin.line;
    struct strbuf text = {0};
    strbuf_add(&text,
               view_citation(view, is_range && to.origin.line < from.origin.line ? to : from));
    if (is_range)
        strbuf_format(&text, "-%u", MAX(from.origin.line, to.origin.line));
    if (link)
        strbuf_format(&text, ", %s:%u", view->result->options.plan->path, link->line);
    if (link && class_has(first->class, TRAIT_OF_PLAN) && first->facts.plan.rival)
        strbuf_format(&text, " and %u", first->facts.plan.rival->line);
    return strbuf_finish(&text, &view->arena);
}

static struct entry make_entry(struct view *view, const struct series *series)
{
    const struct result *result = view->result;
    const struct finding *first = series->first;
    enum shape shape = class_info(first->class)->shape;
    const char *joint = class_names_cable(first->class) ? " <-> " : ", ";
    struct strbuf names = {0};
    struct strbuf guids = {0};
    unsigned ports_shown =
        view->verbose || first->port_count <= ENTRIES_SHOWN ? first->port_count : SAMPLES_SHOWN;
    for (unsigned i = 0; i < ports_shown; i++) {
        uint64_t guid = result_port(result, first->ports[i])->guid;
        if (shape != SHAPE_NODE)
            strbuf_format(&names, "%s%s", i ? joint : "", phrase_end(view, series, i));
        if (!i || shape == SHAPE_LINK || guid != result_port(result, first->ports[i - 1])->guid)
            strbuf_format(&guids, "%s%s", i ? joint : "", guid_text(&view->arena, guid));
    }
    for (unsigned i = 0; i < first->absent_count; i++) {
        strbuf_format(&names, "%s%s", names.length ? joint : "",
                      phrase_absent_port(&view->arena, &first->absent[i]));
        strbuf_format(&guids, "%s%s", guids.length ? joint : "",
                      guid_text(&view->arena, first->absent[i].place.guid));
    }
    if (first->subject.kind == SUBJECT_FABRIC)
        strbuf_add(&names, "the whole subnet");
    else if (shape == SHAPE_NODE && first->port_count)
        strbuf_add(&names, phrase_node(view, series));
    else if (first->port_count > ports_shown)
        strbuf_format(&names, " and %u more", first->port_count - ports_shown);

    struct entry entry = {first, class_info(first->class)->tag, .detail = series->detail};
    entry.subject = strbuf_finish(&names, &view->arena);
    entry.guids = strbuf_finish(&guids, &view->arena);
    if (series->planes == ALL_PLANES)
        entry.detail = view_format(view, "%s (all planes)", entry.detail);
    else if (series->planes)
        entry.detail =
            view_format(view, "%s (%s)", entry.detail, phrase_planes(&view->arena, series->planes));
    if (first->waiver && !result->incidents.items[first->incident].is_waived)
        entry.detail = view_format(view, "%s (waived)", entry.detail);
    entry.evidence = phrase_evidence(view, series);
    entry.id =
        view->shows_ids && series->count == 1 ? finding_id(result, &view->arena, first) : NULL;
    return entry;
}

static struct series begin_series(struct view *view, const struct finding *first)
{
    struct series series = {first, first, .count = 1, .things = !first->is_repeat};
    series.detail = finding_detail(view->result, &view->arena, first);
    series.planes = plane_bit(view->result, first);
    return series;
}

struct entry view_entry(struct view *view, const struct finding *finding)
{
    struct series series = begin_series(view, finding);
    return make_entry(view, &series);
}

/* Whether it only follows from another entry, and so is counted or left to the title. */
static bool is_folded(const struct result *result, const struct incident *incident,
                      const struct finding *finding)
{
    bool is_told = finding_is_told_by_others(incident, finding);
    if (finding->is_from_events && finding->subject.kind == SUBJECT_NODE)
        return false;
    switch (finding->class) {
    case CLASS_NODE_UNOBSERVED:
        return is_told || incident->severity > SEVERITY_UNKNOWN;
    case CLASS_LINK_UNOBSERVED:
        /* The links to a silent peer show where it is, and those behind it do not. */
        if (incident->cause != CAUSE_SILENT)
            return incident->severity > SEVERITY_UNKNOWN;
        return !result_port_on(result, finding->ports[0], AFTER) &&
               !result_port_on(result, finding->ports[1], AFTER);
    case CLASS_NODE_MISSING:
        /* With its links waived, a missing switch is all that is left to tell. */
        return is_told && !(finding_is_missing_switch(result, finding) && incident->waived_count &&
                            !finding->waiver);
    case CLASS_NODE_REPLACED:
        return result_node(result, finding->ports[0])->is_built_in &&
               incident->tally[finding->class] > 1;
    case CLASS_REBOOT_SUSPECTED:
        /* Where it dates another fault, the line "began" tells of it. */
        return is_told || (incident->cause != CAUSE_REBOOTED && incident->onset.time);
    default:
        return is_told;
    }
}

static series_array find_series(struct view *view, const struct incident *incident)
{
    series_array all = {0};
    for (uint32_t next = 0; next < incident->findings.count;) {
        struct series series = begin_series(view, incident->findings.items[next++]);
        while (next < incident->findings.count &&
               extend_series(view, &series, incident->findings.items[next]))
            next++;
        if (view->verbose || !is_folded(view->result, incident, series.first))
            *ARRAY_PUSH(all) = series;
    }
    return all;
}

/* A few of a class are all shown. Of many, samples make the point, and those that say something
 * else are the best samples. */
static void list_samples(struct view *view, const struct incident *incident,
                         const series_array *all, struct incident_view *shown)
{
    bool is_uniform =
        cause_has(incident->cause, CAUSE_IS_UNIFORM) || incident->severity == SEVERITY_INFO;
    uint32_t limit = view->is_document ? ENTRIES_IN_DOCUMENT : ENTRIES_SHOWN;
    uint32_t of_class[CLASS_COUNT] = {0};
    uint32_t samples[CLASS_COUNT] = {0};
    ARRAY_EACH (const struct series, series, *all)
        of_class[series->first->class]++;
    SCOPED(index_map) said = {0};
    bool are_alike = true;
    ARRAY_EACH (const struct series, series, *all) {
        enum finding_class class = series->first->class;
        uint64_t key = hash_mix(hash_text(series->detail), class);
        bool is_unlike = !index_map_has(&said, key);
        uint32_t room = is_unlike ? UNLIKE_SAMPLES_SHOWN : SAMPLES_SHOWN;
        room = of_class[class] <= limit ? limit : room;
        if (view->verbose || samples[class] < (is_uniform ? SAMPLES_SHOWN : room)) {
            *ARENA_PUSH(&view->arena, shown->entries) = make_entry(view, series);
            index_map_add(&said, key);
            samples[class]++;
        } else {
            shown->omitted += series->things;
            are_alike &= !is_unlike;
        }
    }
    if (shown->omitted)
        view_add(view, &shown->facts, "",
                 view_format(view, "and %u more%s%s", shown->omitted,
                             are_alike ? " like these" : "",
                             view->is_document ? "" : "; --verbose lists them"));
}

void view_list_entries(struct view *view, const struct incident *incident,
                       struct incident_view *shown)
{
    AUTO_FREE series_array all = find_series(view, incident);
    list_samples(view, incident, &all, shown);
    uint32_t nodes = incident->things[CLASS_NODE_UNOBSERVED];
    uint32_t links = incident->things[CLASS_LINK_UNOBSERVED];
    if (incident->severity > SEVERITY_UNKNOWN && nodes + links && !view->verbose)
        view_add(view, &shown->facts, "unseen",
                 inflect(&view->arena, nodes + links,
                         "%s {is|are} out of sight, so {its|their} own state is unknown",
                         phrase_two_counts(&view->arena, nodes, "node", links, "link")));
}
