/* The text report. Its first screen is the answer, fit to paste into a ticket. */
#include "src/report/text.h"
#include "src/base/printable.h"
#include "src/report/report.h"
#include "src/report/text_inventory.h"
#include "src/report/view_timeline.h"

enum { INTERRUPTIONS_SHOWN = 3 };

static const struct margin heading = {0, 10};
static const struct margin body = {2, 12};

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
    return arena_format(&view->arena, "%s%*s", text, (int)(wanted - width), "");
}

static void write_captures(const struct page *page, struct view *view)
{
    for (enum side side = BEFORE; side <= AFTER; side++) {
        const char *name =
            padded(view, case_capture(view->assessment->case_file, side)->name,
                   case_capture(view->assessment->case_file, other_side(side))->name);
        const char *time = padded(view, view_time(view, side), view_time(view, other_side(side)));
        page_paragraph(
            page, (struct margin){0, 8}, STYLE_PLAIN,
            case_side_name(view->assessment->case_file, side), STYLE_PLAIN,
            arena_format(&view->arena, "%s  %s  %s", name, time, view_counts(view, side)));
    }
}

static void write_entry(const struct page *page, struct view *view, const struct entry *entry)
{
    page_paragraph(page, body,
                   entry->finding->waiver ? STYLE_PLAIN
                                          : style_of_severity(entry->finding->severity),
                   entry->tag, STYLE_PLAIN,
                   arena_format(&view->arena, "%s  %s", entry->subject, entry->detail));
    page_paragraph(page, body, STYLE_PLAIN, "", STYLE_DIM,
                   arena_format(&view->arena, "%s%s%s", entry->guids, *entry->guids ? "  " : "",
                                entry->evidence));
    if (entry->id)
        page_paragraph(page, body, STYLE_PLAIN, "", STYLE_DIM, entry->id);
}

static void write_title(const struct page *page, const struct incident *incident)
{
    enum severity weight = incident->is_waived ? SEVERITY_INFO : incident->severity;
    page_paragraph(page, heading, style_of_severity(weight), view_level(incident),
                   weight ? STYLE_BOLD : STYLE_PLAIN, incident->title);
}

void text_incident(const struct page *page, struct view *view, const struct incident *incident)
{
    struct incident_view shown = view_incident(view, incident);
    write_title(page, incident);
    ARRAY_EACH (const struct entry, entry, shown.entries)
        write_entry(page, view, entry);
    ARRAY_EACH (const struct fact, fact, shown.facts)
        page_paragraph(page, body, STYLE_PLAIN, fact->label, STYLE_PLAIN, fact->text);
    if (incident->next_step)
        page_paragraph(page, body, STYLE_BOLD, "next", STYLE_PLAIN, incident->next_step);
    if (incident->caution)
        page_paragraph(page, body, STYLE_WARNING, "caution", STYLE_PLAIN, incident->caution);
    text_array commands = view_commands(view, incident);
    for (uint32_t i = 0; i < commands.count; i++)
        page_line(page, body, i ? "" : "run", commands.items[i]);
    free(commands.items);
    incident_view_release(&shown);
}

static void write_impact(const struct page *page, struct view *view)
{
    fact_array impact = view_impact(view);
    if (impact.count)
        page_blank(page);
    ARRAY_EACH (const struct fact, fact, impact)
        page_paragraph(page, heading, STYLE_BOLD, fact->label, STYLE_PLAIN, fact->text);
    free(impact.items);
}

static void write_row(const struct page *page, struct view *view, const struct outline_row *row)
{
    const struct incident *incident = row->incident;
    page_styled_line(page, heading,
                     incident->is_waived ? STYLE_PLAIN : style_of_severity(incident->severity),
                     view_level(incident), outline_line(view, incident, PAGE_WIDTH - heading.hang));
    if (row->more)
        page_line(page, heading, "", row->more);
}

static void write_incidents(const struct page *page, struct view *view,
                            const struct outline *outline)
{
    if (outline->needs_list) {
        page_blank(page);
        ARRAY_EACH (const struct outline_row, row, outline->rows)
            write_row(page, view, row);
    }
    if (outline->is_abridged)
        page_paragraph(page, heading, STYLE_PLAIN, "", STYLE_DIM,
                       "Details follow for some; --verbose gives every incident in full");
    bool follows_line = false;
    ARRAY_EACH (const struct outline_row, row, outline->rows) {
        if (!row->is_in_full && outline->needs_list)
            continue;
        if (row->is_in_full || !follows_line)
            page_blank(page);
        if (row->is_in_full)
            text_incident(page, view, row->incident);
        else
            write_row(page, view, row);
        follows_line = !row->is_in_full;
    }
}

void text_incidents(const struct page *page, struct view *view)
{
    write_impact(page, view);
    struct outline outline = outline_incidents(view);
    write_incidents(page, view, &outline);
    free(outline.rows.items);
}

static void write_timeline(const struct page *page, struct view *view,
                           const struct outline *outline)
{
    struct timeline_view shown = view_timeline(view, outline, INTERRUPTIONS_SHOWN);
    const char *label = "timeline";
    if (shown.rows.count)
        page_blank(page);
    if (shown.earlier) {
        page_line(page, heading, label, shown.earlier);
        label = "";
    }
    ARRAY_EACH (const struct fact, row, shown.rows) {
        page_paragraph(page, (struct margin){0, heading.hang + 21}, STYLE_PLAIN,
                       arena_format(&view->arena, "%-10s%s", label, row->label), STYLE_PLAIN,
                       row->text);
        label = "";
    }
    free(shown.rows.items);
}

static void write_footnote(const struct page *page, const char *label, const char *text)
{
    if (text)
        page_paragraph(page, heading, STYLE_DOUBT, label, STYLE_PLAIN, text);
}

void report_text(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    struct page page = {out, options->color};
    struct view view = {.assessment = assessment,
                        .result = assessment->main,
                        .verbose = options->verbose,
                        .shows_ids = options->verbose || assessment->options.policy->path};
    text_verdict(&page, assessment->case_file->side_count == 1 ? heading.hang : 8,
                 assessment->verdict, assessment->summary);
    if (assessment->case_file->side_count == 2)
        write_captures(&page, &view);
    else
        text_inventory(&page, &view);
    fact_array subnets = view_subnets(&view);
    ARRAY_EACH (const struct fact, subnet, subnets)
        page_paragraph(&page, heading, STYLE_PLAIN, subnet->label, STYLE_PLAIN, subnet->text);
    free(subnets.items);
    write_footnote(&page, "warning", assessment->order_warning);
    write_impact(&page, &view);
    struct outline outline = outline_incidents(&view);
    write_incidents(&page, &view, &outline);
    write_timeline(&page, &view, &outline);
    free(outline.rows.items);

    if (assessment->notes.count || assessment->standing_count || view_missing_evidence(&view))
        page_blank(&page);
    write_footnote(&page, "standing", view_standing(&view));
    write_footnote(&page, "note", view_missing_evidence(&view));
    ARRAY_EACH (const char *const, note, assessment->notes)
        write_footnote(&page, "note", *note);

    for (uint32_t side = 0; side < assessment->case_file->side_count; side++)
        text_sources(&page, &view, side);
    if (assessment->closing_command) {
        page_blank(&page);
        page_paragraph(&page, heading, STYLE_BOLD, "next", STYLE_PLAIN, assessment->closing_step);
        page_line(&page, heading, "run", assessment->closing_command);
    }
    arena_release(&view.arena);
}
