#include "src/report/html/scene.h"

#include "src/analysis/finding.h"
#include "src/wording/phrases.h"

/* The more incidents there are, the fewer panels each gets. */
enum { PANELS_MIN = 2, PANELS_MAX = 12, PANELS_OF_PAGE = 400 };

static const struct {
    enum look look;
    const char *word;
} kinds[MARK_COUNT] = {
    [MARK_NONE] = {LOOK_HEALTHY, "healthy"},
    [MARK_UNSEEN] = {LOOK_UNOBSERVED, "not seen"},
    [MARK_GUESSED] = {LOOK_DEGRADED, "suspect"},
    [MARK_EXCHANGED] = {LOOK_MOVED, "exchanged"},
    [MARK_MOVED] = {LOOK_MOVED, "misplaced"},
    [MARK_DEGRADED] = {LOOK_DEGRADED, "degraded"},
    [MARK_MISROUTED] = {LOOK_MOVED, "misrouted"},
    [MARK_PLANES] = {LOOK_DEGRADED, NULL},
    [MARK_LOST] = {LOOK_LOST, "lost"},
};

enum look mark_look(enum mark_kind mark)
{
    return kinds[mark].look;
}

const char *mark_word(const struct scene *scene, enum mark_kind mark)
{
    return mark == MARK_PLANES ? scene->plane_words : kinds[mark].word;
}

enum mark_kind marks_worst(const struct marks *marks)
{
    enum mark_kind mark = MARK_COUNT - 1;
    while (mark && !marks->counts[mark])
        mark--;
    return mark;
}

const char *marks_phrase(const struct scene *scene, const struct marks *marks, enum mark_kind mark,
                         uint32_t total)
{
    uint32_t count = marks->counts[mark];
    if (mark == MARK_EXCHANGED)
        return counted(scene->arena, count, "new adapter");
    /* The total lacks a cable that was plugged in elsewhere since BEFORE. */
    if (count > total)
        return arena_format(scene->arena, "%u %s", count, mark_word(scene, mark));
    return arena_format(scene->arena, "%u of %u %s", count, total, mark_word(scene, mark));
}

static enum mark_kind mark_of(const struct result *result, const struct finding *finding)
{
    if (finding->severity == SEVERITY_INFO)
        return MARK_NONE;
    if (finding->severity == SEVERITY_UNKNOWN)
        return MARK_UNSEEN;
    if (class_has(finding->class, TRAIT_MISPLACED))
        return class_info(finding->class)->shape == SHAPE_NODE ? MARK_EXCHANGED : MARK_MOVED;
    if (class_has(finding->class, TRAIT_OF_ROUTES))
        return MARK_MISROUTED;
    if (finding_lost_planes(result, finding))
        return MARK_PLANES;
    if (finding->is_guess && !finding_is_link(finding))
        return MARK_GUESSED;
    /* A cable or switch that keeps some of its planes is not lost. */
    return class_has(finding->class, TRAIT_PROVEN) && !finding->spares_planes ? MARK_LOST
                                                                              : MARK_DEGRADED;
}

enum mark_kind scene_port_mark(const struct scene *scene, struct port_ref ref)
{
    return index_map_count(&scene->mark_by_port, result_connector_key(scene->result, ref));
}

static struct scene_switch *involve(struct scene *scene, uint32_t index)
{
    uint32_t place = index_map_claim(&scene->switch_by_index, index, scene->switches.count);
    if (place == scene->switches.count)
        ARENA_PUSH(scene->arena, scene->switches)->index = index;
    return &scene->switches.items[place];
}

static void mark_port(struct scene *scene, struct port_ref ref, enum mark_kind mark)
{
    uint32_t index = switch_graph_at(scene->graph, ref);
    if (index == NONE)
        return;
    struct scene_switch *owner = involve(scene, index);
    enum mark_kind known = scene_port_mark(scene, ref);
    if (mark <= known || fabric_is_switch_itself(result_fabric(scene->result, ref.side), ref.port))
        return;
    owner->marked_ports += !known;
    index_map_set(&scene->mark_by_port, result_connector_key(scene->result, ref), mark);
}

/* Marks the link between two ports, or the switch itself where that leads nowhere else. */
static void mark_link(struct scene *scene, struct port_ref near, struct port_ref far,
                      enum mark_kind mark)
{
    const struct result *result = scene->result;
    uint32_t a = switch_graph_at(scene->graph, near);
    uint32_t b = switch_graph_at(scene->graph, far);
    if (!mark || MIN(a, b) == NONE)
        return;
    bool is_inside = far.port == NONE || a == b || result_node(result, near)->is_built_in ||
                     result_node(result, far)->is_built_in;
    if (is_inside) {
        struct scene_switch *owner = involve(scene, MIN(a, b));
        bool is_whole = fabric_is_switch_itself(result_fabric(result, near.side), near.port);
        /* What is said of a part makes the switch neither lost nor unseen. */
        if (is_whole || mark != MARK_UNSEEN)
            owner->own = MAX(owner->own, is_whole ? mark : MIN(mark, MARK_DEGRADED));
        return;
    }
    uint64_t key = result_connector_key(result, a < b ? near : far);
    uint32_t place = index_map_claim(&scene->cable_by_port, key, scene->cables.count);
    if (place == scene->cables.count)
        *ARENA_PUSH(scene->arena, scene->cables) =
            (struct scene_cable){.ends = {MIN(a, b), MAX(a, b)}};
    scene->cables.items[place].mark = MAX(scene->cables.items[place].mark, mark);
}

/* An absent adapter's links have findings of their own. Where a host seems to lack adapters or a
 * leaf, the adapter that it has is healthy. */
static bool tells_of_adapters_cable(const struct result *result, const struct finding *finding)
{
    return mark_of(result, finding) != MARK_GUESSED &&
           (class_info(finding->class)->shape != SHAPE_NODE ||
            !class_has(finding->class, TRAIT_ABSENCE));
}

static void place_finding(struct scene *scene, const struct finding *finding)
{
    const struct result *result = scene->result;
    bool is_link = finding_is_link(finding);
    scene->planes |= finding_lost_planes(result, finding);
    for (unsigned i = 0; i < (unsigned)finding->port_count + finding->now_count; i++) {
        struct port_ref ref = finding_port(finding, i);
        struct port_ref peer = {ref.side, result_port(result, ref)->peer};
        const struct node *node = result_node(result, ref);
        enum mark_kind mark = node_is_switch(node) || tells_of_adapters_cable(result, finding)
                                  ? mark_of(result, finding)
                                  : MARK_NONE;
        mark_port(scene, ref, mark);
        /* The switch's table is wrong, and its cable is healthy. */
        if (mark == MARK_MISROUTED) {
            mark_link(scene, (struct port_ref){ref.side, node->first_port},
                      (struct port_ref){ref.side, NONE}, mark);
            continue;
        }
        if (!is_link)
            mark_port(scene, peer, mark);
        if (is_link ? i == 0 : i < finding->port_count)
            mark_link(scene, ref, is_link ? finding->ports[1] : peer, mark);
    }
}

/* Places its first `limit` findings. To place one twice changes nothing. */
static void place_incident(struct scene *scene, const struct incident *incident, uint32_t limit)
{
    /* Nearly every switch has a part in churn, and none matters. */
    if (incident->result != scene->result || cause_has(incident->cause, CAUSE_IS_CHURN))
        return;
    for (uint32_t i = 0; i < MIN(incident->findings.count, limit); i++) {
        const struct finding *finding = incident->findings.items[i];
        if (scene->incident || mark_of(incident->result, finding))
            place_finding(scene, finding);
    }
}

/* Without an incident, it shows all that are of the graph's subnet. */
static void build(struct scene *scene, const struct assessment *assessment)
{
    if (scene->incident) {
        place_incident(scene, scene->incident, NONE);
    } else {
        POINTER_EACH (struct incident, incident, assessment->incidents)
            place_incident(scene, incident, 1);
        scene->leading_count = scene->switches.count;
        POINTER_EACH (struct incident, incident, assessment->incidents)
            place_incident(scene, incident, NONE);
    }
    scene->plane_words =
        arena_format(scene->arena, "without %s", phrase_planes(scene->arena, scene->planes));
    ARRAY_EACH (const struct scene_cable, cable, scene->cables) {
        if (cable->ends[1] == NONE)
            involve(scene, cable->ends[0])->host_cables.counts[cable->mark]++;
        for (int end = 0; cable->ends[1] != NONE && end < 2; end++)
            involve(scene, cable->ends[end])->switch_cables.counts[cable->mark]++;
    }
}

/* That of an incident is hidden, until the script shows it in place of the subnet's. */
static void add_scene(xmlNode *parent, struct view *view, const struct switch_graph *graph,
                      const struct incident *incident, uint32_t panels)
{
    SCOPED(arena) arena = {0};
    struct scene scene = {graph->result, graph, &arena, .incident = incident};
    build(&scene, view->assessment);
    xmlNode *section = ADD(parent, "section", "scene", NULL);
    if (incident) {
        SET(section, "data-incident", VALUE("%u", incident->rank + 1), "hidden", "", "tabindex",
            "-1");
        xmlNode *choice = ADD(section, "p", "choice", NULL);
        add_badge(ADD(choice, "span", NULL, "Chosen: "), view_level(incident), incident->title);
        add_choice(choice, "Back to the incident", "incident", incident->rank + 1);
        add_choice(choice, "Show all incidents", "map", 0);
    } else if (view->assessment->case_file->subnets.count > 1) {
        ADD(section, "h3", NULL, VALUE("Subnet %u", graph->result->subnet->number));
    }
    if (incident && !scene.switches.count) {
        ADD(section, "p", NULL,
            "This incident is not about particular switches. Its findings are listed below.");
    } else if (!incident && result_is_unobserved(graph->result)) {
        ADD(section, "p", NULL, "Only the first capture has this subnet, so it has no map.");
    } else {
        draw_map(section, &scene);
        draw_panels(section, &scene, view->verbose ? NONE : panels);
    }
    seal(section);
    index_map_release(&scene.switch_by_index);
    index_map_release(&scene.cable_by_port);
    index_map_release(&scene.mark_by_port);
}

void add_scenes(xmlNode *parent, struct view *view, shown_incidents incidents)
{
    uint32_t share = MIN(MAX(PANELS_OF_PAGE / MAX(incidents.count, 1), PANELS_MIN), PANELS_MAX);
    if (result_has_both_scans(view->assessment->main))
        add_section(parent, "map", "Map");
    ARRAY_EACH (const struct result, result, view->assessment->results) {
        if (!result_has_both_scans(result))
            continue;
        struct switch_graph graph = switch_graph_of(result, &view->arena);
        add_scene(parent, view, &graph, NULL, PANELS_MAX);
        POINTER_EACH (const struct incident, incident, incidents) {
            if (incident->result == result)
                add_scene(parent, view, &graph, incident, share);
        }
    }
}
