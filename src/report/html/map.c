/* The topology by tier, with hosts counted under their leaves. The switches of a large tier that
 * no finding touches fold into one box. Parallel cables are bundled, and keep to the gaps between
 * the rows. */
#include "src/report/html/map.h"

enum { SYMBOL_RISE = 24, ARC_RISE = 30, LOOP_WIDTH = 60, EDGE = 10 };

/* Where cables end: at a box of a row, or at the row's frame. */
struct station {
    uint32_t tier, box;
};

struct bundle {
    struct station lower, upper;
    uint32_t cables;
    struct marks marks;
};

struct bundles {
    ARRAY(struct bundle) list;
    struct index_map by_stations;
};

static struct station fold_station(const struct map *map, unsigned tier)
{
    return (struct station){tier, map->rows[tier].is_framed ? 0 : map->rows[tier].boxes.count - 1};
}

static struct station station_of(const struct map *map, uint32_t index)
{
    unsigned tier = map->scene->graph->switches.items[index].tier;
    uint32_t box = index_map_get(&map->box_by_switch, index);
    return box == NONE || map->rows[tier].is_framed ? fold_station(map, tier)
                                                    : (struct station){tier, box};
}

static struct bundle *bundle_between(struct bundles *bundles, struct station a, struct station b)
{
    if (a.tier > b.tier || (a.tier == b.tier && a.box > b.box))
        return bundle_between(bundles, b, a);
    uint64_t key = (uint64_t)(a.tier << 16 | a.box) << 32 | b.tier << 16 | b.box;
    uint32_t index = index_map_claim(&bundles->by_stations, key, bundles->list.count);
    if (index == bundles->list.count)
        *ARRAY_PUSH(bundles->list) = (struct bundle){.lower = a, .upper = b};
    return &bundles->list.items[index];
}

/* The cables between folds are those that no box accounts for. */
static void count_cables(const struct map *map, struct bundles *bundles)
{
    const struct switch_graph *graph = map->scene->graph;
    uint32_t rest[TIERS][TIERS];
    memcpy(rest, graph->cables_between, sizeof rest);
    for (unsigned tier = 0; tier < TIERS; tier++) {
        const struct tier_row *row = &map->rows[tier];
        for (uint32_t i = 0; i < row->boxes.count - !!row->folded; i++) {
            uint32_t near = (uint32_t)(row->boxes.items[i].shown - graph->switches.items);
            ARRAY_EACH (const uint32_t, far, row->boxes.items[i].shown->neighbours) {
                unsigned far_tier = graph->switches.items[*far].tier;
                if (*far < near && index_map_has(&map->box_by_switch, *far))
                    continue;
                bundle_between(bundles, station_of(map, near), station_of(map, *far))->cables++;
                rest[MIN(tier, far_tier)][MAX(tier, far_tier)]--;
            }
        }
    }
    for (unsigned lower = 0; lower < TIERS; lower++) {
        for (unsigned upper = lower; upper < TIERS; upper++) {
            if (rest[lower][upper])
                bundle_between(bundles, fold_station(map, lower), fold_station(map, upper))
                    ->cables += rest[lower][upper];
        }
    }
}

struct point {
    int x, y;
};

/* At a frame, a cable ends right above or below its other end. */
static int station_x(const struct map *map, struct station own, struct station other)
{
    struct station at = map->rows[own.tier].is_framed ? other : own;
    return map->rows[at.tier].is_framed ? map->width / 2 : map->rows[at.tier].boxes.items[at.box].x;
}

/* Within a row, over its boxes. Returns the place for the symbol. */
static struct point route_arc(const struct map *map, const struct bundle *bundle, const char **path)
{
    const struct tier_row *row = &map->rows[bundle->lower.tier];
    int from = station_x(map, bundle->lower, bundle->upper);
    int to = station_x(map, bundle->upper, bundle->lower);
    if (from == to) {
        from = row->is_framed ? map->width / 4 : from - LOOP_WIDTH * 3 / 4;
        to = from + LOOP_WIDTH / 2;
    }
    *path = arena_format(map->arena, "M%d %dC%d %d %d %d %d %d", from, row->top, from,
                         row->top - ARC_RISE, to, row->top - ARC_RISE, to, row->top);
    return (struct point){(from + to) / 2, row->top - ARC_RISE * 3 / 4};
}

static struct point route(const struct map *map, const struct bundle *bundle, const char **path)
{
    const struct tier_row *lower = &map->rows[bundle->lower.tier];
    const struct tier_row *upper = &map->rows[bundle->upper.tier];
    if (lower == upper)
        return route_arc(map, bundle, path);
    const struct box *box = &upper->boxes.items[bundle->upper.box];
    struct point from = {station_x(map, bundle->upper, bundle->lower),
                         upper->is_framed ? upper->bottom : box->y + box->height};
    struct point to = {station_x(map, bundle->lower, bundle->upper), lower->top};
    const struct tier_row *next = lower + 1;
    while (!next->boxes.count)
        next++;
    if (next != upper) { /* It goes round the rows between. */
        int side = map->width - MAP_MARGIN / 2;
        int aside = LOOP_WIDTH * 3 / 4;
        *path = arena_format(map->arena, "M%d %dV%dH%dV%dH%dV%d", from.x + aside, from.y,
                             upper->bottom + EDGE, side, to.y - EDGE, to.x + aside, to.y);
        return (struct point){to.x + aside, to.y - EDGE};
    }
    /* It leaves its row straight down, since a neighbour's box may be taller. */
    *path = arena_format(map->arena, "M%d %dV%dL%d %d", from.x, from.y, upper->bottom, to.x, to.y);
    /* Off the middle, where crossing cables would put their symbols on each other. */
    return (struct point){to.x + (from.x - to.x) * SYMBOL_RISE / TIER_GAP, to.y - SYMBOL_RISE};
}

/* A group of shapes with one look. `is_involved` in what the scene shows. */
static xmlNode *add_part(const struct map *map, xmlNode *svg, enum mark_kind mark, bool is_involved)
{
    bool is_chosen = is_involved && map->scene->incident;
    return ADD(svg, "g",
               VALUE("part %s%s", look_class(mark_look(mark)), is_chosen ? " chosen" : ""), NULL);
}

static void draw_bundle(const struct map *map, xmlNode *svg, const struct bundle *bundle)
{
    enum mark_kind worst = marks_worst(&bundle->marks);
    struct strbuf tip = {0};
    strbuf_add_count(&tip, bundle->cables, "cable");
    for (enum mark_kind mark = worst; mark; mark--) {
        if (bundle->marks.counts[mark])
            strbuf_format(&tip, ", %u %s", bundle->marks.counts[mark], mark_word(map->scene, mark));
    }
    const char *text = strbuf_finish(&tip, map->arena);
    const char *path = NULL;
    struct point at = route(map, bundle, &path);
    xmlNode *part = add_part(map, svg, worst, worst != MARK_NONE);
    ADD(part, "title", NULL, text);
    ADD(part, "path", bundle->cables > 1 ? "cable many" : "cable", NULL, "d", path);
    add_symbol(part, mark_look(worst), at.x, at.y);
    /* Cables to a frame do not cross, which leaves room for words. */
    bool is_framed[] = {map->rows[bundle->lower.tier].is_framed,
                        map->rows[bundle->upper.tier].is_framed};
    if (is_framed[0] && is_framed[1])
        add_label(part, "small left haloed", at.x + EDGE, at.y + 4, text);
    else if (worst && (is_framed[0] || is_framed[1] || worst == MARK_PLANES))
        add_label(part, "small haloed", at.x, at.y - 14,
                  marks_phrase(map->scene, &bundle->marks, worst, bundle->cables));
}

static void draw_cables(const struct map *map, xmlNode *svg)
{
    struct bundles bundles = {0};
    count_cables(map, &bundles);
    ARRAY_EACH (const struct scene_cable, cable, map->scene->cables) {
        if (cable->ends[1] != NONE)
            bundle_between(&bundles, station_of(map, cable->ends[0]),
                           station_of(map, cable->ends[1]))
                ->marks.counts[cable->mark]++;
    }
    for (int is_faulty = 0; is_faulty < 2; is_faulty++) {
        ARRAY_EACH (const struct bundle, bundle, bundles.list) {
            if ((marks_worst(&bundle->marks) != MARK_NONE) == is_faulty)
                draw_bundle(map, svg, bundle);
        }
    }
    free(bundles.list.items);
    index_map_release(&bundles.by_stations);
}

static void draw_strip(const struct map *map, xmlNode *svg, const struct tier_row *row,
                       const struct box *box, unsigned index)
{
    const struct strip *strip = &box->strips[index];
    int y = box->y + name_height(box) + (index ? strip_height(box->strips) : 0) + 3;
    xmlNode *part = add_part(map, svg, strip->mark, box->is_involved);
    add_box(part, "hosts", box->x - row->box_width / 2, y, row->box_width, strip_height(strip) - 3);
    for (unsigned i = 0; i < strip->line_count; i++)
        add_label(part, "small", box->x, y + (int)(i + 1) * STRIP_LINE, strip->lines[i]);
    add_symbol(part, mark_look(strip->mark), box->x + row->box_width / 2 - 2, y + 8);
}

static void draw_box(const struct map *map, xmlNode *svg, const struct tier_row *row,
                     const struct box *box)
{
    xmlNode *part = add_part(map, svg, box->mark, box->is_involved);
    if (box->shown) {
        const struct node *node = result_node(map->scene->result, box->shown->ref);
        ADD(part, "title", NULL,
            arena_format(map->arena, box->mark ? "%s, %s: %s" : "%s, %s", node->name,
                         guid_digits(map->arena, node->guid), mark_word(map->scene, box->mark)));
    }
    add_box(part, box->shown ? "switch" : "switch fold", box->x - row->box_width / 2, box->y,
            row->box_width, name_height(box));
    for (uint32_t i = 0; i < box->name_lines.count; i++)
        add_label(part, "name", box->x, box->y + BOX_PADDING + (int)(i + 1) * NAME_LINE - 3,
                  box->name_lines.items[i]);
    add_symbol(part, mark_look(box->mark), box->x + row->box_width / 2 - 2, box->y);
    for (unsigned i = 0; i < COUNT_OF(box->strips); i++) {
        if (box->strips[i].line_count)
            draw_strip(map, svg, row, box, i);
    }
}

static void draw_frame(const struct map *map, xmlNode *svg, unsigned tier)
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
static void add_legend(xmlNode *parent, const char *unmarked)
{
    static const char *const words[LOOK_COUNT] = {NULL, "not seen",
                                                  "misplaced, exchanged or misrouted",
                                                  "degraded, suspect or short of a plane", "lost"};
    xmlNode *legend = ADD(parent, "p", "legend", NULL);
    for (enum look look = 0; look < LOOK_COUNT; look++) {
        xmlNode *key = ADD(legend, "span", NULL, NULL);
        xmlNode *sample = ADD(key, "svg", look_class(look), NULL);
        ADD(sample, "path", "cable many", NULL, "d", "M0 8h44");
        add_symbol(sample, look, 22, 8);
        add_words(key, look ? words[look] : unmarked);
    }
}

void draw_map(xmlNode *parent, const struct scene *scene)
{
    if (!scene->graph->switches.count) {
        add_aside(parent, "There is no switch to draw.");
        return;
    }
    struct map map = map_lay_out(scene);
    xmlNode *svg = add_picture(parent, "map");
    draw_cables(&map, svg);
    for (unsigned tier = TIERS; tier-- > 0;) {
        if (map.rows[tier].is_framed)
            draw_frame(&map, svg, tier);
        ARRAY_EACH (const struct box, box, map.rows[tier].boxes)
            draw_box(&map, svg, &map.rows[tier], box);
    }
    finish_picture(svg, map.width, map.height,
                   "The switches by tier. The incidents above say the same in words.");
    add_legend(parent, scene->incident ? "no fault of this incident" : "no fault found");
    if (map.folded_affected)
        add_aside(parent,
                  "This map has no room to name %s. The map of an incident "
                  "names all of its switches.",
                  counted(map.arena, map.folded_affected, "more affected switch"));
    index_map_release(&map.box_by_switch);
}
