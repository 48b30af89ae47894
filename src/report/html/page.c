/* A result as one HTML file. It reads in full without its script. */
#include "src/report/html/html.h"
#include "src/report/work_list.h"

static void add_impact(struct strbuf *html, struct view *view)
{
    impact_rows rows = view_impact(view);
    if (!rows.count)
        return;
    markup(html, "<dl class='impact'>");
    ARRAY_EACH (const struct impact_row, row, rows) {
        markup(html, "<dt>%s</dt><dd>%s", row->label, row->text);
        markup(html, row->hostlist ? ": <span class='code hostlist'>%s</span></dd>" : "</dd>",
               row->hostlist);
    }
    markup(html, "</dl>");
}

/* Releases the table. */
static void add_table(struct strbuf *html, const char *id, const char *heading, struct table table)
{
    markup(html, "<h2 id='%s'>%s</h2>", id, heading);
    begin_table(html, id, table.columns);
    for (size_t first = 0, width = table_width(&table); first < table.cells.count; first += width) {
        markup(html, "<tr>");
        for (size_t i = first; i < first + width; i++)
            markup(html, "<td>%s</td>", table.cells.items[i]);
        markup(html, "</tr>");
    }
    markup(html, TABLE_END);
    table_release(&table);
}

static void add_work(struct strbuf *html, struct view *view)
{
    enum { WORK_ITEMS_SHOWN = 200 };
    struct work_list work = work_list_make(view, WORK_ITEMS_SHOWN);
    if (!work.rows.count)
        return;
    markup(html, "<h2 id='work'>Work list</h2>");
    add_choice(html, "This is the chosen incident's work. Show all", "work", 0);
    begin_table(html, "", work.columns);
    ARRAY_EACH (const struct work_item, item, work.rows) {
        markup(html, "<tr class='task' data-incident='%u'>", item->incident->rank + 1);
        for (int end = 0; end < 2; end++)
            markup(html, "<td>%s<div class='code quiet'>%s</div><div class='code'>%s</div></td>",
                   item->ends[end] ? item->ends[end] : "not known", item->guids[end],
                   item->serials[end]);
        if (work.has_cables)
            markup(html, "<td>%s</td>", item->cable);
        markup(html, "<td>%s</td></tr>", item->task);
    }
    markup(html, TABLE_END);
    if (work.left_out)
        markup(html, "<p class='quiet'>This list leaves out %s. The CSV report has all.</p>",
               counted(&view->arena, work.left_out, "more cable"));
}

static void add_limits(struct strbuf *html, struct view *view)
{
    fact_array limits = escalation_limits(view);
    markup(html, "<h2 id='limits'>What this does not prove</h2><ul>");
    ARRAY_EACH (const struct fact, limit, limits)
        markup(html, "<li>%s</li>", limit->text);
    if (view->assessment->closing_command)
        markup(html, "<li>%s<div class='code'>%s</div></li>", view->assessment->closing_step,
               view->assessment->closing_command);
    markup(html, "</ul>");
}

void report_html(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    struct view view = {assessment, .verbose = options->verbose, .is_document = true};
    view.excerpts = options->excerpts;
    struct strbuf html = {0};
    shown_incidents incidents = choose_incidents(&view);
    listed_findings listed = escalation_findings(assessment, view.verbose);
    ARRAY_EACH (const struct listed_finding, item, listed)
        index_map_set(&view.quoted, (uintptr_t)item->finding, 0);
    bool has_several =
        assessment->incidents.count > 1 && incident_fails(assessment->incidents.items[1]);
    add_verdict(&html, assessment->verdict,
                has_several ? assessment->summary : assessment->summary_without_titles);
    add_impact(&html, &view);
    add_incidents(&html, &view, incidents);
    add_table(&html, "captures", "Captures", view_captures(&view));
    add_scenes(&html, &view, incidents);
    add_timeline(&html, &view);
    add_work(&html, &view);
    add_limits(&html, &view);
    add_findings(&html, &view, &listed);
    add_table(&html, "sources", "Sources", view_sources(&view));
    document_write(out, escalation_title(&view, options), &html, options->command_line, true);
    free(listed.items);
    index_map_release(&view.quoted);
    arena_release(&view.arena);
}
