/* The topology by tier, with hosts counted under their leaves. The switches of a large tier that
 * no finding touches fold into one box. */
#include "src/report/html/map.h"

static void draw_strip(const struct map *map, xmlNode *picture, const struct tier_row *row,
                       const struct box *box, unsigned index)
{
    const struct strip *strip = &box->strips[index];
    int y = box->y + name_height(box) + (index ? strip_height(box->strips) : 0) + 3;
    xmlNode *part =
        add_part(picture, mark_look(strip->mark), box->is_involved && map->scene->incident);
    add_box(part, "hosts", box->x - row->box_width / 2, y, row->box_width, strip_height(strip) - 3);
    for (unsigned i = 0; i < strip->line_count; i++)
        add_label(part, "small", box->x, y + (int)(i + 1) * STRIP_LINE, strip->lines[i]);
    add_symbol(part, mark_look(strip->mark), box->x + row->box_width / 2 - 2, y + 8);
}

static void draw_box(const struct map *map, xmlNode *picture, const struct tier_row *row,
                     const struct box *box)
{
    xmlNode *part =
        add_part(picture, mark_look(box->mark), box->is_involved && map->scene->incident);
    if (box->shown) {
        const struct node *node = result_node(map->scene->graph->result, box->shown->ref);
        element(part, "title", NULL,
                arena_format(map->arena, "%s, " GUID_FORMAT "%s%s", node->name, node->guid,
                             box->mark ? ": " : "",
                             box->mark ? mark_word(map->scene, box->mark) : ""));
    }
    add_box(part, box->shown ? "switch" : "switch fold", box->x - row->box_width / 2, box->y,
            row->box_width, name_height(box));
    for (uint32_t i = 0; i < box->name_lines.count; i++)
        add_label(part, "name", box->x, box->y + BOX_PADDING + (int)(i + 1) * NAME_LINE - 3,
                  box->name_lines.items[i]);
    add_symbol(part, mark_look(box->mark), box->x + row->box_width / 2 - 2, box->y);
    for (unsigned i = 0; i < COUNT_OF(box->strips); i++) {
        if (box->strips[i].line_count)
            draw_strip(map, picture, row, box, i);
    }
}

static void draw_frame(const struct map *map, xmlNode *picture, unsigned tier)
{
    static const char *const names[TIERS] = {"Leaves", "Spines", "Cores", "Tier 4", "Higher tiers"};
    const struct tier_row *row = &map->rows[tier];
    add_box(picture, "frame", MAP_MARGIN, row->top, map->width - 2 * MAP_MARGIN,
            row->bottom - row->top);
    add_label(picture, "small left", 2 * MAP_MARGIN, row->top + 16,
              arena_format(map->arena, "%s: %s. A line to this frame stands for their cables.",
                           names[tier],
                           counted(map->arena, map->scene->graph->tiers[tier].count, "switch")));
}

void draw_map(xmlNode *parent, struct view *view, const struct scene *scene)
{
    if (!scene->graph->switches.count) {
        element(parent, "p", "quiet", "There is no switch to draw.");
        return;
    }
    struct map map;
    map_lay_out(&map, &view->arena, scene);
    xmlNode *picture =
        add_picture(parent, map.width, map.height,
                    "The switches by tier. The incidents above say the same in words.");
    set(picture, "class", "map");
    map_draw_cables(&map, picture);
    for (unsigned tier = TIERS; tier-- > 0;) {
        if (map.rows[tier].is_framed)
            draw_frame(&map, picture, tier);
        ARRAY_EACH (const struct box, box, map.rows[tier].boxes)
            draw_box(&map, picture, &map.rows[tier], box);
    }
    add_legend(parent, scene->incident ? "no fault of this incident" : "no fault found");
    if (map.folded_affected)
        element(parent, "p", "quiet",
                arena_format(&view->arena,
                             "This map has no room to name %s. The map of an incident names all of "
                             "its switches.",
                             counted(&view->arena, map.folded_affected, "more affected switch")));
    map_release(&map);
}
