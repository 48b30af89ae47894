/* The map's cables, with parallel ones bundled. They keep to the gaps between the rows. */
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

static uint64_t station_key(struct station station)
{
    return station.tier << 16 | station.box;
}

static struct bundle *bundle_between(struct bundles *bundles, struct station a, struct station b)
{
    struct station lower = station_key(a) < station_key(b) ? a : b;
    struct station upper = station_key(a) < station_key(b) ? b : a;
    uint32_t index = index_map_claim(
        &bundles->by_stations, station_key(lower) << 32 | station_key(upper), bundles->list.count);
    if (index == bundles->list.count)
        *ARRAY_PUSH(bundles->list) = (struct bundle){.lower = lower, .upper = upper};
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
                if (*far < near && index_map_get(&map->box_by_switch, *far) != NONE)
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

static bool skips_a_row(const struct map *map, const struct bundle *bundle)
{
    bool skips = false;
    for (unsigned tier = bundle->lower.tier + 1; tier < bundle->upper.tier; tier++)
        skips |= map->rows[tier].boxes.count > 0;
    return skips;
}

/* Within a row, over its boxes. Returns the place for the symbol. */
static struct point route_arc(const struct map *map, const struct bundle *bundle,
                              struct strbuf *path)
{
    const struct tier_row *row = &map->rows[bundle->lower.tier];
    int from = station_x(map, bundle->lower, bundle->upper);
    int to = station_x(map, bundle->upper, bundle->lower);
    if (from == to) {
        from = row->is_framed ? map->width / 4 : from - LOOP_WIDTH * 3 / 4;
        to = from + LOOP_WIDTH / 2;
    }
    markup(path, "M%d %dC%d %d %d %d %d %d", from, row->top, from, row->top - ARC_RISE, to,
           row->top - ARC_RISE, to, row->top);
    return (struct point){(from + to) / 2, row->top - ARC_RISE * 3 / 4};
}

static struct point route(const struct map *map, const struct bundle *bundle, struct strbuf *path)
{
    const struct tier_row *lower = &map->rows[bundle->lower.tier];
    const struct tier_row *upper = &map->rows[bundle->upper.tier];
    if (lower == upper)
        return route_arc(map, bundle, path);
    const struct box *box = &upper->boxes.items[bundle->upper.box];
    struct point from = {station_x(map, bundle->upper, bundle->lower),
                         upper->is_framed ? upper->bottom : box->y + box->height};
    struct point to = {station_x(map, bundle->lower, bundle->upper), lower->top};
    if (skips_a_row(map, bundle)) {
        int side = map->width - MAP_MARGIN / 2;
        int aside = LOOP_WIDTH * 3 / 4;
        markup(path, "M%d %dV%dH%dV%dH%dV%d", from.x + aside, from.y, upper->bottom + EDGE, side,
               to.y - EDGE, to.x + aside, to.y);
        return (struct point){to.x + aside, to.y - EDGE};
    }
    /* It leaves its row straight down, since a neighbour's box may be taller. */
    markup(path, "M%d %dV%dL%d %d", from.x, from.y, upper->bottom, to.x, to.y);
    /* Off the middle, where crossing cables would put their symbols on each other. */
    return (struct point){to.x + (from.x - to.x) * SYMBOL_RISE / TIER_GAP, to.y - SYMBOL_RISE};
}

static void draw_bundle(const struct map *map, struct strbuf *svg, const struct bundle *bundle)
{
    enum mark_kind worst = marks_worst(&bundle->marks);
    struct strbuf tip = {0};
    strbuf_add_count(&tip, bundle->cables, "cable");
    for (enum mark_kind mark = worst; mark; mark--) {
        if (bundle->marks.counts[mark])
            strbuf_format(&tip, ", %u %s", bundle->marks.counts[mark], mark_word(map->scene, mark));
    }
    const char *text = strbuf_finish(&tip, map->arena);
    struct strbuf path = {0};
    struct point at = route(map, bundle, &path);
    map_begin_part(map, svg, worst, worst != MARK_NONE);
    markup(svg, "<title>%s</title><path class='cable%s' d='%s'/>", text,
           bundle->cables > 1 ? " many" : "", strbuf_finish(&path, map->arena));
    add_symbol(svg, mark_look(worst), at.x, at.y);
    /* Cables to a frame do not cross, which leaves room for words. */
    bool is_framed[] = {map->rows[bundle->lower.tier].is_framed,
                        map->rows[bundle->upper.tier].is_framed};
    if (is_framed[0] && is_framed[1])
        add_label(svg, "small left haloed", at.x + EDGE, at.y + 4, text);
    else if (worst && (is_framed[0] || is_framed[1] || worst == MARK_PLANES))
        add_label(svg, "small haloed", at.x, at.y - 14,
                  marks_phrase(map->scene, map->arena, &bundle->marks, worst, bundle->cables));
    markup(svg, "</g>");
}

void map_draw_cables(const struct map *map, struct strbuf *svg)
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
