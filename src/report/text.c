/* The text report. Its first screen is the answer, fit to paste into a ticket. */
#include "src/report/text.h"
#include "src/base/printable.h"
#include "src/case/case.h"
#include "src/fabric/readings.h"
#include "src/site/names.h"
#include "src/wording/grammar.h"

enum { INTERRUPTIONS_SHOWN = 3, SKIPPED_NAMED = 3, SKIPPED_NAMED_IN_DOUBT = 8 };

static const struct margin body = {2, 12};
static const struct margin dated = {0, 31};

void text_verdict(const struct page *page, unsigned hang, enum verdict verdict, const char *summary)
{
    static const char *const words[] = {"CLEAN", "FAULTS", "INCONCLUSIVE"};
    static const enum style styles[] = {STYLE_GOOD, STYLE_BAD, STYLE_DOUBT};
    struct margin margin = {0, MAX(hang, (unsigned)strlen(words[verdict]) + 2)};
    page_paragraph(page, margin, styles[verdict], words[verdict], STYLE_BOLD, summary);
}

static const char *padded(struct view *view, const char *text, const char *other)
{
    size_t width = printable_width(span_of(text));
    size_t wanted = MAX(width, MIN(printable_width(span_of(other)), width + 12));
    return view_format(view, "%s%*s", text, (int)(wanted - width), "");
}

static void write_captures(const struct page *page, struct view *view)
{
    const struct case_file *case_file = view->assessment->case_file;
    for (enum side side = BEFORE; side <= AFTER; side++)
        page_write(page, (struct margin){0, 8}, case_side_name(case_file, side), "%s  %s  %s",
                   padded(view, case_capture(case_file, side)->name,
                          case_capture(case_file, other_side(side))->name),
                   padded(view, view_time(view, side), view_time(view, other_side(side))),
                   view_counts(view, side));
}

static void write_entry(const struct page *page, struct view *view, const struct entry *entry)
{
    enum severity weight = entry->finding->waiver ? SEVERITY_INFO : entry->finding->severity;
    page_paragraph(page, body, style_of_severity(weight), entry->tag, STYLE_PLAIN,
                   view_format(view, "%s  %s", entry->subject, entry->detail));
    page_aside(page, body, phrase_joined(&view->arena, entry->guids, "  ", entry->evidence));
    if (entry->id)
        page_aside(page, body, entry->id);
}

static enum style style_of(const struct incident *incident)
{
    return incident->is_waived ? STYLE_PLAIN : style_of_severity(incident->severity);
}

void text_incident(const struct page *page, struct view *view, const struct incident *incident)
{
    struct incident_view shown = view_incident(view, incident);
    page_paragraph(page, main_margin, style_of(incident), view_level(incident),
                   style_of(incident) ? STYLE_BOLD : STYLE_PLAIN, incident->title);
    ARRAY_EACH (const struct entry, entry, shown.entries)
        write_entry(page, view, entry);
    ARRAY_EACH (const struct fact, fact, shown.facts)
        page_write(page, body, fact->label, "%s", fact->text);
    if (incident->next_step)
        page_paragraph(page, body, STYLE_BOLD, "next", STYLE_PLAIN, incident->next_step);
    if (incident->caution)
        page_paragraph(page, body, STYLE_WARNING, "caution", STYLE_PLAIN, incident->caution);
    for (uint32_t i = 0; i < shown.commands.count; i++)
        page_line(page, body, STYLE_PLAIN, i ? "" : "run", shown.commands.items[i]);
}

static void write_row(const struct page *page, struct view *view, const struct outline_row *row)
{
    page_line(page, main_margin, style_of(row->incident), view_level(row->incident),
              outline_line(view, row->incident, PAGE_WIDTH - main_margin.hang));
    if (row->more)
        page_line(page, main_margin, STYLE_PLAIN, "", row->more);
}

struct outline text_incidents(const struct page *page, struct view *view)
{
    impact_rows impact = view_impact(view);
    struct outline outline = outline_incidents(view);
    if (impact.count)
        page_blank(page);
    ARRAY_EACH (const struct impact_row, row, impact)
        page_paragraph(page, main_margin, STYLE_BOLD, row->label, STYLE_PLAIN, row->sentence);
    if (outline.needs_list) {
        page_blank(page);
        ARRAY_EACH (const struct outline_row, row, outline.rows)
            write_row(page, view, row);
    }
    if (outline.is_abridged)
        page_aside(page, main_margin,
                   "Details follow for some; --verbose gives every incident in full");
    bool follows_line = false;
    ARRAY_EACH (const struct outline_row, row, outline.rows) {
        if (!row->is_in_full && outline.needs_list)
            continue;
        if (row->is_in_full || !follows_line)
            page_blank(page);
        if (row->is_in_full)
            text_incident(page, view, row->incident);
        else
            write_row(page, view, row);
        follows_line = !row->is_in_full;
    }
    return outline;
}

static void write_timeline(const struct page *page, struct view *view, struct outline outline)
{
    fact_array rows = view_timeline(view, &outline, INTERRUPTIONS_SHOWN);
    if (rows.count)
        page_blank(page);
    ARRAY_EACH (const struct fact, row, rows) {
        const char *label = view_format(view, *row->label ? "%-10s%s" : "%s",
                                        row == rows.items ? "timeline" : "", row->label);
        page_write(page, *row->label ? dated : main_margin, label, "%s", row->text);
    }
}

static const char *join_formats(struct view *view, const struct source *source)
{
    return phrase_series(&view->arena, source->formats.items, source->formats.count, ", ");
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

/* In a diff, only if files were skipped. */
static void count_sources(const struct page *page, struct view *view, uint32_t side)
{
    const struct case_file *case_file = view->assessment->case_file;
    const struct capture *capture = case_capture(case_file, side);
    struct strbuf text = {0};
    uint32_t used = 0;
    bool is_repeat = side == AFTER && capture == case_capture(case_file, BEFORE);
    if (case_file->side_count == 2 && (!capture->skipped_count || is_repeat))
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

/* What ibtriage show says of a capture itself: counts, time, vantage point and runs. */
static void write_inventory(const struct page *page, struct view *view)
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

void report_text(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    struct page page = {out, options->color};
    SCOPED(view) view = {assessment, .verbose = options->verbose,
                         .shows_ids = options->verbose || assessment->options.policy->path};
    bool is_diff = assessment->case_file->side_count == 2;
    text_verdict(&page, is_diff ? 8 : main_margin.hang, assessment->verdict, assessment->summary);
    (is_diff ? write_captures : write_inventory)(&page, &view);
    fact_array subnets = view_subnets(&view);
    ARRAY_EACH (const struct fact, subnet, subnets)
        page_write(&page, main_margin, subnet->label, "%s", subnet->text);
    page_note(&page, "warning", assessment->order_warning);
    write_timeline(&page, &view, text_incidents(&page, &view));

    if (assessment->notes.count || assessment->standing_count || view_missing_evidence(&view))
        page_blank(&page);
    page_note(&page, "standing", view_standing(&view));
    page_note(&page, "note", view_missing_evidence(&view));
    POINTER_EACH (const char, note, assessment->notes)
        page_note(&page, "note", note);

    for (uint32_t side = 0; side < assessment->case_file->side_count; side++)
        (view.verbose ? list_sources : count_sources)(&page, &view, side);
    if (assessment->closing_command) {
        page_blank(&page);
        page_paragraph(&page, main_margin, STYLE_BOLD, "next", STYLE_PLAIN,
                       assessment->closing_step);
        page_line(&page, main_margin, STYLE_PLAIN, "run", assessment->closing_command);
    }
}
