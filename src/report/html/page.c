/* A result as one HTML file. It reads in full without its script. */
#include "src/report/escalation.h"
#include "src/report/html/sections.h"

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

static void add_captures(xmlNode *content, struct view *view)
{
    static const char *const headings[] = {"", "Capture", "Taken", "Fabric", NULL};
    const struct assessment *assessment = view->assessment;

    xmlNode *table = add_table(content, headings);
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL, case_side_name(assessment->case_file, side));
        element(row, "td", NULL, case_capture(assessment->case_file, side)->name);
        element(row, "td", NULL, view_time(view, side));
        element(row, "td", NULL, view_counts(view, side));
    }
    fact_array subnets = view_subnets(view);
    ARRAY_EACH (const struct fact, subnet, subnets) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL, subnet->label);
        set(element(row, "td", NULL, subnet->text), "colspan", "3");
    }
    free(subnets.items);
}

static void add_work(xmlNode *content, struct view *view)
{
    enum { WORK_ITEMS_SHOWN = 200 };
    uint32_t rest;
    work_list work = escalation_work(view, WORK_ITEMS_SHOWN, &rest);
    bool has_cables = work_has_cables(&work);
    const char *const headings[] = {"One end", "The other end", has_cables ? "Cable" : "Task",
                                    has_cables ? "Task" : NULL, NULL};
    if (work.count)
        element(content, "h2", NULL, "Work list");
    xmlNode *table = work.count ? add_table(content, headings) : NULL;
    ARRAY_EACH (const struct work_item, item, work) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        for (int end = 0; end < 2; end++)
            element(element(row, "td", NULL, item->ends[end] ? item->ends[end] : "not known"),
                    "div", "code quiet", item->guids[end]);
        if (has_cables)
            element(row, "td", NULL, item->cable ? item->cable : "not known");
        element(row, "td", NULL, item->task);
    }
    if (rest)
        element(content, "p", "quiet",
                arena_format(&view->arena, "This list leaves out %s; --verbose lists all.",
                             counted(&view->arena, rest, "more cable")));
    free(work.items);
}

static void add_limits(xmlNode *content, struct view *view)
{
    text_array limits = escalation_limits(view);
    element(content, "h2", NULL, "What this does not prove, and what to collect next");
    xmlNode *list = element(content, "ul", NULL, NULL);
    ARRAY_EACH (const char *const, limit, limits)
        element(list, "li", NULL, *limit);
    free(limits.items);
    if (view->assessment->closing_command)
        element(element(list, "li", NULL, view->assessment->closing_step), "div", "code",
                view->assessment->closing_command);
}

static void add_sources(xmlNode *content, const struct assessment *assessment)
{
    static const char *const headings[] = {"Capture", "Source", "Format", "SHA-256", NULL};
    element(content, "h2", NULL, "Sources");
    xmlNode *table = add_table(content, headings);
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++) {
        const struct capture *capture = case_capture(assessment->case_file, side);
        for (uint32_t i = 0; i < capture->sources.count; i++) {
            if (!case_uses_source(assessment->case_file, side, i))
                continue;
            xmlNode *row = element(table, "tr", NULL, NULL);
            element(row, "td", NULL, case_side_name(assessment->case_file, side));
            element(row, "td", NULL, capture->sources.items[i].path);
            element(row, "td", NULL, capture->sources.items[i].formats.items[0]);
            element(row, "td", "code quiet hash", capture->sources.items[i].sha256);
        }
    }
}

void report_html(FILE *out, const struct assessment *assessment,
                 const struct report_options *options)
{
    struct view view = {.assessment = assessment,
                        .result = assessment->main,
                        .verbose = options->verbose,
                        .is_document = true};
    xmlNode *content = document_begin(escalation_title(&view, options));
    add_verdict(content, assessment->verdict, assessment->summary);
    add_impact(content, &view);
    shown_incidents incidents = choose_incidents(&view);
    add_incident_list(content, &view, &incidents);
    add_captures(content, &view);
    add_incidents(content, &view, &incidents);
    add_scenes(content, &view, &incidents);
    free(incidents.items);
    add_timeline(content, &view);
    add_work(content, &view);
    add_limits(content, &view);
    add_findings(content, &view, options);
    add_sources(content, assessment);
    document_write(out, content, options->command_line, document_report_script());
    arena_release(&view.arena);
}
