/* The list of findings, each with its GUIDs and the lines that prove it. */
#include "src/analysis/finding.h"
#include "src/base/hostlist.h"
#include "src/report/html/html.h"
#include "src/site/names.h"

/* A reader may know an adapter by its node GUID, which is not always that of its port. */
static void add_identities(xmlNode *parent, struct view *view, const struct finding *finding)
{
    const struct result *result = view->result;
    uint64_t previous = 0;
    for (unsigned i = 0; i < (unsigned)finding->port_count + finding->now_count; i++) {
        struct port_ref ref = finding_port(finding, i);
        const struct node *node = result_node(result, ref);
        uint64_t guid = result_port(result, ref)->guid;
        if (guid == previous || guid_is_stand_in(guid))
            continue;
        previous = guid;
        bool has_other = node->node_guid && node->node_guid != guid;
        ADD(parent, "div", "code quiet",
            view_format(view, has_other ? "%s%s %s, node GUID " GUID_FORMAT : "%s%s %s",
                        i < finding->port_count ? "" : "now ", guid_digits(&view->arena, guid),
                        node_description(node), node->node_guid));
    }
    for (unsigned i = 0; i < finding->absent_count; i++)
        ADD(parent, "div", "code quiet", guid_text(&view->arena, finding->absent[i].place.guid));
}

/* `excerpts` may be NULL. */
static const char *why_unquoted(const struct capture *capture, struct origin origin,
                                const struct excerpts *excerpts)
{
    if (capture->sources.items[origin.source].packed_in)
        return "a pack keeps the facts of a line, and not its text";
    if (!origin.line)
        return "the source has no lines of text";
    if (!excerpts)
        return "this report quotes no source";
    /* Only an anonymised report asks for no line at all. */
    if (!excerpts->lines.count)
        return "the report is anonymised, and the line has real names";
    return "the capture could not be read a second time, as happens with a pipe";
}

static void add_citation(xmlNode *parent, struct view *view, struct citation cited)
{
    const struct capture *capture = case_capture(view->assessment->case_file, cited.side);
    const struct excerpts *excerpts = view->excerpts ? &view->excerpts[cited.side] : NULL;
    const char *line = excerpts ? excerpts_get(excerpts, capture, cited.origin) : NULL;
    xmlNode *place = ADD(parent, "div", "code", view_citation(view, cited));
    if (line)
        ADD(parent, "pre", NULL, line);
    else
        ADD(place, "span", "quiet unquoted",
            view_format(view, " (not quoted: %s)", why_unquoted(capture, cited.origin, excerpts)));
}

/* Returns its summary, which has the badge and the name so far. */
static xmlNode *add_fold(xmlNode *list, const struct incident *incident, enum severity severity,
                         bool is_waived, const char *name)
{
    xmlNode *details =
        ADD(list, "details", "finding", NULL, "data-incident", VALUE("%u", incident->rank + 1),
            "data-severity", severity_name(severity));
    xmlNode *summary = ADD(details, "summary", NULL, NULL);
    add_badge(summary, is_waived ? "waived" : severity_name(severity), NULL);
    ADD(summary, "b", NULL, name);
    return summary;
}

/* It has a view of its own, so that the texts of many thousands are not kept beside their markup.
 */
static void add_finding(xmlNode *parent, const struct view *whole, struct listed_finding listed)
{
    const struct result *result = listed.incident->result;
    SCOPED(view) view = {whole->assessment, result, .verbose = whole->verbose,
                         .excerpts = whole->excerpts};
    const struct finding *finding = listed.finding;
    struct entry entry = view_entry(&view, finding);
    xmlNode *summary = add_fold(parent, listed.incident, finding->severity, finding->waiver,
                                class_info(finding->class)->name);
    xmlNode *details = summary->parent;
    if (cause_has(listed.incident->cause, CAUSE_IS_CHURN) && finding->severity == SEVERITY_INFO)
        SET(details, "data-churn", "");
    add_words(summary, " ");
    add_words(summary, entry.subject);
    add_words(ADD(summary, "span", "quiet", ": "), entry.detail);
    ADD(details, "div", "code quiet", finding_id(result, &view.arena, finding));
    add_identities(details, &view, finding);
    xmlNode *proof = ADD(
        details, "div", NULL, NULL, "id",
        VALUE(PROOF_ID, listed.incident->rank + 1, (unsigned)(finding - result->findings.items)));
    for (unsigned i = 0; i < finding->evidence_count; i++)
        add_citation(proof, &view, finding->evidence[i]);
    seal(details);
}

/* A search finds every host, also where its findings are left out. */
static void add_hosts(xmlNode *parent, struct view *view, const struct incident *incident)
{
    const text_array *groups[] = {&incident->harmed[HOST_CUT_OFF], &incident->harmed[HOST_REDUCED],
                                  &incident->hosts};
    static const char *const fates[] = {"cut off", "reduced", "concerned"};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *hosts = hostlist_format(&view->arena, groups[i]);
        if (!hosts || (i > HOST_REDUCED && groups[i]->count <= groups[0]->count + groups[1]->count))
            continue;
        xmlNode *summary = add_fold(
            parent, incident, incident->severity, incident->is_waived,
            view_format(view, "%s %s", counted(&view->arena, groups[i]->count, "host"), fates[i]));
        add_words(ADD(summary, "span", "quiet", ": "), incident->short_title);
        ADD(summary->parent, "div", "code hostlist", hosts);
    }
}

void add_findings(xmlNode *parent, struct view *view, const listed_findings *listed)
{
    const struct assessment *assessment = view->assessment;
    if (!listed->count)
        return;
    add_section(parent, "findings", "Findings");
    xmlNode *filters = ADD(parent, "p", "filters scripted", NULL);
    ADD(ADD(filters, "label", NULL, "Search "), "input", NULL, NULL, "id", "search", "type",
        "search", "placeholder", "host, hostlist, GUID or class");
    xmlNode *select =
        ADD(ADD(filters, "label", NULL, "Severity "), "select", NULL, NULL, "id", "severity");
    ADD(select, "option", NULL, "all");
    for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
        ADD(select, "option", NULL, severity_name((enum severity)severity));
    ADD(filters, "output", NULL, NULL, "id", "count");
    add_choice(filters, "Show all incidents", "findings", 0);
    uint32_t rest = assessment->finding_count - listed->count;
    if (rest)
        ADD(parent, "p", NULL,
            view_format(view,
                        "This page leaves out %u of the %u findings, and a search finds "
                        "only their hosts. The CSV and JSON reports have them all.",
                        rest, assessment->finding_count),
            "id", "left-out");
    xmlNode *list = ADD(parent, "div", "findings", NULL, "data-left-out", VALUE("%u", rest));
    uint32_t next = 0;
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        uint32_t first = next;
        while (next < listed->count && listed->items[next].incident == incident)
            add_finding(list, view, listed->items[next++]);
        if (next - first < incident->findings.count)
            add_hosts(list, view, incident);
    }
}
