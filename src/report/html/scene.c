#include "src/report/html/scene.h"

#include "src/analysis/finding.h"
#include "src/wording/phrases.h"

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

const char *marks_phrase(const struct scene *scene, struct arena *arena, const struct marks *marks,
                         enum mark_kind mark, uint32_t total)
{
    uint32_t count = marks->counts[mark];
    if (mark == MARK_EXCHANGED)
        return counted(arena, count, "new adapter");
    /* The total lacks a cable that was plugged in elsewhere since BEFORE. */
    return count > total ? arena_format(arena, "%u %s", count, mark_word(scene, mark))
                         : arena_format(arena, "%u of %u %s", count, total, mark_word(scene, mark));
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
    uint32_t mark =
        index_map_get(&scene->mark_by_port, result_connector_key(scene->graph->result, ref));
    return mark == NONE ? MARK_NONE : mark;
}

static struct scene_switch *involve(struct scene *scene, uint32_t index)
{
    uint32_t place = index_map_claim(&scene->switch_by_index, index, scene->switches.count);
    if (place == scene->switches.count)
        ARRAY_PUSH(scene->switches)->index = index;
    return &scene->switches.items[place];
}

static void mark_port(struct scene *scene, struct port_ref ref, enum mark_kind mark)
{
    uint32_t index = switch_graph_at(scene->graph, ref);
    if (index == NONE)
        return;
    struct scene_switch *owner = involve(scene, index);
    enum mark_kind known = scene_port_mark(scene, ref);
    if (mark <= known ||
        fabric_is_switch_itself(result_fabric(scene->graph->result, ref.side), ref.port))
        return;
    owner->marked_ports += !known;
    index_map_set(&scene->mark_by_port, result_connector_key(scene->graph->result, ref), mark);
}

/* Marks the link between two ports, or the switch itself where that leads nowhere else. */
static void mark_link(struct scene *scene, struct port_ref near, struct port_ref far,
                      enum mark_kind mark)
{
    const struct result *result = scene->graph->result;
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
    uint32_t place = index_map_claim(&scene->cable_by_port,
                                     result_connector_key(scene->graph->result, a < b ? near : far),
                                     scene->cables.count);
    if (place == scene->cables.count)
        *ARRAY_PUSH(scene->cables) = (struct scene_cable){.ends = {MIN(a, b), MAX(a, b)}};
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
    const struct result *result = scene->graph->result;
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
    if (incident->result != scene->graph->result || cause_has(incident->cause, CAUSE_IS_CHURN))
        return;
    for (uint32_t i = 0; i < MIN(incident->findings.count, limit); i++) {
        const struct finding *finding = incident->findings.items[i];
        if (scene->incident || mark_of(incident->result, finding))
            place_finding(scene, finding);
    }
}

static void place_subnet(struct scene *scene, const struct assessment *assessment)
{
    POINTER_EACH (struct incident, incident, assessment->incidents)
        place_incident(scene, incident, 1);
    scene->leading_count = scene->switches.count;
    POINTER_EACH (struct incident, incident, assessment->incidents)
        place_incident(scene, incident, NONE);
}

void scene_build(struct scene *scene, const struct switch_graph *graph, struct view *view,
                 const struct incident *incident)
{
    *scene = (struct scene){.graph = graph, .incident = incident};
    if (incident)
        place_incident(scene, incident, NONE);
    else
        place_subnet(scene, view->assessment);
    scene->plane_words =
        view_format(view, "without %s", phrase_planes(&view->arena, scene->planes));
    ARRAY_EACH (const struct scene_cable, cable, scene->cables) {
        if (cable->ends[1] == NONE) {
            involve(scene, cable->ends[0])->host_cables.counts[cable->mark]++;
            continue;
        }
        for (int end = 0; end < 2; end++)
            involve(scene, cable->ends[end])->switch_cables.counts[cable->mark]++;
    }
}

void scene_release(struct scene *scene)
{
    free(scene->switches.items);
    free(scene->cables.items);
    index_map_release(&scene->switch_by_index);
    index_map_release(&scene->cable_by_port);
    index_map_release(&scene->mark_by_port);
}
