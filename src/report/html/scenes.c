/* The maps and front panels: those of each subnet, and hidden ones for each incident, which the
 * script shows in their place. */
#include "src/report/html/scene.h"
#include "src/report/html/sections.h"

/* The more incidents there are, the fewer panels each gets. */
enum { PANELS_MIN = 2, PANELS_MAX = 12, PANELS_OF_PAGE = 400 };

static void add_choice_bar(xmlNode *section, const struct incident *incident)
{
    xmlNode *bar = element(section, "p", "choice", NULL);
    xmlNode *title = element(bar, "span", NULL, "Chosen: ");
    add_badge(title, view_level(incident));
    add_words(title, incident->title);
    add_choice(bar, "Back to the incident", "incident", incident->rank + 1);
    add_choice(bar, "Show all incidents", "map", 0);
}

static void add_scene(xmlNode *parent, struct view *view, const struct switch_graph *graph,
                      const struct incident *incident, uint32_t panels)
{
    struct scene scene;
    scene_build(&scene, graph, view, incident);
    xmlNode *section = element(parent, "section", "scene", NULL);
    if (incident) {
        set(section, "data-incident", "%u", incident->rank + 1);
        set(section, "hidden", "hidden");
        set(section, "tabindex", "-1");
        add_choice_bar(section, incident);
    } else if (view->assessment->case_file->subnets.count > 1) {
        element(section, "h3", NULL,
                arena_format(&view->arena, "Subnet %u", graph->result->subnet->number));
    }
    if (incident && !scene.switches.count) {
        element(section, "p", NULL,
                "This incident is not about particular switches. Its findings are listed below.");
    } else if (!incident && result_is_unobserved(graph->result)) {
        element(section, "p", NULL, "Only the first capture has this subnet, so it has no map.");
    } else {
        draw_map(section, view, &scene);
        draw_panels(section, view, &scene, view->verbose ? NONE : panels);
    }
    seal(section);
    scene_release(&scene);
}

bool has_map(const struct result *result)
{
    return result_has_both_scans(result);
}

void add_scenes(xmlNode *content, struct view *view, const shown_incidents *incidents)
{
    uint32_t share = PANELS_OF_PAGE / MAX(incidents->count, 1U);
    if (has_map(view->assessment->main))
        add_section(content, "map", "Map");
    ARRAY_EACH (const struct result, result, view->assessment->results) {
        struct switch_graph graph;
        if (!has_map(result))
            continue;
        view->result = result;
        switch_graph_build(&graph, result, &view->arena);
        add_scene(content, view, &graph, NULL, PANELS_MAX);
        POINTER_EACH (const struct incident, incident, *incidents) {
            if (incident->result == result)
                add_scene(content, view, &graph, incident,
                          MIN(MAX(share, (uint32_t)PANELS_MIN), (uint32_t)PANELS_MAX));
        }
        switch_graph_release(&graph);
    }
}
