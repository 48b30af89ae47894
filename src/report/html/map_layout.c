/* Which switches get a box of their own, what it says, and where it stands. */
#include "src/report/html/map.h"

enum {
    WIDTH_MIN = 640,
    WIDTH_MAX = 1100,
    BOX_WIDTH_MIN = 122,
    BOX_GAP = 12,
    FRAME_HEADING = 26,
    NAME_COLUMNS = 32,
    COLUMN_TENTHS = 73, /* of a pixel: the width of a character of a name */
    SMALL_FABRIC = 40,
    SMALL_TIER = 4,
    OVERVIEW_BOXES_OF_TIER = 32,
};

/* A long name takes several lines. It is never cut: names often differ only at their ends. */
static void wrap_name(struct map *map, struct tier_row *row, struct box *box)
{
    for (const char *start = box->name, *at = start; *at; start = at) {
        int columns = 0;
        /* Outside ASCII, a character may be twice as wide. */
        for (; *at && (columns < NAME_COLUMNS || ((uint8_t)*at & 0xc0) == 0x80); at++)
            columns += (uint8_t)*at < 0x80 ? 1 : 2 * ((uint8_t)*at >= 0xc0);
        int width = columns * COLUMN_TENTHS / 10 + 3 * BOX_PADDING;
        row->box_width = MAX(MAX(row->box_width, width), BOX_WIDTH_MIN);
        *ARENA_PUSH(map->arena, box->name_lines) =
            arena_text(map->arena, start, (size_t)(at - start));
    }
}

static struct strip make_strip(struct map *map, const char *heading, const struct marks *marks,
                               uint32_t total)
{
    struct strip strip = {.mark = marks_worst(marks)};
    if (strip.mark)
        strip.lines[strip.line_count++] = heading;
    for (enum mark_kind mark = strip.mark; mark; mark--) {
        if (marks->counts[mark])
            strip.lines[strip.line_count++] = marks_phrase(map->scene, marks, mark, total);
    }
    return strip;
}

static void add_own_box(struct map *map, const struct scene_switch *state, bool is_involved)
{
    const struct graph_switch *shown = &map->scene->graph->switches.items[state->index];
    struct tier_row *row = &map->rows[shown->tier];
    index_map_set(&map->box_by_switch, state->index, row->boxes.count);
    struct box *box = ARENA_PUSH(map->arena, row->boxes);
    *box = (struct box){
        .shown = shown, .name = shown->name, .mark = state->own, .is_involved = is_involved};
    if (state->own != MARK_LOST && state->own != MARK_UNSEEN)
        box->strips[0] =
            make_strip(map, "switch cables", &state->switch_cables, shown->neighbours.count);
    box->strips[1] = make_strip(map, "host cables", &state->host_cables, shown->host_cables);
    struct strip *hosts = &box->strips[1];
    /* Where no line below gives the total, the heading does. */
    if (shown->host_cables && (!hosts->mark || hosts->mark == MARK_EXCHANGED)) {
        hosts->lines[0] = counted(map->arena, shown->host_cables, "host cable");
        hosts->line_count = MAX(hosts->line_count, 1U);
    }
}

/* An incident's map names all of its switches. That of the whole subnet has room for some, and
 * takes first the leading ones, and those that are faulty themselves. */
static void add_involved(struct map *map)
{
    const struct scene *scene = map->scene;
    for (int is_preferred = 1; is_preferred >= 0; is_preferred--) {
        ARRAY_EACH (const struct scene_switch, state, scene->switches) {
            unsigned tier = scene->graph->switches.items[state->index].tier;
            bool is_leading = state < scene->switches.items + scene->leading_count;
            if ((is_leading || state->own) != is_preferred)
                continue;
            if (scene->incident || scene->graph->switches.count <= SMALL_FABRIC ||
                map->rows[tier].boxes.count < OVERVIEW_BOXES_OF_TIER)
                add_own_box(map, state, true);
        }
    }
}

static int compare_names(const void *left, const void *right)
{
    return strverscmp(((const struct box *)left)->name, ((const struct box *)right)->name);
}

/* A fold must not pass for healthy where it holds faulty switches. */
static void add_fold(struct map *map, unsigned tier)
{
    struct tier_row *row = &map->rows[tier];
    struct marks marks = {0};
    ARRAY_EACH (const struct scene_switch, state, map->scene->switches) {
        /* An exchanged switch must not be counted as a "new adapter". */
        if (map->scene->graph->switches.items[state->index].tier == tier &&
            !index_map_has(&map->box_by_switch, state->index)) {
            marks.counts[state->own == MARK_EXCHANGED ? MARK_MOVED : state->own]++;
            map->folded_affected++;
        }
    }
    struct box *fold = ARENA_PUSH(map->arena, row->boxes);
    fold->name = counted(map->arena, row->folded, row->boxes.count > 1 ? "more switch" : "switch");
    fold->strips[0] = make_strip(map, "switches", &marks, row->folded);
    const char *count = arena_format(map->arena, "%u with", marks.counts[MARK_NONE]);
    if (marks.counts[MARK_NONE])
        fold->strips[1] = (struct strip){{count, "affected cables"}, .line_count = 2};
}

static void fill_row(struct map *map, unsigned tier)
{
    const struct switch_graph *graph = map->scene->graph;
    const index_array *members = &graph->tiers[tier];
    struct tier_row *row = &map->rows[tier];
    bool is_unfolded = members->count <= SMALL_TIER || members->count == row->boxes.count + 1 ||
                       (!map->scene->incident && graph->switches.count <= SMALL_FABRIC);
    for (uint32_t i = 0; is_unfolded && i < members->count; i++) {
        uint32_t place = index_map_get(&map->scene->switch_by_index, members->items[i]);
        struct scene_switch untouched = {.index = members->items[i]};
        bool is_involved = place != NONE;
        if (!index_map_has(&map->box_by_switch, members->items[i]))
            add_own_box(map, is_involved ? &map->scene->switches.items[place] : &untouched,
                        is_involved);
    }
    ARRAY_SORT(row->boxes, compare_names);
    ARRAY_EACH (const struct box, box, row->boxes)
        index_map_set(&map->box_by_switch, (uint64_t)(box->shown - graph->switches.items),
                      (uint32_t)(box - row->boxes.items));
    row->folded = members->count - row->boxes.count;
    if (row->folded)
        add_fold(map, tier);
    ARRAY_EACH (struct box, box, row->boxes)
        wrap_name(map, row, box);
}

static void place_row(struct map *map, struct tier_row *row, int top)
{
    int left = MAP_MARGIN + (row->is_framed ? BOX_GAP / 2 : 0);
    int room = map->width - 2 * left;
    int columns = row->is_framed ? room / (row->box_width + BOX_GAP) : (int)row->boxes.count;
    int y = top + (row->is_framed ? FRAME_HEADING : 0);
    row->top = top;
    for (uint32_t i = 0; i < row->boxes.count; i++) {
        struct box *box = &row->boxes.items[i];
        int column = (int)i % columns;
        y = i && !column ? row->bottom + BOX_GAP : y;
        box->x = left + (2 * column + 1) * room / (2 * columns);
        box->y = y;
        /* Without a frame, the lines themselves show whose cables are faulty. */
        if (!map->has_frame && box->shown)
            box->strips[0].line_count = 0;
        box->height =
            name_height(box) + strip_height(&box->strips[0]) + strip_height(&box->strips[1]);
        row->bottom = MAX(row->bottom, y + box->height);
    }
    row->bottom += row->is_framed ? BOX_GAP : 0;
}

struct map map_lay_out(const struct scene *scene)
{
    struct map map = {.arena = scene->arena, .scene = scene, .width = WIDTH_MIN};
    add_involved(&map);
    for (unsigned tier = 0; tier < TIERS; tier++) {
        struct tier_row *row = &map.rows[tier];
        fill_row(&map, tier);
        int width = (int)row->boxes.count * (row->box_width + BOX_GAP) + 2 * MAP_MARGIN;
        row->is_framed = width > WIDTH_MAX;
        map.has_frame |= row->is_framed;
        map.width = MIN(MAX(map.width, width), WIDTH_MAX);
    }
    for (unsigned tier = TIERS; tier-- > 0;) {
        if (!map.rows[tier].boxes.count)
            continue;
        bool has_arcs = scene->graph->cables_between[tier][tier];
        int first_top = has_arcs ? TIER_GAP / 2 : MAP_MARGIN;
        place_row(&map, &map.rows[tier], map.height ? map.height + TIER_GAP : first_top);
        map.height = map.rows[tier].bottom;
    }
    map.height += MAP_MARGIN;
    return map;
}
