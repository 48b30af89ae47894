/* What the text report says of a capture itself: counts, time, vantage point, runs and sources. */
#include "src/case/inventory.h"
#include "src/fabric/readings.h"
#include "src/model/phy.h"
#include "src/report/text.h"
#include "src/site/names.h"

enum { SKIPPED_NAMED = 3, SKIPPED_NAMED_IN_DOUBT = 8 };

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
        page_write(page, main_margin, case_side_name(case_file, side), "%s", capture->name);
    for (int is_used = 1; is_used >= 0; is_used--) {
        const char *label = is_used ? "used" : "unused";
        for (uint32_t i = 0; i < capture->sources.count; i++) {
            const struct source *source = &capture->sources.items[i];
            if (case_uses_source(case_file, side, i) != is_used)
                continue;
            page_write(page, main_margin, label, "%s  (%s%s)", source->path,
                       join_formats(view, source), is_used ? "" : ", of another run");
            label = "";
        }
    }
    ARRAY_EACH (const struct skipped_member, member, capture->skipped)
        page_write(page, main_margin, member == capture->skipped.items ? "skipped" : "", "%s  (%s)",
                   member->path, member->reason);
    if (capture->skipped_count > capture->skipped.count)
        page_write(page, main_margin, "", "and %" PRIu64 " more",
                   capture->skipped_count - capture->skipped.count);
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
    if (case_file->side_count == 2)
        strbuf_format(&text, "%s: ", case_side_name(case_file, side));
    strbuf_format(&text, "%u used", used);
    if (capture->sources.count == 1)
        strbuf_format(&text, " (%s)", join_formats(view, capture->sources.items));
    if (used < capture->sources.count)
        strbuf_format(&text, ", %u of other runs", capture->sources.count - used);
    if (capture->skipped_count)
        strbuf_format(&text, ", %" PRIu64 " skipped", capture->skipped_count);
    /* What was skipped may be the very thing that an open verdict lacks. */
    uint32_t named = capture->skipped_count <= SKIPPED_NAMED ? capture->skipped.count : 0;
    if (view->assessment->verdict == VERDICT_INCONCLUSIVE)
        named = MIN(capture->skipped.count, (uint32_t)SKIPPED_NAMED_IN_DOUBT);
    for (uint32_t i = 0; i < named; i++)
        strbuf_format(&text, "%s%s (%s)", i ? ", " : ": ", capture->skipped.items[i].path,
                      capture->skipped.items[i].reason);
    if (capture->sources.count > 1 || capture->skipped_count > named)
        strbuf_add(&text, "; --verbose lists them");
    page_write(page, main_margin, "files", "%s", strbuf_finish(&text, &view->arena));
}

static void write_master(const struct page *page, struct view *view, const struct fabric *fabric)
{
    const struct placed_reading *master = reading_master(fabric, NULL);
    if (!master)
        return;
    uint16_t lid = fabric_lid(fabric, master->port);
    page_write(page, main_margin, "master SM",
               lid_is_valid(lid) ? "%s  " GUID_FORMAT "  LID %u" : "%s  " GUID_FORMAT,
               node_short_name(&view->arena, fabric_owner(fabric, master->port)),
               fabric_port(fabric, master->port)->guid, lid);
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
        page_write(page, main_margin, "links", "%s", strbuf_finish(&text, &view->arena));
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
        page_write(page, main_margin, "leaves",
                   least < most ? "oversubscription %.3g:1 to %.3g:1, the most at %s"
                                : "oversubscription %.3g:1",
                   least, most, site_box_title(site, &view->arena, worst));
}

void text_inventory(const struct page *page, struct view *view)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct snapshot *snapshot = case_main_snapshot(case_file, 0);
    const struct fabric *fabric = &snapshot->fabric;
    struct arena *arena = &view->arena;
    const struct node *start_node =
        fabric->start_node == NONE ? NULL : fabric_node(fabric, fabric->start_node);
    page_write(page, main_margin, "capture", "%s", snapshot->input->capture.name);
    if (!fabric->has_scan)
        return;
    page_write(page, main_margin, "time", "%s", view_time(view, 0));
    if (start_node)
        page_write(page, main_margin, "scan from", "%s  " GUID_FORMAT "%s",
                   node_short_name(arena, start_node), start_node->guid,
                   fabric->start_node_is_assumed ? "  (assumed: it is listed last)" : "");
    else
        page_write(page, main_margin, "scan from", "not stated");
    write_master(page, view, fabric);
    uint32_t inner_nodes = inventory_of_side(case_file, 0).counts.aggregation_nodes;
    page_write(page, main_margin, "fabric", inner_nodes ? "%s, %s" : "%s", view_counts(view, 0),
               counted(arena, inner_nodes, "aggregation node"));
    write_rates(page, view, &snapshot->site);
    write_oversubscription(page, view, &snapshot->site);
    for (uint32_t i = 0; snapshot->input->runs.count > 1 && i < snapshot->input->runs.count; i++) {
        const struct run *run = &snapshot->input->runs.items[i];
        page_write(page, main_margin, i ? "" : "runs", "%s%s",
                   input_describe_run(snapshot->input, arena, run),
                   case_uses_run(case_file, 0, run) ? "  (shown)" : "");
    }
}
