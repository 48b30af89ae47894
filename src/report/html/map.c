/* The topology by tier, with hosts folded under their leaves and parallel cables bundled. On a
 * large fabric, the healthy switches of a tier fold into one box. */
#include <assert.h>

#include "src/analysis/finding.h"
#include "src/case/inventory.h"
#include "src/report/html/markup.h"
#include "src/wording/phrases.h"

enum {
    WIDTH = 1100,
    BOX_WIDTH = 124,
    BOX_HEIGHT = 28,
    HOSTS_HEIGHT = 22,
    COLUMNS = 8,
    ROW_PITCH = 74,
    TIER_GAP = 50,
    TIERS = 5
};
enum { SWITCHES_UNFOLDED = 40, OWN_BOXES_MAX = 64, NAME_LENGTH = 18, INCIDENTS_NAMED = 24 };

/* What findings say of one part of the map. */
struct status {
    uint32_t counts[LOOK_COUNT];
    index_array incidents;
};

struct box {
    const struct node *node; /* NULL for a fold */
    const char *name;
    uint32_t switches, hosts;
    unsigned tier;
    int x, y;
    struct status own, of_hosts;
};

struct bundle {
    uint32_t boxes[2], cables;
    struct status status;
};

struct map {
    struct view *view;
    const struct result *result;
    uint32_t *box_of[2]; /* for each switch of each side */
    ARRAY(struct box) boxes;
    ARRAY(struct bundle) bundles;
    struct index_map bundle_by_boxes;
};

/* A node of AFTER is drawn as its twin in BEFORE, and an XDR switch's chips as one box. */
static uint32_t *box_slot(const struct map *map, uint32_t side, uint32_t node)
{
    struct port_ref box = result_box(
        map->result,
        (struct port_ref){side, fabric_node(result_fabric(map->result, side), node)->first_port});
    return &map->box_of[box.side][result_port(map->result, box)->node];
}

static struct box *box_at(const struct map *map, uint32_t index)
{
    assert(map->boxes.items && index < map->boxes.count);
    return &map->boxes.items[index];
}

static void add_own_box(struct map *map, uint32_t side, uint32_t index)
{
    const struct node *node = fabric_node(result_fabric(map->result, side), index);
    if (!node_is_switch(node) || *box_slot(map, side, index) != NONE ||
        map->boxes.count == OWN_BOXES_MAX)
        return;
    *box_slot(map, side, index) = map->boxes.count;
    *ARRAY_PUSH(map->boxes) =
        (struct box){.node = node,
                     .name = phrase_connector_owner(map->result, &map->view->arena,
                                                    (struct port_ref){side, node->first_port}),
                     .switches = 1,
                     .tier = MIN(MAX(node->tier, 1U), (unsigned)TIERS)};
}

static void make_boxes(struct map *map)
{
    const struct result *result = map->result;
    struct inventory inventory = {0};
    inventory_add(&inventory, result_site(result, 0));
    ARRAY_EACH (struct incident *const, ranked, map->view->assessment->incidents) {
        const struct incident *incident = *ranked;
        for (uint32_t i = 0; incident->result == result && i < incident->findings.count &&
                             incident->severity > SEVERITY_INFO;
             i++) {
            const struct finding *finding = &result->findings.items[incident->findings.items[i]];
            for (unsigned end = 0; end < finding->port_count && look_of(finding); end++)
                add_own_box(map, finding->ports[end].side,
                            result_port(result, finding->ports[end])->node);
        }
    }
    uint32_t folds[TIERS + 1];
    memset(folds, 0xff, sizeof folds);
    for (uint32_t side = 0; side < result->snapshot_count; side++) {
        const struct fabric *fabric = result_fabric(result, side);
        for (uint32_t index = 0; index < fabric->nodes.count; index++) {
            const struct node *node = fabric_node(fabric, index);
            unsigned tier = MIN(MAX(node->tier, 1U), (unsigned)TIERS);
            if (inventory.switches <= SWITCHES_UNFOLDED)
                add_own_box(map, side, index);
            if (!node_is_switch(node) || *box_slot(map, side, index) != NONE)
                continue;
            if (folds[tier] == NONE) {
                folds[tier] = map->boxes.count;
                *ARRAY_PUSH(map->boxes) = (struct box){.name = "", .tier = tier};
            }
            *box_slot(map, side, index) = folds[tier];
            box_at(map, folds[tier])->switches++;
        }
    }
}

static uint32_t box_of_port(const struct map *map, struct port_ref ref)
{
    return *box_slot(map, ref.side, result_port(map->result, ref)->node);
}

static struct bundle *bundle_between(struct map *map, uint32_t a, uint32_t b)
{
    uint32_t index = index_map_claim(&map->bundle_by_boxes, (uint64_t)MIN(a, b) << 32 | MAX(a, b),
                                     map->bundles.count);
    if (index == map->bundles.count)
        *ARRAY_PUSH(map->bundles) = (struct bundle){.boxes = {a, b}};
    return &map->bundles.items[index];
}

static void count_cables(struct map *map)
{
    const struct site *site = result_site(map->result, 0);
    const struct fabric *fabric = site->fabric;
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        /* A director's chips are drawn one by one, and so are the links between them. */
        bool is_drawn = site_leads_cable(site, port) ||
                        (fabric_leads_link(fabric, port) && site_is_internal(site, port));
        const struct node *far = is_drawn ? fabric_neighbour(fabric, port) : NULL;
        uint32_t near_box = far ? box_of_port(map, (struct port_ref){0, port}) : NONE;
        uint32_t far_box =
            far ? box_of_port(map, (struct port_ref){0, fabric_port(fabric, port)->peer}) : NONE;
        if (near_box != NONE && far->kind == KIND_ADAPTER)
            box_at(map, near_box)->hosts++;
        else if (far_box != NONE && fabric_owner(fabric, port)->kind == KIND_ADAPTER)
            box_at(map, far_box)->hosts++;
        else if (near_box != far_box && near_box != NONE && far_box != NONE)
            bundle_between(map, near_box, far_box)->cables++;
    }
}

static void note(const struct map *map, struct status *status, const struct finding *finding,
                 bool is_counted)
{
    uint32_t rank = map->result->incidents.items[finding->incident].rank;
    bool is_known = status->incidents.count == INCIDENTS_NAMED;
    ARRAY_EACH (const uint32_t, incident, status->incidents)
        is_known |= *incident == rank;
    if (!is_known)
        *ARRAY_PUSH(status->incidents) = rank;
    /* A missing link has only a port to its name, and an inner link only its box. Neither makes
     * that switch lost. */
    bool is_of_switch =
        finding->class == CLASS_LINK_MISSING ||
        (finding->class == CLASS_LINK_LOST &&
         site_is_internal(result_site(map->result, finding->witness.side), finding->witness.port));
    status->counts[is_of_switch ? LOOK_DEGRADED : look_of(finding)] +=
        is_counted && !finding->is_repeat;
}

static void place_finding(struct map *map, const struct finding *finding)
{
    const struct result *result = map->result;
    bool is_link = finding_is_link(finding);
    struct port_ref first = finding->ports[0];
    struct port_ref far = is_link ? finding->ports[1]
                                  : (struct port_ref){first.side, result_port(result, first)->peer};
    uint32_t boxes[] = {box_of_port(map, first), far.port == NONE ? NONE : box_of_port(map, far)};
    if (result_node(result, far.port == NONE ? first : far)->is_built_in)
        return;
    if (boxes[0] != NONE)
        note(map, &box_at(map, boxes[0])->own, finding, !is_link || boxes[0] == boxes[1]);
    if (is_link && boxes[0] == boxes[1])
        return;
    if (is_link && boxes[0] != NONE && boxes[1] != NONE) {
        note(map, &bundle_between(map, boxes[0], boxes[1])->status, finding, true);
        note(map, &box_at(map, boxes[1])->own, finding, false);
    } else if (is_link && boxes[0] != NONE) {
        note(map, &box_at(map, boxes[0])->of_hosts, finding, true);
    } else if (boxes[0] == NONE && boxes[1] != NONE &&
               !class_has(finding->class, TRAIT_ABSENCE | TRAIT_CHANGE) &&
               result_node(result, first)->kind == KIND_ADAPTER) {
        note(map, &box_at(map, boxes[1])->of_hosts, finding, true);
    }
}

static int compare_boxes(const void *left, const void *right)
{
    const struct box *a = *(struct box *const *)left;
    const struct box *b = *(struct box *const *)right;
    int order = a->tier != b->tier ? COMPARE(b->tier, a->tier) : strverscmp(a->name, b->name);
    return order ? order : COMPARE(a, b);
}

/* Returns the picture's height. */
static int lay_out(struct map *map)
{
    ARRAY(struct box *) order = {0};
    ARRAY_EACH (struct box, box, map->boxes)
        *ARRAY_PUSH(order) = box;
    ARRAY_SORT(order, compare_boxes);
    int y = 10;
    for (uint32_t first = 0, count; first < order.count; first += count) {
        for (count = 1; count < COLUMNS && first + count < order.count &&
                        order.items[first + count]->tier == order.items[first]->tier;)
            count++;
        for (uint32_t i = 0; i < count; i++) {
            order.items[first + i]->x = (int)((2 * i + 1) * WIDTH / (2 * count));
            order.items[first + i]->y = y;
        }
        y += ROW_PITCH + (first + count < order.count &&
                                  order.items[first + count]->tier != order.items[first]->tier
                              ? TIER_GAP
                              : 0);
    }
    free(order.items);
    return y;
}

static enum look worst(const struct status *status)
{
    enum look look = LOOK_COUNT - 1;
    while (look && !status->counts[look])
        look--;
    return look;
}

/* "2 lost, 1 degraded" */
static const char *phrase_status(struct map *map, const struct status *status)
{
    struct strbuf text = {0};
    for (enum look look = LOOK_COUNT - 1; look; look--) {
        if (status->counts[look])
            strbuf_format(&text, "%s%u %s", text.length ? ", " : "", status->counts[look],
                          look_class(look));
    }
    return strbuf_finish(&text, &map->view->arena);
}

static xmlNode *add_part(struct map *map, xmlNode *picture, const struct status *status,
                         const char *tip)
{
    xmlNode *part = element(
        picture, "g", arena_format(&map->view->arena, "part %s", look_class(worst(status))), NULL);
    struct strbuf incidents = {0};
    ARRAY_EACH (const uint32_t, incident, status->incidents)
        strbuf_format(&incidents, "%u ", *incident);
    if (incidents.length)
        set(part, "data-incidents", "%s", strbuf_text(&incidents));
    strbuf_release(&incidents);
    element(part, "title", NULL,
            worst(status)
                ? arena_format(&map->view->arena, "%s: %s", tip, phrase_status(map, status))
                : tip);
    return part;
}

static void draw_bundle(struct map *map, xmlNode *picture, const struct bundle *bundle)
{
    const struct box *a = box_at(map, bundle->boxes[0]);
    const struct box *b = box_at(map, bundle->boxes[1]);
    const struct box *upper = a->y < b->y ? a : b;
    const struct box *lower = upper == a ? b : a;
    xmlNode *part = add_part(map, picture, &bundle->status,
                             counted(&map->view->arena, bundle->cables, "cable"));
    int depth = BOX_HEIGHT + (upper->hosts ? HOSTS_HEIGHT + 3 : 0);
    int top = upper->y + (upper->y == lower->y ? 0 : depth);
    xmlNode *line = element(part, "path", bundle->cables > 1 ? "cable many" : "cable", NULL);
    set(line, "d", "M%d %dQ%d %d %d %d", upper->x, top, (upper->x + lower->x) / 2,
        (top + lower->y) / 2 - (top == lower->y ? 20 : 0), lower->x, lower->y);
    /* Off the middle, where crossing cables would put their symbols on each other. */
    int length = MAX(lower->y - top, 1);
    int rise = MIN(length * 3 / 10, 30);
    add_symbol(part, worst(&bundle->status), lower->x + (upper->x - lower->x) * rise / length,
               lower->y - rise);
}

static void draw_box(struct map *map, xmlNode *picture, const struct box *box)
{
    struct arena *arena = &map->view->arena;
    const char *name = box->node ? box->name : counted(arena, box->switches, "switch");
    xmlNode *part = add_part(
        map, picture, &box->own,
        box->node ? arena_format(arena, "%s, " GUID_FORMAT, box->node->name, box->node->guid)
                  : name);
    size_t cut = MIN(strlen(name), (size_t)NAME_LENGTH);
    while (((uint8_t)name[cut] & 0xc0) == 0x80)
        cut--;
    add_box(part, box->node ? "switch" : "switch fold", box->x - BOX_WIDTH / 2, box->y, BOX_WIDTH,
            BOX_HEIGHT);
    add_label(part, NULL, box->x, box->y + 18,
              name[cut] ? arena_format(arena, "%.*s\xe2\x80\xa6", (int)cut, name) : name);
    add_symbol(part, worst(&box->own), box->x + BOX_WIDTH / 2, box->y);
    if (!box->hosts && !worst(&box->of_hosts))
        return;
    enum look look = worst(&box->of_hosts);
    part = add_part(map, picture, &box->of_hosts, counted(arena, box->hosts, "adapter"));
    add_box(part, "hosts", box->x - BOX_WIDTH / 2, box->y + BOX_HEIGHT + 3, BOX_WIDTH,
            HOSTS_HEIGHT);
    add_label(part, "small", box->x, box->y + BOX_HEIGHT + 18,
              look ? arena_format(arena, "%u of %u %s", box->of_hosts.counts[look], box->hosts,
                                  look_class(look))
                   : counted(arena, box->hosts, "adapter"));
    add_symbol(part, look, box->x + BOX_WIDTH / 2, box->y + BOX_HEIGHT + 14);
}

static void draw_legend(xmlNode *picture, int y)
{
    static const char *const words[LOOK_COUNT] = {"healthy", "not seen", "moved or exchanged",
                                                  "degraded or faulty", "lost"};
    for (enum look look = 0; look < LOOK_COUNT; look++) {
        int x = 90 + 200 * (int)look;
        xmlNode *key = element(picture, "g", look_class(look), NULL);
        set(element(key, "path", "cable many", NULL), "d", "M%d %dh44", x, y);
        add_symbol(key, look, x + 22, y);
        add_label(key, "small left", x + 52, y + 4, words[look]);
    }
}

void draw_map(xmlNode *parent, struct view *view)
{
    const struct result *result = view->result;
    struct map map = {.view = view, .result = result};
    for (uint32_t side = 0; side < 2; side++)
        map.box_of[side] = allocate_indexes(
            result_fabric(result, MIN(side, result->snapshot_count - 1))->nodes.count);
    make_boxes(&map);
    count_cables(&map);
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (look_of(finding) && finding->port_count)
            place_finding(&map, finding);
    }
    int height = lay_out(&map);
    xmlNode *picture =
        add_picture(parent, WIDTH, height + 20,
                    "The switches by tier. The incidents above say the same in words.");
    set(picture, "class", "map");
    bool is_crowded = map.boxes.count > SWITCHES_UNFOLDED;
    if (is_crowded)
        element(parent, "p", "quiet", "Healthy cables are left out of this map.");
    for (int is_faulty = 0; is_faulty < 2; is_faulty++) {
        ARRAY_EACH (const struct bundle, bundle, map.bundles) {
            /* Among many boxes, healthy cables would hide the ones that matter. */
            if ((worst(&bundle->status) != LOOK_HEALTHY) == is_faulty && (is_faulty || !is_crowded))
                draw_bundle(&map, picture, bundle);
        }
    }
    ARRAY_EACH (struct box, box, map.boxes) {
        draw_box(&map, picture, box);
        free(box->own.incidents.items);
        free(box->of_hosts.incidents.items);
    }
    draw_legend(picture, height + 6);
    ARRAY_EACH (struct bundle, bundle, map.bundles)
        free(bundle->status.incidents.items);
    free(map.boxes.items);
    free(map.bundles.items);
    free(map.box_of[0]);
    free(map.box_of[1]);
    index_map_release(&map.bundle_by_boxes);
}
