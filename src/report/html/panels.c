/* The front panel of each affected switch, before and after: odd ports above even ones. A page may
 * have hundreds, so a port is one short element, and the style sheet places it. */
#include "src/report/html/scene.h"
#include "src/wording/grammar.h"
#include "src/wording/phrases.h"

enum { STRIP_PORTS_MAX = 72, PORTS_NAMED = 6 };

/* An XDR port is drawn as linked if any of its planes is. May be NULL. */
static const struct port *best_plane(const struct result *result, struct port_ref ref,
                                     uint32_t side)
{
    const struct port *best = NULL;
    uint32_t planes[PLANES_MAX];
    for (unsigned count = site_planes_of_connector(result_site(result, ref.side), ref.port, planes);
         count-- > 0;) {
        const struct port *port =
            result_port_on(result, (struct port_ref){ref.side, planes[count]}, side);
        best = port && (!best || port->peer != NONE) ? port : best;
    }
    return best;
}

static void draw_port(xmlNode *parent, const struct scene *scene, struct port_ref ref,
                      uint32_t side)
{
    enum mark_kind mark = side == AFTER ? scene_port_mark(scene, ref) : MARK_NONE;
    const struct result *result = scene->result;
    const struct port *port = best_plane(result, ref, side);
    const char *label = phrase_face(result, scene->arena, ref);
    bool is_seen = port && port->presence != PORT_UNSEEN;
    enum look look = mark || is_seen ? mark_look(mark) : LOOK_UNOBSERVED;
    const char *state = port ? phrase_port_state(scene->arena, port) : "not seen";
    ADD(parent, port && port->peer != NONE ? "b" : "i", look ? look_class(look) : NULL,
        VALUE("%u", result_port(result, ref)->number), "data-mark",
        mark ? mark_word(scene, mark) : NULL, "title",
        phrase_joined(scene->arena, label, ": ", state));
}

/* "port 39 (1/20/1) lost", for a reader who cannot point at a port. */
static void name_ports(xmlNode *parent, const struct scene *scene, struct port_ref owner)
{
    const struct node *node = result_node(scene->result, owner);
    for (uint32_t number = 1, named = 0; number < node->port_count; number++) {
        struct port_ref ref = {owner.side, node->first_port + number};
        enum mark_kind mark = scene_port_mark(scene, ref);
        if (mark)
            add_words(parent,
                      arena_format(scene->arena, "%s%s%s %s", named++ ? "," : "",
                                   phrase_named_port(scene->arena, "",
                                                     result_port_number(scene->result, ref),
                                                     phrase_face(scene->result, scene->arena, ref)),
                                   mark == MARK_EXCHANGED ? ": adapter" : "",
                                   mark_word(scene, mark)));
    }
}

static void draw_panel(xmlNode *parent, const struct scene *scene, const struct scene_switch *state)
{
    const struct result *result = scene->result;
    const struct graph_switch *shown = &scene->graph->switches.items[state->index];
    const struct node *node = result_node(result, shown->ref);
    xmlNode *figure = ADD(parent, "figure", "panel", NULL);
    xmlNode *caption = ADD(figure, "figcaption", NULL, NULL);
    ADD(caption, "b", NULL, shown->name);
    xmlNode *names = ADD(caption, "span", "quiet", NULL);
    if (state->marked_ports <= PORTS_NAMED)
        name_ports(names, scene, shown->ref);
    xmlNode *picture = ADD(figure, "div", "picture", NULL);
    for (uint32_t side = result_first_side(result); side <= AFTER; side++) {
        const char *heading = result->is_diff ? result_side_name(result, side) : NULL;
        for (uint32_t number = 1; number < node->port_count; number++) {
            /* A last odd port, such as that of the aggregation node, gets no strip of its own. */
            if (number == 1 || (number % STRIP_PORTS_MAX == 1 && number + 1 < node->port_count))
                ADD(ADD(picture, "div", "ports", NULL), "span", NULL, number == 1 ? heading : NULL);
            draw_port(picture->last, scene,
                      (struct port_ref){shown->ref.side, node->first_port + number}, side);
        }
    }
    seal(figure);
}

static int compare_harm(const void *left, const void *right)
{
    const struct scene_switch *a = *(const struct scene_switch *const *)left;
    const struct scene_switch *b = *(const struct scene_switch *const *)right;
    int order =
        a->own != b->own ? COMPARE(b->own, a->own) : COMPARE(b->marked_ports, a->marked_ports);
    return order ? order : COMPARE(a, b);
}

void draw_panels(xmlNode *parent, const struct scene *scene, uint32_t limit)
{
    ARRAY(const struct scene_switch *) order = {0};
    ARRAY_EACH (const struct scene_switch, state, scene->switches) {
        if (state->marked_ports || state->own)
            *ARENA_PUSH(scene->arena, order) = state;
    }
    if (!order.count)
        return;
    if (scene->incident)
        ARRAY_SORT(order, compare_harm);
    const char *sides = "\"before\" and \"after\" are the same ports in the two captures. ";
    ADD(parent, "h3", NULL, "Front panels");
    add_aside(
        parent,
        "Each square is a port, with the number that the "
        "InfiniBand tools give it. A filled port has a link, an empty one has none, and a "
        "dotted one was not seen. %sThe marks are those of the map. A last odd port, such as 41 "
        "or 65, is inside the switch.",
        scene->result->is_diff ? sides : "");
    xmlNode *panels = ADD(parent, "div", "panels", NULL);
    for (uint32_t i = 0; i < MIN(order.count, limit); i++)
        draw_panel(panels, scene, order.items[i]);
    if (order.count > limit)
        add_aside(parent, "This leaves out %s.",
                  counted(scene->arena, order.count - limit, "more panel"));
}
