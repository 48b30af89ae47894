/* The maps and front panels: those of each subnet, and hidden ones for each incident, which the
 * script shows in their place. */
#include "src/report/html/scene.h"

/* The more incidents there are, the fewer panels each gets. */
enum { PANELS_MIN = 2, PANELS_MAX = 12, PANELS_OF_PAGE = 400 };

static void add_scene(struct strbuf *html, struct view *view, const struct switch_graph *graph,
                      const struct incident *incident, uint32_t panels)
{
    struct scene scene;
    scene_build(&scene, graph, view, incident);
    if (incident) {
        markup(html,
               "<section class='scene' data-incident='%u' hidden tabindex='-1'>"
               "<p class='choice'><span>Chosen: ",
               incident->rank + 1);
        add_badge(html, view_level(incident), incident->title);
        markup(html, "</span>");
        add_choice(html, "Back to the incident", "incident", incident->rank + 1);
        add_choice(html, "Show all incidents", "map", 0);
        markup(html, "</p>");
    } else {
        markup(html, "<section class='scene'>");
        if (view->assessment->case_file->subnets.count > 1)
            markup(html, "<h3>Subnet %u</h3>", graph->result->subnet->number);
    }
    if (incident && !scene.switches.count) {
        markup(html, "<p>This incident is not about particular switches. Its findings are listed "
                     "below.</p>");
    } else if (!incident && result_is_unobserved(graph->result)) {
        markup(html, "<p>Only the first capture has this subnet, so it has no map.</p>");
    } else {
        draw_map(html, &scene);
        draw_panels(html, view, &scene, view->verbose ? NONE : panels);
    }
    markup(html, "</section>");
    scene_release(&scene);
}

void add_scenes(struct strbuf *html, struct view *view, shown_incidents incidents)
{
    uint32_t share = PANELS_OF_PAGE / MAX(incidents.count, 1U);
    if (result_has_both_scans(view->assessment->main))
        markup(html, "<h2 id='map'>Map</h2>");
    ARRAY_EACH (const struct result, result, view->assessment->results) {
        if (!result_has_both_scans(result))
            continue;
        view->result = result;
        struct switch_graph graph = switch_graph_of(result, &view->arena);
        add_scene(html, view, &graph, NULL, PANELS_MAX);
        POINTER_EACH (const struct incident, incident, incidents) {
            if (incident->result == result)
                add_scene(html, view, &graph, incident,
                          MIN(MAX(share, (uint32_t)PANELS_MIN), (uint32_t)PANELS_MAX));
        }
    }
}
