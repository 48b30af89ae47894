/* The list of findings, each with its GUIDs and the lines that prove it. */
#include "src/analysis/finding.h"
#include "src/report/escalation.h"
#include "src/report/html/sections.h"
#include "src/site/names.h"
#include "src/wording/alarms.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"

/* A reader may know an adapter by its node GUID, which is not always that of its port. */
static void add_identities(xmlNode *parent, struct view *view, const struct result *result,
                           const struct finding *finding)
{
    uint64_t previous = 0;
    for (unsigned i = 0; i < (unsigned)finding->port_count + finding->now_count; i++) {
        struct port_ref ref = finding_port(finding, i);
        const struct node *node = result_node(result, ref);
        uint64_t guid = result_port(result, ref)->guid;
        if (guid == previous || guid_is_stand_in(guid))
            continue;
        previous = guid;
        xmlNode *line = element(parent, "div", "code quiet",
                                arena_format(&view->arena, "%s" GUID_FORMAT " %s",
                                             i < finding->port_count ? "" : "now ", guid,
                                             node_description(node)));
        if (node->node_guid && node->node_guid != guid)
            add_words(line,
                      arena_format(&view->arena, ", node GUID " GUID_FORMAT, node->node_guid));
    }
    for (unsigned i = 0; i < finding->absent_count; i++)
        element(parent, "div", "code quiet",
                guid_text(&view->arena, finding->absent[i].place.guid));
}

static const char *why_unquoted(const struct case_file *case_file, struct citation citation,
                                const struct report_options *options)
{
    const struct source *source =
        &case_capture(case_file, citation.side)->sources.items[citation.origin.source];
    if (source->holds_keys)
        return "this kind of file can hold management keys";
    if (source->packed_in)
        return "a pack keeps the facts of a line, and not its text";
    if (!citation.origin.line)
        return "the source has no lines of text";
    if (!options->excerpts)
        return "this report quotes no source";
    /* Only an anonymised report asks for no line at all. */
    if (!options->excerpts[citation.side].lines.count)
        return "the report is anonymised, and the line has real names";
    return "the capture could not be read a second time, as happens with a pipe";
}

static void add_citation(xmlNode *parent, struct view *view, struct citation citation,
                         const struct report_options *options)
{
    const struct case_file *case_file = view->assessment->case_file;
    const char *line = options->excerpts
                           ? excerpts_get(&options->excerpts[citation.side],
                                          case_capture(case_file, citation.side), citation.origin)
                           : NULL;
    xmlNode *place = element(parent, "div", "code", view_citation(view, citation));
    if (line)
        element(parent, "pre", NULL, line);
    else
        element(place, "span", "quiet unquoted",
                arena_format(&view->arena, " (not quoted: %s)",
                             why_unquoted(case_file, citation, options)));
}

/* Only the two ends of a cable have an arrow between them. */
static const char *phrase_ports(struct arena *arena, const struct result *result,
                                const struct finding *finding)
{
    const char *joint = class_names_cable(finding->class) ? " \xe2\x86\x94 " : ", ";
    unsigned named = MIN(finding->port_count, 2U);
    struct strbuf text = {0};
    for (unsigned i = 0; i < named; i++)
        strbuf_format(&text, "%s%s", i ? joint : " ",
                      phrase_port(result, arena, finding->ports[i]));
    for (unsigned i = 0; i < finding->absent_count; i++)
        strbuf_format(&text, "%s%s", i + named ? joint : " ",
                      phrase_absent_port(arena, &finding->absent[i]));
    if (finding->port_count > named)
        strbuf_format(&text, " and %u more", finding->port_count - named);
    return strbuf_finish(&text, arena);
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
    add_words(summary, phrase_ports(&view->arena, result, finding));
    element(summary, "span", "quiet",
            arena_format(&view->arena, ": %s", finding_detail(result, &view->arena, finding)));
    element(details, "div", "code quiet", finding_id(result, &view->arena, finding));
    add_identities(details, view, result, finding);
    for (unsigned i = 0; i < finding->evidence_count; i++)
        add_citation(details, view, finding->evidence[i], options);
}

static void add_filters(xmlNode *content)
{
    xmlNode *bar = element(content, "p", "filters scripted", NULL);
    xmlNode *search = element(element(bar, "label", NULL, "Search "), "input", NULL, NULL);
    set(search, "id", "search");
    set(search, "type", "search");
    set(search, "placeholder", "name, GUID or class");
    xmlNode *choice = element(element(bar, "label", NULL, "Severity "), "select", NULL, NULL);
    set(choice, "id", "severity");
    element(choice, "option", NULL, "all");
    for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
        element(choice, "option", NULL, severity_name((enum severity)severity));
    set(element(bar, "output", NULL, NULL), "id", "count");
    add_button(bar, "unchoose", "Show all incidents");
}

void add_findings(xmlNode *content, struct view *view, const struct report_options *options)
{
    const struct assessment *assessment = view->assessment;
    listed_findings listed = escalation_findings(assessment, view->verbose);
    if (!listed.count)
        return;
    element(content, "h2", NULL, "Findings");
    add_filters(content);
    uint32_t rest = assessment->finding_count - listed.count;
    if (rest)
        set(element(content, "p", NULL,
                    arena_format(&view->arena,
                                 "This page leaves out %u of the %u findings, and a search does "
                                 "not find those. The CSV and JSON reports have them all.",
                                 rest, assessment->finding_count)),
            "id", "left-out");
    xmlNode *list = element(content, "div", "findings", NULL);
    set(list, "data-left-out", "%u", rest);
    ARRAY_EACH (const struct listed_finding, finding, listed)
        add_finding(list, view, finding, options);
    free(listed.items);
}
