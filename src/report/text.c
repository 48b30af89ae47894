/* The text report. Its first screen is the answer, fit to paste into a ticket. */
#include "src/report/text.h"
#include "src/base/printable.h"
#include "src/report/events/events.h"
#include "src/report/text_inventory.h"

enum { INCIDENTS_IN_FULL = 6, INCIDENTS_BY_TITLE = 40, INTERRUPTIONS_SHOWN = 3 };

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
    if (incident->command)
        page_line(page, body, "run", incident->command);
    incident_view_release(&shown);
}

static void write_incidents(const struct page *page, struct view *view)
{
    const struct assessment *assessment = view->assessment;
    uint32_t unlisted = 0;
    for (uint32_t i = 0; i < assessment->incidents.count; i++) {
        const struct incident *incident = assessment->incidents.items[i];
        if (view->verbose || i <= INCIDENTS_IN_FULL)
            page_blank(page);
        if (view->verbose || i < INCIDENTS_IN_FULL)
            text_incident(page, view, incident);
        else if (i < INCIDENTS_BY_TITLE || incident->severity < SEVERITY_WARNING)
            write_title(page, incident);
        else
            unlisted++;
    }
    if (assessment->incidents.count > INCIDENTS_IN_FULL && !view->verbose)
        page_paragraph(
            page, heading, STYLE_PLAIN, "", STYLE_DIM,
            arena_format(&view->arena, "%s--verbose gives every incident in full",
                         unlisted ? arena_format(&view->arena, "and %u more; ", unlisted) : ""));
}

/* Marks always; of the interruptions, the latest few. */
static void write_timeline(const struct page *page, struct view *view)
{
    const struct timeline *timeline = &view->assessment->case_file->timeline;
    index_array interruptions = assessment_interruptions(view->assessment);
    uint32_t kept = 0;
    ARRAY_EACH (const uint32_t, index, interruptions) {
        /* Findings have told of single links already. */
        if (view->verbose || timeline->interruptions.items[*index].cause != INTERRUPTION_LINK)
            interruptions.items[kept++] = *index;
    }
    interruptions.count = kept;
    moment_array moments = events_list_moments(timeline, &interruptions);
    uint32_t skipped = view->verbose || interruptions.count <= INTERRUPTIONS_SHOWN
                           ? 0
                           : interruptions.count - INTERRUPTIONS_SHOWN;
    const char *label = "timeline";
    if (moments.count)
        page_blank(page);
    if (skipped) {
        page_line(page, heading, label,
                  arena_format(&view->arena, "%s; ibtriage events lists them",
                               counted(&view->arena, skipped, "earlier interruption")));
        label = "";
    }
    ARRAY_EACH (const struct moment, moment, moments) {
        if (moment->interruption && skipped) {
            skipped--;
            continue;
        }
        page_paragraph(page, (struct margin){0, heading.hang + 21}, STYLE_PLAIN,
                       arena_format(&view->arena, "%-10s%s", label,
                                    time_to_second(&view->arena, moment->time)),
                       STYLE_PLAIN, events_describe_moment(timeline, &view->arena, moment));
        label = "";
    }
    free(moments.items);
    free(interruptions.items);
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
    write_incidents(&page, &view);
    write_timeline(&page, &view);

    if (assessment->notes.count || text_skipped(&view, 0) ||
        text_skipped(&view, assessment->case_file->side_count - 1) || view_standing(&view) ||
        view_missing_evidence(&view))
        page_blank(&page);
    write_footnote(&page, "standing", view_standing(&view));
    write_footnote(&page, "note", view_missing_evidence(&view));
    for (uint32_t side = 0; assessment->case_file->side_count == 2 && !view.verbose && side < 2;
         side++)
        write_footnote(&page, "skipped", text_skipped(&view, side));
    ARRAY_EACH (const char *const, note, assessment->notes)
        write_footnote(&page, "note", *note);

    for (uint32_t side = 0; side < assessment->case_file->side_count &&
                            (view.verbose || assessment->case_file->side_count == 1);
         side++) {
        page_blank(&page);
        if (assessment->case_file->side_count == 2)
            page_line(&page, heading, case_side_name(assessment->case_file, side),
                      case_capture(assessment->case_file, side)->name);
        text_sources(&page, &view, side);
    }
    arena_release(&view.arena);
}
