/* ibtriage explain: what each of several captures knows of one thing. */
#include "src/analysis/analyse.h"
#include "src/analysis/explain_find.h"
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/wording/phrases.h"

enum { CANDIDATES_LISTED = 20 };

/* A host's name means all its adapters, and an XDR switch's all its chips. Other nodes that share
 * a name are an ambiguity. */
static bool is_ambiguous(const struct site *site, const index_array *ports)
{
    uint32_t first = fabric_port(site->fabric, ports->items[0])->node;
    uint32_t host = site_thing(site, THING_HOST, first);
    ARRAY_EACH (const uint32_t, port, *ports) {
        uint32_t node = fabric_port(site->fabric, *port)->node;
        bool is_of_host = host != NONE && site_thing(site, THING_HOST, node) == host &&
                          strcmp(fabric_node(site->fabric, node)->name,
                                 fabric_node(site->fabric, first)->name) != 0;
        if (site_box(site, node) != site_box(site, first) && !is_of_host)
            return true;
    }
    return false;
}

static void list_candidates(struct result *result, const char *what, const index_array *ports)
{
    struct strbuf text = {0};
    for (uint32_t i = 0; i < MIN(ports->count, (uint32_t)CANDIDATES_LISTED); i++) {
        struct port_ref ref = {AFTER, ports->items[i]};
        strbuf_format(&text, "\n  " GUID_FORMAT ":%u  %s", result_port(result, ref)->guid,
                      result_port(result, ref)->number, phrase_port(result, &result->arena, ref));
    }
    if (ports->count > CANDIDATES_LISTED)
        strbuf_format(&text, "\n  and %u more", ports->count - CANDIDATES_LISTED);
    complain("%s: '%s' is ambiguous; name one of these by its GUID:%s",
             result_capture(result, AFTER)->name, what, strbuf_text(&text));
    strbuf_release(&text);
}

/* These two fail, having complained, if the name is ambiguous or a capture is unusable. */
static bool explain_in(struct request *request, const struct operand *operand,
                       struct explanation_report *report)
{
    const char *what = request->arguments[0];
    uint32_t found_before = report->found_count;
    if (!load_case(request, operand, 1, 1))
        return false;
    analyse(&request->assessment, &request->case_file, &request->analysis);
    ARRAY_EACH (struct result, result, request->assessment.results) {
        index_array ports = explain_find(result_fabric(result, AFTER), what);
        bool is_clear = !ports.count || !is_ambiguous(result_site(result, AFTER), &ports);
        if (!is_clear)
            list_candidates(result, what, &ports);
        else if (ports.count)
            explanation_add(report, &request->assessment, result, &ports, operand->path);
        free(ports.items);
        if (!is_clear)
            return false;
    }
    if (report->found_count == found_before)
        explanation_add_portless(report, &request->assessment, what, operand->path);
    return true;
}

static bool explain_thing(struct request *request, struct explanation_report *report)
{
    ARRAY_EACH (const struct operand, operand, request->operands) {
        if (!explain_in(request, operand, report))
            return false;
    }
    return report->found_count ||
           !complain("'%s' is in none of the captures; give a GUID, a name, name:port, a panel "
                     "label, a serial number or lid:N",
                     request->arguments[0]);
}

int command_explain(struct request *request)
{
    enum { TEXT, JSON, MARKDOWN };
    if (request->format == MARKDOWN)
        return command_return_sheet(request);
    struct explanation_report report = {0};
    bool is_job = span_starts_with(span_of(request->arguments[0]), "job:");
    bool is_done =
        (is_job ? explain_job : explain_thing)(request, &report) && output_begin(request);
    if (is_done && request->format == TEXT)
        explanation_text(&(struct page){request->output.stream, request->report.color}, &report);
    else if (is_done)
        explanation_json(request->output.stream, &report);
    is_done &= !report.is_inconclusive;
    explanation_release(&report);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
