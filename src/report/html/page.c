/* A result as one HTML file. It reads in full without its script. */
#include "src/report/html/html.h"
#include "src/report/work_list.h"

static void add_impact(xmlNode *parent, struct view *view)
{
    impact_rows rows = view_impact(view);
    if (!rows.count)
        return;
    xmlNode *list = ADD(parent, "dl", "impact", NULL);
    ARRAY_EACH (const struct impact_row, row, rows) {
        xmlNode *text = add_term(list, row->label, NULL, row->text);
        if (row->hostlist) {
            add_words(text, ": ");
            ADD(text, "span", "code hostlist", row->hostlist);
        }
    }
}

/* Releases the table. */
static void add_table_section(xmlNode *parent, const char *id, const char *heading,
                              struct table table)
{
    add_section(parent, id, heading);
    xmlNode *body = add_table(parent, id, table.columns);
    for (size_t first = 0, width = table_width(&table); first < table.cells.count; first += width)
        seal(add_row(body, table.cells.items + first, width));
    table_release(&table);
}

static void add_work(xmlNode *parent, struct view *view)
{
    enum { WORK_ITEMS_SHOWN = 200 };
    struct work_list work = work_list_make(view, WORK_ITEMS_SHOWN);
    if (!work.rows.count)
        return;
    add_section(parent, "work", "Work list");
    add_choice(parent, "This is the chosen incident's work. Show all", "work", 0);
    xmlNode *table = add_table(parent, NULL, work.columns);
    ARRAY_EACH (const struct work_item, item, work.rows) {
        xmlNode *row =
            ADD(table, "tr", "task", NULL, "data-incident", VALUE("%u", item->incident->rank + 1));
        for (int end = 0; end < 2; end++) {
            xmlNode *cell = ADD(row, "td", NULL, item->ends[end] ? item->ends[end] : "not known");
            ADD(cell, "div", "code quiet", item->guids[end]);
            ADD(cell, "div", "code", item->serials[end]);
        }
        if (work.has_cables)
            ADD(row, "td", NULL, item->cable);
        ADD(row, "td", NULL, item->task);
        seal(row);
    }
    if (work.left_out)
        add_aside(parent, "This list leaves out %s. The CSV report has all.",
                  counted(&view->arena, work.left_out, "more cable"));
}

static void add_limits(xmlNode *parent, struct view *view)
{
    fact_array limits = escalation_limits(view);
    add_section(parent, "limits", "What this does not prove");
    xmlNode *list = ADD(parent, "ul", NULL, NULL);
    ARRAY_EACH (const struct fact, limit, limits)
        ADD(list, "li", NULL, limit->text);
    if (view->assessment->closing_command)
        ADD(ADD(list, "li", NULL, view->assessment->closing_step), "div", "code",
            view->assessment->closing_command);
}

void report_html(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    SCOPED(view) view = {assessment, .verbose = options->verbose, .is_document = true};
    view.excerpts = options->excerpts;
    xmlNode *page = document_begin(escalation_title(&view, options));
    shown_incidents incidents = choose_incidents(&view);
    AUTO_FREE listed_findings listed = escalation_findings(assessment, view.verbose);
    ARRAY_EACH (const struct listed_finding, item, listed)
        index_map_add(&view.quoted, (uintptr_t)item->finding);
    bool has_several =
        assessment->incidents.count > 1 && incident_fails(assessment->incidents.items[1]);
    add_badge(ADD(page, "p", "verdict", NULL), verdict_name(assessment->verdict),
              has_several ? assessment->summary : assessment->summary_without_titles);
    add_impact(page, &view);
    add_incidents(page, &view, incidents);
    add_table_section(page, "captures", "Captures", view_captures(&view));
    add_scenes(page, &view, incidents);
    add_timeline(page, &view);
    add_work(page, &view);
    add_limits(page, &view);
    add_findings(page, &view, &listed);
    add_table_section(page, "sources", "Sources", view_sources(&view));
    document_write(out, page, options->command_line, true);
}
