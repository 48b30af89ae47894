/* The text report. Its first screen is the answer, fit to paste into a ticket. */
#include "src/report/text.h"
#include "src/base/printable.h"

enum { INTERRUPTIONS_SHOWN = 3 };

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
    page_aside(
        page, body,
        view_format(view, "%s%s%s", entry->guids, *entry->guids ? "  " : "", entry->evidence));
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

void report_text(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    struct page page = {out, options->color};
    struct view view = {assessment, .verbose = options->verbose,
                        .shows_ids = options->verbose || assessment->options.policy->path};
    bool is_diff = assessment->case_file->side_count == 2;
    text_verdict(&page, is_diff ? 8 : main_margin.hang, assessment->verdict, assessment->summary);
    (is_diff ? write_captures : text_inventory)(&page, &view);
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
        text_sources(&page, &view, side);
    if (assessment->closing_command) {
        page_blank(&page);
        page_paragraph(&page, main_margin, STYLE_BOLD, "next", STYLE_PLAIN,
                       assessment->closing_step);
        page_line(&page, main_margin, STYLE_PLAIN, "run", assessment->closing_command);
    }
    arena_release(&view.arena);
}
