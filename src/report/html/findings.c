/* The list of findings, each with its GUIDs and the lines that prove it. */
#include "src/analysis/finding.h"
#include "src/base/hostlist.h"
#include "src/report/html/html.h"
#include "src/site/names.h"

/* A reader may know an adapter by its node GUID, which is not always that of its port. */
static void add_identities(struct strbuf *html, struct view *view, const struct finding *finding)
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
        markup(html, "<div class='code quiet'>%s%s %s", i < finding->port_count ? "" : "now ",
               guid_digits(&view->arena, guid), node_description(node));
        if (node->node_guid && node->node_guid != guid)
            markup(html, ", node GUID %s", guid_digits(&view->arena, node->node_guid));
        markup(html, "</div>");
    }
    for (unsigned i = 0; i < finding->absent_count; i++)
        markup(html, "<div class='code quiet'>%s</div>",
               guid_text(&view->arena, finding->absent[i].place.guid));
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

static void add_citation(struct strbuf *html, struct view *view, struct citation cited)
{
    const struct capture *capture = case_capture(view->assessment->case_file, cited.side);
    const struct excerpts *excerpts = view->excerpts ? &view->excerpts[cited.side] : NULL;
    const char *line = excerpts ? excerpts_get(excerpts, capture, cited.origin) : NULL;
    markup(html, "<div class='code'>%s", view_citation(view, cited));
    if (line)
        markup(html, "</div><pre>%s</pre>", line);
    else
        markup(html, "<span class='quiet unquoted'> (not quoted: %s)</span></div>",
               why_unquoted(capture, cited.origin, excerpts));
}

static void begin_finding(struct strbuf *html, const struct incident *incident,
                          enum severity severity, bool is_waived, bool is_churn)
{
    markup(html, "<details class='finding' data-incident='%u' data-severity='%s'%s><summary>",
           incident->rank + 1, severity_name(severity), is_churn ? " data-churn" : "");
    add_badge(html, is_waived ? "waived" : severity_name(severity), "");
}

static void add_finding(struct strbuf *html, struct view *view, struct listed_finding listed)
{
    const struct result *result = view->result = listed.incident->result;
    const struct finding *finding = listed.finding;
    struct entry entry = view_entry(view, finding);
    bool is_churn =
        cause_has(listed.incident->cause, CAUSE_IS_CHURN) && finding->severity == SEVERITY_INFO;
    begin_finding(html, listed.incident, finding->severity, finding->waiver, is_churn);
    markup(html, "<b>%s</b> %s<span class='quiet'>: %s</span></summary>",
           class_info(finding->class)->name, entry.subject, entry.detail);
    markup(html, "<div class='code quiet'>%s</div>", finding_id(result, &view->arena, finding));
    add_identities(html, view, finding);
    markup(html, "<div id='" PROOF_ID "'>", listed.incident->rank + 1,
           (unsigned)(finding - result->findings.items));
    for (unsigned i = 0; i < finding->evidence_count; i++)
        add_citation(html, view, finding->evidence[i]);
    markup(html, "</div></details>");
}

/* A search finds every host, also where its findings are left out. */
static void add_hosts(struct strbuf *html, struct view *view, const struct incident *incident)
{
    const text_array *groups[] = {&incident->harmed[HOST_CUT_OFF], &incident->harmed[HOST_REDUCED],
                                  &incident->hosts};
    static const char *const fates[] = {"cut off", "reduced", "concerned"};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *hosts = hostlist_format(&view->arena, groups[i]);
        if (!hosts || (i > HOST_REDUCED && groups[i]->count <= groups[0]->count + groups[1]->count))
            continue;
        begin_finding(html, incident, incident->severity, incident->is_waived, false);
        markup(html,
               "<b>%s %s</b><span class='quiet'>: %s</span></summary>"
               "<div class='code hostlist'>%s</div></details>",
               counted(&view->arena, groups[i]->count, "host"), fates[i], incident->short_title,
               hosts);
    }
}

void add_findings(struct strbuf *html, struct view *view, const listed_findings *listed)
{
    const struct assessment *assessment = view->assessment;
    if (!listed->count)
        return;
    markup(html, "<h2 id='findings'>Findings</h2><p class='filters scripted'><label>Search "
                 "<input id='search' type='search' placeholder='host, hostlist, GUID or class'>"
                 "</label><label>Severity <select id='severity'><option>all</option>");
    for (int severity = SEVERITY_CRITICAL; severity >= SEVERITY_INFO; severity--)
        markup(html, "<option>%s</option>", severity_name((enum severity)severity));
    markup(html, "</select></label><output id='count'></output>");
    add_choice(html, "Show all incidents", "findings", 0);
    markup(html, "</p>");
    uint32_t rest = assessment->finding_count - listed->count;
    if (rest)
        markup(html,
               "<p id='left-out'>This page leaves out %u of the %u findings, and a search finds "
               "only their hosts. The CSV and JSON reports have them all.</p>",
               rest, assessment->finding_count);
    markup(html, "<div class='findings' data-left-out='%u'>", rest);
    uint32_t next = 0;
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        uint32_t first = next;
        while (next < listed->count && listed->items[next].incident == incident)
            add_finding(html, view, listed->items[next++]);
        if (next - first < incident->findings.count)
            add_hosts(html, view, incident);
    }
    markup(html, "</div>");
}
