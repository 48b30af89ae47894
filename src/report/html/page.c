/* A result as one HTML file. It reads in full without its script. */
#include "src/report/escalation.h"
#include "src/report/html/sections.h"
#include "src/report/work_list.h"

static void add_impact(xmlNode *content, struct view *view)
{
    impact_rows rows = view_impact_rows(view);
    xmlNode *list = rows.count ? element(content, "dl", "impact", NULL) : NULL;
    ARRAY_EACH (const struct impact_row, row, rows) {
        element(list, "dt", NULL, row->label);
        xmlNode *text = element(list, "dd", NULL, row->text);
        if (row->hostlist) {
            add_words(text, ": ");
            element(text, "span", "code hostlist", row->hostlist);
        }
    }
    free(rows.items);
}

static void add_work(xmlNode *content, struct view *view)
{
    enum { WORK_ITEMS_SHOWN = 200 };
    struct work_list work = work_list_make(view, WORK_ITEMS_SHOWN);
    const char *const headings[] = {"One end", "The other end", work.has_cables ? "Cable" : "Task",
                                    work.has_cables ? "Task" : NULL, NULL};
    if (!work.rows.count)
        return;
    add_section(content, "work", "Work list");
    add_choice(content, "This is the chosen incident's work. Show all", "work", 0);
    xmlNode *table = add_table(content, headings);
    ARRAY_EACH (const struct work_item, item, work.rows) {
        xmlNode *row = element(table, "tr", "task", NULL);
        set(row, "data-incident", "%u", item->incident->rank + 1);
        for (int end = 0; end < 2; end++) {
            xmlNode *cell =
                element(row, "td", NULL, item->ends[end] ? item->ends[end] : "not known");
            element(cell, "div", "code quiet", item->guids[end]);
            element(cell, "div", "code", item->serials[end]);
        }
        if (work.has_cables)
            element(row, "td", NULL, item->cable);
        element(row, "td", NULL, item->task);
    }
    if (work.left_out)
        element(content, "p", "quiet",
                arena_format(&view->arena, "This list leaves out %s. The CSV report has all.",
                             counted(&view->arena, work.left_out, "more cable")));
    free(work.rows.items);
}

static void add_limits(xmlNode *content, struct view *view)
{
    text_array limits = escalation_limits(view);
    add_section(content, "limits", "What this does not prove");
    xmlNode *list = element(content, "ul", NULL, NULL);
    ARRAY_EACH (const char *const, limit, limits)
        element(list, "li", NULL, *limit);
    free(limits.items);
    if (view->assessment->closing_command)
        element(element(list, "li", NULL, view->assessment->closing_step), "div", "code",
                view->assessment->closing_command);
}

void report_html(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    struct view view = {.assessment = assessment,
                        .result = assessment->main,
                        .verbose = options->verbose,
                        .is_document = true};
    xmlNode *content = document_begin(escalation_title(&view, options));
    listed_findings listed = escalation_findings(assessment, view.verbose);
    ARRAY_EACH (const struct listed_finding, item, listed)
        index_map_set(&view.quoted, (uintptr_t)item->finding, 0);
    bool has_several =
        assessment->incidents.count > 1 && incident_fails(assessment->incidents.items[1]);
    add_verdict(content, assessment->verdict,
                has_several ? assessment->summary : assessment->summary_without_titles);
    add_impact(content, &view);
    shown_incidents incidents = choose_incidents(&view);
    add_incidents(content, &view, &incidents);
    add_section(content, "captures", "Captures");
    add_text_table(content, "captures", view_captures(&view));
    add_scenes(content, &view, &incidents);
    free(incidents.items);
    add_timeline(content, &view);
    add_work(content, &view);
    add_limits(content, &view);
    add_findings(content, &view, &listed, options);
    free(listed.items);
    index_map_release(&view.quoted);
    add_section(content, "sources", "Sources");
    add_text_table(content, "sources", view_sources(&view));
    document_write(out, content, options->command_line, document_report_script());
    arena_release(&view.arena);
}
