#include "src/report/text_inventory.h"

#include "parsers/format.h"
#include "src/case/inventory.h"
#include "src/fabric/readings.h"
#include "src/model/phy.h"
#include "src/site/names.h"

enum { SKIPPED_SHOWN = 8, SKIPPED_IN_DIFF = 3, SOURCES_SHOWN = 30 };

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

void text_sources(const struct page *page, struct view *view, uint32_t side)
{
    const struct capture *capture = case_capture(view->assessment->case_file, side);
    for (int is_used = 1; is_used >= 0; is_used--) {
        const char *label = is_used ? "used" : "unused";
        uint32_t count = 0;
        uint32_t values = 0;
        for (uint32_t i = 0; i < capture->sources.count; i++) {
            const struct source *source = &capture->sources.items[i];
            if (case_uses_source(view->assessment->case_file, side, i) != is_used)
                continue;
            if (!view->verbose &&
                strcmp(source->formats.items[0], format_sysfs_file.traits.name) == 0) {
                values++;
                continue;
            }
            if (count++ >= SOURCES_SHOWN && !view->verbose)
                continue;
            write_row(page, count == 1 ? label : "",
                      arena_format(&view->arena, "%s  (%s%s)", source->path,
                                   join_formats(view, source), is_used ? "" : ", of another run"));
        }
        if (count > SOURCES_SHOWN && !view->verbose)
            write_row(page, "", arena_format(&view->arena, "and %u more", count - SOURCES_SHOWN));
        if (values)
            write_row(page, count ? "" : label,
                      arena_format(&view->arena, "%s of /sys/class/infiniband",
                                   counted(&view->arena, values, "file")));
    }
    uint32_t shown = view->verbose ? capture->skipped.count
                                   : MIN(capture->skipped.count, (uint32_t)SKIPPED_SHOWN);
    for (uint32_t i = 0; i < shown; i++)
        write_row(page, i ? "" : "skipped",
                  arena_format(&view->arena, "%s  (%s)", capture->skipped.items[i].path,
                               capture->skipped.items[i].reason));
    if (capture->skipped_count > shown)
        write_row(
            page, "",
            arena_format(&view->arena, "and %" PRIu64 " more", capture->skipped_count - shown));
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
    write_row(page, "fabric",
              arena_format(arena, "%s, %s", view_counts(view, 0),
                           counted(arena, inventory_of_side(case_file, 0).counts.aggregation_nodes,
                                   "aggregation node")));
    write_rates(page, view, &snapshot->site);
    write_oversubscription(page, view, &snapshot->site);
    for (uint32_t i = 0; snapshot->input->runs.count > 1 && i < snapshot->input->runs.count; i++) {
        const struct run *run = &snapshot->input->runs.items[i];
        write_row(page, i ? "" : "runs",
                  arena_format(arena, "%s%s", input_describe_run(snapshot->input, arena, run),
                               case_uses_run(case_file, 0, run) ? "  (shown)" : ""));
    }
}

const char *text_skipped(struct view *view, uint32_t side)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct capture *capture = case_capture(case_file, side);
    uint32_t shown = MIN(capture->skipped.count, (uint32_t)SKIPPED_IN_DIFF);
    struct strbuf text = {0};
    if (!shown || case_file->side_count == 1 ||
        (side == AFTER && capture == case_capture(case_file, BEFORE)))
        return NULL;
    strbuf_format(&text, "%s: ", case_side_name(case_file, side));
    for (uint32_t i = 0; i < shown; i++)
        strbuf_format(&text, "%s%s (%s)", i ? ", " : "", capture->skipped.items[i].path,
                      capture->skipped.items[i].reason);
    if (capture->skipped_count > shown)
        strbuf_format(&text, ", and %" PRIu64 " more that --verbose lists",
                      capture->skipped_count - shown);
    return strbuf_finish(&text, &view->arena);
}
