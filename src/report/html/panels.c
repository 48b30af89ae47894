/* The front panel of each affected switch, before and after: odd ports above even ones. */
#include "src/report/html/markup.h"
#include "src/wording/phrases.h"

enum {
    PANELS_MAX = 12,
    CELL = 24,
    PITCH = 27,
    MARGIN = 60,
    STRIP_HEIGHT = 62,
    STRIP_PORTS_MAX = 82
};

/* A switch with more ports than fit across the page takes several strips for each capture. */
static int strips_of(const struct node *node)
{
    return MAX((node->port_count - 2) / STRIP_PORTS_MAX + 1, 1);
}

static int columns_of(const struct node *node)
{
    return MAX((node->port_count / 2 + strips_of(node) - 1) / strips_of(node), 1);
}

static uint64_t connector_key(const struct result *result, struct port_ref ref)
{
    return port_ref_key(
        (struct port_ref){ref.side, site_connector(result_site(result, ref.side), ref.port)});
}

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

static void draw_port(xmlNode *picture, struct view *view, struct port_ref ref, uint32_t side,
                      uint32_t look)
{
    const struct result *result = view->result;
    const struct port *port = best_plane(result, ref, side);
    int number = result_port(result, ref)->number;
    const struct node *node = result_node(result, ref);
    int strip = (int)side * strips_of(node) + (number - 1) / 2 / columns_of(node);
    int x = MARGIN + (number - 1) / 2 % columns_of(node) * PITCH;
    int y = 8 + strip * STRIP_HEIGHT + (number - 1) % 2 * PITCH;
    bool is_marked = look != NONE && side + 1 == result->snapshot_count;
    enum look shown = port && port->presence != PORT_UNSEEN ? LOOK_HEALTHY : LOOK_UNOBSERVED;
    xmlNode *cell = element(picture, "g", look_class(is_marked ? look : shown), NULL);
    element(cell, "title", NULL,
            arena_format(&view->arena, "%s: %s", phrase_connector(result, &view->arena, ref),
                         port ? phrase_port_state(&view->arena, port) : "not seen"));
    add_box(cell, port && port->peer != NONE ? "port linked" : "port", x, y, CELL, CELL);
    add_label(cell, "small", x + CELL / 2, y + 17, arena_format(&view->arena, "%d", number));
    if (is_marked)
        add_symbol(cell, look, x + CELL - 2, y + 1);
}

static void draw_panel(xmlNode *parent, struct view *view, struct port_ref owner,
                       const struct index_map *looks)
{
    const struct result *result = view->result;
    const struct node *node = result_node(result, owner);
    xmlNode *figure = element(parent, "figure", NULL, NULL);
    element(figure, "figcaption", NULL, phrase_box(result, &view->arena, owner));
    xmlNode *picture = add_picture(figure, MARGIN + columns_of(node) * PITCH + 8,
                                   8 + (int)result->snapshot_count * strips_of(node) * STRIP_HEIGHT,
                                   "The switch's ports. Filled ones have a link.");
    for (uint32_t side = 0; side < result->snapshot_count; side++) {
        add_label(picture, "small left", 0, 38 + (int)side * strips_of(node) * STRIP_HEIGHT,
                  result_side_name(result, side));
        for (uint32_t port = node->first_port + 1; port < node->first_port + node->port_count;
             port++) {
            struct port_ref ref = {owner.side, port};
            draw_port(picture, view, ref, side, index_map_get(looks, connector_key(result, ref)));
        }
    }
}

void draw_panels(xmlNode *parent, struct view *view, const char *heading)
{
    const struct result *result = view->result;
    struct index_map looks = {0};
    struct index_map listed = {0};
    ARRAY(struct port_ref) switches = {0};
    ARRAY_EACH (struct incident *const, incident, view->assessment->incidents) {
        if ((*incident)->result != result)
            continue;
        ARRAY_EACH (const uint32_t, index, (*incident)->findings) {
            const struct finding *finding = &result->findings.items[*index];
            for (unsigned end = 0; end < finding->port_count && look_of(finding); end++) {
                struct port_ref ref = finding->ports[end];
                index_map_claim(&looks, connector_key(result, ref), look_of(finding));
                ref = result_box(result, ref);
                const struct node *node = result_node(result, ref);
                if (node_is_switch(node) &&
                    index_map_claim(&listed, (uintptr_t)node, switches.count) == switches.count)
                    *ARRAY_PUSH(switches) = ref;
            }
        }
    }
    if (switches.count)
        element(parent, "h2", NULL, heading);
    uint32_t shown = view->verbose ? switches.count : MIN(switches.count, (uint32_t)PANELS_MAX);
    for (uint32_t i = 0; i < shown; i++)
        draw_panel(parent, view, switches.items[i], &looks);
    if (shown < switches.count)
        element(parent, "p", "quiet",
                arena_format(&view->arena, "And %s, which the incidents name.",
                             counted(&view->arena, switches.count - shown, "more switch")));
    free(switches.items);
    index_map_release(&looks);
    index_map_release(&listed);
}
