#include "src/report/text_inventory.h"

#include "src/case/inventory.h"
#include "src/fabric/readings.h"
#include "src/model/phy.h"
#include "src/site/names.h"

enum { SKIPPED_NAMED = 3, SKIPPED_NAMED_IN_DOUBT = 8 };

static const struct margin margin = {0, 10};

static void write_row(const struct page *page, const char *label, const char *text)
{
    page_paragraph(page, margin, STYLE_PLAIN, label, STYLE_PLAIN, text);
}

static const char *join_formats(struct view *view, const struct source *source)
{
    struct strbuf text = {0};
    ARRAY_EACH (const char *const, format, source->formats) {
        strbuf_separate(&text, ", ");
        strbuf_add(&text, *format);
    }
    return strbuf_finish(&text, &view->arena);
}

static void list_sources(const struct page *page, struct view *view, uint32_t side)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct capture *capture = case_capture(case_file, side);
    page_blank(page);
    if (case_file->side_count == 2)
        write_row(page, case_side_name(case_file, side), capture->name);
    for (int is_used = 1; is_used >= 0; is_used--) {
        const char *label = is_used ? "used" : "unused";
        for (uint32_t i = 0; i < capture->sources.count; i++) {
            if (case_uses_source(case_file, side, i) != is_used)
                continue;
            write_row(page, label,
                      arena_format(&view->arena, "%s  (%s%s)", capture->sources.items[i].path,
                                   join_formats(view, &capture->sources.items[i]),
                                   is_used ? "" : ", of another run"));
            label = "";
        }
    }
    for (uint32_t i = 0; i < capture->skipped.count; i++)
        write_row(page, i ? "" : "skipped",
                  arena_format(&view->arena, "%s  (%s)", capture->skipped.items[i].path,
                               capture->skipped.items[i].reason));
    if (capture->skipped_count > capture->skipped.count)
        write_row(page, "",
                  arena_format(&view->arena, "and %" PRIu64 " more",
                               capture->skipped_count - capture->skipped.count));
}

void text_sources(const struct page *page, struct view *view, uint32_t side)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct capture *capture = case_capture(case_file, side);
    struct strbuf text = {0};
    uint32_t used = 0;
    if (view->verbose)
        list_sources(page, view, side);
    if (view->verbose || (case_file->side_count == 2 &&
                          (!capture->skipped_count ||
                           (side == AFTER && capture == case_capture(case_file, BEFORE)))))
        return;
    for (uint32_t i = 0; i < capture->sources.count; i++)
        used += case_uses_source(case_file, side, i);
    strbuf_format(&text, "%s%s%u used",
                  case_file->side_count == 2 ? case_side_name(case_file, side) : "",
                  case_file->side_count == 2 ? ": " : "", used);
    if (capture->sources.count == 1)
        strbuf_format(&text, " (%s)", join_formats(view, capture->sources.items));
    if (used < capture->sources.count)
        strbuf_format(&text, ", %u of other runs", capture->sources.count - used);
    if (capture->skipped_count)
        strbuf_format(&text, ", %" PRIu64 " skipped", capture->skipped_count);
    /* What was skipped may be the very thing that an open verdict lacks. */
    uint32_t named = view->assessment->verdict == VERDICT_INCONCLUSIVE
                         ? MIN(capture->skipped.count, (uint32_t)SKIPPED_NAMED_IN_DOUBT)
                     : capture->skipped_count <= SKIPPED_NAMED ? capture->skipped.count
                                                               : 0;
    for (uint32_t i = 0; i < named; i++)
        strbuf_format(&text, "%s%s (%s)", i ? ", " : ": ", capture->skipped.items[i].path,
                      capture->skipped.items[i].reason);
    strbuf_add(&text, capture->sources.count > 1 || capture->skipped_count > named
                          ? "; --verbose lists them"
                          : "");
    write_row(page, "files", strbuf_finish(&text, &view->arena));
}

static void write_master(const struct page *page, struct view *view, const struct fabric *fabric)
{
    const struct placed_reading *master = reading_master(fabric, NULL);
    if (!master)
        return;
    const struct node *node = fabric_owner(fabric, master->port);
    uint16_t lid = fabric_lid(fabric, master->port);
    write_row(page, "master SM",
              arena_format(&view->arena, "%s  " GUID_FORMAT "%s%.0u",
                           node_short_name(&view->arena, node),
                           fabric_port(fabric, master->port)->guid,
                           lid_is_valid(lid) ? "  LID " : "", lid_is_valid(lid) ? lid : 0));
}

static void write_rates(const struct page *page, struct view *view, const struct site *site)
{
    uint32_t cables[SPEED_XDR + 1][LANES_MAX + 1] = {{0}};
    struct strbuf text = {0};
    for (uint32_t port = 0; port < site->fabric->ports.count; port++) {
        struct rate rate = fabric_port(site->fabric, port)->rate;
        if (site_leads_cable(site, port))
            cables[rate.speed]
                  [MIN(rate.width * site_cable_links(site, port), (unsigned)LANES_MAX)]++;
    }
    for (uint8_t speed = SPEED_XDR; speed; speed--) {
        for (uint8_t width = LANES_MAX; width; width--) {
            if (cables[speed][width])
                strbuf_format(&text, "%s%u at %s", text.length ? ", " : "", cables[speed][width],
                              rate_text(&view->arena, (struct rate){width, speed}));
        }
    }
    if (text.length)
        write_row(page, "links", strbuf_finish(&text, &view->arena));
}

static void write_oversubscription(const struct page *page, struct view *view,
                                   const struct site *site)
{
    double least = INFINITY;
    double most = 0;
    const struct node *worst = NULL;
    ARRAY_EACH (const uint32_t, index, site->switches) {
        const struct node *leaf = fabric_node(site->fabric, *index);
        double down = 0;
        double up = 0;
        NODE_EACH_PORT (site->fabric, leaf, port) {
            double megabits = rate_megabits(fabric_port(site->fabric, port)->rate);
            down += fabric_port(site->fabric, port)->peer_kind == KIND_ADAPTER ? megabits : 0;
            up += leaf->tier == 1 && site_is_uplink(site, port) ? megabits : 0;
        }
        if (down <= 0 || up <= 0)
            continue;
        least = fmin(least, down / up);
        worst = down / up > most ? leaf : worst;
        most = fmax(most, down / up);
    }
    if (worst && !fabric_is_partial(site->fabric))
        write_row(page, "leaves",
                  least < most
                      ? arena_format(&view->arena,
                                     "oversubscription %.3g:1 to %.3g:1, the most at %s", least,
                                     most, site_box_title(site, &view->arena, worst))
                      : arena_format(&view->arena, "oversubscription %.3g:1", most));
}

void text_inventory(const struct page *page, struct view *view)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct snapshot *snapshot = case_main_snapshot(case_file, 0);
    const struct fabric *fabric = &snapshot->fabric;
    struct arena *arena = &view->arena;
    const struct node *start_node =
        fabric->start_node == NONE ? NULL : fabric_node(fabric, fabric->start_node);
    write_row(page, "capture", snapshot->input->capture.name);
    if (!fabric->has_scan)
        return;
    write_row(page, "time", view_time(view, 0));
    write_row(
        page, "scan from",
        start_node
            ? arena_format(arena, "%s  " GUID_FORMAT "%s", node_short_name(arena, start_node),
                           start_node->guid,
                           fabric->start_node_is_assumed ? "  (assumed: it is listed last)" : "")
            : "not stated");
    write_master(page, view, fabric);
    uint32_t inner_nodes = inventory_of_side(case_file, 0).counts.aggregation_nodes;
    write_row(page, "fabric",
              arena_format(arena, "%s%s%s", view_counts(view, 0), inner_nodes ? ", " : "",
                           inner_nodes ? counted(arena, inner_nodes, "aggregation node") : ""));
    write_rates(page, view, &snapshot->site);
    write_oversubscription(page, view, &snapshot->site);
    for (uint32_t i = 0; snapshot->input->runs.count > 1 && i < snapshot->input->runs.count; i++) {
        const struct run *run = &snapshot->input->runs.items[i];
        write_row(page, i ? "" : "runs",
                  arena_format(arena, "%s%s", input_describe_run(snapshot->input, arena, run),
                               case_uses_run(case_file, 0, run) ? "  (shown)" : ""));
    }
}
