/* ibtriage explain: what each of several captures knows of one thing. */
#include "src/analysis/analyse.h"
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/explanation.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"

enum { CANDIDATES_LISTED = 20 };

/* A host's name means all its adapters. Several nodes of no one host are an ambiguity. */
static bool is_ambiguous(const struct fabric *fabric, const index_array *ports)
{
    const struct node *first = fabric_owner(fabric, ports->items[0]);
    ARRAY_EACH (const uint32_t, port, *ports) {
        const struct node *node = fabric_owner(fabric, *port);
        if (node != first &&
            !(node->host_length && hash_span(node_host(node)) == hash_span(node_host(first)) &&
              strcmp(node->name, first->name) != 0))
            return true;
    }
    return false;
}

static void list_candidates(struct result *result, const char *what, const index_array *ports)
{
    struct strbuf text = {0};
    for (uint32_t i = 0; i < MIN(ports->count, (uint32_t)CANDIDATES_LISTED); i++) {
        struct port_ref ref = {0, ports->items[i]};
        strbuf_format(&text, "\n  " GUID_FORMAT ":%u  %s", result_port(result, ref)->guid,
                      result_port(result, ref)->number, phrase_port(result, &result->arena, ref));
    }
    if (ports->count > CANDIDATES_LISTED)
        strbuf_format(&text, "\n  and %u more", ports->count - CANDIDATES_LISTED);
    complain("%s: '%s' is ambiguous; name one of these by its GUID:%s",
             result_capture(result, 0)->name, what, strbuf_text(&text));
    strbuf_release(&text);
}

/* Fails, having complained, if the capture is unusable or the name is ambiguous in it. */
static bool explain_in(struct request *request, unsigned operand, struct explanation_report *report)
{
    const char *what = request->operands[0];
    struct loaded loaded;
    bool is_done = load_snapshots(&loaded, request, &request->operands[operand], 1, 1);
    if (is_done) {
        struct result result;
        analyse(&result, loaded.snapshots, 1, &request->analysis);
        index_array ports = explain_find(result_fabric(&result, 0), what);
        is_done = !ports.count || !is_ambiguous(result_fabric(&result, 0), &ports);
        if (is_done)
            explanation_add(report, &result, &ports, request->operands[operand]);
        else
            list_candidates(&result, what, &ports);
        free(ports.items);
        result_release(&result);
    }
    loaded_release(&loaded);
    return is_done;
}

int command_explain(struct request *request)
{
    static const char *const formats[] = {"text", "json", NULL};
    int format = output_choose_format(request, formats);
    struct explanation_report report = {0};
    bool is_done = format >= 0;
    for (unsigned operand = 1; is_done && operand < request->operand_count; operand++)
        is_done = explain_in(request, operand, &report);
    if (is_done && !report.found_count)
        is_done = !complain("'%s' is in none of the captures; give a GUID, a name, name:port, a "
                            "panel label or lid:N",
                            request->operands[0]);
    struct output output;
    if (is_done && (is_done = output_open(&output, request->output_path))) {
        if (format == 0)
            explanation_text(
                &(struct page){output.stream, output_wants_color(&output, request->color)},
                &report);
        else
            explanation_json(output.stream, &report);
        is_done = output_close(&output);
    }
    explanation_release(&report);
    return is_done ? EXIT_SUCCESS : STATUS_TROUBLE;
}
