/* Markdown, ready for a ticket. */
#include "config.h"

#include "src/report/escalation.h"
#include "src/report/events/events.h"
#include "src/report/work_list.h"

enum { MOMENTS_SHOWN = 12, WORK_ITEMS_SHOWN = 16, SENTENCE_LENGTH_MIN = 24 };

static void write_impact(FILE *out, struct view *view)
{
    impact_rows rows = view_impact(view);
    if (rows.count)
        fputs("\n## Impact\n\n", out);
    ARRAY_EACH (const struct impact_row, row, rows)
        markdown_write(out, view_format(view, "- **%s:** ", row->label), row->text,
                       row->hostlist ? view_format(view, ": `%s`\n", row->hostlist) : "\n");
}

static void write_list(FILE *out, struct view *view, const struct outline *outline)
{
    for (uint32_t i = 0; i < outline->rows.count; i++) {
        const struct outline_row *row = &outline->rows.items[i];
        fprintf(out, "%s%u. **%s:** ", i ? "" : "\n", i + 1, view_level(row->incident));
        const char *line =
            row->is_in_full ? row->incident->title : outline_line(view, row->incident, SIZE_MAX);
        markdown_write(out, "", line, row->more ? " (" : "\n");
        if (row->more)
            markdown_write(out, "", row->more, ")\n");
    }
    if (outline->is_abridged)
        fputs("\nDetails follow for some; `--verbose` gives every incident in full.\n", out);
}

/* The text, with a pointer in place of the sentences that an earlier incident has. `said` maps
 * each sentence to the number of that incident. */
static const char *without_repeats(struct view *view, struct index_map *said, uint32_t number,
                                   const char *text)
{
    struct strbuf kept = {0};
    uint32_t pointed_at = NONE;
    while (*text) {
        const char *stop = strstr(text, ". ");
        struct span sentence = {text, stop ? stop + 1 : text + strlen(text)};
        uint32_t first = span_length(sentence) < SENTENCE_LENGTH_MIN
                             ? number
                             : index_map_claim(said, hash_span(sentence), number);
        if (first != pointed_at)
            strbuf_separate(&kept, " ");
        if (first == number)
            strbuf_add_span(&kept, sentence);
        else if (first != pointed_at)
            strbuf_format(&kept, "(as in incident %u)", first);
        pointed_at = first == number ? NONE : first;
        text = sentence.end + (stop != NULL);
    }
    return strbuf_finish(&kept, &view->arena);
}

static void write_incident(FILE *out, struct view *view, const struct incident *incident,
                           uint32_t number, struct index_map *said)
{
    struct incident_view shown = view_incident(view, incident);
    markdown_write(out, view_format(view, "\n### %u. %s: ", number, view_level(incident)),
                   incident->title, "\n");
    if (shown.entries.count)
        fputs("\n| Finding | Where | GUIDs | What | Evidence |\n|---|---|---|---|---|\n", out);
    ARRAY_EACH (const struct entry, entry, shown.entries)
        markdown_write_row(
            out, CELLS(entry->tag, entry->subject, entry->guids, entry->detail, entry->evidence));
    view_add(view, &shown.facts, "next", incident->next_step);
    view_add(view, &shown.facts, "caution", incident->caution);
    if (shown.facts.count)
        fputc('\n', out);
    ARRAY_EACH (const struct fact, fact, shown.facts)
        markdown_write_item(out, fact->label,
                            *fact->label ? without_repeats(view, said, number, fact->text)
                                         : fact->text);
    for (uint32_t i = 0; i < shown.commands.count; i++)
        fprintf(out, "%s%s\n%s", i ? "" : "\n```sh\n", shown.commands.items[i],
                i + 1 < shown.commands.count ? "" : "```\n");
}

static void write_incidents(FILE *out, struct view *view, const struct outline *outline)
{
    SCOPED(index_map) said = {0};
    const char *heading = "\n## Incidents\n";
    for (uint32_t i = 0; i < outline->rows.count; i++) {
        if (outline->rows.items[i].is_in_full || !outline->needs_list) {
            fputs(heading, out);
            heading = "";
            write_incident(out, view, outline->rows.items[i].incident, i + 1, &said);
        }
    }
}

static void write_timeline(FILE *out, struct view *view, const struct outline *outline)
{
    const struct timeline *timeline = &view->assessment->case_file->timeline;
    fact_array rows = view_timeline(view, outline, MOMENTS_SHOWN);
    if (rows.count || timeline->coverage.count)
        fputs("\n## Timeline\n\n", out);
    ARRAY_EACH (const struct coverage, coverage, timeline->coverage) {
        const char *path = timeline_source(timeline, coverage->input, coverage->log->source)->path;
        markdown_write(out, "- Events from ", path, ": ");
        markdown_write(out, "", events_describe_coverage(&view->arena, coverage), "\n");
    }
    if (rows.count)
        fputs("\n| Time (UTC) | What happened |\n|---|---|\n", out);
    ARRAY_EACH (const struct fact, row, rows)
        markdown_write_row(out, CELLS(row->label, row->text));
}

static void write_table(FILE *out, const char *heading, struct table table)
{
    if (table.cells.count) {
        fprintf(out, "\n## %s\n\n", heading);
        table_write(out, &table, TABLE_MARKDOWN);
    }
    table_release(&table);
}

static void write_work(FILE *out, struct view *view)
{
    struct work_list work = work_list_make(view, WORK_ITEMS_SHOWN);
    struct table table = {.columns = work.columns};
    ARRAY_EACH (const struct work_item, item, work.rows) {
        TABLE_ADD(&table, work_item_end(view, item, 0), work_item_end(view, item, 1));
        if (work.has_cables)
            TABLE_ADD(&table, item->cable);
        TABLE_ADD(&table, item->task);
    }
    write_table(out, "Work list", table);
    if (work.left_out)
        fprintf(out, "\n`--verbose` lists %s.\n",
                counted(&view->arena, work.left_out, "more cable"));
}

void report_markdown(FILE *out, const struct assessment *assessment,
                     const struct report_options *options)
{
    SCOPED(view) view = {assessment, .verbose = options->verbose};
    struct outline outline = outline_incidents(&view);
    markdown_write(out, "# ", escalation_title(&view, options), "\n\n");
    fprintf(out, "**Verdict: %s.** ", verdict_name(assessment->verdict));
    markdown_write(out, "", assessment->summary_without_titles, "\n");
    if (outline.needs_list)
        write_list(out, &view, &outline);
    write_impact(out, &view);
    write_table(out, "Captures", view_captures(&view));
    write_incidents(out, &view, &outline);
    write_timeline(out, &view, &outline);
    write_work(out, &view);
    fputs("\n## What this does not prove, and what to collect next\n\n", out);
    fact_array limits = escalation_limits(&view);
    ARRAY_EACH (const struct fact, limit, limits)
        markdown_write_item(out, "", limit->text);
    if (assessment->closing_command)
        markdown_write(out, "- ", assessment->closing_step,
                       view_format(&view, " `%s`\n", assessment->closing_command));
    write_table(out, "Sources", view_sources(&view));
    markdown_write(out, "\nMade by " PACKAGE_STRING ": ",
                   options->command_line ? options->command_line : "", "\n");
}
