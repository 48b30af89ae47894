/* The list of findings, each with its GUIDs and the lines that prove it. */
#include "src/analysis/finding.h"
#include "src/base/hostlist.h"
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
    set(details, "data-incident", "%u", listed->incident->rank + 1);
    if (cause_has(listed->incident->cause, CAUSE_IS_CHURN) && finding->severity == SEVERITY_INFO)
        set(details, "data-churn", "%s", "");
    set(details, "data-severity", "%s", severity_name(finding->severity));
    xmlNode *summary = element(details, "summary", NULL, NULL);
    add_badge(summary, finding->waiver ? "waived" : severity_name(finding->severity));
    element(summary, "b", NULL, class_info(finding->class)->name);
    add_words(summary, phrase_ports(&view->arena, result, finding));
    element(summary, "span", "quiet",
            arena_format(&view->arena, ": %s", finding_detail(result, &view->arena, finding)));
    element(details, "div", "code quiet", finding_id(result, &view->arena, finding));
    add_identities(details, view, result, finding);
    xmlNode *proof = element(details, "div", NULL, NULL);
    set(proof, "id", PROOF_ID, listed->incident->rank + 1, finding - result->findings.items);
    for (unsigned i = 0; i < finding->evidence_count; i++)
        add_citation(proof, view, finding->evidence[i], options);
    seal(details);
}

static void add_filters(xmlNode *content)
{
    xmlNode *bar = element(content, "p", "filters scripted", NULL);
    xmlNode *search = element(element(bar, "label", NULL, "Search "), "input", NULL, NULL);
    set(search, "id", "search");
    set(search, "type", "search");
    set(search, "placeholder", "host, hostlist, GUID or class");
    xmlNode *choice = element(element(bar, "label", NULL, "Severity "), "select", NULL, NULL);
    set(choice, "id", "severity");
    element(choice, "option", NULL, "all");
    for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
        element(choice, "option", NULL, severity_name((enum severity)severity));
    set(element(bar, "output", NULL, NULL), "id", "count");
    add_choice(bar, "Show all incidents", "findings", 0);
}

/* A search finds every host, also where its findings are left out. */
static void add_hosts(xmlNode *list, struct view *view, const struct incident *incident)
{
    const text_array *groups[] = {&incident->harmed[HOST_CUT_OFF], &incident->harmed[HOST_REDUCED],
                                  &incident->hosts};
    static const char *const fates[] = {"cut off", "reduced", "concerned"};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *hosts = hostlist_format(&view->arena, groups[i]);
        if (!hosts || (i > HOST_REDUCED && groups[i]->count <= groups[0]->count + groups[1]->count))
            continue;
        xmlNode *details = element(list, "details", "finding", NULL);
        set(details, "data-incident", "%u", incident->rank + 1);
        set(details, "data-severity", "%s", severity_name(incident->severity));
        xmlNode *summary = element(details, "summary", NULL, NULL);
        add_badge(summary, view_level(incident));
        element(summary, "b", NULL,
                arena_format(&view->arena, "%s %s", counted(&view->arena, groups[i]->count, "host"),
                             fates[i]));
        element(summary, "span", "quiet",
                arena_format(&view->arena, ": %s", incident->short_title));
        element(details, "div", "code hostlist", hosts);
    }
}

void add_findings(xmlNode *content, struct view *view, const listed_findings *listed,
                  const struct report_options *options)
{
    const struct assessment *assessment = view->assessment;
    if (!listed->count)
        return;
    add_section(content, "findings", "Findings");
    add_filters(content);
    uint32_t rest = assessment->finding_count - listed->count;
    if (rest)
        set(element(content, "p", NULL,
                    arena_format(&view->arena,
                                 "This page leaves out %u of the %u findings, and a search finds "
                                 "only their hosts. The CSV and JSON reports have them all.",
                                 rest, assessment->finding_count)),
            "id", "left-out");
    xmlNode *list = element(content, "div", "findings", NULL);
    set(list, "data-left-out", "%u", rest);
    uint32_t next = 0;
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        uint32_t first = next;
        while (next < listed->count && listed->items[next].incident == incident)
            add_finding(list, view, &listed->items[next++], options);
        if (next - first < incident->findings.count)
            add_hosts(list, view, incident);
    }
}
