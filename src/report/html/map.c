/* The topology by tier, with hosts counted under their leaves. The switches of a large tier that
 * no finding touches fold into one box. */
#include "src/report/html/map.h"

void map_begin_part(const struct map *map, struct strbuf *svg, enum mark_kind mark,
                    bool is_involved)
{
    markup(svg, "<g class='part %s%s'>", look_class(mark_look(mark)),
           is_involved && map->scene->incident ? " chosen" : "");
}

static void draw_strip(const struct map *map, struct strbuf *svg, const struct tier_row *row,
                       const struct box *box, unsigned index)
{
    const struct strip *strip = &box->strips[index];
    int y = box->y + name_height(box) + (index ? strip_height(box->strips) : 0) + 3;
    map_begin_part(map, svg, strip->mark, box->is_involved);
    add_box(svg, "hosts", box->x - row->box_width / 2, y, row->box_width, strip_height(strip) - 3);
    for (unsigned i = 0; i < strip->line_count; i++)
        add_label(svg, "small", box->x, y + (int)(i + 1) * STRIP_LINE, strip->lines[i]);
    add_symbol(svg, mark_look(strip->mark), box->x + row->box_width / 2 - 2, y + 8);
    markup(svg, "</g>");
}

static void draw_box(const struct map *map, struct strbuf *svg, const struct tier_row *row,
                     const struct box *box)
{
    map_begin_part(map, svg, box->mark, box->is_involved);
    if (box->shown) {
        const struct node *node = result_node(map->scene->graph->result, box->shown->ref);
        markup(svg, box->mark ? "<title>%s, %s: %s</title>" : "<title>%s, %s</title>", node->name,
               guid_digits(map->arena, node->guid), mark_word(map->scene, box->mark));
    }
    add_box(svg, box->shown ? "switch" : "switch fold", box->x - row->box_width / 2, box->y,
            row->box_width, name_height(box));
    for (uint32_t i = 0; i < box->name_lines.count; i++)
        add_label(svg, "name", box->x, box->y + BOX_PADDING + (int)(i + 1) * NAME_LINE - 3,
                  box->name_lines.items[i]);
    add_symbol(svg, mark_look(box->mark), box->x + row->box_width / 2 - 2, box->y);
    markup(svg, "</g>");
    for (unsigned i = 0; i < COUNT_OF(box->strips); i++) {
        if (box->strips[i].line_count)
            draw_strip(map, svg, row, box, i);
    }
}

static void draw_frame(const struct map *map, struct strbuf *svg, unsigned tier)
{
    static const char *const names[TIERS] = {"Leaves", "Spines", "Cores", "Tier 4", "Higher tiers"};
    const struct tier_row *row = &map->rows[tier];
    add_box(svg, "frame", MAP_MARGIN, row->top, map->width - 2 * MAP_MARGIN,
            row->bottom - row->top);
    add_label(svg, "small left", 2 * MAP_MARGIN, row->top + 16,
              arena_format(map->arena, "%s: %s. A line to this frame stands for their cables.",
                           names[tier],
                           counted(map->arena, map->scene->graph->tiers[tier].count, "switch")));
}

/* `unmarked` says what a plain line stands for. */
static void add_legend(struct strbuf *html, const char *unmarked)
{
    static const char *const words[LOOK_COUNT] = {NULL, "not seen",
                                                  "misplaced, exchanged or misrouted",
                                                  "degraded, suspect or short of a plane", "lost"};
    markup(html, "<p class='legend'>");
    for (enum look look = 0; look < LOOK_COUNT; look++) {
        markup(html, "<span><svg class='%s'><path class='cable many' d='M0 8h44'/>",
               look_class(look));
        add_symbol(html, look, 22, 8);
        markup(html, "</svg>%s</span>", look ? words[look] : unmarked);
    }
    markup(html, "</p>");
}

void draw_map(struct strbuf *html, const struct scene *scene)
{
    if (!scene->graph->switches.count) {
        markup(html, "<p class='quiet'>There is no switch to draw.</p>");
        return;
    }
    struct arena arena = {0};
    struct map map;
    map_lay_out(&map, &arena, scene);
    begin_picture(html, "map", map.width, map.height,
                  "The switches by tier. The incidents above say the same in words.");
    map_draw_cables(&map, html);
    for (unsigned tier = TIERS; tier-- > 0;) {
        if (map.rows[tier].is_framed)
            draw_frame(&map, html, tier);
        ARRAY_EACH (const struct box, box, map.rows[tier].boxes)
            draw_box(&map, html, &map.rows[tier], box);
    }
    markup(html, "</svg></span>");
    add_legend(html, scene->incident ? "no fault of this incident" : "no fault found");
    if (map.folded_affected)
        markup(
            html,
            "<p class='quiet'>This map has no room to name %s. The map of an incident names all of "
            "its switches.</p>",
            counted(&arena, map.folded_affected, "more affected switch"));
    index_map_release(&map.box_by_switch);
    arena_release(&arena);
}
