/* A result as one HTML file. It reads in full without its script. */
#include "src/analysis/finding.h"
#include "src/report/escalation.h"
#include "src/report/html/document.h"
#include "src/wording/alarms.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"

enum { INCIDENTS_OPEN = 3, INCIDENTS_SHOWN = 300 };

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

static void add_fact(xmlNode *list, const char *label, const char *class, const char *text)
{
    element(list, "dt", NULL, label);
    element(list, "dd", class, text);
}

static void add_incident(xmlNode *parent, struct view *view, uint32_t index)
{
    static const char *const headings[] = {"Finding", "Where", "What", "Evidence", NULL};
    const struct incident *incident = view->assessment->incidents.items[index];
    struct incident_view shown = view_incident(view, incident);
    xmlNode *details = element(parent, "details", "incident", NULL);
    set(details, "data-incident", "%u", index);
    if (index < INCIDENTS_OPEN && incident->severity > SEVERITY_INFO)
        set(details, "open", "open");
    xmlNode *summary = element(details, "summary", NULL, NULL);
    add_badge(summary, view_level(incident));
    add_words(summary, incident->title);
    xmlNode *table = shown.entries.count ? add_table(details, headings) : NULL;
    ARRAY_EACH (const struct entry, entry, shown.entries) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL, entry->tag);
        element(element(row, "td", NULL, entry->subject), "div", "code quiet", entry->guids);
        element(row, "td", NULL, entry->detail);
        element(row, "td", "code quiet", entry->evidence);
    }
    xmlNode *facts = element(details, "dl", NULL, NULL);
    ARRAY_EACH (const struct fact, fact, shown.facts)
        add_fact(facts, fact->label, NULL, fact->text);
    if (incident->next_step)
        add_fact(facts, "next", "next", incident->next_step);
    if (incident->command)
        add_fact(facts, "run", "code", incident->command);
    xmlNode *button =
        element(details, "button", "choose scripted",
                incident->severity > SEVERITY_INFO ? "Highlight on the map" : "List its findings");
    set(button, "aria-pressed", "false");
    incident_view_release(&shown);
}

static void add_work(xmlNode *content, struct view *view)
{
    static const char *const headings[] = {"One end", "The other end", "Cable", "Task", NULL};
    work_list work = escalation_work(view);
    if (work.count)
        element(content, "h2", NULL, "Work list");
    xmlNode *table = work.count ? add_table(content, headings) : NULL;
    ARRAY_EACH (const struct work_item, item, work) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        for (int end = 0; end < 2; end++)
            element(element(row, "td", NULL, item->ends[end]), "div", "code quiet",
                    item->guids[end]);
        element(row, "td", NULL, item->cable);
        element(row, "td", NULL, item->task);
    }
    free(work.items);
}

static void add_finding(xmlNode *parent, struct view *view, const struct listed_finding *listed,
                        const struct report_options *options)
{
    const struct result *result = listed->incident->result;
    const struct finding *finding = listed->finding;
    xmlNode *details = element(parent, "details", "finding", NULL);
    set(details, "data-incident", "%u", listed->incident->rank);
    set(details, "data-severity", "%s", severity_name(finding->severity));
    xmlNode *summary = element(details, "summary", NULL, NULL);
    add_badge(summary, finding->waiver ? "waived" : severity_name(finding->severity));
    element(summary, "b", NULL, class_info(finding->class)->name);
    for (unsigned i = 0; i < MIN(finding->port_count, 2U); i++)
        add_words(summary, arena_format(&view->arena, "%s%s", i ? " \xe2\x86\x94 " : " ",
                                        phrase_port(result, &view->arena, finding->ports[i])));
    for (unsigned i = 0; i < finding->absent_count; i++)
        add_words(summary, arena_format(&view->arena, "%s%s",
                                        i + finding->port_count ? " \xe2\x86\x94 " : " ",
                                        phrase_absent_port(&view->arena, &finding->absent[i])));
    element(summary, "span", "quiet",
            arena_format(&view->arena, ": %s", finding_detail(result, &view->arena, finding)));
    element(details, "div", "code quiet", finding_id(result, &view->arena, finding));
    for (unsigned i = 0; i < finding->evidence_count; i++) {
        struct citation citation = finding->evidence[i];
        const char *line =
            options->excerpts
                ? excerpts_get(&options->excerpts[citation.side],
                               case_capture(result->case_file, citation.side), citation.origin)
                : NULL;
        element(details, "div", "code", view_citation(view, citation));
        if (line)
            element(details, "pre", NULL, line);
    }
}

static void add_filters(xmlNode *content)
{
    xmlNode *bar = element(content, "p", "filters scripted", NULL);
    xmlNode *search = element(element(bar, "label", NULL, "Search "), "input", NULL, NULL);
    set(search, "id", "search");
    set(search, "type", "search");
    xmlNode *choice = element(element(bar, "label", NULL, "Severity "), "select", NULL, NULL);
    set(choice, "id", "severity");
    element(choice, "option", NULL, "all");
    for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
        element(choice, "option", NULL, severity_name((enum severity)severity));
    set(element(bar, "output", NULL, NULL), "id", "count");
}

static void add_findings(xmlNode *content, struct view *view, const struct report_options *options)
{
    const struct assessment *assessment = view->assessment;
    listed_findings listed = escalation_findings(assessment, view->verbose);
    if (listed.count) {
        element(content, "h2", NULL, "Findings");
        add_filters(content);
    }
    xmlNode *list = element(content, "div", "findings", NULL);
    ARRAY_EACH (const struct listed_finding, finding, listed)
        add_finding(list, view, finding, options);
    if (listed.count < assessment->finding_count)
        element(content, "p", "quiet",
                arena_format(&view->arena,
                             "%u more of the same kinds are left out here; the CSV and JSON "
                             "reports have them all.",
                             assessment->finding_count - listed.count));
    free(listed.items);
}

static void add_limits_and_sources(xmlNode *content, struct view *view)
{
    static const char *const headings[] = {"Capture", "Source", "Format", "SHA-256", NULL};
    const struct assessment *assessment = view->assessment;
    text_array limits = escalation_limits(view);
    element(content, "h2", NULL, "What this does not prove, and what to collect next");
    xmlNode *list = element(content, "ul", NULL, NULL);
    ARRAY_EACH (const char *const, limit, limits)
        element(list, "li", NULL, *limit);
    free(limits.items);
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
            element(row, "td", "code quiet", capture->sources.items[i].sha256);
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
    add_captures(content, &view);
    if (assessment->incidents.count)
        element(content, "h2", NULL, "Incidents");
    for (uint32_t i = 0; i < assessment->incidents.count && (view.verbose || i < INCIDENTS_SHOWN);
         i++)
        add_incident(content, &view, i);
    if (assessment->incidents.count > INCIDENTS_SHOWN && !view.verbose)
        element(content, "p", "quiet",
                arena_format(&view.arena, "And %u more.",
                             assessment->incidents.count - INCIDENTS_SHOWN));
    ARRAY_EACH (const struct result, result, assessment->results) {
        const char *suffix =
            assessment->results.count > 1
                ? arena_format(&view.arena, " of subnet %u", result->subnet->number)
                : "";
        view.result = result;
        if (result_is_unobserved(result))
            continue;
        element(content, "h2", NULL, arena_format(&view.arena, "Map%s", suffix));
        draw_map(content, &view);
        draw_panels(content, &view, arena_format(&view.arena, "Front panels%s", suffix));
    }
    draw_timeline(content, &view);
    add_work(content, &view);
    add_findings(content, &view, options);
    add_limits_and_sources(content, &view);
    document_write(out, content, options->command_line, document_report_script());
    arena_release(&view.arena);
}
